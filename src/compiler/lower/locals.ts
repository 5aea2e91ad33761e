import type { Operand, Register } from '../../ir/instruction';
import type { VariableHome } from '../../ir/module';
import type { Span } from '../../ir/span';
import { alignOf, qualifiersOf, sizeOf, VOLATILE } from '../check/model';
import type { LocalDefinition, VariableEntity } from '../check/model';
import { store } from './access';
import { labelResult } from './allocation-names';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { initialize } from './initialize';
import { destroyLater, fullExpression } from './lifetimes';
import { address } from './places';
import { defineStaticLocal } from './statics';
import { value, valueInto } from './values';

/** Tells the views about a variable that is in scope from `start` to the end of the innermost block. */
export function show(f: Lowering, variable: VariableEntity, home: VariableHome, start: Span): void {
  const { name, type, span, hidden, storage } = variable;
  if (!f.activation.visible || hidden || name === '') return;
  const scope = { ...start, endLine: f.scope.endLine, endColumn: f.scope.endColumn };
  f.variables.push({ name, type: f.typeId(type), home, parameter: storage === 'parameter', span, scope });
}

function fitsRegister(f: Lowering, variable: VariableEntity): boolean {
  const { type } = variable;
  if (type.kind === 'reference') return true;
  return (
    f.registerType(type) !== undefined &&
    !f.activation.usage.addressed.has(variable) &&
    !(qualifiersOf(type) & VOLATILE)
  );
}

function homeInRegister(f: Lowering, variable: VariableEntity, register: Register, start: Span): void {
  const refers = variable.type.kind === 'reference';
  f.activation.homes.set(variable, refers ? memoryAt(register) : { kind: 'register', register });
  show(f, variable, { kind: 'register', register }, start);
}

export function homeInSlot(f: Lowering, variable: VariableEntity, start: Span, bytes?: Operand) {
  const { type, name, span, hidden, attributes } = variable;
  const named = f.activation.visible && !hidden && name !== '';
  const align = Math.max(alignOf(type), attributes?.align ?? 1);
  const begun = f.beginSlot({ ...f.slotFor(type), align, ...(named && { name, span }) }, bytes);
  f.activation.homes.set(variable, memoryAt(begun.dest));
  show(f, variable, { kind: 'slot', slot: begun.slot }, start);
  return begun;
}

/** For an object that lies in memory of the caller's. */
export function homeIndirectly(
  f: Lowering,
  variable: VariableEntity,
  pointer: Operand,
  start: Span,
): MemoryPlace {
  const home = memoryAt(f.b.keep(pointer));
  f.activation.homes.set(variable, home);
  if (typeof pointer === 'number') show(f, variable, { kind: 'indirect', register: pointer }, start);
  return home;
}

/** Gives a parameter its home. In an inlined call, `argument` belongs to the caller and must not change. */
export function bindParameter(f: Lowering, variable: VariableEntity, argument: Operand): void {
  const { b, scope } = f;
  const { type } = variable;
  const register = f.registerType(type);
  if (!register || (type.kind === 'reference' && f.activation.inlined)) {
    homeIndirectly(f, variable, argument, scope);
  } else if (!fitsRegister(f, variable)) {
    store(f, memoryAt(homeInSlot(f, variable, scope).dest), type, argument);
  } else if (typeof argument === 'number' && !f.activation.inlined) {
    homeInRegister(f, variable, b.keep(argument), scope);
  } else {
    const copy = b.newRegister(register);
    b.assign(copy, argument);
    homeInRegister(f, variable, copy, scope);
  }
}

/** `start` is the declaration statement. */
export function defineLocal(f: Lowering, definition: LocalDefinition, start: Span): void {
  const { variable, initializer } = definition;
  if (variable.storage === 'static' || variable.storage === 'thread')
    return defineStaticLocal(f, definition, start);
  const { b, activation } = f;
  const { type } = variable;
  f.at(variable.span);
  const register = f.registerType(type);
  if (register && fitsRegister(f, variable))
    return defineInRegister(f, definition, b.newRegister(register), start);

  if (variable === activation.namedResult && activation.resultAddress !== undefined) {
    const result = homeIndirectly(f, variable, activation.resultAddress, start);
    fullExpression(f, () => initialize(f, result, type, initializer));
    destroyLater(f, result, type, { on: { leave: true, unwind: true } });
    return;
  }

  const { bytes: size } = definition;
  const bytes = size && b.keep(fullExpression(f, () => b.snapshot(value(f, size))));
  f.at(variable.span);
  const { slot, dest } = homeInSlot(f, variable, start, bytes);
  if (activation.visible || size)
    f.cleanups.push({ on: { leave: true }, emit: () => b.emit({ op: 'endSlot', slot }) });
  if (initializer.kind === 'uninitialized' && sizeOf(type) > 0) {
    f.skippable.push(() => {
      if (!f.lasting.has(slot)) b.emitAtEntry({ op: 'beginSlot', dest, slot });
      f.lasting.add(slot);
    });
  }
  const object = memoryAt(dest);
  fullExpression(f, () => {
    if (type.kind !== 'pointer' || initializer.kind === 'uninitialized')
      return initialize(f, object, type, initializer, { bytes });
    const pointer = value(f, initializer);
    f.at(variable.span);
    labelResult(f, store(f, object, type, pointer), initializer, holderOf(variable));
  });
  destroyLater(f, object, type, { bytes });
}

function defineInRegister(
  f: Lowering,
  { variable, initializer }: LocalDefinition,
  dest: Register,
  start: Span,
): void {
  const { b } = f;
  homeInRegister(f, variable, dest, start);
  if (initializer.kind === 'uninitialized') {
    b.emit({ op: 'undefine', dest });
    let prepared = false;
    f.skippable.push(() => {
      if (!prepared) b.emitAtEntry({ op: 'undefine', dest });
      prepared = true;
    });
    return;
  }
  fullExpression(f, () => {
    if (variable.type.kind === 'reference') return b.assign(dest, address(f, initializer));
    valueInto(f, dest, initializer);
    if (!variable.hidden) labelResult(f, dest, initializer, holderOf(variable));
  });
}

function holderOf({ type, span, name }: VariableEntity) {
  return { type, span, name };
}
