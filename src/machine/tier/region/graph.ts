// What the tier compiles: a kernel or a host loop with its calls inlined, and the way back to the interpreter's terms.
import type { MemoryType, Register, ValueType } from '../../../ir/instruction';
import { destinationOf } from '../../../ir/operands';
import { keptBefore, liveBefore, type RegisterSet, registersIn, successorsOf } from '../../code/liveness';
import type { Code, Op } from '../../code/op';
import type { RequestKind } from '../../counters';

/** One inlined call, or the region's own function. It stands for a frame. */
export interface Context {
  readonly code: Code;
  /** The call that made it. */
  readonly parent?: Point;
  /** The innermost site in the student's code that led here. */
  readonly caller: number;
  readonly values: Map<Register, Value>;
  readonly slots: Map<number, Slot>;
}

/** Just before an op. */
export interface Point {
  readonly context: Context;
  readonly pc: number;
}

/** Where a pointer may have come from: an allocation's id, a kernel parameter's offset, or one of the rest. */
export type Root = Slot | `id ${number}` | `parameter ${number}` | 'packet' | 'null' | 'unknown';

export interface Origin {
  readonly roots: Set<Root>;
  /** From the root, in bytes, if that is always the same. */
  offset?: number;
}

/** How a value differs between lanes, which decides how it is held. */
export const Spread = {
  /** One scalar. */
  Uniform: 0,
  /** Four words: lane 0's value, and what a step along each coordinate of `threadIdx` adds. Most indexes are such. */
  Linear: 1,
  /** A vector. */
  Varying: 2,
} as const;
export type Spread = (typeof Spread)[keyof typeof Spread];

/** A register of some context, a cell of a slot, or a temporary of the tier's own. */
export class Value {
  definitions = 0;
  uses = 0;
  /** The debugger shows it. */
  named = false;
  /** A word beside it says which lanes have never written it, and with `tested` that word is read before each use. */
  flagged = false;
  tested = false;
  spread: Spread = Spread.Uniform;
  /** For a linear value: a bit for each coordinate of `threadIdx` that it may depend on. */
  axes = 0;
  readonly origin: Origin = { roots: new Set() };
  /** Offsets in the warp's area. */
  home = 0;
  flag = 0;

  constructor(
    readonly type: ValueType,
    readonly context?: Context,
    readonly register: Register = -1,
  ) {}

  get uniform(): boolean {
    return this.spread === Spread.Uniform;
  }

  get linear(): boolean {
    return this.spread === Spread.Linear;
  }
}

/** A word of a slot, or a part of one, with zeros above. */
export class Cell extends Value {
  override named = true;
  override flagged = true;
  override tested = true;

  constructor(
    readonly offset: number,
    readonly bytes: number,
  ) {
    super('i32');
  }
}

export interface Literal {
  readonly type: ValueType;
  readonly literal: number | bigint;
}

export type Input = Value | Literal;

/** The tier holds a slot as `cells`, a value for each of its fields, or as an `array`. A `real` one stays the interpreter's. */
export interface Slot {
  readonly context: Context;
  readonly begin: Op;
  form: 'cells' | 'array' | 'real';
  cells: Cell[];
  /** For each word that is used in parts, their size in bytes. */
  readonly grains: Map<number, number>;
  /** For each offset, the origin of the pointer stored there. */
  readonly contents: Map<number, Origin>;
  /** Offsets in the warp's area: the lanes for which it is alive, and an array's words. */
  alive: number;
  home: number;
}

/** A pointer into a held slot has no id, and this address at its first byte. */
export const SLOT_ADDRESS = 0x4000_0000;

export type NarrowType = 'i8' | 'u8' | 'i16' | 'u16';

export interface Unit {
  readonly type: MemoryType;
  readonly offset: number;
  readonly bytes: number;
}

interface Transfer {
  readonly kind: RequestKind;
  /** Past the pointer, which is the first input. The other inputs, or the results, are the data. */
  readonly offset: number;
  /** Undefined for an aggregate, which moves in `unitsOf`. */
  readonly type?: MemoryType;
}

export type Action =
  | { readonly does: 'step' | 'move' | 'test' | 'collective' | 'label' | 'copy' }
  | { readonly does: 'compute' }
  | { readonly does: 'undefine' }
  /** One word of an 8-byte value, and such a value from two. */
  | { readonly does: 'low' | 'high' | 'join' }
  /** Some bytes of a word, and a word from parts of that many bytes each. */
  | { readonly does: 'extract'; readonly offset: number; readonly type: NarrowType }
  | { readonly does: 'pack'; readonly bytes: number }
  | ({ readonly does: 'access'; readonly bytes: number; readonly piece: number } & Transfer)
  /** Counts an op's accesses, once nothing in it can fail. */
  | { readonly does: 'commit' }
  /** The `following` bytes must be inside the array too, so that a copy fails before its first word or not at all. */
  | ({
      readonly does: 'element';
      readonly slot: Slot;
      readonly type: MemoryType;
      readonly following?: number;
      readonly align: number;
    } & Transfer)
  /** With `copied` its bytes need not be written, as a struct's padding is not. */
  | {
      readonly does: 'parameter';
      readonly offset: number;
      readonly type: MemoryType;
      readonly copied?: boolean;
    }
  /** After some bytes are copied into a slot: what was never written at its source, a cell or the packet, is so there too. */
  | {
      readonly does: 'carry';
      readonly from: Value | number;
      readonly slot: Slot;
      readonly offset: number;
      readonly bytes: number;
    }
  | { readonly does: 'beginSlot'; readonly slot: Slot }
  /** `next` is where its lanes go on. */
  | { readonly does: 'endSlot'; readonly slot: Slot; readonly next?: Point }
  /** Around a barrier that counts: each lane gives its vote, and gets the outcome as the next block begins. */
  | { readonly does: 'vote' | 'outcome' }
  /** Before an inlined call through a pointer: its two inputs must be equal. */
  | { readonly does: 'expect' }
  /** The interpreter must run this op. */
  | { readonly does: 'leave' };

export type Node = Action & {
  readonly at: Point;
  readonly inputs: readonly Input[];
  readonly results: readonly Value[];
};
export type NodeThat<Does extends Node['does']> = Node & { readonly does: Does };

/** `targets` holds a branch's true and false sides, or a switch's cases and then its default. */
export interface Ending {
  readonly does: 'jump' | 'branch' | 'switch' | 'barrier' | 'finish' | 'nothing';
  readonly at: Point;
  readonly input?: Input;
  readonly targets: readonly Block[];
}

export interface Block {
  index: number;
  readonly at: Point;
  nodes: Node[];
  ending: Ending;
}

/** Blocks are in the order in which a warp prefers them. */
export interface Region {
  readonly blocks: readonly Block[];
  readonly contexts: readonly Context[];
}

export function opAt({ context, pc }: Point): Op {
  return context.code.ops[pc];
}

export function isValue(input: Input | undefined): input is Value {
  return input instanceof Value;
}

export function isCell(input: Input): input is Cell {
  return input instanceof Cell;
}

export function cellsIn({ cells }: Slot, start: number, bytes: number): Cell[] {
  return cells.filter(({ offset }) => offset >= start && offset < start + bytes);
}

/** The type in which that many bytes of an aggregate move. */
export function unitType(bytes: number): MemoryType {
  return bytes === 1 ? 'u8' : bytes === 2 ? 'u16' : 'i32';
}

/** An aggregate goes word by word, or in smaller pieces if that is how it is aligned. */
export function unitsOf(access: { type?: MemoryType; bytes: number; piece: number }): Unit[] {
  const { type, bytes, piece } = access;
  if (type) return [{ type, offset: 0, bytes }];
  const size = Math.min(piece, 4);
  return Array.from({ length: bytes / size }, (_, unit) => ({
    type: unitType(size),
    offset: size * unit,
    bytes: size,
  }));
}

export function isUniform(input: Input): boolean {
  return !isValue(input) || input.uniform;
}

export function slotsOf({ contexts }: Region): Slot[] {
  return contexts.flatMap(({ slots }) => [...slots.values()]);
}

/** The slot that a pointer is into, if it can be into nothing else. */
export function slotBehind({ roots }: Origin): Slot | undefined {
  const [root] = roots;
  return roots.size === 1 && typeof root === 'object' ? root : undefined;
}

/** A point, and then each call that it is inside. */
export function callsAround(point: Point): Point[] {
  const points = [point];
  for (let at = point.context.parent; at; at = at.context.parent) points.push(at);
  return points;
}

/** How much of its array an element may lie in. */
export function roomFor({ slot, following = 0 }: NodeThat<'element'>): number {
  return Math.max(0, slot.begin.bytes - following);
}

/** What the calls around a point will assign when they return. */
export function awaitedAt(point: Point): Value[] {
  return callsAround(point)
    .slice(1)
    .flatMap((call) => call.context.values.get(destinationOf(opAt(call).instruction) ?? -1) ?? []);
}

function valuesAt(point: Point, before: (code: Code, pc: number) => RegisterSet): Value[] {
  return callsAround(point).flatMap(({ context: { code, values }, pc }, depth) => {
    const op = code.ops[pc];
    const pcs = depth === 0 ? [pc] : successorsOf(op, pc);
    const awaited = depth > 0 && op.instruction.op === 'call' ? op.instruction.dest : undefined;
    const registers = registersIn(pcs.reduce((set, next) => set | before(code, next), 0n));
    // A call's result has no value yet, unless it is a variable that had one before.
    const needed = registers.filter((it) => it !== awaited || values.get(it)?.named);
    return needed.flatMap((register) => values.get(register) ?? []);
  });
}

/** What later ops may read, in this frame and its callers. */
export const liveAt = (point: Point): Value[] => valuesAt(point, liveBefore);
/** The same, and what the debugger may show. */
export const keptAt = (point: Point): Value[] => valuesAt(point, keptBefore);
