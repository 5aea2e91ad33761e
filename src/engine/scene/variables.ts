// The variables that a thread can see at this step.
import type { EventOf } from '../../analysis/narrate/facts';
import type { DataType } from '../../ir/data-type';
import type { Variable } from '../../ir/module';
import { spanContains } from '../../ir/span';
import {
  callStack,
  groupOf,
  locateVariable,
  readScalar,
  visibleVariables,
  type StackFrame,
  type VariableLocation,
} from '../../machine/inspect';
import type { Machine } from '../../machine/machine';
import { pointerFromBits, type Pointer } from '../../machine/memory/pointer';
import type { Warp } from '../../machine/state';
import { isLibraryObject, isPointer } from './values';

export interface LiveVariable {
  readonly variable: Variable;
  readonly type: DataType;
  readonly location: VariableLocation;
}

export interface HeldPointer {
  /** `d_a`, `m.elements`. A library's own members go unnamed. */
  readonly path: string;
  readonly pointer: Pointer;
  readonly target: DataType;
}

const DEEPEST_MEMBER = 3;

export function framesOf(machine: Machine, warp: Warp, lane: number, most: number): StackFrame[] {
  const group = groupOf(warp, lane);
  return group ? callStack(machine, group, most) : [];
}

/**
 * In order of declaration. `step` is the statement that this lane has just run, if it has: its variables are
 * the ones on show, even where the next statement is outside their scope.
 */
export function variablesIn(
  machine: Machine,
  warp: Warp,
  frame: StackFrame,
  lane: number,
  step?: EventOf<'step'>,
): LiveVariable[] {
  const own = step && machine.program.functions[step.function] === frame.function ? step : undefined;
  const returned = own?.role === 'return' || own?.role === 'end';
  const ran = returned ? undefined : own;
  const assigned = new Set(ran?.assigns.map((index) => frame.function.variables[index]));
  const finished = ran && !spanContains(ran.span, frame.span);
  const span = ran?.span ?? frame.span;
  // A register still holds the last round's value until its declaration has run again.
  const declared = (variable: Variable) =>
    variable.parameter ||
    (variable.home.kind === 'slot' && spanContains(span, variable.span)) ||
    assigned.has(variable) ||
    (finished && spanContains(span, variable.span)) ||
    variable.span.line < span.line ||
    (variable.span.line === span.line && variable.span.column < span.column);
  return visibleVariables(frame.function, span)
    .filter(declared)
    .flatMap((variable) => {
      const location = locateVariable(machine, warp, frame.address, variable, lane);
      return location ? [{ variable, location, type: machine.program.module.types[variable.type] }] : [];
    });
}

/** The pointer that a variable is, or those among its members. */
export function pointersIn(
  machine: Machine,
  name: string,
  type: DataType,
  location: VariableLocation,
): HeldPointer[] {
  const { types } = machine.program.module;
  const search = (path: string, inner: DataType, address: number, depth: number): HeldPointer[] => {
    if (isPointer(inner)) {
      const scalar = readScalar(machine, address, inner);
      return scalar?.written
        ? [{ path, pointer: pointerFromBits(BigInt(scalar.value)), target: types[inner.target] }]
        : [];
    }
    if (inner.kind !== 'record' || depth === DEEPEST_MEMBER) return [];
    return inner.fields.flatMap((field) =>
      search(
        isLibraryObject(inner) ? path : `${path}.${field.name}`,
        types[field.type],
        address + field.offset,
        depth + 1,
      ),
    );
  };
  if (location.kind === 'memory') return search(name, type, location.address, 0);
  if (!isPointer(type) || !location.written) return [];
  return [{ path: name, pointer: pointerFromBits(BigInt(location.value)), target: types[type.target] }];
}
