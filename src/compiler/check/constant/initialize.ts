import { isScalar, layoutOf, sizeOf } from '../model';
import type { Expression, ExpressionOf, Type } from '../model';
import { call, construct } from './calls';
import type { Evaluation } from './evaluation';
import { evaluate, evaluateAndDrop, locate } from './expressions';
import { advance, fieldOf, isTrue, Refusal, type Pointer } from './memory';

/** The bytes that a copy moves: not tail padding, which a derived class may be using. */
export function dataSize(type: Type): number {
  return type.kind === 'class' ? layoutOf(type.entity).baseSize : sizeOf(type);
}

/** Initialises the object or reference of `type` at `to`. */
export function initialize(run: Evaluation, to: Pointer, type: Type, value: Expression): void {
  run.step();
  if (value.kind === 'uninitialized') return;
  if (value.kind === 'with-this') return initialize(run, to, type, value.value);
  if (type.kind === 'reference' || isScalar(type)) {
    run.write(to, type, evaluate(run, value));
    return;
  }
  switch (value.kind) {
    case 'zero':
      return run.clear(to, dataSize(type));
    case 'string':
      return run.writeString(to, value);
    case 'load':
      return run.copy(to, locate(run, value.operand), dataSize(type));
    case 'convert':
      return initialize(run, to, type, value.operand);
    case 'conditional':
      return initialize(run, to, type, isTrue(evaluate(run, value.condition)) ? value.ifTrue : value.ifFalse);
    case 'comma':
      evaluateAndDrop(run, value.left);
      return initialize(run, to, type, value.right);
    case 'call':
    case 'indirect-call':
      call(run, value, to);
      return;
    case 'construct':
      return construct(run, value, to);
    case 'record':
      return initializeRecord(run, to, value);
    case 'array':
      return initializeArray(run, to, type, value);
    case 'array-copy':
      return copyArray(run, to, type, value);
    default:
      evaluate(run, value);
      throw new Refusal('its value is known only at run time');
  }
}

function initializeRecord(run: Evaluation, to: Pointer, { bases, fields }: ExpressionOf<'record'>): void {
  for (const { base, value } of bases) initialize(run, advance(to, base.offset), value.type, value);
  const { frame } = run;
  const { self } = frame;
  for (const { field, value } of fields) {
    frame.self = value.kind === 'with-this' ? to : self;
    initialize(run, fieldOf(to, field), field.type, value);
  }
  frame.self = self;
}

function initializeArray(run: Evaluation, to: Pointer, type: Type, value: ExpressionOf<'array'>): void {
  if (type.kind !== 'array' || type.runtimeLength) throw new Refusal('its length is known only at run time');
  const { elements, filler } = value;
  const size = sizeOf(type.element);
  elements.forEach((element, index) => initialize(run, advance(to, index * size), type.element, element));
  if (!filler || filler.kind === 'zero' || filler.kind === 'uninitialized') return;
  const cells = () => to.storage?.cells.size;
  for (let index = elements.length; index < (type.length ?? 0); index++) {
    const before = cells();
    initialize(run, advance(to, index * size), type.element, filler);
    if (cells() === before) return;
  }
}

function copyArray(run: Evaluation, to: Pointer, type: Type, value: ExpressionOf<'array-copy'>): void {
  if (type.kind !== 'array') return;
  const source = locate(run, value.source);
  const size = sizeOf(type.element);
  for (let index = 0; index < (type.length ?? 0); index++) {
    run.frame.sourceElement = advance(source, index * size);
    initialize(run, advance(to, index * size), type.element, value.element);
  }
}
