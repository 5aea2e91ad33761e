// Where each pointer may point, and so which slots the tier can hold in its own area.
import { roundUp } from '../../../ir/round-up';
import type { Op } from '../../code/op';
import {
  type Input,
  isValue,
  liveAt,
  type Node,
  type NodeThat,
  opAt,
  type Origin,
  type Region,
  type Root,
  type Slot,
  slotBehind,
  slotsOf,
} from './graph';

const MOST_CELL_BYTES = 256;
const MOST_ARRAY_BYTES = 4096;

const only = (root: Root, offset?: number): Origin => ({ roots: new Set([root]), offset });
const UNKNOWN = only('unknown');
const NOWHERE: Origin = { roots: new Set() };

export function originOf(input: Input): Origin {
  if (isValue(input)) return input.origin;
  const id = input.type === 'i64' ? Number(BigInt(input.literal) >> 32n) : 0;
  return only(id === 0 ? 'null' : `id ${id}`);
}

export function grainAt({ grains }: Slot, offset: number): number {
  return grains.get(offset >> 2) ?? 4;
}

function strideOf({ context, begin }: Slot): number {
  return roundUp(begin.bytes, context.code.source.slots[begin.immediate].align);
}

export function traceOrigins(region: Region, onHost: boolean): void {
  new Tracer(region, onHost).run();
}

class Tracer {
  private changed = true;

  constructor(
    private readonly region: Region,
    private readonly onHost: boolean,
  ) {}

  run(): void {
    const { blocks } = this.region;
    const nodes = blocks.flatMap((block) => block.nodes);
    for (const slot of slotsOf(this.region)) {
      const { bytes } = slot.begin;
      const begunHere = nodes.some((node) => node.does === 'beginSlot' && node.slot === slot);
      if (!begunHere || bytes > MOST_ARRAY_BYTES || slot.begin.places.length > 0) slot.form = 'real';
      else if (bytes > MOST_CELL_BYTES) this.index(slot);
    }
    for (const value of liveAt(blocks[0].at))
      this.merge(value.origin, !this.onHost && value.register === 0 ? only('packet', 0) : UNKNOWN);
    while (this.changed) {
      this.changed = false;
      for (const node of nodes) this.visit(node);
      for (const { ending } of blocks) if (ending.input) this.escape(originOf(ending.input));
      if (!this.changed) for (const node of nodes) this.findDangling(node);
    }
  }

  private visit(node: Node): void {
    const { instruction } = opAt(node.at);
    const [first, second] = node.inputs.map(originOf);
    const result = node.results.at(0)?.origin;
    if (node.does === 'test' || node.does === 'undefine' || node.does === 'label') return;
    if (node.does === 'access') return this.access(node, first, second);
    if (node.does === 'copy') return this.copy(first, second, opAt(node.at));
    if (result && node.does === 'move') return this.merge(result, first);
    if (result && node.does === 'beginSlot') return this.merge(result, only(node.slot, 0));
    if (result && node.does === 'compute' && instruction.op === 'pointerAdd') {
      const index = node.inputs[1];
      const known = !isValue(index) && !instruction.unsignedIndex && first.offset !== undefined;
      const offset = known ? (first.offset ?? 0) + Number(index.literal) * instruction.scale : undefined;
      this.escape(second);
      return this.merge(result, { roots: first.roots, offset });
    }
    // Two pointers into one slot compare and subtract as the real ones would.
    const subtracts = instruction.op === 'binary' && instruction.operator === 'sub';
    const relative = node.does === 'compute' && (instruction.op === 'compare' || subtracts);
    const unsettled = relative && (first.roots.size === 0 || second.roots.size === 0);
    if (!relative || (!unsettled && slotBehind(first) !== slotBehind(second)))
      for (const input of node.inputs) this.escape(originOf(input));
    if (result) this.merge(result, UNKNOWN);
  }

  private access(
    { kind, offset, bytes, results }: NodeThat<'access'>,
    pointer: Origin,
    stored?: Origin,
  ): void {
    const slot = slotBehind(pointer);
    if (slot && kind === 'atomic') this.escape(pointer);
    else if (slot) this.reach(slot, pointer, offset, bytes, bytes);
    if (kind === 'store') return this.write(pointer, offset, bytes, stored ?? UNKNOWN);
    if (stored) this.escape(stored);
    this.merge(results[0].origin, this.read(pointer, offset, bytes));
  }

  private copy(to: Origin, from: Origin | undefined, { bytes, immediate: piece }: Op): void {
    for (const pointer of from ? [to, from] : [to]) {
      const slot = slotBehind(pointer);
      if (slot) this.reach(slot, pointer, 0, bytes, piece);
    }
    if (from) this.matchGrains(to, from, bytes);
    for (let offset = 0; offset < bytes; offset += 8) {
      const width = Math.min(8, bytes - offset);
      this.write(to, offset, width, from ? this.read(from, offset, width) : only('null'));
    }
  }

  /** Cells serve only for known places inside the slot. A word is cut as finely as any piece of it is used. */
  private reach(slot: Slot, pointer: Origin, offset: number, bytes: number, piece: number): void {
    // The device checks alignment, and where threads' copies lie unevenly only real addresses show it.
    if (!this.onHost && strideOf(slot) % piece !== 0) return this.escape(pointer);
    const start = (pointer.offset ?? -1) + offset;
    const grain = Math.min(piece, 4);
    const inside = pointer.offset !== undefined && start >= 0 && start + bytes <= slot.begin.bytes;
    if (!inside || start % piece !== 0) return this.index(slot);
    for (let at = start; at < start + bytes; at += grain) this.refine(slot, at, grain);
  }

  /** Cells that are copied one for one can pass on that they were never written, as padding is not. */
  private matchGrains(to: Origin, from: Origin, bytes: number): void {
    const ends = [to, from].flatMap((pointer) => {
      const slot = slotBehind(pointer);
      return slot?.form === 'cells' ? [{ slot, start: pointer.offset ?? 0 }] : [];
    });
    for (let at = 0; at < bytes; at++) {
      const grain = Math.min(...ends.map(({ slot, start }) => grainAt(slot, start + at)));
      for (const { slot, start } of ends) this.refine(slot, start + at, grain);
    }
  }

  private refine(slot: Slot, offset: number, grain: number): void {
    if (grain >= grainAt(slot, offset)) return;
    slot.grains.set(offset >> 2, grain);
    this.changed = true;
  }

  /** The 8-byte fields of a slot's cells that these bytes overlap, if they are in cells. Only a `whole` one can hold a slot's address. */
  private fieldsAt(
    pointer: Origin,
    offset: number,
    bytes: number,
  ): { fields: Origin[]; whole: boolean } | undefined {
    const slot = slotBehind(pointer);
    if (slot?.form !== 'cells' || pointer.offset === undefined) return undefined;
    const start = pointer.offset + offset;
    const fields = [];
    for (let at = start & ~7; at < start + bytes; at += 8) {
      const field = slot.contents.get(at) ?? { roots: new Set() };
      slot.contents.set(at, field);
      fields.push(field);
    }
    const isCut = grainAt(slot, start) < 4 || grainAt(slot, start + 4) < 4;
    return { fields, whole: bytes === 8 && start % 8 === 0 && !isCut };
  }

  private read(pointer: Origin, offset: number, bytes: number): Origin {
    if (pointer.roots.size === 0) return NOWHERE;
    if (
      pointer.roots.size === 1 &&
      pointer.roots.has('packet') &&
      pointer.offset !== undefined &&
      bytes === 8
    )
      return only(`parameter ${pointer.offset + offset}`);
    const place = this.fieldsAt(pointer, offset, bytes);
    if (place?.whole) return place.fields[0];
    place?.fields.forEach((field) => this.escape(field));
    return UNKNOWN;
  }

  private write(pointer: Origin, offset: number, bytes: number, stored: Origin): void {
    if (pointer.roots.size === 0) return;
    const place = this.fieldsAt(pointer, offset, bytes);
    if (!place?.whole) this.escape(stored);
    place?.fields.forEach((field) => this.merge(field, place.whole ? stored : UNKNOWN));
  }

  /** A pointer that outlives its slot is the interpreter's to report. */
  private findDangling(node: Node): void {
    if ((node.does !== 'beginSlot' && node.does !== 'endSlot') || node.slot.form === 'real') return;
    const point = node.does === 'beginSlot' ? node.at : node.next;
    if (point && liveAt(point).some(({ origin }) => origin.roots.has(node.slot)))
      this.escape(only(node.slot));
  }

  private merge(into: Origin, from: Origin): void {
    if (from.roots.size === 0) return;
    const { size } = into.roots;
    const offset = size === 0 || into.offset === from.offset ? from.offset : undefined;
    for (const root of from.roots) into.roots.add(root);
    this.changed ||= into.roots.size > size || offset !== into.offset;
    into.offset = offset;
    if (into.roots.size > 1) this.escape(into);
  }

  private index(slot: Slot): void {
    if (slot.form === 'cells') this.demote(slot, 'array');
  }

  private escape({ roots }: Origin): void {
    for (const root of roots) if (typeof root === 'object' && root.form !== 'real') this.demote(root, 'real');
  }

  private demote(slot: Slot, form: Slot['form']): void {
    slot.form = form;
    this.changed = true;
    for (const field of slot.contents.values()) this.escape(field);
  }
}
