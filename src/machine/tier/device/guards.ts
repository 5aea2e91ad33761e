// A guard such as `i < n` usually falls the same way for a whole warp, which the range of its linear side can show.
import { Control, read } from '../area';
import { type Block, isValue, type Node, opAt } from '../region/graph';
import { AXES } from '../threads';
import { select, type Wasm } from '../wasm/code';
import { i32, i64, operatorNamed } from '../wasm/instructions';
import type { KernelWriter } from './writer';

/** The comparison of a linear with a uniform value that ends a block, if only the block's branch uses it. */
export function guardOf({ nodes, ending }: Block): Node | undefined {
  const node = nodes.at(-1);
  const result = node?.results.at(0);
  if (!node || !result || result !== ending.input || ending.does !== 'branch') return undefined;
  const { instruction } = opAt(node.at);
  const isOrdering =
    node.does === 'compute' && instruction.op === 'compare' && !/eq|ne/.test(instruction.operator);
  const linear = node.inputs.filter((input) => isValue(input) && input.linear);
  const fits =
    linear.length === 1 && node.inputs.every((input) => !isValue(input) || input.linear || input.uniform);
  return isOrdering && fits && result.uses === 1 && !result.named ? node : undefined;
}

/** Writes the range's ends. `settled` says that every lane gives `holds`. */
export function writeGuard(w: KernelWriter, { at, inputs }: Node): { settled: Wasm; holds: Wasm } {
  const { instruction } = opAt(at);
  const name = instruction.op === 'compare' ? instruction.operator : 'lt';
  const [form] = inputs.filter(isValue).filter(({ linear }) => linear);
  const extend = name.endsWith('U') ? i64.extendU : i64.extend;
  const [low, high, a, b] = w.scope.locals(4, 'i64');
  w.add(high.set(low.tee(extend(i32.load(w.area, form.home)))));
  for (const axis of AXES.filter((it) => (form.axes >>> it) & 1)) {
    const times = (steps: number) =>
      i64.mul(i64.extend(i32.load(w.area, form.home + 4 + 4 * axis)), i64.extend(read(steps + 4 * axis)));
    w.add(a.set(times(Control.leastSteps)), b.set(times(Control.mostSteps)));
    w.add(
      low.set(i64.add(low, select(i64.lt(a, b), a, b))),
      high.set(i64.add(high, select(i64.lt(a, b), b, a))),
    );
  }
  const operands = inputs.map((input) => (input === form ? undefined : w.segment.scalarOf(input)));
  const holdsAt = (end: Wasm) =>
    operatorNamed(i32, name)?.(...operands.map((it) => it ?? i32.wrap(end))) ?? [];
  const wraps = i64.or(...[low, high].map((end) => i64.xor(end, extend(i32.wrap(end)))));
  return { settled: i32.and(i64.isZero(wraps), i32.eq(holdsAt(low), holdsAt(high))), holds: holdsAt(low) };
}
