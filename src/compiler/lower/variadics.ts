import type { Operand } from '../../ir/instruction';
import { sizeOf } from '../check/model';
import type { Expression, ExpressionOf } from '../check/model';
import { livesInMemory, POINTER_BYTES, variadicBytes } from './abi';
import { copyBytes, load, shifted, store, storeRaw } from './access';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { NULL } from './operands';
import { place } from './places';

/** Stores the arguments for `...` in 8-byte cells, and gives the `va_list`. */
export function packVariadic(
  f: Lowering,
  args: readonly Expression[],
  operands: readonly Operand[],
): Operand {
  if (args.length === 0) return NULL;
  const size = args.reduce((sum, { type }) => sum + variadicBytes(type, f.side), 0);
  const { dest } = f.beginSlot({
    size,
    align: POINTER_BYTES,
    type: f.linker.types.opaque('arguments', size),
  });
  let cell = memoryAt(dest);
  args.forEach(({ type, span }, index) => {
    const b = f.at(span);
    const operand = operands[index];
    if (livesInMemory(type, f.side)) copyBytes(f, cell, memoryAt(operand), sizeOf(type), 1);
    else storeRaw(f, cell, b.typeOf(operand) === 'i32' ? b.convert('i64', 'unsigned', operand) : operand);
    cell = shifted(cell, variadicBytes(type, f.side));
  });
  return dest;
}

export function startVariadic(f: Lowering, list: Expression): void {
  store(f, place(f, list), list.type, f.activation.variadicArguments ?? NULL);
}

/** Advances the list, and gives the cell that it was at. */
export function nextVariadic(
  f: Lowering,
  { list, type, span }: ExpressionOf<'va-start' | 'va-arg'>,
): MemoryPlace {
  const cursor = place(f, list);
  const b = f.at(span);
  const cell = b.snapshot(load(f, cursor, list.type));
  store(f, cursor, list.type, b.offset(cell, variadicBytes(type, f.side)));
  return { ...memoryAt(cell), packed: true };
}
