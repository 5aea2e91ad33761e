import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { useDestructor } from '../classes/special-members';
import { toScalar } from '../conversions/contextual';
import {
  checkInitial,
  copyInitialize,
  defaultInitialize,
  initialize,
  moveInitialize,
  valueInitialize,
} from '../conversions/initialize';
import type { Initial } from '../conversions/initialize';
import { alignOf, innermostElement, pointerTo, UNSIGNED_LONG, VOID } from '../model';
import type { ArrayType, Expression, FunctionEntity, Type } from '../model';
import { createHiddenVariable } from '../names/entities';
import { globalScope, lookupMember, lookupQualified } from '../names/lookup';
import type { Scope } from '../names/scope';
import { isCallable } from '../names/symbols';
import type { Callable } from '../names/symbols';
import { fail, poison, quote, unsupported, warn } from '../report';
import { deduceAuto } from '../templates/auto';
import { deduceClass, templateToDeduce } from '../templates/class-deduction';
import { isComplete, requireConcrete } from '../types/complete';
import { applyDerivations } from '../types/declarators';
import { decayed, isDependent, isIntegral, sameType } from '../types/relations';
import { resolveSpecifiers } from '../types/resolve';
import { convertScalar, integer, make, rvalue } from './build';
import { convertArguments, mayCall, resolveCall } from './calls';
import { checkExpression, checkOperands } from './expression';
import { isPoisoned } from './operand';
import { useFunction } from './use';

const HEAP_ALIGNMENT = 16;

function operatorsFor(scope: Scope, name: string, type: Type, global: boolean): Callable[] {
  const element = innermostElement(type);
  const members = element.kind === 'class' && !global ? lookupMember(element.entity, { name }) : [];
  return (members.length > 0 ? members : lookupQualified(globalScope(scope), { name })).filter(isCallable);
}

function deallocatorFor(
  scope: Scope,
  type: Type,
  array: boolean,
  global: boolean,
  span: Span,
): FunctionEntity | undefined {
  const functions = operatorsFor(scope, array ? 'operator delete[]' : 'operator delete', type, global).filter(
    (each) => each.kind === 'function',
  );
  const sized = ({ type: { parameters } }: FunctionEntity) =>
    parameters.length === 2 && sameType(parameters[1], UNSIGNED_LONG);
  const entity = functions.find((each) => each.type.parameters.length === 1) ?? functions.find(sized);
  if (entity) useFunction(scope, entity, span);
  return entity;
}

function initializeElements(scope: Scope, element: Type, initial: Initial): Expression {
  const { style, operands, span } = initial;
  const type: ArrayType = { kind: 'array', cv: 0, element };
  const open = { ...type, runtimeLength: createHiddenVariable(scope, 'length', span, UNSIGNED_LONG) };
  const value = operands.length > 0 ? initialize(scope, open, initial, { action: 'initialize' }) : undefined;
  if (value?.kind === 'array' || value?.kind === 'error')
    return value.kind === 'error' ? value : { ...value, type };
  const filler =
    style === 'none' ? defaultInitialize(scope, element, span) : valueInitialize(scope, element, span);
  const elements =
    value?.kind === 'string'
      ? value.units.map((unit) => convertScalar(integer(BigInt(unit), UNSIGNED_LONG, span), element))
      : [];
  return isPoisoned(filler) ? filler : make({ kind: 'array', elements, filler }, type, span);
}

function elementCount(
  scope: Scope,
  size: ast.Expression | undefined,
  { operands, span }: Initial,
): Expression {
  const list = operands.at(0);
  if (!size)
    return list?.kind === 'braced'
      ? integer(BigInt(list.items.length), UNSIGNED_LONG, span)
      : fail(scope, span, 'incomplete-type', '`new[]` needs the number of elements');
  const value = rvalue(toScalar(scope, checkExpression(scope, size), isIntegral));
  if (isIntegral(value.type) || isPoisoned(value)) return convertScalar(value, UNSIGNED_LONG);
  return fail(
    scope,
    size.span,
    'not-an-integer',
    `the number of elements must be an integer, not ${quote(value.type)}`,
  );
}

function deduceAllocated(scope: Scope, type: Type, { operands, span }: Initial): Type {
  const template = templateToDeduce(type);
  if (template) return deduceClass(scope, type, template, operands, span);
  return isDependent(type) && operands.length === 1 ? deduceAuto(scope, type, operands[0]) : type;
}

/** A type that needs more than the heap's own alignment asks for it, if some allocator takes a `std::align_val_t`. */
function alignmentArgument(allocators: readonly Callable[], type: Type, span: Span): Expression[] {
  const parameter = allocators
    .map((each) => (each.kind === 'function' ? each.type.parameters.at(1) : undefined))
    .find((each) => each?.kind === 'enum' && each.entity.name === 'align_val_t');
  return parameter && alignOf(type) > HEAP_ALIGNMENT ? [integer(BigInt(alignOf(type)), parameter, span)] : [];
}

export function checkNew(scope: Scope, node: ast.New): Expression {
  const { span, global } = node;
  const { specifiers, derivations } = node.type;
  const last = derivations.at(-1);
  const initial = checkInitial(scope, node.initializer, span);
  let allocated = deduceAllocated(
    scope,
    applyDerivations(
      scope,
      resolveSpecifiers(scope, specifiers, true),
      last?.kind === 'array' ? derivations.slice(0, -1) : derivations,
    ),
    initial,
  );
  let count = last?.kind === 'array' ? elementCount(scope, last.size, initial) : undefined;
  if (!count && allocated.kind === 'array')
    [count, allocated] = [integer(BigInt(allocated.length ?? 0), UNSIGNED_LONG, span), allocated.element];
  if (allocated.kind === 'reference' || allocated.kind === 'function')
    return fail(scope, span, 'invalid-type', `\`new\` cannot make ${quote(allocated)}`);
  if (!requireConcrete(scope, span, allocated) || (count && isPoisoned(count))) return poison(span);
  const name = count ? 'operator new[]' : 'operator new';
  const allocators = operatorsFor(scope, name, allocated, global);
  const extra =
    node.placement.length > 0
      ? checkOperands(scope, node.placement)
      : alignmentArgument(allocators, allocated, span);
  const chosen = resolveCall(scope, name, allocators, {
    args: [integer(1n, UNSIGNED_LONG, span), ...extra],
    span,
  });
  const initializer = count
    ? initializeElements(scope, allocated, initial)
    : initialize(scope, allocated, initial, { action: 'initialize' });
  if (!chosen || !mayCall(scope, chosen.function, span) || isPoisoned(initializer)) return poison(span);
  useFunction(scope, chosen.function, span);
  if (count) useDestructor(scope, allocated, span);
  const placement = convertArguments(scope, chosen, span).slice(1);
  const deallocator =
    node.placement.length > 0
      ? undefined
      : deallocatorFor(scope, allocated, count !== undefined, global, span);
  return make(
    { kind: 'new', allocated, count, allocator: chosen.function, placement, initializer, deallocator },
    pointerTo(allocated),
    span,
  );
}

export function checkDelete(scope: Scope, { operand, array, global, span }: ast.Delete): Expression {
  const pointer = rvalue(toScalar(scope, checkExpression(scope, operand), ({ kind }) => kind === 'pointer'));
  const { type } = pointer;
  if (type.kind === 'error') return pointer;
  if (type.kind !== 'pointer' || type.target.kind === 'function')
    return fail(
      scope,
      operand.span,
      'not-a-pointer',
      `\`delete\` needs a pointer from \`new\`, but this is ${quote(type)}`,
    );
  if (!isComplete(type.target))
    warn(
      scope,
      span,
      'incomplete-type',
      `deleting a ${quote(type)} runs no destructor, because the type that it points to is not known here`,
    );
  const destructor = useDestructor(scope, type.target, span);
  const deallocator = deallocatorFor(scope, type.target, array, global, span);
  if (!deallocator)
    return fail(scope, span, 'no-matching-function', `there is no \`operator delete\` for ${quote(type)}`);
  if (destructor?.detail.virtual && !array && deallocator.type.parameters.length > 1) {
    return unsupported(scope, span, 'a sized `operator delete` in a class with a virtual destructor');
  }
  return mayCall(scope, deallocator, span)
    ? make({ kind: 'delete', pointer, array, destructor, deallocator }, VOID, span)
    : poison(span);
}

export function checkThrow(scope: Scope, { operand, span }: ast.Throw): Expression {
  if (!operand) return make({ kind: 'throw' }, VOID, span);
  const thrown = checkExpression(scope, operand);
  const type = decayed(thrown.type);
  if (!requireConcrete(scope, operand.span, type)) return poison(span);
  const { live = [], outsideTry = 0 } = scope.frame ?? {};
  const dying =
    thrown.kind === 'variable' &&
    thrown.variable.type.kind === 'class' &&
    live.includes(thrown.variable, outsideTry);
  const value = (dying ? moveInitialize : copyInitialize)(scope, type, thrown, { action: 'initialize' });
  useDestructor(scope, type, span);
  return isPoisoned(value) ? value : make({ kind: 'throw', value }, VOID, span);
}
