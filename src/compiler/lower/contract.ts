import type { Instruction, Operand, Register, ValueType } from '../../ir/instruction';
import type { BasicBlock } from '../../ir/module';
import { destinationOf, operandsOf } from '../../ir/operands';
import { constantOf, floatOf, isFloatType } from './operands';

type Binary = Extract<Instruction, { op: 'binary' }>;

/** `dest` holds `left * right`, or its negation, and is read once. */
interface Product {
  readonly dest: Register;
  readonly left: Operand;
  readonly right: Operand;
  readonly negated: boolean;
  readonly madeBy: readonly Instruction[];
}

export interface ContractionLimits {
  /** Results of intrinsics such as `__fmul_rn`, which never fuse. */
  readonly rounded: ReadonlySet<Register>;
  /** Variables, whose product is still computed so that the views can show it. */
  readonly shown: ReadonlySet<Register>;
}

/** Fuses a product into the sum or difference that is its only use, as nvcc does in device code. */
export function contractProducts(
  blocks: readonly BasicBlock[],
  registers: ValueType[],
  limits: ContractionLimits,
): readonly BasicBlock[] {
  if (!registers.some(isFloatType)) return blocks;
  const uses = registers.map(() => 0);
  for (const { instructions, terminator } of blocks) {
    for (const it of [...instructions, terminator]) {
      for (const operand of operandsOf(it)) if (typeof operand === 'number') uses[operand]++;
    }
  }
  return blocks.map(({ instructions, terminator }) => ({
    instructions: new Contraction(registers, uses, limits).run(instructions),
    terminator,
  }));
}

/** Registers are numbered in the order in which they are made. */
function readyAt({ left, right }: Product): number {
  return Math.max(...[left, right].map((operand) => (typeof operand === 'number' ? operand : -1)));
}

/** Rewrites one block. */
class Contraction {
  private readonly output: Instruction[] = [];
  private readonly spent = new Set<Instruction>();
  private products: Product[] = [];

  constructor(
    private readonly registers: ValueType[],
    private readonly uses: readonly number[],
    private readonly limits: ContractionLimits,
  ) {}

  run(instructions: readonly Instruction[]): Instruction[] {
    for (const it of instructions) {
      const dest = destinationOf(it);
      const fusable =
        dest !== undefined && isFloatType(this.registers[dest]) && !this.limits.rounded.has(dest);
      const sums = fusable && it.op === 'binary' && (it.operator === 'add' || it.operator === 'sub');
      const product = fusable && this.uses[dest] === 1 ? this.productMadeBy(it) : undefined;
      this.output.push(sums ? this.fuse(it) : it);
      if (dest === undefined) continue;
      this.products = this.products.filter((held) => held.dest !== dest);
      if (product) this.products.push(product);
      this.products = this.products.filter(({ left, right }) => left !== dest && right !== dest);
    }
    return this.output.filter((it) => !this.spent.has(it));
  }

  private productIn(operand: Operand): Product | undefined {
    return this.products.find(({ dest }) => dest === operand);
  }

  private productMadeBy(it: Instruction): Product | undefined {
    if (it.op === 'binary' && it.operator === 'mul') {
      return { dest: it.dest, left: it.left, right: it.right, negated: false, madeBy: [it] };
    }
    const inner = it.op === 'unary' && it.operator === 'neg' ? this.productIn(it.value) : undefined;
    return inner && it.op === 'unary'
      ? { ...inner, dest: it.dest, negated: !inner.negated, madeBy: [...inner.madeBy, it] }
      : undefined;
  }

  /** Of two products nvcc fuses the left one or, in a sum, the one whose factors exist first. */
  private fuse(sum: Binary): Instruction {
    const [first, second] = [this.productIn(sum.left), this.productIn(sum.right)];
    const subtracts = sum.operator === 'sub';
    const product = !first || (second && !subtracts && readyAt(second) < readyAt(first)) ? second : first;
    if (!product) return sum;
    if (
      !product.madeBy.some((it) => 'dest' in it && it.dest !== undefined && this.limits.shown.has(it.dest))
    ) {
      for (const it of product.madeBy) this.spent.add(it);
    }
    const onLeft = product === first;
    const left = this.negateIf(product.negated !== (subtracts && !onLeft), product.left, sum);
    const addend = onLeft ? this.negateIf(subtracts, sum.right, sum) : sum.left;
    return { op: 'fma', dest: sum.dest, left, right: product.right, addend, span: sum.span };
  }

  private negateIf(wanted: boolean, value: Operand, { dest: result, span }: Binary): Operand {
    if (!wanted) return value;
    const type = this.registers[result];
    const known = floatOf(value);
    if (known !== undefined) return constantOf(type, -known);
    const dest = this.registers.push(type) - 1;
    this.output.push({ op: 'unary', operator: 'neg', dest, value, span });
    return dest;
  }
}
