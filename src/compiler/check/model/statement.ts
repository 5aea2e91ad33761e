import type { Span } from '../../../ir/span';
import type { VariableEntity } from './entity';
import type { BaseInitializer, Expression, FieldInitializer } from './expression';
import type { Type } from './type';

/** A target of `goto` or `switch`, compared by identity. */
export interface Label {
  readonly name: string;
}

export interface Handler {
  /** Without reference or qualifiers. Absent for `catch (...)`. */
  readonly type?: Type;
  /** A reference is bound to the exception. Any other variable is initialised by `copy`. */
  readonly variable?: VariableEntity;
  /** In it, `source-element` is the exception as an lvalue of `type`. */
  readonly copy?: Expression;
  readonly body: Statement;
  readonly span: Span;
}

/**
 * Conditions are `bool` prvalues. Init-statements, range-for and structured bindings are rewritten into blocks,
 * loops and hidden variables, and `if constexpr` into the chosen arm.
 */
export type StatementNode =
  /** A scope. */
  | { readonly kind: 'block'; readonly statements: readonly Statement[] }
  /** One declaration statement. It opens no scope. */
  | { readonly kind: 'declaration'; readonly variables: readonly LocalDefinition[] }
  | { readonly kind: 'expression'; readonly expression: Expression }
  | {
      readonly kind: 'if';
      readonly condition: Expression;
      readonly ifTrue: Statement;
      readonly ifFalse?: Statement;
    }
  /** `declared` is the variable of `while (T x = ...)`, made afresh before each test. */
  | {
      readonly kind: 'loop';
      readonly testFirst: boolean;
      readonly declared?: LocalDefinition;
      readonly condition?: Expression;
      readonly step?: Expression;
      readonly unroll?: number;
      readonly body: Statement;
    }
  /** `value` is a promoted integer. The labels lie anywhere in `body`. */
  | {
      readonly kind: 'switch';
      readonly value: Expression;
      readonly cases: readonly { readonly value: bigint; readonly label: Label }[];
      readonly otherwise?: Label;
      readonly body: Statement;
    }
  /** A `label` marks a place: the statement that it labels comes next in the same block. */
  | { readonly kind: 'label' | 'goto'; readonly label: Label }
  | { readonly kind: 'break' | 'continue' }
  /** In a `void` function, `value` is a `void` expression. */
  | { readonly kind: 'return'; readonly value?: Expression }
  | { readonly kind: 'try'; readonly body: Statement; readonly handlers: readonly Handler[] };

export type Statement = StatementNode & { readonly span: Span };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

export interface LocalDefinition {
  /** Of any storage: static and `__shared__` locals are declared here too. */
  readonly variable: VariableEntity;
  readonly initializer: Expression;
  /** The size of a variable-length array, an `unsigned long`. */
  readonly bytes?: Expression;
}

/**
 * The checker writes the bodies of implicit and defaulted members and of lambdas, and lists what a constructor
 * initialises. The lowerer sets virtual-table pointers, and destroys locals, temporaries, members and bases.
 */
export interface FunctionBody {
  readonly parameters: readonly VariableEntity[];
  /** A constructor's virtual bases (for a complete object only), then its direct non-virtual ones. */
  readonly bases: readonly BaseInitializer[];
  /** A constructor's fields, in order. */
  readonly fields: readonly FieldInitializer[];
  /** Initialises `*this` in a delegating constructor, which has no `bases` or `fields`. */
  readonly delegate?: Expression;
  readonly block: StatementOf<'block'>;
  /** Every `return` names this local: build it in the result, as GCC does, and ignore their `value`s. */
  readonly namedResult?: VariableEntity;
  /** The whole definition. */
  readonly span: Span;
}
