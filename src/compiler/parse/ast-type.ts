import type { Span } from '../../ir/span';
import type { Declaration } from './ast-declaration';
import type { Expression } from './ast-expression';
import type { Attribute, Identifier, Name, Node } from './ast-name';

export type IntegerTypeName =
  'int' | 'unsigned int' | 'long' | 'unsigned long' | 'long long' | 'unsigned long long';
export type FloatingTypeName = 'float' | 'double' | 'long double';
export type CharacterTypeName = 'char' | 'wchar_t' | 'char16_t' | 'char32_t';

/** One spelling for each type: `long unsigned int` arrives as `unsigned long`. */
export type BuiltinTypeName =
  | IntegerTypeName
  | FloatingTypeName
  | CharacterTypeName
  | 'void'
  | 'bool'
  | 'signed char'
  | 'unsigned char'
  | 'short'
  | 'unsigned short'
  | '__int128'
  | 'unsigned __int128';

export type CvKeyword = 'const' | 'volatile' | '__restrict__';

export type CudaKeyword =
  | '__global__'
  | '__device__'
  | '__host__'
  | '__shared__'
  | '__constant__'
  | '__managed__'
  | '__grid_constant__'
  | '__forceinline__'
  | '__noinline__';

export type SpecifierKeyword =
  | CvKeyword
  | CudaKeyword
  | 'typedef'
  | 'static'
  | 'extern'
  | 'register'
  | 'thread_local'
  | 'mutable'
  | 'inline'
  | 'virtual'
  | 'explicit'
  | 'friend'
  | 'constexpr';

/** The words before the declarators. `__forceinline__` also sets `inline`. */
export interface Specifiers extends Node {
  /** Absent for a constructor, a destructor or a conversion function. */
  readonly type?: TypeSpecifier;
  readonly keywords: ReadonlyMap<SpecifierKeyword, Span>;
  readonly attributes: readonly Attribute[];
}

export interface BuiltinSpecifier extends Node {
  readonly kind: 'builtin';
  readonly name: BuiltinTypeName;
}

/** The name may be unknown, or a class template whose arguments are to be deduced. */
export interface NamedSpecifier extends Node {
  readonly kind: 'named';
  readonly name: Name;
  /** Follows `typename`. */
  readonly typename: boolean;
}

export type ClassKey = 'struct' | 'class' | 'union';

/** `struct S` with no body. Alone in a declaration, it is a forward declaration or a friend. */
export interface ElaboratedSpecifier extends Node {
  readonly kind: 'elaborated';
  readonly key: ClassKey | 'enum';
  readonly name: Name;
}

export interface AutoSpecifier extends Node {
  readonly kind: 'auto' | 'decltype-auto';
}

export interface DecltypeSpecifier extends Node {
  readonly kind: 'decltype';
  readonly expression: Expression;
}

/** GNU's `typeof`, which drops references. */
export interface TypeofSpecifier extends Node {
  readonly kind: 'typeof';
  readonly operand: TypeOrExpression;
}

/** `__underlying_type(T)` */
export interface UnderlyingTypeSpecifier extends Node {
  readonly kind: 'underlying-type';
  readonly type: TypeId;
}

export type Access = 'public' | 'protected' | 'private';

export interface BaseClause extends Node {
  readonly type: NamedSpecifier | DecltypeSpecifier;
  readonly access?: Access;
  readonly virtual: boolean;
  readonly pack: boolean;
}

export interface ClassSpecifier extends Node {
  readonly kind: 'class';
  readonly key: ClassKey;
  /** Has template arguments in a specialisation. */
  readonly name?: Name;
  readonly final: boolean;
  readonly bases: readonly BaseClause[];
  readonly members: readonly Declaration[];
  /** From after the key and after the closing brace. */
  readonly attributes: readonly Attribute[];
  /** The largest member alignment, under `#pragma pack`. */
  readonly pack?: number;
}

export interface Enumerator extends Node {
  readonly name: Identifier;
  readonly value?: Expression;
  readonly attributes: readonly Attribute[];
}

export interface EnumSpecifier extends Node {
  readonly kind: 'enum';
  readonly name?: Name;
  readonly scoped: boolean;
  readonly underlying?: TypeId;
  /** Absent in an opaque declaration, such as `enum class E : int;`. */
  readonly enumerators?: readonly Enumerator[];
  readonly attributes: readonly Attribute[];
}

/** Already reported. */
export interface ErrorNode extends Node {
  readonly kind: 'error';
}

export type TypeSpecifier =
  | BuiltinSpecifier
  | NamedSpecifier
  | ElaboratedSpecifier
  | AutoSpecifier
  | DecltypeSpecifier
  | TypeofSpecifier
  | UnderlyingTypeSpecifier
  | ClassSpecifier
  | EnumSpecifier
  | ErrorNode;

export interface CvQualifiers {
  readonly const: boolean;
  readonly volatile: boolean;
  readonly restrict: boolean;
}

export interface PointerDerivation extends Node {
  readonly kind: 'pointer';
  readonly cv: CvQualifiers;
}

export interface ReferenceDerivation extends Node {
  readonly kind: 'reference';
  readonly rvalue: boolean;
}

/** `Owner::*` */
export interface MemberPointerDerivation extends Node {
  readonly kind: 'member-pointer';
  readonly owner: Name;
  readonly cv: CvQualifiers;
}

export interface ArrayDerivation extends Node {
  readonly kind: 'array';
  readonly size?: Expression;
}

export interface FunctionDerivation extends Node {
  readonly kind: 'function';
  /** Empty for `(void)`. */
  readonly parameters: readonly Parameter[];
  /** Ends in C's `...`. */
  readonly variadic: boolean;
  readonly cv: CvQualifiers;
  readonly refQualifier?: '&' | '&&';
  /** A bare `noexcept` and `throw()` hold the literal `true`. */
  readonly noexcept?: Expression;
  readonly trailingReturn?: TypeId;
}

export type Derivation =
  PointerDerivation | ReferenceDerivation | MemberPointerDerivation | ArrayDerivation | FunctionDerivation;

export interface Declarator extends Node {
  readonly name?: Name;
  /**
   * Applied in order to the specifiers' type, so the last one says what the name is: `int *a[2][3]` has
   * pointer, array of 3, array of 2.
   */
  readonly derivations: readonly Derivation[];
  /** Declares a pack: `Args &&...args`. */
  readonly pack: boolean;
  readonly attributes: readonly Attribute[];
}

export interface Parameter extends Node {
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
  readonly defaultValue?: Expression;
}

/** A type written without a name, as in a cast. */
export interface TypeId extends Node {
  readonly kind: 'type-id';
  readonly specifiers: Specifiers;
  readonly derivations: readonly Derivation[];
}

/** Where the parser cannot tell, a lone name is an expression, even though lookup may find a type. */
export type TypeOrExpression = TypeId | Expression;
