import type { Span } from '../../ir/span';
import type { Initializer } from './ast-declaration';
import type { Attribute, Identifier, Name, Node } from './ast-name';
import type { Block } from './ast-statement';
import type {
  CharacterTypeName,
  ErrorNode,
  FloatingTypeName,
  FunctionDerivation,
  IntegerTypeName,
  SpecifierKeyword,
  TypeId,
  TypeOrExpression,
} from './ast-type';

export interface IntegerLiteral extends Node {
  readonly kind: 'integer';
  readonly value: bigint;
  readonly type: IntegerTypeName;
}

export interface FloatingLiteral extends Node {
  readonly kind: 'floating';
  /** Correctly rounded to the type; the nearest double for a `long double`. */
  readonly value: number;
  readonly type: FloatingTypeName;
  /** The value as written, for a `long double` only. */
  readonly exact?: { readonly numerator: bigint; readonly denominator: bigint };
}

export interface CharacterLiteral extends Node {
  readonly kind: 'character';
  /** In the range of the type, so `'\xff'` is -1. */
  readonly value: number;
  /** `int` for several characters in one literal. */
  readonly type: CharacterTypeName | 'int';
}

/** Adjacent literals are already joined. */
export interface StringLiteral extends Node {
  readonly kind: 'string';
  readonly type: CharacterTypeName;
  /** Unsigned code units (UTF-8 for `char`), without the terminator. */
  readonly units: readonly number[];
  /** For messages and attributes. */
  readonly text: string;
}

/** `10ms`. A number has the type `unsigned long long` or `long double`. */
export interface UserLiteral extends Node {
  readonly kind: 'user-literal';
  readonly literal: IntegerLiteral | FloatingLiteral | CharacterLiteral | StringLiteral;
  readonly suffix: string;
}

export interface BooleanLiteral extends Node {
  readonly kind: 'boolean';
  readonly value: boolean;
}

/** `null` is GNU's `__null`. */
export interface KeywordExpression extends Node {
  readonly kind: 'nullptr' | 'null' | 'this';
}

/** Also `__func__` and its relatives. */
export interface NameExpression extends Node {
  readonly kind: 'name';
  readonly name: Name;
}

export interface Parenthesized extends Node {
  readonly kind: 'parenthesized';
  readonly operand: Expression;
}

export type UnaryOperator = '+' | '-' | '!' | '~' | '*' | '&' | '++' | '--';

export interface Unary extends Node {
  readonly kind: 'unary';
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

export interface Postfix extends Node {
  readonly kind: 'postfix';
  readonly operator: '++' | '--';
  readonly operand: Expression;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '<<' | '>>' | '&' | '|' | '^';
export type ComparisonOperator = '<' | '>' | '<=' | '>=' | '==' | '!=';
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | '&&' | '||' | ',' | '.*' | '->*';
export type AssignmentOperator = '=' | `${ArithmeticOperator}=`;

export interface Binary extends Node {
  readonly kind: 'binary';
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Assignment extends Node {
  readonly kind: 'assignment';
  readonly operator: AssignmentOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Node {
  readonly kind: 'conditional';
  readonly condition: Expression;
  /** Absent in GNU's `a ?: b`. */
  readonly whenTrue?: Expression;
  readonly whenFalse: Expression;
}

/** `Name(a, b)` is always a call, even when lookup finds that the name is a type. */
export interface Call extends Node {
  readonly kind: 'call';
  readonly callee: Expression;
  readonly arguments: readonly Expression[];
}

/** `callee<<<configuration>>>(arguments)` */
export interface Launch extends Node {
  readonly kind: 'launch';
  readonly callee: Expression;
  readonly configuration: readonly Expression[];
  /** From `<<<` to `>>>`. */
  readonly configurationSpan: Span;
  readonly arguments: readonly Expression[];
}

export interface Subscript extends Node {
  readonly kind: 'subscript';
  readonly object: Expression;
  readonly index: Expression;
}

export interface Member extends Node {
  readonly kind: 'member';
  readonly object: Expression;
  readonly arrow: boolean;
  readonly operatorSpan: Span;
  readonly name: Name;
}

export type CastStyle = 'c' | 'static_cast' | 'dynamic_cast' | 'reinterpret_cast' | 'const_cast';

export interface Cast extends Node {
  readonly kind: 'cast';
  readonly style: CastStyle;
  readonly type: TypeId;
  readonly operand: Expression;
}

/** `int(a)`, `typename T::U(a)`, `decltype(x)(a)`, and any `T{a}`. */
export interface Construct extends Node {
  readonly kind: 'construct';
  readonly type: TypeId;
  readonly initializer: Exclude<Initializer, { kind: 'equals' }>;
}

/** `(T){a, b}` */
export interface CompoundLiteral extends Node {
  readonly kind: 'compound-literal';
  readonly type: TypeId;
  readonly list: InitializerList;
}

export interface InitializerList extends Node {
  readonly kind: 'list';
  readonly elements: readonly Expression[];
}

export type Designator =
  | { readonly kind: 'field'; readonly name: Identifier }
  | { readonly kind: 'index'; readonly index: Expression };

/** `.x = value`, only as an element of a list. */
export interface Designated extends Node {
  readonly kind: 'designated';
  readonly designators: readonly Designator[];
  readonly value: Expression;
}

/** `pattern...`, only as an argument or an element of a list. */
export interface PackExpansion extends Node {
  readonly kind: 'pack-expansion';
  readonly pattern: Expression;
}

/** `(left op ... op right)`, where one side may be absent. */
export interface Fold extends Node {
  readonly kind: 'fold';
  readonly operator: BinaryOperator | AssignmentOperator;
  readonly left?: Expression;
  readonly right?: Expression;
}

/** The operand of `sizeof(x)` is `x`, without its parentheses. */
export interface TypeQuery extends Node {
  readonly kind: 'sizeof' | 'alignof' | 'typeid';
  readonly operand: TypeOrExpression;
}

export interface SizeofPack extends Node {
  readonly kind: 'sizeof-pack';
  readonly name: Identifier;
}

export interface Noexcept extends Node {
  readonly kind: 'noexcept';
  readonly operand: Expression;
}

export interface New extends Node {
  readonly kind: 'new';
  readonly global: boolean;
  readonly placement: readonly Expression[];
  /** For `new T[n]`, the last derivation is the array, and its size need not be constant. */
  readonly type: TypeId;
  readonly initializer?: Exclude<Initializer, { kind: 'equals' }>;
}

export interface Delete extends Node {
  readonly kind: 'delete';
  readonly global: boolean;
  readonly array: boolean;
  readonly operand: Expression;
}

export interface Throw extends Node {
  readonly kind: 'throw';
  readonly operand?: Expression;
}

export type Capture = Node &
  (
    | { readonly kind: 'this'; readonly byReference: boolean }
    | {
        readonly kind: 'variable';
        readonly name: Identifier;
        readonly byReference: boolean;
        readonly pack: boolean;
        readonly initializer?: Initializer;
      }
  );

export interface Lambda extends Node {
  readonly kind: 'lambda';
  readonly defaultCapture?: '=' | '&';
  readonly captures: readonly Capture[];
  /** Has no parameters where the lambda has no parentheses. */
  readonly signature: FunctionDerivation;
  /** `mutable`, `constexpr`, `__device__` and `__host__`. */
  readonly keywords: ReadonlyMap<SpecifierKeyword, Span>;
  readonly attributes: readonly Attribute[];
  readonly body: Block;
}

/** GNU's `({ statements })` */
export interface StatementExpression extends Node {
  readonly kind: 'statement-expression';
  readonly body: Block;
}

/** `__is_class(T)` and its relatives. */
export interface TypeTrait extends Node {
  readonly kind: 'type-trait';
  readonly trait: string;
  readonly arguments: readonly { readonly type: TypeId; readonly pack: boolean }[];
}

/** `__builtin_offsetof(T, a.b[2])` */
export interface Offsetof extends Node {
  readonly kind: 'offsetof';
  readonly type: TypeId;
  readonly designators: readonly Designator[];
}

/** `__builtin_va_arg(list, T)`. Every built-in that takes no type is an ordinary call. */
export interface VaArg extends Node {
  readonly kind: 'va-arg';
  readonly list: Expression;
  readonly type: TypeId;
}

export type Expression =
  | IntegerLiteral
  | FloatingLiteral
  | CharacterLiteral
  | StringLiteral
  | UserLiteral
  | BooleanLiteral
  | KeywordExpression
  | NameExpression
  | Parenthesized
  | Unary
  | Postfix
  | Binary
  | Assignment
  | Conditional
  | Call
  | Launch
  | Subscript
  | Member
  | Cast
  | Construct
  | CompoundLiteral
  | InitializerList
  | Designated
  | PackExpansion
  | Fold
  | TypeQuery
  | SizeofPack
  | Noexcept
  | New
  | Delete
  | Throw
  | Lambda
  | StatementExpression
  | TypeTrait
  | Offsetof
  | VaArg
  | ErrorNode;
