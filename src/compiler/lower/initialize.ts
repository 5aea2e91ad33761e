import type { Operand } from '../../ir/instruction';
import { alignOf, innermostElement, isScalar, layoutOf, sizeOf } from '../check/model';
import type { Expression, ExpressionOf, Type } from '../check/model';
import {
  addressOf,
  copyBytes,
  copyObject,
  copySpecial,
  fieldAt,
  inMemory,
  shifted,
  store,
  zeroBytes,
} from './access';
import { call, callHelper, construct } from './calls';
import type { Action } from './cleanups';
import { choose } from './conditions';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { destroyElements, destroyLater, destructorOf, fullExpression } from './lifetimes';
import type { Placement } from './linker';
import { constantOf, i32, i64 } from './operands';
import { bind, memoryPlace, place } from './places';
import { statementExpression } from './statements';
import { discard } from './values';
import { nextVariadic } from './variadics';

export interface Target {
  /** Set if the object is a base-class subobject. */
  readonly base?: Placement;
  /** The size of an array whose length is known only at run time. */
  readonly bytes?: Operand;
}

/** Initialises the object or reference of `type` at `to`. */
export function initialize(
  f: Lowering,
  to: MemoryPlace,
  type: Type,
  it: Expression,
  target: Target = {},
): void {
  if (it.kind === 'uninitialized') return;
  if (it.kind === 'with-this') return initialize(f, to, type, it.value, target);
  if (type.kind === 'reference' || isScalar(type)) {
    const stored = bind(f, type, it);
    f.at(it.span);
    store(f, to, type, stored);
    return;
  }
  f.b.keep(to.address);
  f.at(it.span);
  switch (it.kind) {
    case 'zero':
      return zero(f, to, type, target);
    case 'string':
      return fillWithString(f, to, it);
    case 'load': {
      const from = place(f, it.operand);
      f.at(it.operand.span);
      return from.kind === 'special'
        ? copySpecial(f, to, from.name)
        : copyObject(f, to, inMemory(f, from, type), type);
    }
    case 'va-arg':
      return copyObject(f, to, nextVariadic(f, it), type);
    case 'convert':
      return initialize(f, to, type, it.operand, target);
    case 'conditional':
      return choose(f, it, (arm) => initialize(f, to, type, arm, target));
    case 'comma':
      discard(f, it.left);
      return initialize(f, to, type, it.right, target);
    case 'statements':
      return statementExpression(f, it, (result) => initialize(f, to, type, result, target));
    case 'call':
    case 'indirect-call':
      call(f, it, to);
      return;
    case 'construct':
      return construct(f, it, to, target.base, () => it.zeroed && zero(f, to, type, target));
    case 'record':
      return initializeRecord(f, to, it);
    case 'array':
    case 'array-copy':
      return initializeArray(f, to, type, it, target.bytes);
    default:
      throw new Error(`A ${it.kind} expression cannot initialise an object`);
  }
}

function zero(f: Lowering, to: MemoryPlace, type: Type, { base, bytes }: Target): void {
  const size = base && type.kind === 'class' ? layoutOf(type.entity).baseSize : sizeOf(type);
  if (bytes === undefined) zeroBytes(f, to, size, alignOf(type));
  else callHelper(f, 'memset', [addressOf(f, to), i32(0), bytes]);
}

function fillWithString(f: Lowering, to: MemoryPlace, it: ExpressionOf<'string'>): void {
  const element = innermostElement(it.type);
  const size = sizeOf(element);
  const units = it.units.slice(0, sizeOf(it.type) / size);
  if (f.side === 'host') {
    copyBytes(f, to, memoryAt(f.linker.globals.literal(f.unit, it)), units.length * size, size);
  } else {
    // A copy from the literal would be counted as loads from global memory.
    units.forEach((unit, index) => store(f, shifted(to, index * size), element, constantOf('i32', unit)));
  }
  zeroBytes(f, shifted(to, units.length * size), sizeOf(it.type) - units.length * size, size);
}

function initializeRecord(
  f: Lowering,
  to: MemoryPlace,
  { type, bases, fields }: ExpressionOf<'record'>,
): void {
  const { activation } = f;
  const partial: (Action | undefined)[] = [];
  const undoLater = (part: MemoryPlace, partType: Type) => {
    if (f.side === 'host') partial.push(destroyLater(f, part, partType, { on: { unwind: true } }));
  };
  if (type.kind === 'class' && type.entity.key === 'union') zero(f, to, type, {});
  for (const { base, value } of bases) {
    const part = shifted(to, base.offset);
    initialize(f, part, value.type, value, { base: { whole: base.entity, offset: 0 } });
    undoLater(part, value.type);
  }
  for (const { field, value } of fields) {
    const { self } = activation;
    if (value.kind === 'with-this') activation.self = f.b.keep(addressOf(f, to));
    const part = fieldAt(to, field);
    initialize(f, part, field.type, value);
    activation.self = self;
    undoLater(part, field.type);
  }
  for (const action of partial.toReversed()) if (action) f.cleanups.retire(action);
}

function initializeArray(
  f: Lowering,
  to: MemoryPlace,
  type: Type,
  it: ExpressionOf<'array' | 'array-copy'>,
  runtimeBytes?: Operand,
): void {
  if (type.kind !== 'array') return;
  const { b } = f;
  // The rows of a variable-length array have no size of their own, so it is filled as one flat array.
  const flat = sizeOf(type.element) === 0;
  const element = flat ? innermostElement(type) : type.element;
  const size = sizeOf(element);
  const bytes = runtimeBytes ?? i64(sizeOf(type));
  const built = f.side === 'host' && destructorOf(f, element) ? b.newRegister('i64') : undefined;
  let undo: Action | undefined;
  if (built !== undefined) {
    b.assign(built, i64(0));
    const emit = () => destroyElements(f, addressOf(f, to), innermostElement(type), built);
    undo = f.cleanups.push({ on: { unwind: true }, emit });
  }
  const initializeOne = (at: MemoryPlace, value: Expression) => {
    initialize(f, at, element, value);
    if (built !== undefined) b.assign(built, b.binary('add', built, i64(size)));
  };

  if (it.kind === 'array-copy') {
    const source = b.keep(addressOf(f, memoryPlace(f, it.source)));
    forEachElement(f, to, 0, bytes, size, (at, offset) => {
      const outer = f.bound;
      f.bound = { sourceElement: memoryAt(b.keep(b.pointerAdd(source, offset, 1))) };
      fullExpression(f, () => initializeOne(at, it.element));
      f.bound = outer;
    });
  } else {
    it.elements.forEach((value, index) => initializeOne(shifted(to, index * size), value));
    const done = it.elements.length * size;
    const filler = flat ? innermostFiller(it) : it.filler;
    if (filler?.kind === 'zero' && runtimeBytes === undefined) {
      zeroBytes(f, shifted(to, done), sizeOf(type) - done, alignOf(element));
    } else if (filler?.kind === 'zero') {
      zero(f, shifted(to, done), type, { bytes: b.binary('sub', bytes, i64(done)) });
    } else if (filler && filler.kind !== 'uninitialized') {
      forEachElement(f, to, done, bytes, size, (at) => fullExpression(f, () => initializeOne(at, filler)));
    }
  }
  if (undo) f.cleanups.retire(undo);
}

function innermostFiller(it: Expression | undefined): Expression | undefined {
  if (it?.kind === 'array') return innermostFiller(it.filler);
  return it && { ...it, type: innermostElement(it.type) };
}

function forEachElement(
  f: Lowering,
  start: MemoryPlace,
  from: number,
  bytes: Operand,
  size: number,
  emit: (element: MemoryPlace, offset: Operand) => void,
): void {
  const { b } = f;
  const base = b.keep(addressOf(f, start));
  const offset = b.newRegister('i64');
  const [test, body, done] = [b.newBlock(), b.newBlock(), b.newBlock()];
  b.assign(offset, i64(from));
  b.place(test);
  b.branch(b.compare('ltU', offset, bytes), body, done);
  b.place(body);
  emit(memoryAt(b.keep(b.pointerAdd(base, offset, 1))), offset);
  b.assign(offset, b.binary('add', offset, i64(size)));
  b.jump(test);
  b.place(done);
}
