import type { Instruction, Operand, Register, ValueType } from '../../ir/instruction';
import type { BasicBlock } from '../../ir/module';
import { floatOf, isFloatType } from './operands';
import { operandsOf } from './uses';

type Binary = Extract<Instruction, { op: 'binary' }>;

/**
 * Fuses a product into the sum or difference that is its only use, as nvcc does in device code. Of two products
 * the left one is fused. Results in `rounded` come from intrinsics such as `__fmul_rn`, which never fuse. A
 * product held by one of the `variables` is still computed, so that the views can show it.
 */
export function contractProducts(
  blocks: readonly BasicBlock[],
  registers: ValueType[],
  rounded: ReadonlySet<Register>,
  variables: ReadonlySet<Register>,
): readonly BasicBlock[] {
  if (!registers.some(isFloatType)) return blocks;
  const uses = registers.map(() => 0);
  for (const block of blocks) {
    for (const it of [...block.instructions, block.terminator]) {
      for (const operand of operandsOf(it)) if (typeof operand === 'number') uses[operand]++;
    }
  }
  const fusable = (it: Instruction): it is Binary =>
    it.op === 'binary' && isFloatType(registers[it.dest]) && !rounded.has(it.dest);

  return blocks.map((block) => {
    const output: Instruction[] = [];
    const spent = new Set<Instruction>();
    let products: Binary[] = [];

    const negate = (value: Operand, at: Binary): Operand => {
      const type = registers[at.dest];
      const known = floatOf(value);
      if (known !== undefined) return { kind: type === 'f32' ? 'f32' : 'f64', value: -known };
      const dest = registers.push(type) - 1;
      output.push({ op: 'unary', operator: 'neg', dest, value, span: at.span });
      return dest;
    };
    const fuse = (sum: Binary): Instruction => {
      const leftProduct = products.find((it) => it.dest === sum.left);
      const product = leftProduct ?? products.find((it) => it.dest === sum.right);
      if (!product) return sum;
      if (!variables.has(product.dest)) spent.add(product);
      let left = product.left;
      let addend = leftProduct ? sum.right : sum.left;
      if (sum.operator === 'sub' && leftProduct) addend = negate(addend, sum);
      else if (sum.operator === 'sub') left = negate(left, sum);
      return { op: 'fma', dest: sum.dest, left, right: product.right, addend, span: sum.span };
    };

    for (const it of block.instructions) {
      output.push(fusable(it) && (it.operator === 'add' || it.operator === 'sub') ? fuse(it) : it);
      const dest = 'dest' in it ? it.dest : undefined;
      if (dest !== undefined) products = products.filter((p) => ![p.dest, p.left, p.right].includes(dest));
      if (
        fusable(it) &&
        it.operator === 'mul' &&
        uses[it.dest] === 1 &&
        ![it.left, it.right].includes(it.dest)
      ) {
        products.push(it);
      }
    }
    return { instructions: output.filter((it) => !spent.has(it)), terminator: block.terminator };
  });
}
