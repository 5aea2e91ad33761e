import type {
  Addressable,
  ClassEntity,
  EnumEntity,
  FieldEntity,
  FunctionEntity,
  VariableEntity,
} from './entity';

export const CONST = 1;
export const VOLATILE = 2;
/** A set of `CONST` and `VOLATILE`. An array's qualifiers sit on its element. */
export type Qualifiers = number;

export type IntegerName =
  | 'bool'
  | 'char'
  | 'signed char'
  | 'unsigned char'
  | 'wchar_t'
  | 'char16_t'
  | 'char32_t'
  | 'short'
  | 'unsigned short'
  | 'int'
  | 'unsigned int'
  | 'long'
  | 'unsigned long'
  | 'long long'
  | 'unsigned long long'
  | '__int128'
  | 'unsigned __int128';
export type FloatName = 'float' | 'double' | 'long double';

interface Qualified {
  readonly cv: Qualifiers;
}

/** `error` stands where a mistake was already reported. A program that compiled holds none. */
export interface SimpleType extends Qualified {
  readonly kind: 'void' | 'nullptr' | 'error';
}

/** Includes `bool` and the character types. */
export interface IntegerType extends Qualified {
  readonly kind: 'integer';
  readonly name: IntegerName;
  readonly size: number;
  readonly signed: boolean;
}

export interface FloatType extends Qualified {
  readonly kind: 'float';
  readonly name: FloatName;
  readonly size: number;
}

export interface PointerType extends Qualified {
  readonly kind: 'pointer';
  readonly target: Type;
}

/** Variables, fields, parameters and results may be references. Expressions never are. */
export interface ReferenceType extends Qualified {
  readonly kind: 'reference';
  readonly target: Type;
  readonly rvalue: boolean;
}

export interface ArrayType extends Qualified {
  readonly kind: 'array';
  readonly element: Type;
  /** Absent for `T[]` and for a variable-length array. */
  readonly length?: number;
  /** The hidden local that holds a variable-length array's length. */
  readonly runtimeLength?: VariableEntity;
}

export interface FunctionType extends Qualified {
  readonly kind: 'function';
  readonly result: Type;
  /** Already decayed and unqualified, and without `this`. */
  readonly parameters: readonly Type[];
  readonly variadic: boolean;
  readonly thisCv: Qualifiers;
  readonly thisRef?: '&' | '&&';
}

export interface ClassType extends Qualified {
  readonly kind: 'class';
  readonly entity: ClassEntity;
}

export interface EnumType extends Qualified {
  readonly kind: 'enum';
  readonly entity: EnumEntity;
}

/** 8 bytes for a data member and 16 for a function. */
export interface MemberPointerType extends Qualified {
  readonly kind: 'member-pointer';
  readonly owner: Type;
  readonly target: Type;
}

/** A type that mentions a template parameter or `auto`. It serves deduction, and never leaves the checker. */
export interface DependentType extends Qualified {
  readonly kind: 'dependent';
  readonly pattern: Pattern;
}

export type Type =
  | SimpleType
  | IntegerType
  | FloatType
  | PointerType
  | ReferenceType
  | ArrayType
  | FunctionType
  | ClassType
  | EnumType
  | MemberPointerType
  | DependentType;

/** A template as an argument or in a pattern. The checker knows more about it. */
export interface TemplateName {
  readonly id: number;
  readonly name: string;
}

/** Identifies a template parameter. */
export interface Placeholder {
  readonly name: string;
  readonly index: number;
  readonly pack: boolean;
}

export type Pattern =
  | { readonly form: 'parameter'; readonly parameter: Placeholder }
  /** `head` is a template, or a dependent type that stands for a template template parameter. */
  | {
      readonly form: 'instance';
      readonly head: TemplateName | DependentType;
      readonly args: readonly TemplateArgument[];
    }
  | { readonly form: 'array'; readonly element: Type; readonly length: DependentType }
  | { readonly form: 'expansion'; readonly of: Type }
  /** Nothing can be deduced from it, as from `typename T::type` or `N + 1`. */
  | { readonly form: 'opaque' };

/** A dependent argument of any sort is a `DependentType`. */
export type TemplateArgument =
  | Type
  | { readonly kind: 'value'; readonly type: Type; readonly value: bigint }
  | {
      readonly kind: 'address';
      readonly type: Type;
      readonly entity: Addressable | FieldEntity;
      /** The overloads of `entity`, until its parameter's type picks one. */
      readonly overloads?: readonly FunctionEntity[];
    }
  | { readonly kind: 'template'; readonly template: TemplateName }
  | { readonly kind: 'pack'; readonly items: readonly TemplateArgument[] };
