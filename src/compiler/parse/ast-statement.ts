import type { BindingDeclaration, Declaration, SimpleDeclaration } from './ast-declaration';
import type { Expression } from './ast-expression';
import type { Identifier, Node } from './ast-name';
import type { ErrorNode, Parameter } from './ast-type';

export interface Block extends Node {
  readonly kind: 'block';
  readonly statements: readonly Statement[];
}

export interface ExpressionStatement extends Node {
  readonly kind: 'expression';
  readonly expression: Expression;
}

export interface DeclarationStatement extends Node {
  readonly kind: 'declaration';
  readonly declaration: Declaration;
}

/** A declaration here has one declarator, with an initializer. */
export type Condition = Expression | SimpleDeclaration;

export interface If extends Node {
  readonly kind: 'if';
  readonly constexpr: boolean;
  readonly init?: Statement;
  readonly condition: Condition;
  readonly then: Statement;
  readonly otherwise?: Statement;
}

export interface Switch extends Node {
  readonly kind: 'switch';
  readonly init?: Statement;
  readonly condition: Condition;
  readonly body: Statement;
}

export interface Case extends Node {
  readonly kind: 'case';
  readonly value: Expression;
  /** The end of GNU's `case 1 ... 5:`. */
  readonly lastValue?: Expression;
  readonly body: Statement;
}

export interface Default extends Node {
  readonly kind: 'default';
  readonly body: Statement;
}

export interface Labeled extends Node {
  readonly kind: 'labeled';
  readonly label: Identifier;
  readonly body: Statement;
}

export interface While extends Node {
  readonly kind: 'while';
  readonly unroll?: number;
  readonly condition: Condition;
  readonly body: Statement;
}

export interface DoWhile extends Node {
  readonly kind: 'do';
  readonly body: Statement;
  readonly condition: Expression;
}

export interface For extends Node {
  readonly kind: 'for';
  /** The count of its `#pragma unroll`, or 0 if that gives none. */
  readonly unroll?: number;
  readonly init?: Statement;
  readonly condition?: Condition;
  readonly step?: Expression;
  readonly body: Statement;
}

export interface RangeFor extends Node {
  readonly kind: 'range-for';
  /** Declares one variable or one set of bindings, with no initializer. */
  readonly declaration: SimpleDeclaration | BindingDeclaration;
  readonly range: Expression;
  readonly body: Statement;
}

export interface Return extends Node {
  readonly kind: 'return';
  readonly value?: Expression;
}

export interface Goto extends Node {
  readonly kind: 'goto';
  readonly label: Identifier;
}

export interface BareStatement extends Node {
  readonly kind: 'break' | 'continue' | 'empty';
}

export interface Handler extends Node {
  /** Absent for `catch (...)`. */
  readonly parameter?: Parameter;
  readonly body: Block;
}

export interface Try extends Node {
  readonly kind: 'try';
  readonly body: Block;
  readonly handlers: readonly Handler[];
}

/** `[name] "constraint"(expression)` */
export interface AsmOperand extends Node {
  readonly name?: string;
  readonly constraint: string;
  readonly expression: Expression;
}

export interface Asm extends Node {
  readonly kind: 'asm';
  readonly volatile: boolean;
  readonly template: string;
  readonly outputs: readonly AsmOperand[];
  readonly inputs: readonly AsmOperand[];
  readonly clobbers: readonly string[];
}

export type Statement =
  | Block
  | ExpressionStatement
  | DeclarationStatement
  | If
  | Switch
  | Case
  | Default
  | Labeled
  | While
  | DoWhile
  | For
  | RangeFor
  | Return
  | Goto
  | BareStatement
  | Try
  | Asm
  | ErrorNode;
