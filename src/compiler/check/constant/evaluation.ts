import { innermostElement, isConst, qualifiersOf, sizeOf, VOLATILE, wrapInteger, integerOf } from '../model';
import type { Expression, ExpressionOf, Semantics, Type, VariableEntity } from '../model';
import { initialize } from './initialize';
import { advance, Refusal, Storage, type Pointer, type Value } from './memory';

const STEP_LIMIT = 5_000_000;

/** One call, or the expression being evaluated. */
export interface Frame {
  readonly locals: Map<VariableEntity, Storage>;
  self?: Pointer;
  /** What the `current`, `operand` and `source-element` nodes stand for. */
  current?: Value;
  operand?: Value;
  sourceElement?: Pointer;
}

export interface EvaluationOptions {
  /** Refuse `long double`, which is computed here with only the precision of a `double`. */
  readonly exact?: boolean;
  /** Also run constructors that do nothing, as nvcc does for a `__device__` variable. */
  readonly emptyConstructors?: boolean;
  readonly stepLimit?: number;
}

/** The state of constant evaluation, and its rules for memory. */
export class Evaluation {
  readonly semantics: Semantics;
  readonly options: EvaluationOptions;
  frame: Frame = { locals: new Map() };
  depth = 0;
  /** What calls with only integers for arguments gave, which tames recursions such as Fibonacci's. */
  readonly results = new Map<string, bigint | number>();

  private steps = 0;
  private readonly variables = new WeakMap<VariableEntity, Storage>();
  private readonly literals = new WeakMap<Expression, Storage>();

  constructor(semantics: Semantics, options: EvaluationOptions = {}) {
    this.semantics = semantics;
    this.options = options;
  }

  /** Runs `evaluate` outside any call. Checking a body on demand may start one evaluation inside another. */
  afresh<T>(evaluate: () => T): T {
    const { frame, depth, steps } = this;
    this.frame = { locals: new Map() };
    this.steps = 0;
    try {
      return evaluate();
    } finally {
      Object.assign(this, { frame, depth, steps });
    }
  }

  step(): void {
    if (++this.steps > (this.options.stepLimit ?? STEP_LIMIT))
      throw new Refusal('it takes too many steps to evaluate');
  }

  allocate(type: Type): Storage {
    return new Storage({ kind: 'transient' }, sizeOf(type));
  }

  /** Where a variable is. For a reference, that is where its pointer is kept. */
  storageOf(variable: VariableEntity): Storage {
    let storage = this.frame.locals.get(variable) ?? this.variables.get(variable);
    if (!storage) {
      storage = new Storage({ kind: 'variable', variable }, sizeOf(variable.type) || Infinity);
      this.variables.set(variable, storage);
    }
    return storage;
  }

  literal(literal: ExpressionOf<'string'>): Pointer {
    let storage = this.literals.get(literal);
    if (!storage) {
      storage = new Storage({ kind: 'string', literal }, sizeOf(literal.type));
      this.writeString(storage.start, literal);
      storage.state = 'fixed';
      this.literals.set(literal, storage);
    }
    return storage.start;
  }

  writeString(to: Pointer, { units, type }: ExpressionOf<'string'>): void {
    const element = innermostElement(type);
    const size = sizeOf(element);
    const integer = integerOf(element);
    units.slice(0, sizeOf(type) / size).forEach((unit, index) => {
      this.write(advance(to, index * size), element, integer ? wrapInteger(BigInt(unit), integer) : 0n);
    });
  }

  /** Evaluates a variable's initialiser into a storage of its own. */
  define(storage: Storage, type: Type, initializer: Expression): void {
    storage.state = 'writable';
    try {
      this.afresh(() => initialize(this, storage.start, type, initializer));
      storage.state = 'fixed';
    } catch (refusal) {
      storage.cells.clear();
      storage.state = 'unknown';
      throw refusal;
    }
  }

  read(from: Pointer, type: Type): Value {
    return this.readable(from).read(from, type);
  }

  write(to: Pointer, type: Type, value: Value): Value {
    let stored = value;
    if (to.bits && typeof value === 'bigint') {
      stored = (integerOf(type)?.signed ? BigInt.asIntN : BigInt.asUintN)(to.bits.width, value);
    }
    this.writable(to).write(to, type, stored);
    return stored;
  }

  copy(to: Pointer, from: Pointer, size: number): void {
    if (size > 0) this.writable(to).copyFrom(to.offset, this.readable(from), from.offset, size);
  }

  clear(to: Pointer, size: number): void {
    this.writable(to).clear(to.offset, size);
  }

  private readable({ storage }: Pointer): Storage {
    if (!storage) throw new Refusal('it reads through a null pointer');
    if (storage.origin.kind !== 'variable') return storage;
    const { variable } = storage.origin;
    if (storage.state === 'unknown') this.evaluateVariable(storage, variable);
    else if (storage.state === 'writable' && storage.cells.size === 0 && variable.type.kind !== 'class') {
      throw new Refusal(`\`${variable.name}\` is used in its own initialiser`);
    }
    return storage;
  }

  private evaluateVariable(storage: Storage, variable: VariableEntity): void {
    const name = `\`${variable.name}\``;
    if (variable.storage === 'parameter') {
      throw new Refusal(`${name} is a parameter, so its value is known only at run time`);
    }
    if (!isImmutable(variable)) {
      throw new Refusal(`${name} is not \`const\`, so its value is known only at run time`);
    }
    const initializer = this.semantics.initializerOf(variable);
    const lateValue = new Refusal(`${name} gets its value only at run time`);
    if (!initializer || initializer.kind === 'uninitialized') throw lateValue;
    try {
      this.define(storage, variable.type, initializer);
    } catch (refusal) {
      throw refusal instanceof Refusal ? lateValue : refusal;
    }
  }

  private writable({ storage }: Pointer): Storage {
    if (storage?.state === 'writable') return storage;
    throw new Refusal('it changes something outside the expression');
  }
}

function isImmutable({ type, constexpr, memory }: VariableEntity): boolean {
  if (constexpr) return true;
  // The host can overwrite a device variable by copying to its symbol.
  if (memory !== undefined || (qualifiersOf(type) & VOLATILE) !== 0) return false;
  const element = innermostElement(type);
  if (element.kind === 'class' && element.entity.fields.some((field) => field.mutable)) return false;
  return isConst(type) || type.kind === 'reference';
}
