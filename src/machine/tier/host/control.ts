// Nests a host region's blocks in real WebAssembly loops, which run far faster than a dispatch would.
import type { Block } from '../region/graph';
import { END, type Label, openBlock, openLoop, type Wasm } from '../wasm/code';

/** Code, and the label by which earlier parts of its sequence jump to it. */
export interface Part {
  readonly label: Label;
  readonly code: Wasm;
}

export function inSequence(parts: readonly Part[]): Wasm {
  const opens = parts.slice(1).map(({ label }) => openBlock(label));
  return [opens.reverse(), parts.map(({ code }, place) => [place === 0 ? [] : END, code])];
}

export class Nesting {
  /** For each loop's first block, its last. */
  private readonly loopEnds = new Map<number, number>();
  private readonly ahead: Label[];
  private readonly again: Label[];

  constructor(private readonly blocks: readonly Block[]) {
    this.ahead = blocks.map(() => Symbol());
    this.again = blocks.map(() => Symbol());
    for (const { index, ending } of blocks)
      for (const target of ending.targets) if (target.index <= index) this.loopEnds.set(target.index, index);
    // A `goto` can make two loops overlap, and then the earlier one is stretched around the later.
    for (const [first, last] of [...this.loopEnds].sort(([a], [b]) => b - a)) {
      let end = last;
      for (let inner = first + 1; inner <= end; inner++) end = Math.max(end, this.loopEnds.get(inner) ?? 0);
      this.loopEnds.set(first, end);
    }
  }

  /** Undefined for a jump into the middle of a loop. */
  labelFor(from: Block, to: Block): Label | undefined {
    if (to.index <= from.index) return this.again[to.index];
    for (const [first, last] of this.loopEnds)
      if (from.index < first && first < to.index && to.index <= last) return undefined;
    return this.ahead[to.index];
  }

  /** Where jumps from earlier blocks come in. */
  labelOf(block: Block): Label {
    return this.ahead[block.index];
  }

  /** Each block's code must end in a jump. `writeInnermost` gives the body of a loop that has no other in it. */
  arrange(write: (block: Block) => Part[], writeInnermost: (loop: readonly Block[]) => Part[]): Wasm {
    const partsOf = (first: number, last: number, inLoop: boolean): Part[] => {
      const isInnermost = inLoop && ![...this.loopEnds.keys()].some((head) => head > first && head <= last);
      if (isInnermost) return writeInnermost(this.blocks.slice(first, last + 1));
      const parts: Part[] = [];
      for (let index = first; index <= last; index++) {
        const end = inLoop && index === first ? undefined : this.loopEnds.get(index);
        if (end === undefined) {
          parts.push(...write(this.blocks[index]));
        } else {
          const code = [openLoop(this.again[index]), inSequence(partsOf(index, end, true)), END];
          parts.push({ label: this.ahead[index], code });
          index = end;
        }
      }
      return parts;
    };
    return inSequence(partsOf(0, this.blocks.length - 1, false));
  }
}
