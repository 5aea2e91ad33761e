// Builds operations as an optimiser leaves them: constants folded, repeats shared and invariants hoisted.
import type { BinaryOperator, Comparison, ValueType } from '../../../ir/instruction';
import { binaryCost, type Cost, type Divisor, FREE, plainCost, SIMPLE } from './instruction-costs';
import type { BlockCopy, Loop, Operation, Slope } from './machine-code';

/** An operation's result plus a constant, which an address takes for free. With no `base` it is that constant. */
export interface Value {
  readonly base?: Operation;
  readonly offset: number;
}

export function isSame(a?: Value, b?: Value): boolean {
  return a?.base === b?.base && a?.offset === b?.offset;
}

type Traits = Partial<Omit<Operation, 'cost' | 'inputs' | 'index'>>;

export const FLAT: Slope = [0, 0, 0];

const FOLDS: Partial<Record<BinaryOperator | Comparison, (a: number, b: number) => number | boolean>> = {
  div: (a, b) => Math.trunc(a / b),
  rem: (a, b) => a % b,
  min: Math.min,
  max: Math.max,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shr: (a, b) => a >> b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

export function fold(operator: BinaryOperator | Comparison, left: Value, right: Value): Value | undefined {
  const rule = FOLDS[operator.replace(/U$/, '') as Comparison];
  return rule && !left.base && !right.base ? { offset: Number(rule(left.offset, right.offset)) } : undefined;
}

export class Values {
  readonly operations: Operation[] = [];
  /** From the function's body inwards. */
  readonly loops: Loop[];
  private readonly known = new Map<string, Operation>();

  constructor(public block: BlockCopy) {
    this.loops = [{ depth: 0, before: block, operations: [], rounds: [] }];
  }

  get loop(): Loop {
    return this.loops[this.loops.length - 1];
  }

  /** Adds an operation where the code has it. */
  emit(cost: Cost, inputs: readonly (Operation | undefined)[], traits: Traits = {}): Operation {
    const given = inputs.filter((input) => input !== undefined);
    const loop = traits.loop ?? this.loop;
    const unknown = (axis: number) =>
      given.some((input) => this.slopeOf(input, loop)[axis] !== 0) ? NaN : 0;
    const operation: Operation = {
      kind: traits.kind ?? 'compute',
      cost,
      inputs: given,
      block: loop === this.loop ? this.block : this.loops[loop.depth + 1].before,
      loop,
      body: traits.body,
      access: traits.access,
      index: this.operations.length,
      slope: traits.slope ?? [unknown(0), unknown(1), unknown(2)],
      space: traits.space,
      aligned: traits.aligned,
      irregular: traits.irregular ?? given.some((input) => input.irregular),
      linear: traits.linear,
      product: traits.product,
    };
    this.operations.push(operation);
    return operation;
  }

  /** The same for one without effects: it is made once, and outside every loop that leaves its inputs alone. */
  pure(name: string, cost: Cost, inputs: readonly (Operation | undefined)[], traits: Traits = {}): Operation {
    const key = `${name} ${inputs.map((input) => input?.index).join()}`;
    let operation = this.recall(key);
    if (!operation) {
      operation = this.emit(cost, inputs, { ...traits, loop: this.homeOf(inputs) });
      this.remember(key, operation);
    }
    return operation;
  }

  recall(key: string): Operation | undefined {
    return this.known.get(key);
  }

  /** For an attempt that may be abandoned. */
  save(): { restore: () => void } {
    const { block, operations, known } = this;
    const { length } = operations;
    const { size } = known;
    return {
      restore: () => {
        this.block = block;
        operations.length = length;
        for (const key of [...known.keys()].slice(size)) known.delete(key);
      },
    };
  }

  remember(key: string, operation: Operation): void {
    if (!this.known.has(key)) this.known.set(key, operation);
  }

  /** A value of which nothing is known but that every thread has the same. */
  uniform(name: string, traits: Traits = {}): Value {
    return { base: this.pure(name, FREE, [], traits), offset: 0 };
  }

  /** Puts a value in a register. */
  whole({ base, offset }: Value): Operation {
    if (!base) return this.pure(`constant ${offset}`, FREE, []);
    return offset === 0 ? base : this.combine(`plus ${offset}`, SIMPLE, [[base, 1]]);
  }

  sum(left: Value, right: Value, sign: number, type: ValueType): Value {
    const offset = left.offset + sign * right.offset;
    if (!right.base) return { base: left.base, offset };
    if (!left.base && sign > 0) return { base: right.base, offset };
    const terms = [[left.base, 1] as const, [right.base, sign] as const];
    return { base: this.combine(`sum ${sign}`, plainCost(type), terms), offset };
  }

  product(left: Value, right: Value, type: ValueType): Value {
    if (!left.base && right.base) return this.product(right, left, type);
    const cost = binaryCost('mul', type, 'varying');
    if (right.base) {
      const inputs = [this.whole(left), this.whole(right)];
      const linear = this.isLinear(inputs) && inputs.some((input) => input.loop !== this.homeOf(inputs));
      return {
        base: this.pure('product', linear ? FREE : cost, inputs, { linear, product: true }),
        offset: 0,
      };
    }
    const factor = right.offset;
    if (!left.base || factor === 0 || factor === 1)
      return { base: factor === 0 ? undefined : left.base, offset: left.offset * factor };
    const base = this.combine(`times ${factor}`, cost, [[left.base, factor]], { product: true });
    return { base, offset: left.offset * factor };
  }

  element(pointer: Value, index: Value, scale: number): Value {
    const offset = pointer.offset + index.offset * scale;
    if (!index.base) return { base: pointer.base, offset };
    const terms = [[pointer.base, 1] as const, [index.base, scale] as const];
    const aligned = pointer.base?.aligned && scale % 16 === 0;
    return { base: this.combine(`element ${scale}`, SIMPLE, terms, { aligned }, true), offset };
  }

  divisor({ base, offset }: Value): Divisor {
    if (!base) return Number.isInteger(Math.log2(offset)) ? 'power-of-two' : 'constant';
    return base.loop === this.loop ? 'varying' : 'steady';
  }

  /** A value from outside a loop does not change in it. */
  slopeOf({ slope, loop: home }: Operation, loop: Loop): Slope {
    return home === loop ? slope : [slope[0], slope[1], 0];
  }

  private homeOf(inputs: readonly (Operation | undefined)[]): Loop {
    const depth = Math.max(0, ...inputs.map((input) => input?.loop.depth ?? 0));
    return this.loops[depth] ?? this.loop;
  }

  private isLinear(inputs: readonly (Operation | undefined)[]): boolean {
    const home = this.homeOf(inputs);
    return home.depth > 0 && inputs.every((input) => input?.loop !== home || input.linear);
  }

  /** A weighted sum. It is free as part of a multiply-add, or of an index that the loop can simply advance. */
  private combine(
    name: string,
    cost: Cost,
    terms: readonly (readonly [Operation | undefined, number])[],
    traits: Traits = {},
    isAddress = false,
  ): Operation {
    const inputs = terms.map(([input]) => input);
    const home = this.homeOf(inputs);
    const along = (axis: number) =>
      terms.reduce((sum, [input, factor]) => sum + (input ? this.slopeOf(input, home)[axis] * factor : 0), 0);
    const linear = this.isLinear(inputs);
    const fused = !traits.product && inputs.some((input) => input?.product);
    return this.pure(name, (linear || fused) && !isAddress ? FREE : cost, inputs, {
      ...traits,
      slope: [along(0), along(1), along(2)],
      space: inputs[0]?.space,
      linear,
    });
  }
}
