import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { describeType, unqualified } from '../model';
import type { ClassEntity, Expression, TemplateArgument } from '../model';
import type { Callable } from '../names/symbols';

/** A function's name, before a call or a target type picks one function. */
export interface Overloads {
  readonly kind: 'overloads';
  readonly name: string;
  readonly callables: readonly Callable[];
  readonly written?: readonly TemplateArgument[];
  readonly object?: Expression;
  /** The class that qualified the name. */
  readonly naming?: ClassEntity;
  readonly addressTaken?: boolean;
  readonly span: Span;
  /** Of the name alone. */
  readonly at: Span;
}

/** `{a, b}`, which has no type until it initialises something. */
export interface Braced {
  readonly kind: 'braced';
  readonly items: readonly Operand[];
  /** Present if any item has one, and then parallel to `items`. */
  readonly designators?: readonly (readonly ast.Designator[] | undefined)[];
  readonly span: Span;
}

/** Whatever can stand as an argument or an initialiser. */
export type Operand = Expression | Overloads | Braced;

/** It holds a mistake that was already reported. */
export function isPoisoned(operand: Operand): boolean {
  if (operand.kind === 'braced') return operand.items.some(isPoisoned);
  return operand.kind !== 'overloads' && operand.type.kind === 'error';
}

export function describeOperand(operand: Operand): string {
  if (operand.kind === 'braced') return 'a braced list';
  if (operand.kind === 'overloads') return `the function \`${operand.name}\``;
  const { type } = operand;
  return `\`${describeType(type.kind === 'integer' || type.kind === 'float' ? unqualified(type) : type)}\``;
}
