import type { Span } from '../../ir/span';
import type { Expression } from './ast-expression';
import type { DecltypeSpecifier, TypeId } from './ast-type';

export interface Node {
  readonly span: Span;
}

/** A name that can only be one word. */
export interface Identifier extends Node {
  readonly text: string;
}

/** `a`, `a<b>` or `template a<b>`. The text is empty where half-typed code stops after `.`, `->` or `::`. */
export interface IdentifierPart extends Node {
  readonly kind: 'identifier';
  readonly text: string;
  readonly templateArguments?: readonly TemplateArgument[];
}

/** `operator+`. Brackets are spelt `()`, `[]`, `new[]` and `delete[]`. */
export interface OperatorPart extends Node {
  readonly kind: 'operator';
  readonly operator: string;
  readonly templateArguments?: readonly TemplateArgument[];
}

/** `operator""_km` */
export interface LiteralOperatorPart extends Node {
  readonly kind: 'literal-operator';
  readonly suffix: string;
}

/** `operator int *` */
export interface ConversionPart extends Node {
  readonly kind: 'conversion';
  readonly type: TypeId;
}

/** `~T` */
export interface DestructorPart extends Node {
  readonly kind: 'destructor';
  readonly text: string;
}

export type NamePart = IdentifierPart | OperatorPart | LiteralOperatorPart | ConversionPart | DestructorPart;

/** What stands before a `::`. */
export type Qualifier = IdentifierPart | DecltypeSpecifier;

/** `::a::b<c>::d`. A constructor's `last` is the identifier of its class. */
export interface Name extends Node {
  /** Starts with `::`. */
  readonly global: boolean;
  readonly qualifiers: readonly Qualifier[];
  readonly last: NamePart;
}

/** An argument that is only a name is always `name`: lookup decides if it is a type, a template or a value. */
export type TemplateArgument = Node & {
  /** Followed by `...`. */
  readonly pack: boolean;
} & (
    | { readonly kind: 'name'; readonly name: Name }
    | { readonly kind: 'type'; readonly type: TypeId }
    | { readonly kind: 'expression'; readonly expression: Expression }
  );

/**
 * `[[a::b(c)]]` or `__attribute__((b(c)))`, named `a::b` or `b`, without `gnu::` and
 * surrounding underscores. `alignas` and `__align__` are `aligned`, with `alignof(T)` for a type, and
 * `__launch_bounds__` is `launch_bounds`.
 */
export interface Attribute extends Node {
  readonly name: string;
  readonly arguments: readonly Expression[];
}
