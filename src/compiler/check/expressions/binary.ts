import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isDerivedType } from '../classes/hierarchy';
import { scalarTypesOf, toBool, toScalar } from '../conversions/contextual';
import { findConversion } from '../conversions/implicit';
import { adviceFor } from '../conversions/mismatch';
import { gainsQualifiers, isNullPointer } from '../conversions/standard';
import { BOOL, CONST, INT, LONG, pointerTo, qualified, qualifiersOf, sizeOf, VOID } from '../model';
import type { ArithmeticOperator, ComparisonOperator, Expression, PointerType, Type } from '../model';
import type { Scope } from '../names/scope';
import { errorOnHost, fail, poison, quote, replaceWith, warn } from '../report';
import type { Advice } from '../report';
import { requireComplete } from '../types/complete';
import {
  commonArithmetic,
  isArithmetic,
  isIntegral,
  isVariableLength,
  sameType,
  sameUnqualified,
} from '../types/relations';
import {
  convertScalar,
  dereference,
  discarded,
  make,
  promote,
  promotedValueType,
  runtimeSizeOf,
  rvalue,
} from './build';
import { describeOperand, isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';
import { overloadedOperator } from './overloaded-operators';

export type PlainOperator = Exclude<ast.BinaryOperator, '.*' | '->*'>;

function isComparison(operator: string): operator is ComparisonOperator {
  return /^([=!]=|[<>]=?)$/.test(operator);
}

export function checkBinary(
  scope: Scope,
  operator: PlainOperator,
  left: Expression,
  operand: Operand,
  span: Span,
  at: Span,
): Expression {
  if (isPoisoned(left) || isPoisoned(operand)) return poison(span);
  const overloaded = overloadedOperator(scope, operator, [left, operand], span, at);
  if (overloaded) return overloaded;
  const right = settle(scope, operand);
  if (operator === ',')
    return make({ kind: 'comma', left: discarded(scope, left), right }, right.type, span, right.category);
  if (operator !== '&&' && operator !== '||') return builtinBinary(scope, operator, left, right, span, at);
  const operands = { left: toBool(scope, left), right: toBool(scope, right) };
  return isPoisoned(operands.left) || isPoisoned(operands.right)
    ? poison(span)
    : make({ kind: 'logical', operator, ...operands }, BOOL, span);
}

/** An operand as a built-in value. An object with several conversions takes the one that matches its partner. */
function builtinOperand(scope: Scope, value: Expression, partner: Type): Expression {
  if (value.type.kind !== 'class') return rvalue(value);
  const several = scalarTypesOf(scope, value).length > 1;
  return rvalue(toScalar(scope, value, (type) => !several || sameUnqualified(type, partner)));
}

export function builtinBinary(
  scope: Scope,
  operator: ArithmeticOperator | ComparisonOperator,
  first: Expression,
  second: Expression,
  span: Span,
  at: Span,
): Expression {
  const [left, right] = [
    builtinOperand(scope, first, second.type),
    builtinOperand(scope, second, first.type),
  ];
  if (isPoisoned(left) || isPoisoned(right)) return poison(span);
  const result = isComparison(operator)
    ? compare(scope, operator, left, right, span)
    : arithmetic(scope, operator, left, right, span);
  return (
    result ??
    fail(
      scope,
      at,
      'invalid-operands',
      `\`${operator}\` cannot be applied to ${describeOperand(first)} and ${describeOperand(second)}`,
      operandAdvice(operator, first, second, at),
    )
  );
}

function operandAdvice(operator: string, left: Expression, right: Expression, at: Span): Advice {
  const special = [left, right].find(
    (value) => value.kind === 'function' || (value.kind === 'variable' && value.variable.attributes?.special),
  );
  if (special) return adviceFor(special, INT) ?? {};
  const types = [left.type, right.type];
  if (types.every(isArithmetic)) {
    const help =
      operator === '%'
        ? 'For a floating-point remainder use `fmodf` or `fmod`, or else cast to an integer.'
        : operator === '^'
          ? '`^` is exclusive or. For a power, use `powf` or `pow`.'
          : 'Cast the value to an integer first.';
    return { notes: [{ text: `\`${operator}\` works only on integers.` }], help };
  }
  const object = types.findLast(
    (type) => type.kind === 'class' || (type.kind === 'enum' && type.entity.scoped),
  );
  if (object?.kind === 'enum')
    return { help: 'An `enum class` does not convert to a number by itself. Use `static_cast<int>(...)`.' };
  const stream = left.type.kind === 'class' && left.type.entity.library ? left.type.entity.name : '';
  const opposite =
    operator === '<<' && /^basic_i\w*stream$/.test(stream)
      ? '>>'
      : operator === '>>' && /^basic_o\w*stream$/.test(stream)
        ? '<<'
        : undefined;
  if (opposite) return { help: 'Read with `>>`, and write with `<<`.', fix: replaceWith(at, opposite) };
  if (object)
    return { help: `Work on the members of ${quote(object)}, or define \`operator${operator}\` for it.` };
  return types.some(({ kind }) => kind === 'pointer' || kind === 'array')
    ? { help: 'To use the value that a pointer points to, add `*` or an index.' }
    : {};
}

function balance(left: Expression, right: Expression): { left: Expression; right: Expression; type: Type } {
  const type = commonArithmetic(promotedValueType(left), promotedValueType(right));
  return { left: convertScalar(left, type), right: convertScalar(right, type), type };
}

function arithmetic(
  scope: Scope,
  operator: ArithmeticOperator,
  left: Expression,
  right: Expression,
  span: Span,
): Expression | undefined {
  const [a, b] = [left.type, right.type];
  const onFloats = '+-*/'.includes(operator);
  if (onFloats ? isArithmetic(a) && isArithmetic(b) : isIntegral(a) && isIntegral(b)) {
    if (operator === '<<' || operator === '>>')
      return make(
        { kind: 'binary', operator, left: promote(left), right: promote(right) },
        promotedValueType(left),
        span,
      );
    const { type, ...operands } = balance(left, right);
    return make({ kind: 'binary', operator, ...operands }, type, span);
  }
  if (operator === '+' && b.kind === 'pointer' && isIntegral(a))
    return offset(scope, right, b, left, 1, span);
  if (a.kind !== 'pointer' || (operator !== '+' && operator !== '-')) return undefined;
  if (isIntegral(b)) return offset(scope, left, a, right, operator === '+' ? 1 : -1, span);
  if (operator === '+' || b.kind !== 'pointer' || !sameUnqualified(a.target, b.target)) return undefined;
  const scale = strideOf(scope, a, span);
  if (scale === undefined) return poison(span);
  if (!isVariableLength(a.target)) return make({ kind: 'difference', left, right, scale }, LONG, span);
  return arithmetic(
    scope,
    '/',
    make({ kind: 'difference', left, right, scale: 1 }, LONG, span),
    convertScalar(runtimeSizeOf(a.target, span), LONG),
    span,
  );
}

function strideOf(scope: Scope, { target }: PointerType, span: Span): number | undefined {
  if (target.kind !== 'void' || scope.checker.trap)
    return requireComplete(scope, span, target) ? sizeOf(target) : undefined;
  warn(
    scope,
    span,
    'void-pointer-arithmetic',
    'arithmetic on a `void *` counts in bytes, which only GCC allows',
    { help: 'Cast it to the type of the elements, or to `char *`.' },
  );
  return 1;
}

function offset(
  scope: Scope,
  pointer: Expression,
  type: PointerType,
  steps: Expression,
  sign: number,
  span: Span,
): Expression {
  const stride = strideOf(scope, type, span);
  if (stride === undefined) return poison(span);
  if (!isVariableLength(type.target))
    return make({ kind: 'offset', pointer, index: promote(steps), scale: sign * stride }, type, span);
  const index = make(
    {
      kind: 'binary',
      operator: '*',
      left: convertScalar(steps, LONG),
      right: convertScalar(runtimeSizeOf(type.target, span), LONG),
    },
    LONG,
    span,
  );
  return make({ kind: 'offset', pointer, index, scale: sign }, type, span);
}

/** The type that two pointers, or a pointer and a null, both convert to. */
export function compositePointer(left: Expression, right: Expression): Type | undefined {
  const [a, b] = [left.type, right.type];
  const nullable = ({ kind }: Type) => kind === 'pointer' || kind === 'member-pointer' || kind === 'nullptr';
  if (nullable(a) && isNullPointer(right)) return a;
  if (nullable(b) && isNullPointer(left)) return b;
  if (a.kind === 'member-pointer' && b.kind === 'member-pointer')
    return isDerivedType(b.owner, a.owner) ? b : a;
  if (a.kind !== 'pointer' || b.kind !== 'pointer') return undefined;
  const cv = qualifiersOf(a.target) | qualifiersOf(b.target);
  const targets = [a.target, b.target, qualified(a.target, CONST), qualified(b.target, CONST)].map((target) =>
    qualified(target, cv),
  );
  const fits = (target: Type) =>
    [a, b].every((each) => gainsQualifiers(each.target, target) || isDerivedType(each.target, target));
  const target =
    a.target.kind === 'void' || b.target.kind === 'void' ? qualified(VOID, cv) : targets.find(fits);
  return target && pointerTo(target);
}

function compare(
  scope: Scope,
  operator: ComparisonOperator,
  first: Expression,
  second: Expression,
  span: Span,
): Expression | undefined {
  if (isArithmetic(first.type) && isArithmetic(second.type)) {
    const { left, right } = balance(first, second);
    return make({ kind: 'compare', operator, left, right }, BOOL, span);
  }
  const type =
    first.type.kind === 'enum' && sameType(first.type, second.type)
      ? first.type
      : compositePointer(first, second);
  if (
    type?.kind === 'pointer' &&
    operator !== '!=' &&
    operator !== '==' &&
    [first, second].some(isNullPointer)
  ) {
    errorOnHost(
      scope,
      span,
      'invalid-operands',
      `a pointer cannot be compared with null by \`${operator}\``,
      { help: 'Use `!= nullptr`, or `*` to compare the value that it points to.' },
    );
  }
  const [left, right] = [first, second].map((value) => type && findConversion(scope, value, type)?.apply());
  return left && right && make({ kind: 'compare', operator, left, right }, BOOL, span);
}

export function checkSubscript(scope: Scope, object: Expression, operand: Operand, span: Span): Expression {
  if (isPoisoned(object) || isPoisoned(operand)) return poison(span);
  const overloaded = overloadedOperator(scope, '[]', [object, operand], span, span);
  if (overloaded) return overloaded;
  const first = rvalue(toScalar(scope, object, (type) => type.kind === 'pointer'));
  const written = settle(scope, operand);
  const second = rvalue(toScalar(scope, written, isIntegral));
  const [pointer, index] =
    second.type.kind === 'pointer' && isIntegral(first.type) ? [second, first] : [first, second];
  const { type } = pointer;
  if (isPoisoned(index)) return index;
  if (type.kind !== 'pointer') {
    const help =
      object.kind === 'dereference'
        ? 'There is one index too many. A flat array takes a single one, such as `[row * width + column]`.'
        : undefined;
    return fail(
      scope,
      object.span,
      'not-indexable',
      `${quote(object.type)} is not an array or a pointer, so it cannot be indexed`,
      { help },
    );
  }
  if (!isIntegral(index.type))
    return fail(
      scope,
      index.span,
      'not-an-integer',
      `an index must be an integer, not ${quote(index.type)}`,
      adviceFor(written, INT) ?? (index.type.kind === 'float' ? { help: 'Cast it with `(int)`.' } : {}),
    );
  if (type.target.kind === 'void')
    return fail(scope, span, 'incomplete-type', 'a `void *` has no elements to index', {
      help: 'Cast it to the type of the elements first.',
    });
  const address = offset(scope, pointer, type, index, 1, span);
  if (isPoisoned(address)) return address;
  const value = dereference(address, type.target, span);
  return object.type.kind === 'array' && object.category !== 'lvalue'
    ? { ...value, category: 'xvalue' }
    : value;
}
