import type { Expression, InitializerList } from './ast-expression';
import type {
  Attribute,
  Identifier,
  IdentifierPart,
  Name,
  Node,
  OperatorPart,
  TemplateArgument,
} from './ast-name';
import type { Block, Handler } from './ast-statement';
import type { Access, Declarator, Parameter, Specifiers, TypeId } from './ast-type';

/** `= value` (which may be a list), `(arguments)` or `{elements}`. */
export type Initializer = Node &
  (
    | { readonly kind: 'equals'; readonly value: Expression }
    | { readonly kind: 'parentheses'; readonly arguments: readonly Expression[] }
    | { readonly kind: 'braces'; readonly list: InitializerList }
  );

export interface InitDeclarator extends Node {
  readonly declarator: Declarator;
  readonly initializer?: Initializer;
  readonly bitWidth?: Expression;
  /** `= 0`, `= default` or `= delete` on a function. */
  readonly definedAs?: 'pure' | 'default' | 'delete';
  readonly override: boolean;
  readonly final: boolean;
}

/** Variables, fields, typedefs and prototypes; or, with no declarators, only a class or an enumeration. */
export interface SimpleDeclaration extends Node {
  readonly kind: 'simple';
  readonly specifiers: Specifiers;
  readonly declarators: readonly InitDeclarator[];
}

/** `auto &[a, b] = value;` */
export interface BindingDeclaration extends Node {
  readonly kind: 'binding';
  readonly specifiers: Specifiers;
  readonly reference?: '&' | '&&';
  readonly names: readonly Identifier[];
  /** Absent only in a range-for. */
  readonly initializer?: Initializer;
}

/** Names a field, a base or, to delegate, the class itself. */
export interface MemberInitializer extends Node {
  readonly name: Name;
  readonly initializer: Exclude<Initializer, { kind: 'equals' }>;
  readonly pack: boolean;
}

export interface FunctionBody {
  readonly memberInitializers: readonly MemberInitializer[];
  readonly block: Block;
  /** Of a function-try-block. */
  readonly handlers: readonly Handler[];
}

export interface FunctionDefinition extends Node {
  readonly kind: 'function';
  readonly specifiers: Specifiers;
  /** Has a name, and its last derivation is a function. */
  readonly declarator: Declarator;
  readonly override: boolean;
  readonly final: boolean;
  /** Always gives the same nodes. In our headers, the first call parses them. */
  readonly body: () => FunctionBody;
}

/**
 * In our headers, a function or a function template of which only the name has been read, since few are ever
 * used. It is never a constructor, a friend, an `operator=`, or a member that might be virtual.
 */
export interface UnparsedFunction extends Node {
  readonly kind: 'unparsed-function';
  readonly name: IdentifierPart | OperatorPart;
  /** Always gives the same nodes. */
  readonly parse: () => Declaration;
}

/** In our headers, declarations that are read once one of their names is looked up. */
export interface UnparsedGroup extends Node {
  readonly kind: 'unparsed-group';
  readonly names: readonly string[];
  /** Always gives the same nodes. */
  readonly parse: () => readonly Declaration[];
}

/** `template <class T> Box(T) -> Box<T>;` */
export interface DeductionGuide extends Node {
  readonly kind: 'deduction-guide';
  readonly name: Identifier;
  readonly parameters: readonly Parameter[];
  readonly result: TypeId;
}

export type TemplateParameter = Node & {
  readonly name?: Identifier;
  readonly pack: boolean;
  readonly defaultArgument?: TemplateArgument;
} & (
    | { readonly kind: 'type' }
    | { readonly kind: 'value'; readonly type: TypeId }
    | { readonly kind: 'template'; readonly parameters: readonly TemplateParameter[] }
  );

/** Has no parameters in an explicit specialisation, and nests for a member template defined outside its class. */
export interface TemplateDeclaration extends Node {
  readonly kind: 'template';
  readonly parameters: readonly TemplateParameter[];
  readonly declaration: Declaration;
}

/** `template void f<int>(int);` */
export interface ExplicitInstantiation extends Node {
  readonly kind: 'explicit-instantiation';
  readonly extern: boolean;
  readonly declaration: SimpleDeclaration;
}

/** `namespace a::b {}` arrives as two nested definitions. */
export interface NamespaceDefinition extends Node {
  readonly kind: 'namespace';
  readonly name?: Identifier;
  readonly inline: boolean;
  readonly declarations: readonly Declaration[];
}

export interface NamespaceAlias extends Node {
  readonly kind: 'namespace-alias';
  readonly name: Identifier;
  readonly target: Name;
}

export interface UsingDirective extends Node {
  readonly kind: 'using-namespace';
  readonly name: Name;
}

/** `using std::swap, Base::Base;` */
export interface UsingDeclaration extends Node {
  readonly kind: 'using';
  readonly names: readonly { readonly name: Name; readonly typename: boolean; readonly pack: boolean }[];
}

/** `using Name = type;` */
export interface AliasDeclaration extends Node {
  readonly kind: 'alias';
  readonly name: Identifier;
  readonly type: TypeId;
  readonly attributes: readonly Attribute[];
}

export interface LinkageSpecification extends Node {
  readonly kind: 'linkage';
  readonly language: 'C' | 'C++';
  /** Without braces, the one declaration is also `extern`. */
  readonly braced: boolean;
  readonly declarations: readonly Declaration[];
}

export interface StaticAssert extends Node {
  readonly kind: 'static-assert';
  readonly condition: Expression;
  readonly message?: string;
}

/** `public:` */
export interface AccessLabel extends Node {
  readonly kind: 'access';
  readonly access: Access;
}

/** A stray `;`, or a declaration that was reported and could not be recovered. */
export interface EmptyDeclaration extends Node {
  readonly kind: 'empty';
}

export type Declaration =
  | SimpleDeclaration
  | BindingDeclaration
  | FunctionDefinition
  | UnparsedFunction
  | UnparsedGroup
  | DeductionGuide
  | TemplateDeclaration
  | ExplicitInstantiation
  | NamespaceDefinition
  | NamespaceAlias
  | UsingDirective
  | UsingDeclaration
  | AliasDeclaration
  | LinkageSpecification
  | StaticAssert
  | AccessLabel
  | EmptyDeclaration;

/**
 * All that one `#include` of a header of ours adds. It depends only on the inclusions before it, and is the
 * same object in every compile that has those, so work on it can be cached by identity.
 */
export interface LibraryInclusion {
  readonly kind: 'library';
  readonly header: string;
  readonly declarations: readonly Declaration[];
}

export interface TranslationUnit {
  /** Index of its source file. */
  readonly file: number;
  /** In source order, starting with the prelude. An inclusion inside a declaration comes before it. */
  readonly items: readonly (LibraryInclusion | Declaration)[];
}
