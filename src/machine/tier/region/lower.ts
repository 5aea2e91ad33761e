// Spells out copies word by word, and turns accesses to held slots and to the launch packet into what they amount to.
import type { MemoryType } from '../../../ir/instruction';
import {
  type Action,
  type Block,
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
  Value,
} from './graph';
import { originOf } from './origins';

const ZERO: Input = { type: 'i32', literal: 0 };

export function lowerRegion(region: Region, onHost: boolean): void {
  for (const slot of slotsOf(region)) {
    if (slot.form !== 'cells') continue;
    slot.cells = Array.from({ length: slot.begin.bytes >> 2 }, () => new Value('i32'));
    for (const cell of slot.cells) cell.named = cell.flagged = cell.tested = true;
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
      if (this.nodes.slice(before).some(({ does }) => does === 'access')) this.add({ does: 'commit' }, []);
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
      const action = this.privateAction(kind, pointer, offset, type) ?? node;
      return this.add(action, action.does === 'parameter' ? [] : inputs, results);
    }
    if (kind === 'load') {
      cells.forEach((cell) => this.test(cell));
      this.add({ does: bytes === 8 ? 'join' : 'move' }, cells, results);
    } else {
      const parts = bytes === 8 ? (['low', 'high'] as const) : (['move'] as const);
      parts.forEach((does, index) => this.add({ does }, [stored], [cells[index]]));
    }
  }

  private copy(to: Input, from: Input | undefined): void {
    const { bytes, immediate: piece } = opAt(this.at);
    const offsets = Array.from({ length: bytes / 4 }, (_, word) => 4 * word);
    const slot = this.heldSlot(to);
    const start = originOf(to).offset;
    const carries =
      slot !== undefined &&
      start !== undefined &&
      start % 4 === 0 &&
      from !== undefined &&
      this.heldSlot(from) !== slot;
    const { words, sources } = from
      ? this.readWords(from, offsets, piece, carries)
      : { words: offsets.map(() => ZERO), sources: [] };
    if (!slot) return this.add({ does: 'access', kind: 'store', offset: 0, bytes, piece }, [to, ...words]);
    const cells = this.cellsAt(to, 0, bytes);
    offsets.forEach((offset, word) => {
      const following = bytes - offset - 4;
      if (cells) this.add({ does: 'move' }, [words[word]], [cells[word]]);
      else
        this.add({ does: 'element', kind: 'store', slot, offset, type: 'i32', following }, [to, words[word]]);
      const source = sources.at(word);
      if (source === undefined) return;
      this.add({ does: 'carry', from: source, slot, offset: (start ?? 0) + offset }, []);
      if (cells) this.written.delete(cells[word]);
    });
  }

  /** With `carries`, `sources` names those that may never have been written. Otherwise all must have been. */
  private readWords(from: Input, offsets: readonly number[], piece: number, carries: boolean) {
    const bytes = 4 * offsets.length;
    const words = offsets.map(() => new Value('i32'));
    const cells = this.cellsAt(from, 0, bytes);
    const sources = offsets.map((offset, word) => {
      if (cells) {
        if (!carries) this.test(cells[word]);
        this.add({ does: 'move' }, [cells[word]], [words[word]]);
        return this.written.has(cells[word]) ? undefined : cells[word];
      }
      const action = this.privateAction('load', from, offset, 'i32');
      if (action?.does === 'parameter') {
        this.add({ ...action, copied: carries }, [], [words[word]]);
        return carries ? action.offset : undefined;
      }
      if (action) this.add(action, [from], [words[word]]);
      else if (word === 0) this.add({ does: 'access', kind: 'load', offset: 0, bytes, piece }, [from], words);
      return undefined;
    });
    return { words, sources };
  }

  /** For memory that is neither counted nor open to races. */
  private privateAction(
    kind: NodeThat<'access'>['kind'],
    pointer: Input,
    offset: number,
    type: MemoryType,
  ): Action | undefined {
    const slot = this.heldSlot(pointer);
    if (slot) return { does: 'element', kind, slot, offset, type };
    const origin = originOf(pointer);
    const inPacket = origin.roots.size === 1 && origin.roots.has('packet');
    if (kind !== 'load' || !inPacket || origin.offset === undefined) return undefined;
    return { does: 'parameter', offset: origin.offset + offset, type };
  }

  private heldSlot(pointer: Input): Slot | undefined {
    const slot = slotBehind(originOf(pointer));
    return slot?.form === 'real' ? undefined : slot;
  }

  private cellsAt(pointer: Input, offset: number, bytes: number): Value[] | undefined {
    const slot = this.heldSlot(pointer);
    const first = ((originOf(pointer).offset ?? 0) + offset) / 4;
    return slot?.form === 'cells' ? slot.cells.slice(first, first + bytes / 4) : undefined;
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
