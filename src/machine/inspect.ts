// Read-only questions about a paused machine, for the views.
import type { DataType } from '../ir/data-type';
import type { IrFunction, Variable } from '../ir/module';
import { type Span, spanContains } from '../ir/span';
import { Frame, readRegister, registerOffset, UNWRITTEN } from './code/registers';
import type { Machine } from './machine';
import { Entry } from './memory/allocations';
import { type Pointer, pointerFromBits } from './memory/pointer';
import { isWritten } from './memory/written';
import type { Actor } from './observer';
import type { LaneGroup, Warp } from './state';

export interface StackFrame {
  readonly address: number;
  readonly function: IrFunction;
  /** What it runs next, what it waits at, or the call that it is in. */
  readonly span: Span;
}

/** A 64-bit integer or a pointer is a `bigint`. */
export interface Scalar {
  readonly value: number | bigint;
  readonly written: boolean;
}

export type VariableLocation =
  | ({ readonly kind: 'register' } & Scalar)
  /** `address` is where this lane's bytes are in the arena. */
  | { readonly kind: 'memory'; readonly pointer: Pointer; readonly address: number };

/** Undefined once its block is done. */
export function findWarp({ state }: Machine, actor: Actor): Warp | undefined {
  if (actor.side === 'host') return state.threads[actor.thread];
  const grid = state.grids.find(({ id }) => id === actor.grid);
  return grid?.resident.find((block) => block?.index === actor.block)?.warps[actor.warp];
}

/** Undefined if the lane has exited or does not exist. */
export function groupOf(warp: Warp, lane: number): LaneGroup | undefined {
  return warp.groups.find(({ mask }) => (mask >>> lane) & 1);
}

/** The student's frames, innermost first, up to `most` of them. */
export function callStack(machine: Machine, group: LaneGroup, most = 64): StackFrame[] {
  const stack: StackFrame[] = [];
  for (const { frame, code, op } of machine.frames.walk(group)) {
    if (!code.source.library)
      stack.push({ address: frame, function: code.source, span: op.instruction.span });
    if (stack.length === most) break;
  }
  return stack;
}

/** The variables in scope at `span`, leaving out those that an inner one hides. */
export function visibleVariables({ variables }: IrFunction, span: Span): Variable[] {
  const inScope = variables.filter(({ scope }) => spanContains(scope, span));
  return inScope.filter((outer) =>
    inScope.every((inner) => inner === outer || inner.name !== outer.name || !startsInside(inner, outer)),
  );
}

function startsInside(inner: Variable, outer: Variable): boolean {
  return spanContains(outer.scope, inner.scope) && !spanContains(inner.scope, outer.scope);
}

/** Undefined if the variable's life has not begun or is over. */
export function locateVariable(
  machine: Machine,
  warp: Warp,
  frame: number,
  { home, type }: Variable,
  lane: number,
): VariableLocation | undefined {
  const { arena, memory, program } = machine;
  const inMemory = (pointer: Pointer): VariableLocation | undefined => {
    const address = memory.describe(pointer.id)?.live ? memory.locate(pointer, warp, lane) : -1;
    return address < 0 ? undefined : { kind: 'memory', pointer, address };
  };
  if (home.kind === 'global') return inMemory(program.globals[home.index]);
  if (home.kind === 'slot') {
    const id = arena.i32[(frame >>> 2) + Frame.Slots + home.slot];
    return inMemory({ id, address: arena.i32[memory.table.entryOf(id) + Entry.Base] });
  }
  const { source, width } = machine.frames.codeOf(frame);
  const register = (frame >>> 2) + registerOffset(source, home.register);
  const value = readRegister(arena, register, source.registers[home.register], width, lane);
  const written = ((arena.i32[register + UNWRITTEN] >>> lane) & 1) === 0;
  if (home.kind === 'indirect') return written ? inMemory(pointerFromBits(BigInt(value))) : undefined;
  return { kind: 'register', written, value: isSigned(program.module.types[type]) ? value : unsigned(value) };
}

function isSigned(type: DataType): boolean {
  return type.kind === 'float' || ('signed' in type && type.signed);
}

function unsigned(value: number | bigint): number | bigint {
  return typeof value === 'bigint' ? BigInt.asUintN(64, value) : value >>> 0;
}

/** Reads a number, an enum or a pointer at an arena address. Undefined for other types, and for 16-byte ones. */
export function readScalar({ arena }: Machine, address: number, type: DataType): Scalar | undefined {
  if (type.kind === 'array' || type.kind === 'record' || type.kind === 'opaque' || type.size > 8)
    return undefined;
  return { value: readNumber(arena.view, address, type), written: isWritten(arena.u8, address, type.size) };
}

function readNumber(view: DataView, at: number, type: DataType): number | bigint {
  if (type.kind === 'float') return type.size === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  const signed = isSigned(type);
  if (type.size === 1) return signed ? view.getInt8(at) : view.getUint8(at);
  if (type.size === 2) return signed ? view.getInt16(at, true) : view.getUint16(at, true);
  if (type.size === 4) return signed ? view.getInt32(at, true) : view.getUint32(at, true);
  return signed ? view.getBigInt64(at, true) : view.getBigUint64(at, true);
}
