// Spells out copies unit by unit, and turns accesses to held slots and to the launch packet into what they amount to.
import type { MemoryType } from '../../../ir/instruction';
import {
  type Action,
  type Block,
  Cell,
  cellsIn,
  type Input,
  isValue,
  type Node,
  type NodeThat,
  opAt,
  type Point,
  type Region,
  type Slot,
  slotBehind,
  slotsOf,
  type Unit,
  unitsOf,
  unitType,
  Value,
} from './graph';
import { grainAt, originOf } from './origins';

const ZERO: Input = { type: 'i32', literal: 0 };

export function lowerRegion(region: Region, onHost: boolean): void {
  for (const slot of slotsOf(region)) {
    // No access reaches a last word that is incomplete unless it has been cut.
    for (
      let at = 0;
      slot.form === 'cells' && at + grainAt(slot, at) <= slot.begin.bytes;
      at += grainAt(slot, at)
    )
      slot.cells.push(new Cell(at, grainAt(slot, at)));
  }
  for (const block of region.blocks) {
    block.nodes = new Lowering(onHost).run(block);
    for (const { inputs, results } of block.nodes) {
      for (const input of inputs) if (isValue(input)) input.uses++;
      for (const result of results) result.definitions++;
    }
    if (isValue(block.ending.input)) block.ending.input.uses++;
  }
}

/** Undefined unless it is at a known place in the packet, and aligned. */
function offsetInPacket(pointer: Input, past: number, align: number): number | undefined {
  const { roots, offset } = originOf(pointer);
  const isKnown = roots.size === 1 && roots.has('packet') && offset !== undefined;
  return isKnown && (offset + past) % align === 0 ? offset + past : undefined;
}

class Lowering {
  private readonly nodes: Node[] = [];
  /** Values that this block has assigned or tested, which need no further test. */
  private readonly written = new Set<Input>();
  private at!: Point;

  constructor(private readonly onHost: boolean) {}

  run(block: Block): Node[] {
    for (const node of block.nodes) {
      this.at = node.at;
      const before = this.nodes.length;
      this.lower(node);
      const lowered = this.nodes.slice(before);
      if (lowered.some(({ does }) => does === 'access')) this.add({ does: 'commit' }, []);
      // Cells need no pointer, but the interpreter does if it takes over.
      for (const input of node.inputs)
        if (isValue(input) && !lowered.some(({ inputs }) => inputs.includes(input))) input.uses++;
    }
    return this.nodes;
  }

  private lower(node: Node): void {
    const { inputs, results } = node;
    switch (node.does) {
      case 'test':
        return this.test(inputs[0]);
      case 'access':
        return this.access(node);
      case 'copy':
        return this.copy(inputs[0], inputs.at(1));
      case 'label':
        if (this.heldSlot(inputs[0])) return;
        break;
      case 'beginSlot':
        if (node.slot.form === 'real') return this.add({ does: 'leave' }, inputs, results);
        for (const cell of node.slot.cells) this.written.delete(cell);
        break;
      case 'endSlot':
        // Only the host's own frame can have such a slot alive while compiled code runs.
        if (node.slot.form !== 'real') break;
        if (this.onHost && !node.slot.context.parent) this.add({ does: 'leave' }, []);
        return;
    }
    this.add(node, inputs, results);
    if (node.does === 'undefine') this.written.delete(results[0]);
  }

  private access(node: NodeThat<'access'>): void {
    const { kind, offset, type = 'i32', bytes, inputs, results } = node;
    const [pointer, stored] = inputs;
    const cells = this.cellsAt(pointer, offset, bytes);
    if (!cells) {
      const slot = this.heldSlot(pointer);
      const inPacket = kind === 'load' ? offsetInPacket(pointer, offset, bytes) : undefined;
      if (inPacket !== undefined) return this.add({ does: 'parameter', offset: inPacket, type }, [], results);
      return this.add(
        slot ? { does: 'element', kind, slot, offset, type, align: bytes } : node,
        inputs,
        results,
      );
    }
    if (bytes < 8) {
      if (kind === 'load') this.readCells(cells, type, results[0]);
      else this.writeCells(cells, stored, bytes < 4);
      return;
    }
    const halves = [0, 4].map((half) => this.cellsAt(pointer, offset + half, 4) ?? []);
    if (kind === 'load')
      return this.add(
        { does: 'join' },
        halves.map((half) => this.wordOf(half)),
        results,
      );
    (['low', 'high'] as const).forEach((does, index) => {
      const half = halves[index];
      const word = half.length === 1 ? half[0] : new Value('i32');
      this.add({ does }, [stored], [word]);
      if (half.length > 1) this.writeCells(half, word);
    });
  }

  /** Neighbouring cells as one value, which they must all have. */
  private wordOf(cells: readonly Cell[]): Value {
    for (const cell of cells) this.test(cell);
    if (cells.length === 1) return cells[0];
    const word = new Value('i32');
    this.add({ does: 'pack', bytes: cells[0].bytes }, cells, [word]);
    return word;
  }

  private readCells(cells: readonly Cell[], type: MemoryType, result: Value): void {
    const isSigned = type === 'i8' || type === 'i16';
    this.add(
      isSigned ? { does: 'extract', offset: 0, type } : { does: 'move' },
      [this.wordOf(cells)],
      [result],
    );
  }

  /** With `mayHaveMore`, the value may have bits set above those that it stores. */
  private writeCells(cells: readonly Cell[], value: Input, mayHaveMore = false): void {
    if (cells.length === 1 && !mayHaveMore) return this.add({ does: 'move' }, [value], cells);
    for (const cell of cells) {
      const offset = cell.offset - cells[0].offset;
      this.add({ does: 'extract', offset, type: cell.bytes === 1 ? 'u8' : 'u16' }, [value], [cell]);
    }
  }

  private copy(to: Input, from: Input | undefined): void {
    const { bytes, immediate: piece } = opAt(this.at);
    const slot = this.heldSlot(to);
    const start = originOf(to).offset ?? -1;
    const isInside = slot !== undefined && start >= 0 && start + bytes <= slot.begin.bytes;
    const carries = isInside && from !== undefined && this.heldSlot(from) !== slot;
    const cells = this.cellsAt(to, 0, bytes);
    const isCellByCell =
      cells && (!from || this.cellsAt(from, 0, bytes) || offsetInPacket(from, 0, piece) !== undefined);
    const units = isCellByCell
      ? cells.map((cell) => ({
          type: unitType(cell.bytes),
          offset: cell.offset - cells[0].offset,
          bytes: cell.bytes,
        }))
      : unitsOf({ bytes, piece });
    const { values, sources } = from
      ? this.readUnits(from, units, carries)
      : { values: units.map(() => ZERO), sources: [] };
    if (!slot) return this.add({ does: 'access', kind: 'store', offset: 0, bytes, piece }, [to, ...values]);
    units.forEach(({ type, offset, bytes: size }, unit) => {
      const place = { slot, offset, type, following: bytes - offset - size, align: unit === 0 ? piece : 1 };
      const targets = this.cellsAt(to, offset, size);
      if (targets) this.writeCells(targets, values[unit]);
      else this.add({ does: 'element', kind: 'store', ...place }, [to, values[unit]]);
      const source = sources.at(unit);
      if (source === undefined) return;
      this.add({ does: 'carry', from: source, slot, offset: start + offset, bytes: size }, []);
      for (const cell of targets ?? []) this.written.delete(cell);
    });
  }

  /** With `carries`, `sources` names those that may never have been written. Otherwise all must have been. */
  private readUnits(from: Input, units: readonly Unit[], carries: boolean) {
    const { bytes, immediate: piece } = opAt(this.at);
    const slot = this.heldSlot(from);
    const inPacket = offsetInPacket(from, 0, piece);
    const values = units.map(() => new Value('i32'));
    const sources = units.map(({ type, offset, bytes: size }, unit) => {
      const cells = this.cellsAt(from, offset, size);
      if (cells) {
        const isCarried = carries && cells.length === 1;
        this.add({ does: 'move' }, [isCarried ? cells[0] : this.wordOf(cells)], [values[unit]]);
        return this.written.has(cells[0]) ? undefined : cells[0];
      }
      if (inPacket !== undefined) {
        this.add({ does: 'parameter', offset: inPacket + offset, type, copied: carries }, [], [values[unit]]);
        return carries ? inPacket + offset : undefined;
      }
      const align = unit === 0 ? piece : 1;
      if (slot)
        this.add({ does: 'element', kind: 'load', slot, offset, type, align }, [from], [values[unit]]);
      else if (unit === 0)
        this.add({ does: 'access', kind: 'load', offset: 0, bytes, piece }, [from], values);
      return undefined;
    });
    return { values, sources };
  }

  private heldSlot(pointer: Input): Slot | undefined {
    const slot = slotBehind(originOf(pointer));
    return slot?.form === 'real' ? undefined : slot;
  }

  private cellsAt(pointer: Input, offset: number, bytes: number): Cell[] | undefined {
    const slot = this.heldSlot(pointer);
    return slot?.form === 'cells'
      ? cellsIn(slot, (originOf(pointer).offset ?? 0) + offset, bytes)
      : undefined;
  }

  private test(value: Input): void {
    if (!this.written.has(value)) this.add({ does: 'test' }, [value]);
    this.written.add(value);
  }

  private add(action: Action, inputs: readonly Input[], results: readonly Value[] = []): void {
    this.nodes.push({ ...action, at: this.at, inputs, results });
    for (const result of results) this.written.add(result);
  }
}
