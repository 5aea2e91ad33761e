import type { Diagnostic } from '../../../ir/diagnostic';
import type { Span } from '../../../ir/span';
import type { Addressable, ClassEntity, FunctionEntity, VariableEntity } from './entity';
import type { Expression } from './expression';
import type { FunctionBody } from './statement';
import type { Type } from './type';

export interface VirtualSlot {
  /** The final overrider, which may be pure. */
  readonly function: FunctionEntity;
  /** Bytes to add to `this`, and to a covariant result that is not null. */
  readonly thisOffset: number;
  readonly resultOffset: number;
}

export interface VirtualTable {
  /** The subobject whose pointer this is, and its offset from the start of the object asked about. */
  readonly subobject: ClassEntity;
  readonly offset: number;
  readonly slots: readonly VirtualSlot[];
  /** From the subobject to each of its `layout.virtualBases`, in that order. */
  readonly virtualBaseOffsets: readonly number[];
}

/** Questions whose answers are worked out on demand. Any of them may add diagnostics. */
export interface Semantics {
  /** Checks the body if need be. Absent for a native, an op, or a function that this unit does not define. */
  bodyOf(entity: FunctionEntity): FunctionBody | undefined;
  /** For a variable of any storage but `parameter`. Absent if it is only declared. */
  initializerOf(entity: VariableEntity): Expression | undefined;
  /** Gives a class its layout if it can have one. Only the target of a pointer or reference may still lack it. */
  complete(entity: ClassEntity): boolean;
  /** Absent if it is trivial. */
  destructorOf(entity: ClassEntity): FunctionEntity | undefined;
  /** One for each table pointer of `entity`, on its own or while it is built at `offset` inside `whole`. */
  virtualTablesOf(entity: ClassEntity, whole?: ClassEntity, offset?: number): readonly VirtualTable[];
}

export type Constant =
  | { readonly kind: 'integer'; readonly value: bigint }
  | { readonly kind: 'float'; readonly value: number }
  | { readonly kind: 'null' }
  /** A pointer to the whole of a function or static variable, or such a glvalue. */
  | { readonly kind: 'address'; readonly entity: Addressable }
  /** Any other constant, such as a class object. */
  | { readonly kind: 'object' };

export interface NotConstant {
  readonly kind: 'not-constant';
  /** The part that cannot be evaluated, and why: "`n` is a parameter, so its value is known only at run time". */
  readonly span: Span;
  readonly reason: string;
}

/** What `check/constant` provides, as `createEvaluator(semantics)`. It never throws and never reports. */
export interface Evaluator {
  evaluate(expression: Expression): Constant | NotConstant;
}

/** What `check(units, files)` gives. Each unit has entities of its own, which `symbolOf` matches up. */
export interface CheckedProgram extends Semantics {
  readonly diagnostics: readonly Diagnostic[];
  readonly main?: FunctionEntity;
  /** Every function whose body has been checked: all of the student's, and whatever they use. */
  readonly functions: readonly FunctionEntity[];
  /** The student's variables outside functions and those of ours that are used, in initialisation order. */
  readonly variables: readonly VariableEntity[];
  /** The one definition that all units share. An entity that has none is its own. */
  definitionOf<Entity extends Addressable>(entity: Entity): Entity;
  /** Equal for the same thing in any unit, and in the host and device passes. */
  symbolOf(subject: Addressable | Type): string;
  /** A function of the prelude, by a name such as `__ww_throw` or `__ww::rethrow`. It must not be overloaded. */
  libraryFunction(name: string): FunctionEntity | undefined;
}
