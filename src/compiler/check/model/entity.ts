import type { Span } from '../../../ir/span';
import type { ClassDetail, FunctionDetail, VariableDetail } from '../names/details';
import type { Scope } from '../names/scope';
import type { FunctionType, IntegerType, TemplateArgument, Type } from './type';

export type Access = 'public' | 'protected' | 'private';

/** `scope` and `detail`, where an entity has them, are the checker's own working notes. */
interface Named {
  /** Unique in one run of the checker. */
  readonly id: number;
  /** Unqualified, such as `at`, `operator+` or `~Matrix`. Empty if it has none. */
  name: string;
  /** Its name in its definition, or else in its first declaration. */
  span: Span;
  /** Absent only for the global namespace. */
  readonly parent?: Parent;
  /** Declared in a header that we ship, and not defined by the student. */
  library: boolean;
  access?: Access;
  attributes?: Attributes;
}

export type Parent = NamespaceEntity | ClassEntity | EnumEntity | FunctionEntity;

export interface Attributes {
  /** `[[ww::native("name")]]`, or the name of an `extern "C"` function that one of our headers declares. */
  native?: string;
  /** `[[ww::op("NAME")]]` */
  op?: string;
  /** `[[ww::outline]]`: never inlined, since the machine looks at its name. */
  outline?: boolean;
  /** `[[ww::special]]` */
  special?: boolean;
  deprecated?: string;
  /** `[[ww::caveat]]`: how our version differs, which each use is warned of. */
  caveat?: string;
  unsupported?: string;
  noreturn?: boolean;
  nodiscard?: boolean;
  maybeUnused?: boolean;
  packed?: boolean;
  align?: number;
  maxThreadsPerBlock?: number;
}

export interface NamespaceEntity extends Named {
  readonly kind: 'namespace';
  readonly scope: Scope;
}

export interface EnumEntity extends Named {
  readonly kind: 'enum';
  readonly scoped: boolean;
  /** The underlying type was written, or the enumeration is scoped. */
  readonly fixed: boolean;
  underlying: IntegerType;
  readonly enumerators: EnumeratorEntity[];
  readonly scope: Scope;
}

export interface EnumeratorEntity extends Named {
  readonly kind: 'enumerator';
  type: Type;
  readonly value: bigint;
}

/** A non-static data member. An anonymous struct or union is a field with an empty name. */
export interface FieldEntity extends Named {
  readonly kind: 'field';
  readonly parent: ClassEntity;
  readonly type: Type;
  readonly mutable: boolean;
  offset: number;
  /** For a bit-field: where it lies in the unit, as wide as its type, at `offset`. */
  bits?: { shift: number; readonly width: number };
}

export interface BaseClass {
  readonly entity: ClassEntity;
  readonly virtual: boolean;
  readonly access: Access;
  /** From the start of the derived class. For a virtual base, true only if that is the complete object. */
  offset: number;
}

export interface ClassLayout {
  readonly size: number;
  readonly align: number;
  /** The bytes that it occupies as a base: without virtual bases or reusable tail padding, and 0 if empty. */
  readonly baseSize: number;
  readonly baseAlign: number;
  /** A pointer to a virtual table lies at offset 0. */
  readonly dynamic: boolean;
  readonly empty: boolean;
  /** Direct and indirect, in construction order, with their offsets in the complete object. */
  readonly virtualBases: readonly BaseClass[];
}

export interface ClassEntity extends Named {
  readonly kind: 'class';
  key: 'struct' | 'class' | 'union';
  /** Absent until it is complete: see `Semantics.complete`. */
  layout?: ClassLayout;
  /** Direct bases, as declared. */
  readonly bases: BaseClass[];
  /** Unnamed bit-fields are left out. */
  readonly fields: FieldEntity[];
  /** The slots of its own virtual table, which starts with its primary base's. */
  readonly virtuals: FunctionEntity[];
  templateArguments?: readonly TemplateArgument[];
  /** The type of a lambda. Its captures are its fields. */
  closure?: boolean;
  readonly scope: Scope;
  readonly detail: ClassDetail;
}

/** `both` is `__host__ __device__`. */
export type ExecutionSpace = 'host' | 'device' | 'both' | 'kernel';

export interface FunctionEntity extends Named {
  readonly kind: 'function';
  type: FunctionType;
  /** `free` includes static members. The others take `this`. */
  readonly role: 'free' | 'method' | 'constructor' | 'destructor';
  space: ExecutionSpace;
  /** No space was written, and it is implicit, defaulted or a lambda: it runs wherever its caller does. */
  inferredSpace: boolean;
  /** The compiler wrote its body. */
  synthesized: boolean;
  constexpr: boolean;
  inline: boolean;
  noexcept: boolean;
  externC: boolean;
  /** `static`, or in an unnamed namespace. */
  internal: boolean;
  /** Its index in `virtuals` of its class, if it is virtual. */
  virtualSlot?: number;
  pure: boolean;
  templateArguments?: readonly TemplateArgument[];
  /** How often evaluated code names it. */
  uses: number;
  readonly detail: FunctionDetail;
}

/** As written. `__device__` beside another qualifier gives that other one. */
export type MemorySpace = 'device' | 'shared' | 'constant' | 'managed';

export interface VariableEntity extends Named {
  readonly kind: 'variable';
  type: Type;
  /** `static` covers namespace scope, static members and static locals. A `__shared__` local is `static`. */
  readonly storage: 'automatic' | 'parameter' | 'static' | 'thread';
  memory?: MemorySpace;
  /** False if it is only declared, as an `extern __shared__` array always is. */
  defined: boolean;
  constexpr: boolean;
  internal: boolean;
  /** The compiler made it up, as for a range-for. */
  hidden: boolean;
  /** A `__restrict__` parameter. */
  restrict?: boolean;
  templateArguments?: readonly TemplateArgument[];
  /** How often it is named, even in `sizeof` or as a folded constant. */
  uses: number;
  readonly detail: VariableDetail;
}

export type Addressable = FunctionEntity | VariableEntity;
