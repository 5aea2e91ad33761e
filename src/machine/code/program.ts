import type { Constant, Instruction, Terminator } from '../../ir/instruction';
import type { IrFunction, Module } from '../../ir/module';
import { roundUp } from '../../ir/round-up';
import type { Span } from '../../ir/span';
import { type Allocation, encodeFlags, Entry, type Origin, PLACEHOLDER } from '../memory/allocations';
import type { Arena } from '../memory/arena';
import type { Memory } from '../memory/memory';
import { FUNCTION_ID, NULL_POINTER, offsetPointer, type Pointer, pointerFromBits } from '../memory/pointer';
import type { NativeTable } from '../native';
import { ConstantPool } from './constant-pool';
import { decode } from './decode';
import { type KernelLayout, layOutKernel } from './kernel-layout';
import { CallGraph } from './loops';
import type { Code } from './op';

/** An instruction with its function. Memory and state refer to one by its index, its site. */
export interface Site {
  readonly function: IrFunction;
  readonly instruction: Instruction | Terminator;
}

/** Shared variables get addresses from here on. Each block has its own bytes behind them. */
const SHARED_WINDOW = 0x1000000;
const BANK_ROW_BYTES = 128;
const DEVICE_VARIABLE_ALIGN = 256;

/** The module as the machine runs it. It only ever grows, so snapshots leave it out. */
export class Program {
  readonly functions: IrFunction[];
  readonly sites: Site[] = [];
  readonly constants: ConstantPool;
  readonly calls: CallGraph;
  /** A pointer to each of the module's globals. */
  readonly globals: Pointer[] = [];
  /** Filled as functions are first called. */
  readonly decoded: Code[] = [];
  private readonly layouts = new Map<number, KernelLayout>();

  constructor(
    readonly module: Module,
    readonly natives: NativeTable,
    arena: Arena,
  ) {
    this.functions = [...module.functions];
    this.constants = new ConstantPool(arena);
    this.calls = new CallGraph(this.functions);
  }

  /** Adds a function at run time and gives its index. A replay that adds the same symbol gets the same index. */
  addFunction(added: IrFunction): number {
    const known = this.functions.findIndex(
      ({ symbol, side }) => symbol === added.symbol && side === added.side,
    );
    return known >= 0 ? known : this.functions.push(added) - 1;
  }

  /** The index of the function behind a function pointer. */
  functionAt({ id, address }: Pointer): number | undefined {
    return id === FUNCTION_ID && address >= 0 && address < this.functions.length ? address : undefined;
  }

  code(index: number): Code {
    return (this.decoded[index] ??= decode(this, index));
  }

  kernelLayout(kernel: number): KernelLayout {
    let layout = this.layouts.get(kernel);
    if (!layout) this.layouts.set(kernel, (layout = layOutKernel(this, kernel)));
    return layout;
  }

  spanAt(site: number): Span | undefined {
    return site < 0 ? undefined : this.sites[site].instruction.span;
  }

  isLibrary(span: Span): boolean {
    return this.module.files[span.file]?.library ?? true;
  }

  pointerTo(constant: Constant): Pointer {
    if (constant.kind === 'global') return offsetPointer(this.globals[constant.index], constant.offset);
    if (constant.kind === 'function') return { id: FUNCTION_ID, address: constant.index };
    return constant.kind === 'i64' ? pointerFromBits(constant.value) : NULL_POINTER;
  }

  placeGlobals(memory: Memory): void {
    let nextShared = SHARED_WINDOW;
    let dynamicShared: Pointer | undefined;
    const placeShared = (index: number, size: number, reserved: number): Pointer => {
      const address = nextShared;
      nextShared += roundUp(reserved, BANK_ROW_BYTES);
      const entry = memory.table.add(address, size, encodeFlags('shared', 'static'), index, 0);
      return { id: memory.arena.i32[entry + Entry.Id], address };
    };
    this.module.globals.forEach(({ space, size, align, readOnly, hidden, bytes, placeholderFor }, index) => {
      if (space === 'shared') {
        this.globals.push(placeShared(index, size, size));
      } else if (space === 'dynamic-shared') {
        this.globals.push((dynamicShared ??= placeShared(index, 0, SHARED_WINDOW)));
      } else {
        const least = space === 'host' || hidden ? 1 : DEVICE_VARIABLE_ALIGN;
        const request = { space, origin: 'static', size, align: Math.max(align, least), readOnly } as const;
        const pointer = memory.allocate(request, index);
        memory.markWritten(pointer.address, size);
        if (bytes) memory.write(pointer, bytes);
        // A constant's placeholder holds the right value, so the host may read it.
        if (placeholderFor !== undefined && !readOnly) {
          const entry = memory.table.entryOf(pointer.id);
          memory.table.set(entry, Entry.Flags, memory.arena.i32[entry + Entry.Flags] | PLACEHOLDER);
        }
        this.globals.push(pointer);
      }
    });
    this.module.globals.forEach(({ pointers = [] }, index) => {
      for (const { offset, target } of pointers) {
        const { id, address } = this.pointerTo(target);
        memory.write(
          offsetPointer(this.globals[index], offset),
          new Uint8Array(Int32Array.of(address, id).buffer),
        );
      }
    });
  }

  /** What the student calls an allocation, from the sites in its table entry. */
  identify(
    origin: Origin,
    site: number,
    labelSite: number,
  ): Pick<Allocation, 'name' | 'type' | 'span' | 'global' | 'hidden'> {
    if (origin === 'static') {
      const { name, type, span, hidden } = this.module.globals[site];
      return { name, type, span, hidden, global: site };
    }
    const made = site < 0 ? undefined : this.sites[site];
    if (made?.instruction.op === 'beginSlot') {
      const { name, type, span } = made.function.slots[made.instruction.slot];
      return { name, type, span, hidden: name === undefined || made.function.library };
    }
    const label = labelSite < 0 ? undefined : this.sites[labelSite].instruction;
    const named = label?.op === 'label' ? label : undefined;
    return {
      name: named?.name,
      type: named?.element,
      span: made?.instruction.span,
      hidden: origin === 'runtime',
    };
  }
}
