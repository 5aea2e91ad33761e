import type * as ast from '../../parse/ast';
import { withoutReference } from '../model';
import type { FunctionEntity } from '../model';
import { classOf } from '../names/entities';
import type { Scope } from '../names/scope';
import type { FunctionSyntax } from '../names/symbols';
import { error, replaceWith } from '../report';
import { hasError } from '../types/relations';
import { signatureNode } from './functions';

/** How many operands an operator may have, its object included. */
function operandCounts(operator: string): readonly number[] {
  if (['!', '~', '->'].includes(operator)) return [1];
  return ['+', '-', '*', '&', '++', '--'].includes(operator) ? [1, 2] : [2];
}

function checkOperator(scope: Scope, entity: FunctionEntity, operator: string): void {
  const { name, span, type, role } = entity;
  if (/^[a-z]/.test(operator) || hasError(type)) return;
  const member = role === 'method';
  const invalid = (message: string, help?: string) =>
    error(scope, span, 'invalid-operator', message, { help });
  if (!member && (classOf(entity) || ['=', '[]', '()', '->'].includes(operator))) {
    invalid(`\`${name}\` must be a member function that is not \`static\``);
  } else if (
    operator !== '()' &&
    !operandCounts(operator).includes(type.parameters.length + Number(member))
  ) {
    invalid(
      `\`${name}\` has the wrong number of parameters`,
      member
        ? 'In a member, the object itself is the left operand. Drop that parameter, or make the operator a `friend`.'
        : undefined,
    );
  } else if (!member && !type.parameters.some((each) => 'entity' in withoutReference(each))) {
    invalid(`\`${name}\` needs a parameter of a class or enumeration type`);
  }
}

/** The rules that a function's first declaration must meet. */
export function checkSignature(scope: Scope, entity: FunctionEntity, node: FunctionSyntax): void {
  const { name, span, type, role } = entity;
  const last = node.declarator.name?.last;
  if (last?.kind === 'operator') checkOperator(scope, entity, last.operator);
  if ((last?.kind === 'conversion' || role === 'destructor') && type.parameters.length > 0) {
    error(scope, span, 'invalid-member', `\`${name}\` cannot take parameters`);
  }
  if (role !== 'constructor' && name === classOf(entity)?.name) {
    error(scope, span, 'invalid-member', 'a constructor has no return type, not even `void`', {
      fix: node.specifiers.type && replaceWith(node.specifiers.type.span, '', 'Remove the return type'),
    });
  }
  if (role !== 'method' && type.thisCv !== 0) {
    error(scope, span, 'invalid-member', `\`${name}\` has no object for a trailing \`const\` to apply to`);
  }
}

export function checkDefaultsTrail(
  scope: Scope,
  { detail: { defaults } }: FunctionEntity,
  node: FunctionSyntax,
): void {
  const early = defaults.find((each, index) => each && index < defaults.length - 1 && !defaults[index + 1]);
  if (!early || signatureNode(node).parameters.some(({ declarator }) => declarator.pack)) return;
  error(
    scope,
    early.node.span,
    'invalid-default-argument',
    'every parameter after one with a default needs a default too',
  );
}

/** A member that is defined outside its class does not repeat the words that only a class can hold. */
export function checkOutsideKeywords(
  scope: Scope,
  container: Scope | undefined,
  { keywords }: ast.Specifiers,
): void {
  if (container?.kind !== 'class') return;
  for (const keyword of ['static', 'virtual', 'explicit'] as const) {
    const span = keywords.get(keyword);
    if (span)
      error(
        scope,
        span,
        'misplaced-keyword',
        `\`${keyword}\` belongs only on the declaration inside the class`,
        { fix: replaceWith(span, '', `Remove \`${keyword}\``) },
      );
  }
}
