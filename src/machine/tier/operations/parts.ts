// Takes a word apart and puts one together, for cells narrower than a word. `lanes` is `i32` or `i32x4`.
import { BYTES } from '../../memory/values';
import type { NodeThat } from '../region/graph';
import type { Wasm } from '../wasm/code';
import type { Operator } from '../wasm/instructions';

type Shifts = Record<'shl' | 'shr' | 'shrU' | 'add', Operator>;

export function regroup(lanes: Shifts, node: NodeThat<'extract' | 'pack'>, operands: readonly Wasm[]): Wasm {
  if (node.does === 'pack')
    return operands.reduce((word, part, index) => lanes.add(word, lanes.shl(part, 8 * node.bytes * index)));
  const unused = 32 - 8 * BYTES[node.type];
  const atTop = lanes.shl(operands[0], unused - 8 * node.offset);
  return (node.type.startsWith('u') ? lanes.shrU : lanes.shr)(atTop, unused);
}
