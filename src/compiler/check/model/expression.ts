import type { Span } from '../../../ir/span';
import type { BaseClass, EnumeratorEntity, FieldEntity, FunctionEntity, VariableEntity } from './entity';
import type { Statement } from './statement';
import type { FunctionType, Type } from './type';

/**
 * An lvalue or xvalue (a glvalue) designates an object. A scalar prvalue is a value, and a class or array prvalue
 * initialises whatever object its context supplies, as in C++17.
 *
 * So an initialiser, argument or returned value is just an expression: a glvalue where the target is a
 * reference, and otherwise a prvalue of exactly the target's type. A discarded expression is never a class prvalue.
 */
export type Category = 'lvalue' | 'xvalue' | 'prvalue';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';

export type Conversion =
  /** Between any two integer, enumeration or floating types, except to `bool`. */
  | 'arithmetic'
  /** From any scalar. */
  | 'to-bool'
  /** The same bits as another type: pointer to pointer, or one glvalue seen as another. */
  | 'retype'
  | 'pointer-to-integer'
  | 'integer-to-pointer'
  /** Evaluates the operand and drops it. The result is `void`. */
  | 'discard';

export interface FieldInitializer {
  readonly field: FieldEntity;
  readonly value: Expression;
}

export interface BaseInitializer {
  readonly base: BaseClass;
  readonly value: Expression;
}

export type ExpressionNode =
  | { readonly kind: 'error' }
  /** Of an integer or enumeration type, and in its range. `source` is the constant that was named. */
  | {
      readonly kind: 'integer';
      readonly value: bigint;
      readonly source?: VariableEntity | EnumeratorEntity;
      /** Written as a number, so 0 is also a null pointer. */
      readonly literal?: boolean;
    }
  /** Already rounded to its type. A `long double` literal keeps its digits, without the suffix, in `text`. */
  | {
      readonly kind: 'float';
      readonly value: number;
      readonly text?: string;
      readonly source?: VariableEntity;
    }
  /**
   * A zeroed object of any type: a null pointer, a null member pointer, or a class or array with nothing to
   * construct.
   */
  | { readonly kind: 'zero' }
  /** Default-initialisation that does nothing. */
  | { readonly kind: 'uninitialized' }
  /**
   * `units` lacks the terminator. As an lvalue it is a literal; as a prvalue it fills an array, padded with zeros.
   */
  | { readonly kind: 'string'; readonly units: readonly number[] }
  /** If the variable is a reference, this is the object that it refers to. The same holds for `member`. */
  | { readonly kind: 'variable'; readonly variable: VariableEntity }
  | { readonly kind: 'function'; readonly function: FunctionEntity }
  /** In a lambda it points to the closure, and the student's `this` is one of its fields. */
  | { readonly kind: 'this' }
  /** `object` is a glvalue of exactly the field's class. */
  | { readonly kind: 'member'; readonly object: Expression; readonly field: FieldEntity }
  /**
   * Converts a glvalue, or a pointer (keeping null), to a base or back. `path` always runs from the derived class
   * to the base. Only its first step can be virtual, perhaps an indirect base, and never for `derived`.
   */
  | { readonly kind: 'base' | 'derived'; readonly operand: Expression; readonly path: readonly BaseClass[] }
  /** `a[i]` is a dereference of an `offset`. */
  | { readonly kind: 'dereference'; readonly pointer: Expression }
  /** The address of a glvalue. `decay` is an array's first element; a function decays by `address`. */
  | { readonly kind: 'address' | 'decay'; readonly operand: Expression }
  /** Reads a glvalue. Of a class or array type, it is a trivial copy. */
  | { readonly kind: 'load'; readonly operand: Expression }
  | {
      readonly kind: 'convert';
      readonly conversion: Conversion;
      readonly operand: Expression;
      readonly explicit?: boolean;
    }
  /** The operand has the result's type. */
  | { readonly kind: 'unary'; readonly operator: '-' | '~' | '!'; readonly operand: Expression }
  /** Both operands have the result's type, except that a shift count is any promoted integer. */
  | {
      readonly kind: 'binary';
      readonly operator: ArithmeticOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** The operands share one scalar type. */
  | {
      readonly kind: 'compare';
      readonly operator: ComparisonOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'logical';
      readonly operator: '&&' | '||';
      readonly left: Expression;
      readonly right: Expression;
    }
  /** `pointer + index * scale` bytes. `index` is any promoted integer, and `scale` is negative for `p - i`. */
  | {
      readonly kind: 'offset';
      readonly pointer: Expression;
      readonly index: Expression;
      readonly scale: number;
    }
  /** `(left - right) / scale`, as a `long`. */
  | {
      readonly kind: 'difference';
      readonly left: Expression;
      readonly right: Expression;
      readonly scale: number;
    }
  /** Both arms have the result's type and category, unless one is a `throw`. */
  | {
      readonly kind: 'conditional';
      readonly condition: Expression;
      readonly ifTrue: Expression;
      readonly ifFalse: Expression;
    }
  | { readonly kind: 'comma'; readonly left: Expression; readonly right: Expression }
  /** Gives `target`. For a class it is trivial assignment, and `value` is a `load` or another trivial prvalue. */
  | { readonly kind: 'assign'; readonly target: Expression; readonly value: Expression }
  /**
   * `a op= b`, `++a` and `a++`. Evaluates `operand`, then `target` once, then stores `value`, in which `current`
   * is the target's old value and `operand` is that operand. Gives `target`, or the old value if `postfix`.
   */
  | {
      readonly kind: 'modify';
      readonly target: Expression;
      readonly operand: Expression;
      readonly value: Expression;
      readonly postfix: boolean;
    }
  | { readonly kind: 'current' | 'operand' }
  /**
   * `object` is a glvalue of exactly the method's class. `args` has defaults filled in, and arguments for `...`
   * promoted. A function that returns a reference gives a glvalue. Explicit destructor calls come here too.
   */
  | {
      readonly kind: 'call';
      readonly function: FunctionEntity;
      readonly object?: Expression;
      readonly args: readonly Expression[];
      /** Dispatch through `function.virtualSlot`. */
      readonly virtual: boolean;
      /** Written as an operator, whose order of evaluation it keeps. */
      readonly operator?: string;
    }
  /** `callee` is a function pointer or, with an `object` of exactly its class, a pointer to a member function. */
  | {
      readonly kind: 'indirect-call';
      readonly callee: Expression;
      readonly signature: FunctionType;
      readonly object?: Expression;
      readonly args: readonly Expression[];
    }
  /** `configure` calls `__ww_configure`. `kernel` is a function pointer: the `address` of a `function` if direct. */
  | {
      readonly kind: 'launch';
      readonly configure: Expression;
      readonly kernel: Expression;
      readonly signature: FunctionType;
      readonly args: readonly Expression[];
    }
  /** Runs a constructor that is not trivial, after zeroing if `zeroed`. `braced` arguments go left to right. */
  | {
      readonly kind: 'construct';
      readonly function: FunctionEntity;
      readonly args: readonly Expression[];
      readonly zeroed: boolean;
      readonly braced: boolean;
    }
  /**
   * An aggregate, a closure or a `std::initializer_list`, with every base and field (at most one for a union).
   * A default member initialiser inside it is wrapped in `with-this`.
   */
  | {
      readonly kind: 'record';
      readonly bases: readonly BaseInitializer[];
      readonly fields: readonly FieldInitializer[];
    }
  /** Within `value`, `this` points to the `record` that this directly belongs to. */
  | { readonly kind: 'with-this'; readonly value: Expression }
  /** `filler` initialises each element after `elements`, if there are any. */
  | { readonly kind: 'array'; readonly elements: readonly Expression[]; readonly filler?: Expression }
  /** Initialises each element from `element`, in which `source-element` is the matching one of the glvalue `source`. */
  | { readonly kind: 'array-copy'; readonly source: Expression; readonly element: Expression }
  | { readonly kind: 'source-element' }
  /** Makes an object from a prvalue. It dies with the full expression or, if `extended`, with the variable declared. */
  | { readonly kind: 'temporary'; readonly value: Expression; extended: boolean }
  /**
   * Calls `allocator(bytes, ...placement)` and runs `initializer` there. With a `count` (an `unsigned long`) it
   * makes an array of `allocated`, and `initializer` is an `array` of unknown length.
   */
  | {
      readonly kind: 'new';
      readonly allocated: Type;
      readonly count?: Expression;
      readonly allocator: FunctionEntity;
      readonly placement: readonly Expression[];
      readonly initializer: Expression;
      /** Frees the memory if the initialiser throws. */
      readonly deallocator?: FunctionEntity;
    }
  /** The destructor is called virtually if it has a slot. `deallocator` takes the pointer, and perhaps a size. */
  | {
      readonly kind: 'delete';
      readonly pointer: Expression;
      readonly array: boolean;
      readonly destructor?: FunctionEntity;
      readonly deallocator: FunctionEntity;
    }
  /** `value` initialises the exception object. Without one it rethrows. */
  | { readonly kind: 'throw'; readonly value?: Expression }
  /** A cast that needs a run-time test, of a pointer or a glvalue. */
  | { readonly kind: 'dynamic-cast'; readonly operand: Expression }
  /** A `std::type_info` lvalue: of the dynamic type of `operand` if there is one, or else of `subject`. */
  | { readonly kind: 'typeid'; readonly subject: Type; readonly operand?: Expression }
  /** `&C::member` */
  | { readonly kind: 'member-pointer'; readonly member: FieldEntity | FunctionEntity }
  /** Converts a member pointer to another class, in which its own class lies `offset` bytes further on. */
  | { readonly kind: 'member-pointer-cast'; readonly operand: Expression; readonly offset: number }
  /** `object.*pointer`, for a data member. */
  | { readonly kind: 'member-at'; readonly object: Expression; readonly pointer: Expression }
  /** GNU `({ ...; result; })` */
  | { readonly kind: 'statements'; readonly statements: readonly Statement[]; readonly result?: Expression }
  /** `list` is an lvalue of type `char *`. `va_copy` and `va_end` become an assignment and nothing. */
  | { readonly kind: 'va-start' | 'va-arg'; readonly list: Expression }
  /** Inline PTX. The outputs are scalar lvalues, and the inputs scalar values. */
  | {
      readonly kind: 'asm';
      readonly template: string;
      readonly outputs: readonly { readonly target: Expression; readonly alsoRead: boolean }[];
      readonly inputs: readonly Expression[];
    }
  | { readonly kind: 'unreachable' };

/** `type` is never a reference. */
export type Expression = ExpressionNode & {
  readonly type: Type;
  readonly category: Category;
  readonly span: Span;
};

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };
