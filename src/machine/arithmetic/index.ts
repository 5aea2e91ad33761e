import type { Instruction, ValueType } from '../../ir/instruction';
import type { LaneFunction } from '../code/op';
import { selectConversion } from './conversions';
import { FLOAT32, FLOAT64 } from './floats';
import { INT32 } from './int32';
import { INT64 } from './int64';

export type Arithmetic = Extract<Instruction, { op: 'unary' | 'binary' | 'compare' | 'convert' | 'fma' }>;

const BY_TYPE: Record<ValueType, Readonly<Partial<Record<string, LaneFunction>>>> = {
  i32: INT32,
  i64: INT64,
  f32: FLOAT32,
  f64: FLOAT64,
};

/** Each operation is written out with its own loop: a shared loop calling a closure is several times slower. */
export function selectLaneFunction(instruction: Arithmetic, from: ValueType, to: ValueType): LaneFunction {
  if (instruction.op === 'convert') return selectConversion(instruction.mode, from, to);
  const name = instruction.op === 'fma' ? 'fma' : instruction.operator;
  const found = BY_TYPE[from][name];
  if (!found) throw new Error(`the IR has no ${name} for ${from}`);
  return found;
}
