import type * as ast from '../../parse/ast';
import { toBool } from '../conversions/contextual';
import type { Initial } from '../conversions/initialize';
import { declareBindings } from '../declarations/bindings';
import { introduce } from '../declarations/introduce';
import { defineVariable } from '../declarations/variables';
import { checkBinary } from '../expressions/binary';
import { addressOf, converted, decay, discarded, integer, variableAccess } from '../expressions/build';
import { callCandidates } from '../expressions/calls';
import { checkOperand } from '../expressions/expression';
import type { Operand } from '../expressions/operand';
import { applyUnary } from '../expressions/unary';
import { INT, pointerTo, referenceTo } from '../model';
import type { Expression, LocalDefinition, Statement, Type } from '../model';
import type { Frame } from '../names/details';
import { createHiddenVariable, createVariable } from '../names/entities';
import { lookupByArguments, lookupMember } from '../names/lookup';
import { observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isCallable, keyOf } from '../names/symbols';
import { fail, quote } from '../report';
import { isComplete } from '../types/complete';
import { applyDerivations } from '../types/declarators';
import { AUTO } from '../types/relations';
import { resolveSpecifiers } from '../types/resolve';
import { checkLoopBody, declaration, inBlock } from './statements';

function boundary(scope: Scope, range: Expression, name: 'begin' | 'end'): Expression {
  const { type, span } = range;
  if (type.kind === 'error') return range;
  if (type.kind === 'array' && isComplete(type)) {
    if (name === 'begin') return decay(range);
    return converted(
      checkBinary(scope, '+', addressOf(range), integer(1n, INT, span), span, span),
      'retype',
      pointerTo(type.element),
    );
  }
  const members = type.kind === 'class' ? lookupMember(type.entity, { name }).filter(isCallable) : [];
  if (members.length > 0)
    return callCandidates(scope, name, members, { object: range, args: [], span, operator: name });
  const free = type.kind === 'class' ? lookupByArguments(name, [range]) : [];
  if (free.length > 0) return callCandidates(scope, name, free, { args: [range], span, operator: name });
  const help =
    type.kind === 'pointer'
      ? 'A pointer does not know how many elements it points to, and an array parameter is a pointer. Loop over an index instead.'
      : 'It needs `begin()` and `end()`.';
  return fail(scope, span, 'not-a-range', `a range-for cannot loop over ${quote(type)}`, { help });
}

function declareElement(
  scope: Scope,
  node: ast.RangeFor['declaration'],
  initial: Initial,
): LocalDefinition[] {
  const locals: LocalDefinition[] = [];
  if (node.kind === 'binding') {
    declareBindings(scope, node, { locals }, initial);
    return locals;
  }
  const declarator = node.declarators.at(0)?.declarator;
  if (!declarator?.name) return locals;
  const { name, derivations } = declarator;
  const variable = createVariable(
    scope,
    keyOf(name.last),
    name.span,
    applyDerivations(scope, resolveSpecifiers(scope, node.specifiers), derivations),
    'automatic',
  );
  variable.attributes = { maybeUnused: true };
  introduce(scope, variable);
  observeName(scope, name.span, variable);
  defineVariable(scope, variable, initial, { locals });
  return locals;
}

/** Rewrites `for (x : range)` as a loop over hidden iterators. */
export function checkRangeFor(outer: Scope, frame: Frame, node: ast.RangeFor): Statement {
  const { span } = node.range;
  return inBlock(outer, node.span, (scope) => {
    const locals: LocalDefinition[] = [];
    const hidden = (name: string, type: Type, value: Operand) => {
      const variable = createHiddenVariable(scope, name, span, type);
      defineVariable(scope, variable, { style: 'copy', operands: [value], span }, { locals });
      return variableAccess(variable, span);
    };
    const written = checkOperand(scope, node.range);
    // A variable is named twice instead of being bound to a reference, so an array keeps its own identity.
    const range = written.kind === 'variable' ? written : hidden('range', referenceTo(AUTO, true), written);
    const position = hidden('position', AUTO, boundary(scope, range, 'begin'));
    const end = hidden('end', AUTO, boundary(scope, range, 'end'));
    const condition = toBool(scope, checkBinary(scope, '!=', position, end, span, span));
    const step = discarded(scope, applyUnary(scope, '++', position, span));
    const body = inBlock(scope, node.span, (inner) => [
      ...declaration(
        declareElement(inner, node.declaration, {
          style: 'copy',
          operands: [applyUnary(inner, '*', position, span)],
          span,
        }),
        node.declaration.span,
      ),
      checkLoopBody(inner, frame, node.body),
    ]);
    return [
      ...declaration(locals, span),
      { kind: 'loop', testFirst: true, condition, step, body, span: node.span },
    ];
  });
}
