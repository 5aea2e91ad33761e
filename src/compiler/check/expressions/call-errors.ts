import type { Span } from '../../../ir/span';
import { findConversion } from '../conversions/implicit';
import { adviceFor, reportMismatch } from '../conversions/mismatch';
import { candidateFor, requiredArguments, viableCandidates } from '../conversions/overload';
import type { CallSite, Candidate } from '../conversions/overload';
import { describeType, qualifiedName } from '../model';
import type { FunctionEntity, FunctionType } from '../model';
import type { Scope } from '../names/scope';
import type { Callable } from '../names/symbols';
import { error, insertBefore, plural, textAt } from '../report';
import type { Advice } from '../report';
import { patternOfFunction } from '../templates/functions';
import { addressOf } from './build';
import { describeOperand } from './operand';
import type { Operand } from './operand';

const MAX_CANDIDATE_NOTES = 4;

/** As in `cudaMemcpy(void *dst, const void *src, ...)`. */
function describeSignature(callable: Callable): string {
  const { parameters, variadic } = callable.kind === 'function' ? callable.type : patternOfFunction(callable);
  const names = callable.kind === 'function' ? callable.detail.parameterNames : [];
  return `\`${callable.name}(${[...parameters.map((type, index) => describeType(type, names[index])), ...(variadic ? ['...'] : [])].join(', ')})\``;
}

function describeArguments(args: readonly Operand[]): string {
  return args.length === 0 ? 'no arguments' : `(${args.map(describeOperand).join(', ')})`;
}

/** Gives false if the count is right. */
export function reportArgumentCount(
  scope: Scope,
  callee: string,
  type: FunctionType,
  required: number,
  { args, span }: CallSite,
  advice?: Advice,
): boolean {
  const { length } = type.parameters;
  if (args.length >= required && (args.length <= length || type.variadic)) return false;
  const few = args.length < required;
  const bound = required === length && !type.variadic ? '' : few ? 'at least ' : 'at most ';
  // nvcc points at the closing parenthesis, or at the first argument too many.
  const at: Span = few
    ? span.line === span.endLine
      ? span
      : { ...span, line: span.endLine, column: Math.max(1, span.endColumn - 1) }
    : args[length].span;
  error(
    scope,
    at,
    'wrong-argument-count',
    `${callee} takes ${bound}${plural(few ? required : length, 'argument')}, but is given ${args.length}`,
    advice,
  );
  return true;
}

/** Explains exactly what is wrong with a call of a function that has no overloads. */
function reportAgainst(scope: Scope, entity: FunctionEntity, site: CallSite): boolean {
  const name = entity.name === '__ww_configure' ? '<<<...>>>' : entity.name;
  const missing = entity.detail.parameterNames.at(site.args.length);
  const advice = {
    notes: [{ text: `It is declared as ${describeSignature({ ...entity, name })}.`, span: entity.span }],
    help: missing ? `Add the argument for \`${missing}\`.` : undefined,
  };
  if (reportArgumentCount(scope, `\`${name}\``, entity.type, requiredArguments(entity), site, advice))
    return true;
  const index = entity.type.parameters.findIndex(
    (type, position) => position < site.args.length && !findConversion(scope, site.args[position], type),
  );
  if (index >= 0)
    reportMismatch(scope, site.args[index], entity.type.parameters[index], {
      action: 'pass',
      name,
      position: index + 1,
    });
  return index >= 0;
}

/** Reports the argument that only lacks an `&`, as in `cudaMalloc(p, n)`. Gives false if there is none. */
function reportMissingAddress(
  scope: Scope,
  name: string,
  callables: readonly Callable[],
  site: CallSite,
): boolean {
  const fitsByAddress = (operand: Operand, index: number) =>
    'type' in operand &&
    operand.category === 'lvalue' &&
    viableCandidates(scope, callables, { ...site, args: site.args.with(index, addressOf(operand)) }).length >
      0;
  const index = site.args.findIndex(fitsByAddress);
  if (index < 0) return false;
  const { span } = site.args[index];
  const text = textAt(scope, span);
  error(
    scope,
    span.line === site.span.line ? span : site.span,
    'missing-address',
    `\`${name}\` needs the address of ${text ? `\`${text}\`` : `argument ${index + 1}`}, not its value`,
    {
      notes: [
        {
          text: 'An argument is passed as a copy, so a function can change your variable only through its address.',
        },
      ],
      help: 'Put `&` before it.',
      fix: insertBefore(span, '&', 'Add `&`'),
    },
  );
  return true;
}

/** Looks for a one-click change to an argument that some overload would accept. */
function suggestRepair(scope: Scope, callables: readonly Callable[], { args }: CallSite): Advice | undefined {
  for (const callable of callables) {
    for (const [index, type] of (callable.kind === 'function'
      ? callable.type.parameters.slice(0, args.length)
      : []
    ).entries()) {
      const advice = findConversion(scope, args[index], type) ? undefined : adviceFor(args[index], type);
      if (advice?.fix && advice.fix.title !== 'Add `&`') return advice;
    }
  }
  return undefined;
}

export function reportNoMatch(scope: Scope, name: string, all: readonly Callable[], site: CallSite): void {
  const at = site.at ?? site.span;
  if (scope.checker.trap)
    return error(
      scope,
      at,
      'no-matching-function',
      `\`${name}\` cannot be called with ${describeArguments(site.args)}`,
    );
  const callables = all.filter((each) => each.kind !== 'function' || !each.detail.implicit);
  const only = callables.length === 1 ? callables[0] : undefined;
  const constructs = all.some((each) => each.kind === 'function' && each.role === 'constructor');
  if (only?.kind === 'function' && !constructs && !site.written && reportAgainst(scope, only, site)) return;
  if (!site.operator && !constructs && reportMissingAddress(scope, name, callables, site)) return;
  const reasons = callables.flatMap((callable) => {
    const rejection = candidateFor(scope, callable, site);
    return typeof rejection === 'function' ? [{ callable, why: rejection() }] : [];
  });
  const notes = reasons
    .toSorted(
      (a, b) =>
        Number(a.why.startsWith('it ')) - Number(b.why.startsWith('it ')) ||
        Number(a.callable.library) - Number(b.callable.library),
    )
    .slice(0, MAX_CANDIDATE_NOTES)
    .map(({ callable, why }) => ({
      text: `${describeSignature(callable)} does not fit: ${why}.`,
      span: callable.span,
    }));
  const advice = { ...suggestRepair(scope, callables, site), notes };
  if (constructs)
    error(
      scope,
      at,
      'no-matching-constructor',
      `no constructor of \`${name}\` takes ${describeArguments(site.args)}`,
      advice,
    );
  else if (only && reasons.length === 1)
    error(
      scope,
      at,
      'no-matching-function',
      `\`${name}\` cannot be called with ${describeArguments(site.args)}: ${reasons[0].why}`,
      { ...advice, notes: [{ text: `It is declared as ${describeSignature(only)}.`, span: only.span }] },
    );
  else
    error(
      scope,
      at,
      'no-matching-function',
      `no overload of \`${name}\` takes ${describeArguments(site.args)}`,
      advice,
    );
}

export function reportAmbiguity(
  scope: Scope,
  name: string,
  tied: readonly Candidate[],
  site: CallSite,
): void {
  const notes = tied.slice(0, MAX_CANDIDATE_NOTES).map(({ function: entity }) => ({
    text: `It could be ${describeSignature({ ...entity, name: qualifiedName(entity) })}.`,
    span: entity.span,
  }));
  error(
    scope,
    site.at ?? site.span,
    'ambiguous-call',
    `more than one overload of \`${name}\` fits ${describeArguments(site.args)} equally well`,
    { notes, help: 'Cast the arguments to the types of the overload that you mean.' },
  );
}
