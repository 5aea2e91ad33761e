// What both sides emit alike: written flags, the lives of held slots, and labels.
import { Entry, ENTRY_WORDS, NO_SITE, ROW_MASK } from '../memory/allocations';
import { Control, read, update } from './area';
import { arrayFlags, arrayWords, FLAG_SOURCE } from './homes';
import {
  type Block,
  cellsIn,
  type Ending,
  type NodeThat,
  opAt,
  type Region,
  slotsOf,
  type Value,
} from './region/graph';
import { give, type Local, select, type Wasm, when } from './wasm/code';
import { i32, i32x4, i64, type Operator, v128 } from './wasm/instructions';
import { countUp } from './wasm/loops';
import { isUnwritten } from './written';
import type { ModuleBuilder, Scope } from './wasm/module';

const STEP_BITS = 20n;

function stepsOf({ nodes }: Block): number {
  return nodes.filter(({ does }) => does === 'step').length;
}

/** What one call has done, as one `i64` to add to: instructions above steps. A call does under 2^20 of each. */
export class Progress {
  private readonly counts: Local;

  constructor(scope: Scope) {
    this.counts = scope.local('i64');
  }

  get ticks(): Wasm {
    return i32.wrap(i64.shrU(this.counts, STEP_BITS));
  }

  get steps(): Wasm {
    return i32.and(i32.wrap(this.counts), 2 ** Number(STEP_BITS) - 1);
  }

  /** This and the next take sums of `progressOf`. */
  add(amount: bigint): Wasm {
    return this.counts.set(i64.add(this.counts, amount));
  }

  /** Whether that much more would reach `most` instructions. */
  wouldReach(amount: bigint, most: Local): Wasm {
    return i64.geU(i64.add(this.counts, amount), i64.shl(i64.extendU(most), STEP_BITS));
  }
}

export function progressOf(block: Block): bigint {
  return (BigInt(opAt(block.ending.at).ticks) << STEP_BITS) + BigInt(stepsOf(block));
}

/** No path takes more steps than this without passing a back edge. */
export function stepsIn({ blocks }: Region): number {
  return blocks.reduce((steps, block) => steps + stepsOf(block), 0);
}

/** Those of an ending's targets that the interpreter treats as back edges. */
export function goesBack({ at, does }: Ending, target: Block): boolean {
  return does !== 'barrier' && target.at.context === at.context && target.at.pc <= at.pc;
}

export class Bookkeeping {
  /** `area` is the warp's, and `mask` its running lanes. */
  constructor(
    private readonly scope: Scope,
    private readonly region: Region,
    private readonly area: Wasm,
    private readonly mask: Wasm,
  ) {}

  anyOf(offset: number): Wasm {
    return i32.and(i32.load(this.area, offset), this.mask);
  }

  markWritten({ flagged, flag }: Value): Wasm {
    return flagged ? this.clear(flag) : [];
  }

  undefine({ at, results: [{ flag }] }: NodeThat<'undefine'>): Wasm {
    return [this.set(flag), i32.store(this.area, ~opAt(at).site, flag + FLAG_SOURCE)];
  }

  beginSlot({ slot }: NodeThat<'beginSlot'>): Wasm {
    const flags = (word: Wasm) => i32.add(this.area, i32.shl(word, 4));
    const unwrite = (word: Wasm) =>
      v128.store(
        flags(word),
        v128.or(v128.load(flags(word), arrayFlags(slot)), i32x4.splat(this.mask)),
        arrayFlags(slot),
      );
    return [
      this.set(slot.alive),
      slot.cells.map(({ flag }) => this.set(flag)),
      slot.form === 'array' ? countUp(this.scope, arrayWords(slot), unwrite) : [],
    ];
  }

  /** `partly` is true if a cell would be written only in part, which is for the interpreter. */
  carry({ from, slot, offset, bytes }: NodeThat<'carry'>): { code: Wasm; partly?: Wasm } {
    const add = (flag: number, lanes: Wasm) => update(this.area, flag, (word) => i32.or(word, lanes));
    const flags =
      slot.form === 'array'
        ? Array.from({ length: bytes }, (_, byte) => arrayFlags(slot) + 4 * (offset + byte))
        : cellsIn(slot, offset, bytes).map(({ flag }) => flag);
    if (typeof from !== 'number') return { code: flags.map((flag) => add(flag, this.anyOf(from.flag))) };
    const missing = isUnwritten(i32.add(read(Control.packet), from), bytes);
    return {
      code: when(
        missing,
        flags.map((flag, byte) => add(flag, select(i32.and(missing, 1 << byte), this.mask, 0))),
      ),
      partly: slot.form === 'array' ? undefined : i32.remU(missing, (1 << bytes) - 1),
    };
  }

  /** The slots that still hold a pointer into one that ends. If one is alive, the interpreter must take over. */
  holdersOf({ slot, at }: NodeThat<'endSlot'>): number[] {
    const endTogether = opAt(at).instruction.op === 'return';
    return slotsOf(this.region)
      .filter(
        (other) =>
          other !== slot && other.form === 'cells' && !(endTogether && other.context === slot.context),
      )
      .filter(({ contents }) => [...contents.values()].some(({ roots }) => roots.has(slot)))
      .map(({ alive }) => alive);
  }

  endSlot({ slot }: NodeThat<'endSlot'>): Wasm {
    return this.clear(slot.alive);
  }

  private set(offset: number): Wasm {
    return this.mask === 1
      ? i32.store(this.area, 1, offset)
      : update(this.area, offset, (word) => i32.or(word, this.mask));
  }

  private clear(offset: number): Wasm {
    if (this.mask === 1) return i32.store(this.area, 0, offset);
    return update(this.area, offset, (word) => i32.and(word, i32.xor(this.mask, -1)));
  }
}

/** The address of the table entry for an id's row. */
export function entryOf(id: Wasm): Wasm {
  const row = i32.and(id, ROW_MASK);
  return i32.add(
    read(Control.table),
    select(i32.ltU(row, read(Control.tableRows)), i32.mul(row, 4 * ENTRY_WORDS), 0),
  );
}

/** Takes an id and an address, and says whether a label would give that allocation its name. */
export function wouldName(module: ModuleBuilder): Operator {
  return module.function(wouldName, ['i32', 'i32'], 'i32', (scope, id, address) => {
    const entry = scope.local();
    const word = (index: number) => i32.load(entry, 4 * index);
    return [
      entry.set(entryOf(id)),
      when(i32.or(i32.isZero(id), i32.ne(word(Entry.Id), id)), give(0)),
      i32.and(i32.eq(word(Entry.Base), address), i32.eq(word(Entry.LabelSite), NO_SITE)),
    ];
  });
}
