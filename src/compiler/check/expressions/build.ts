import type { Span } from '../../../ir/span';
import { useDestructor } from '../classes/special-members';
import {
  BOOL,
  INT,
  integerOf,
  isBool,
  LONG,
  pointerTo,
  sizeOf,
  unqualified,
  UNSIGNED,
  UNSIGNED_LONG,
  VOID,
  withoutReference,
  wrapInteger,
} from '../model';
import type { Category, Conversion, Expression, ExpressionNode, Type, VariableEntity } from '../model';
import { containsNode } from '../model/walk';
import type { Scope } from '../names/scope';
import { isVariableLength, promoted, sameType } from '../types/relations';
import { foldedValueOf } from './constants';

/** `node` must be fresh: it becomes the expression. */
export function make(
  node: ExpressionNode,
  type: Type,
  span: Span,
  category: Category = 'prvalue',
): Expression {
  const made = node as ExpressionNode & { type: Type; category: Category; span: Span };
  made.type = type;
  made.category = category;
  made.span = span;
  return made;
}

export function integer(value: bigint, type: Type, span: Span): Expression {
  return { kind: 'integer', value, type, category: 'prvalue', span };
}

export function boolean(value: boolean, span: Span): Expression {
  return integer(BigInt(value), BOOL, span);
}

export function variableAccess(variable: VariableEntity, span: Span): Expression {
  return { kind: 'variable', variable, type: withoutReference(variable.type), category: 'lvalue', span };
}

export function dereference(pointer: Expression, target: Type, span: Span): Expression {
  return { kind: 'dereference', pointer, type: target, category: 'lvalue', span };
}

export function addressOf(operand: Expression, span = operand.span): Expression {
  return { kind: 'address', operand, type: pointerTo(operand.type), category: 'prvalue', span };
}

/** The object that the running member function was called on. */
export function thisObject(type: Type, span: Span): Expression {
  return dereference(make({ kind: 'this' }, pointerTo(type), span), type, span);
}

export function decay(array: Expression): Expression {
  return array.type.kind === 'array'
    ? make({ kind: 'decay', operand: array }, pointerTo(array.type.element), array.span)
    : array;
}

export function element(array: Expression, index: number): Expression {
  const { type, span, category } = array;
  if (type.kind !== 'array') return array;
  const first = decay(array);
  const pointer = make(
    {
      kind: 'offset',
      pointer: first,
      index: integer(BigInt(index), LONG, span),
      scale: sizeOf(type.element),
    },
    first.type,
    span,
  );
  return { ...dereference(pointer, type.element, span), category };
}

export function converted(
  operand: Expression,
  conversion: Conversion,
  type: Type,
  category: Category = 'prvalue',
): Expression {
  return { kind: 'convert', conversion, operand, type, category, span: operand.span };
}

/** The same bits as another type. A glvalue that only gains qualifiers needs no node. */
export function retype(value: Expression, type: Type): Expression {
  if (value.category !== 'prvalue' || sameType(value.type, type)) return value;
  return converted(value, 'retype', type);
}

export function asXvalue(value: Expression): Expression {
  return value.category === 'lvalue' ? converted(value, 'retype', value.type, 'xvalue') : value;
}

/** The value of an expression: arrays and functions decay, and scalars are read. An object stays as it is. */
export function rvalue(value: Expression): Expression {
  const { type, span } = value;
  if (type.kind === 'array')
    return decay(
      value.category === 'prvalue'
        ? make({ kind: 'temporary', value, extended: false }, type, span, 'xvalue')
        : value,
    );
  if (type.kind === 'function') return addressOf(value);
  if (value.category === 'prvalue' || type.kind === 'class' || type.kind === 'error' || type.kind === 'void')
    return value;
  const result = unqualified(type);
  // Reading each arm on its own lets constants fold, so that they need no storage.
  if (value.kind === 'conditional')
    return {
      ...value,
      ifTrue: rvalue(value.ifTrue),
      ifFalse: rvalue(value.ifFalse),
      type: result,
      category: 'prvalue',
    };
  if (value.kind === 'comma')
    return { ...value, right: rvalue(value.right), type: result, category: 'prvalue' };
  if (value.kind === 'temporary') return value.value;
  return (
    (value.kind === 'variable' ? foldedValueOf(value.variable, span) : undefined) ?? {
      kind: 'load',
      operand: value,
      type: result,
      category: 'prvalue',
      span,
    }
  );
}

/** Converts between arithmetic types, or any scalar to `bool`. */
export function convertScalar(operand: Expression, type: Type): Expression {
  const value = rvalue(operand);
  if (value.type.kind === 'error' || sameType(value.type, type)) return value;
  const target = integerOf(type);
  if (value.kind === 'integer' && target)
    return make(
      { kind: 'integer', value: wrapInteger(value.value, target), source: value.source },
      type,
      value.span,
    );
  return converted(value, isBool(type) ? 'to-bool' : 'arithmetic', type);
}

export function materialize(scope: Scope, value: Expression): Expression {
  if (value.category !== 'prvalue' || value.type.kind === 'error') return value;
  useDestructor(scope, value.type, value.span);
  return make({ kind: 'temporary', value, extended: false }, value.type, value.span, 'xvalue');
}

/** An expression evaluated only for its effects. */
export function discarded(scope: Scope, value: Expression): Expression {
  return value.type.kind === 'class' || value.type.kind === 'array' ? materialize(scope, value) : value;
}

export function toVoid(scope: Scope, value: Expression): Expression {
  return converted(discarded(scope, value), 'discard', VOID);
}

export function isBitField(value: Expression): boolean {
  return value.kind === 'member' && value.field.bits !== undefined;
}

/** The promoted type of a value, which for a bit-field goes by its width. */
export function promotedValueType(value: Expression): Type {
  const source = value.kind === 'load' ? value.operand : value;
  const width =
    source.kind === 'member' && value.type.kind === 'integer' ? source.field.bits?.width : undefined;
  if (width === undefined || width > 32) return promoted(value.type);
  return width < 32 || integerOf(value.type)?.signed ? INT : UNSIGNED;
}

export function promote(value: Expression): Expression {
  return convertScalar(value, promotedValueType(value));
}

/** `sizeof`, which for a variable-length array is worked out at run time. */
export function runtimeSizeOf(type: Type, span: Span): Expression {
  if (type.kind !== 'array' || !isVariableLength(type))
    return integer(BigInt(sizeOf(type)), UNSIGNED_LONG, span);
  const left = type.runtimeLength
    ? rvalue(variableAccess(type.runtimeLength, span))
    : integer(BigInt(type.length ?? 0), UNSIGNED_LONG, span);
  return make(
    { kind: 'binary', operator: '*', left, right: runtimeSizeOf(type.element, span) },
    UNSIGNED_LONG,
    span,
  );
}

/** A static member needs no object, but whatever was written to reach one still runs. */
export function afterEffectsOf(scope: Scope, object: Expression | undefined, value: Expression): Expression {
  if (
    !object ||
    !containsNode(object, ({ kind }) =>
      ['call', 'indirect-call', 'construct', 'assign', 'modify'].includes(kind),
    )
  )
    return value;
  return make(
    { kind: 'comma', left: toVoid(scope, object), right: value },
    value.type,
    value.span,
    value.category,
  );
}
