import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isolated } from '../checker';
import { checkAccess, checkProtectedObject } from '../classes/access';
import { useDestructor, verdictOf } from '../classes/special-members';
import { copyObject } from '../conversions/construct';
import { copyInitialize } from '../conversions/initialize';
import { chooseBest, viableCandidates } from '../conversions/overload';
import type { CallSite, Candidate } from '../conversions/overload';
import { classType, qualifiedName, unqualified } from '../model';
import type { ClassEntity, Expression, FunctionEntity, Type } from '../model';
import type { Deferred } from '../names/details';
import { classOf } from '../names/entities';
import { observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import type { Callable } from '../names/symbols';
import {
  checkAvailable,
  declaredHere,
  error,
  fail,
  insertAfter,
  noteOrigin,
  poison,
  quote,
  warn,
} from '../report';
import { deduceResult } from '../statements/body';
import { requireComplete } from '../types/complete';
import { hasError, promotedArgument } from '../types/relations';
import {
  addressOf,
  afterEffectsOf,
  converted,
  convertScalar,
  make,
  promotedValueType,
  rvalue,
  toVoid,
} from './build';
import { reportAmbiguity, reportNoMatch } from './call-errors';
import { checkOperand } from './expression';
import { isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';
import { useFunction } from './use';

/** Stands for the value of a call that returns this type. */
export function resultOf(type: Type, span: Span): Expression {
  if (type.kind !== 'reference')
    return make({ kind: 'operand' }, type.kind === 'class' ? type : unqualified(type), span);
  return make(
    { kind: 'operand' },
    type.target,
    span,
    type.rvalue && type.target.kind !== 'function' ? 'xvalue' : 'lvalue',
  );
}

/** Overload resolution, with its failures reported. */
export function resolveCall(
  scope: Scope,
  name: string,
  callables: readonly Callable[],
  site: CallSite,
): Candidate | undefined {
  if (site.args.some(isPoisoned) || site.object?.type.kind === 'error') return undefined;
  noteOrigin(scope, site.span);
  const best = chooseBest(viableCandidates(scope, callables, site));
  if (best.length === 1) return best[0];
  if (callables.some((each) => each.kind === 'function' && hasError(each.type)) && !scope.checker.trap)
    return undefined;
  const absent = callables.find(({ attributes }) => attributes?.unsupported !== undefined);
  if (absent) checkAvailable(scope, site.at ?? site.span, absent);
  else if (best.length === 0) reportNoMatch(scope, name, callables, site);
  else reportAmbiguity(scope, name, best, site);
  return undefined;
}

export function callCandidates(
  scope: Scope,
  name: string,
  callables: readonly Callable[],
  site: CallSite,
): Expression {
  const chosen = resolveCall(scope, name, callables, site);
  return chosen ? buildCall(scope, chosen, site) : poison(site.span);
}

/** Checks that a chosen function is accessible and not deleted. */
export function mayCall(scope: Scope, entity: FunctionEntity, span: Span, naming?: ClassEntity): boolean {
  if (entity.attributes) checkAvailable(scope, span, entity);
  if (entity.attributes?.unsupported !== undefined) return false;
  checkAccess(scope, span, entity, entity.role === 'constructor' ? undefined : naming);
  if (verdictOf(entity) !== 'deleted') return true;
  const { special, defaulted } = entity.detail;
  const owner = classOf(entity);
  const lacks =
    special === 'default-constructor'
      ? 'made without arguments'
      : special === 'destructor'
        ? 'destroyed'
        : special?.endsWith('assignment')
          ? 'assigned'
          : 'copied';
  const message =
    special && owner
      ? `${quote(classType(owner))} cannot be ${lacks}`
      : `\`${qualifiedName(entity)}\` is deleted for these arguments, so it cannot be called`;
  const why = defaulted
    ? `One of its members or bases cannot be ${lacks}, or it declares a move operation.`
    : 'This function is marked `= delete`.';
  error(scope, span, 'deleted-function', message, {
    ...declaredHere(entity, why),
    help: special?.startsWith('copy') ? 'Pass it by reference, or hand it over with `std::move`.' : undefined,
  });
  return false;
}

export function passThroughEllipsis(scope: Scope, operand: Operand): Expression {
  const value = rvalue(settle(scope, operand));
  const { type, span } = value;
  if (type.kind === 'void')
    return fail(scope, span, 'cannot-convert', 'a `void` expression has no value to pass');
  if (type.kind === 'class') {
    if (scope.checker.unevaluated) return value;
    if (useDestructor(scope, type, span)) {
      warn(
        scope,
        span,
        'object-through-ellipsis',
        `${quote(type)} is an object, which a function such as \`printf\` cannot read`,
        { help: 'Pass a plain value. For a string, that is `.c_str()`.' },
      );
    }
    return copyObject(scope, type.entity, value);
  }
  return type.kind === 'error' ? value : convertScalar(value, promotedArgument(promotedValueType(value)));
}

/** The arguments as the chosen function receives them, defaults included. */
export function convertArguments(
  scope: Scope,
  { function: entity, conversions, hasObject }: Candidate,
  span: Span,
): Expression[] {
  const args = conversions.slice(Number(hasObject)).map((sequence) => sequence.apply());
  const { parameters } = entity.type;
  for (const [index, type] of parameters.entries()) {
    const preset = entity.detail.defaults[index];
    if (index >= args.length && preset) args.push({ ...defaultArgument(type, preset), span });
    if (type.kind === 'class' && requireComplete(scope, span, type)) useDestructor(scope, type, span);
  }
  return args;
}

export function defaultArgument(type: Type, preset: Deferred<ast.Expression>): Expression {
  // Isolation also bounds the depth, for a default argument that calls its own function.
  return isolated(preset.scope.checker, () =>
    copyInitialize(preset.scope, type, checkOperand(preset.scope, preset.node), { action: 'initialize' }),
  );
}

/** Library functions that are only casts, which are not worth a call at run time. */
function asCast(
  { library, name, parent }: FunctionEntity,
  args: readonly Expression[],
  result: Expression,
): Expression | undefined {
  if (!library || args.length !== 1 || parent?.name !== 'std' || args[0].category === 'prvalue')
    return undefined;
  if (name === 'addressof') return addressOf(args[0], result.span);
  return name === 'move' || name === 'forward'
    ? { ...converted(args[0], 'retype', result.type, result.category), span: result.span }
    : undefined;
}

function reportUnlaunched(scope: Scope, name: string, span: Span): Expression {
  return fail(
    scope,
    span,
    'kernel-not-launched',
    `\`${name}\` is a kernel, so it must be launched with \`<<<blocks, threads>>>\``,
    {
      notes: [{ text: 'A launch says how many threads run a `__global__` function.' }],
      help:
        scope.frame && scope.frame.function.space !== 'host'
          ? `To call it like a function from device code, make \`${name}\` \`__device__\` instead.`
          : `Write \`${name}<<<blocks, threads>>>(...)\`.`,
      fix: insertAfter(span, '<<<1, 1>>>', 'Launch it with one thread'),
    },
  );
}

export function buildCall(scope: Scope, chosen: Candidate, site: CallSite): Expression {
  const { function: entity } = chosen;
  const { span, operator, at = span } = site;
  const naming = site.object?.type.kind === 'class' && chosen.hasObject ? site.object.type.entity : undefined;
  if (!operator) observeName(scope, at, entity);
  if (entity.space === 'kernel' && !scope.checker.unevaluated)
    return reportUnlaunched(scope, entity.name, at);
  if (entity.role !== 'free' && !chosen.hasObject) {
    return fail(
      scope,
      at,
      'missing-object',
      `\`${qualifiedName(entity)}\` is not \`static\`, so it needs an object`,
      { help: `Write \`object.${entity.name}(...)\`.` },
    );
  }
  if (!mayCall(scope, entity, at, naming)) return poison(span);
  if (naming && entity.role === 'method' && !site.qualified) checkProtectedObject(scope, at, entity, naming);
  const object = entity.role === 'free' ? undefined : chosen.conversions[0].apply();
  const args = convertArguments(scope, chosen, span);
  entity.detail.origin ??= scope.checker.trap ? undefined : scope.checker.origin;
  const { type, category } = resultOf(deduceResult(scope, entity, span), span);
  if (hasError(type) || args.some(isPoisoned)) return poison(span);
  if (object && verdictOf(entity) === 'trivial') {
    if (entity.role === 'destructor') return toVoid(scope, object);
    return make(
      { kind: 'assign', target: object, value: make({ kind: 'load', operand: args[0] }, type, args[0].span) },
      type,
      span,
      'lvalue',
    );
  }
  if (
    type.kind === 'class' &&
    category === 'prvalue' &&
    !scope.checker.unevaluated &&
    !requireComplete(scope, span, type)
  )
    return poison(span);
  const virtual = entity.virtualSlot !== undefined && !site.qualified;
  const call = make(
    { kind: 'call', function: entity, object, args, virtual, operator },
    type,
    span,
    category,
  );
  const cast = asCast(entity, args, call);
  if (!cast) useFunction(scope, entity, span);
  return cast ?? (object ? call : afterEffectsOf(scope, site.object, call));
}
