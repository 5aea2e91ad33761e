import type { Constant, Operand } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import type { ExpressionOf, FieldEntity, FunctionEntity } from '../check/model';
import { POINTER_BYTES, type Unit } from './abi';
import { loadPointer } from './access';
import { unlessNull } from './classes';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { pointerToFunction } from './forwarders';
import type { Linker } from './linker';
import { i32, i64, NULL } from './operands';
import { address } from './places';
import { value } from './values';
import { fromWords } from './wide';

// All zeros is null. A pointer to a data member is its offset plus one. A pointer to a member function is two
// words: the function, or its virtual slot plus one; then twice the adjustment to `this`, plus one if virtual.

export function memberPointerWords(
  linker: Linker,
  unit: Unit,
  member: FieldEntity | FunctionEntity,
  adjustment: number,
  span: Span,
): Constant[] {
  if (member.kind === 'field') return [i64(member.offset + adjustment + 1)];
  if (member.virtualSlot !== undefined) return [i64(member.virtualSlot + 1), i64(2 * adjustment + 1)];
  return [pointerToFunction(linker, unit, member, span), i64(2 * adjustment)];
}

export function memberPointer(f: Lowering, { member, type, span }: ExpressionOf<'member-pointer'>): Operand {
  const words = memberPointerWords(f.linker, f.unit, member, 0, span);
  f.at(span);
  return words.length === 1 ? words[0] : fromWords(f, type, words);
}

function wordsOf(f: Lowering, pointer: Operand): Operand[] {
  return [0, POINTER_BYTES].map((offset) => f.b.keep(loadPointer(f, memoryAt(pointer, offset))));
}

export function castMemberPointer(f: Lowering, it: ExpressionOf<'member-pointer-cast'>): Operand {
  const pointer = value(f, it.operand);
  const b = f.at(it.span);
  if (it.offset === 0) return pointer;
  if (f.registerType(it.type)) return unlessNull(f, pointer, () => b.binary('add', pointer, i64(it.offset)));
  const [target, adjustment] = wordsOf(f, pointer);
  return fromWords(f, it.type, [
    target,
    unlessNull(f, target, () => b.binary('add', adjustment, i64(2 * it.offset))),
  ]);
}

export function memberAt(f: Lowering, it: ExpressionOf<'member-at'>): MemoryPlace {
  const object = address(f, it.object);
  const pointer = value(f, it.pointer);
  const b = f.at(it.span);
  return memoryAt(b.pointerAdd(object, b.binary('sub', pointer, i64(1)), 1));
}

export function sameMemberFunction(f: Lowering, left: Operand, right: Operand): Operand {
  const [first, second] = [wordsOf(f, left), wordsOf(f, right)];
  return f.b.binary('and', f.b.compare('eq', first[0], second[0]), f.b.compare('eq', first[1], second[1]));
}

export function resolveMemberFunction(
  f: Lowering,
  pointer: Operand,
  object: Operand,
): [callee: Operand, self: Operand] {
  const { b } = f;
  const [target, adjustment] = wordsOf(f, pointer);
  const self = b.pointerAdd(object, b.binary('shr', adjustment, i32(1)), 1);
  const callee = b.newRegister('i64');
  b.assign(callee, target);
  b.when(b.compare('ne', b.binary('and', adjustment, i64(1)), NULL), () => {
    const slot = b.pointerAdd(loadPointer(f, memoryAt(self)), b.binary('sub', target, i64(1)), POINTER_BYTES);
    b.assign(callee, loadPointer(f, memoryAt(slot)));
  });
  return [callee, self];
}
