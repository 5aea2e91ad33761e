import type { AtomicOperator } from '../../ir/instruction';
import type { Op } from '../code/op';
import { readRegister, UNWRITTEN, writeRegister } from '../code/registers';
import { firstLane } from '../lanes';
import { readValue, writeValue } from '../memory/values';
import { setWritten } from '../memory/written';
import { Touch } from '../races/touch';
import type { Accesses } from './accesses';
import type { Cursor } from './cursor';
import { watchAccess } from './events';

type Update<Value> = (old: Value, value: Value, expected: Value) => Value;

/** For 32-bit integers, and for floats, which only add and exchange. */
const ON_NUMBERS: Record<AtomicOperator, Update<number>> = {
  add: (old, value) => old + value,
  sub: (old, value) => old - value,
  exchange: (_old, value) => value,
  min: (old, value) => Math.min(old, value),
  max: (old, value) => Math.max(old, value),
  minU: (old, value) => Math.min(old >>> 0, value >>> 0),
  maxU: (old, value) => Math.max(old >>> 0, value >>> 0),
  inc: (old, limit) => (old >>> 0 >= limit >>> 0 ? 0 : old + 1),
  dec: (old, limit) => (old === 0 || old >>> 0 > limit >>> 0 ? limit : old - 1),
  and: (old, value) => old & value,
  or: (old, value) => old | value,
  xor: (old, value) => old ^ value,
  compareExchange: (old, value, expected) => (old === expected ? value : old),
};

const unsigned = (value: bigint) => BigInt.asUintN(64, value);

const ON_LONGS: Record<AtomicOperator, Update<bigint>> = {
  add: (old, value) => old + value,
  sub: (old, value) => old - value,
  exchange: (_old, value) => value,
  min: (old, value) => (value < old ? value : old),
  max: (old, value) => (value > old ? value : old),
  minU: (old, value) => (unsigned(value) < unsigned(old) ? value : old),
  maxU: (old, value) => (unsigned(value) > unsigned(old) ? value : old),
  inc: (old, limit) => (unsigned(old) >= unsigned(limit) ? 0n : old + 1n),
  dec: (old, limit) => (old === 0n || unsigned(old) > unsigned(limit) ? limit : old - 1n),
  and: (old, value) => old & value,
  or: (old, value) => old | value,
  xor: (old, value) => old ^ value,
  compareExchange: (old, value, expected) => (old === expected ? value : old),
};

/** In our header, a block's own atomic is a wrapper with `_block` in its name round the ordinary one. */
function touchOf({ code: { source } }: Cursor, operator: AtomicOperator): Touch {
  const blockOnly = source.library && source.name.includes('_block');
  if (operator === 'compareExchange') return blockOnly ? Touch.BlockCompareExchange : Touch.CompareExchange;
  return blockOnly ? Touch.BlockAtomic : Touch.Atomic;
}

/** Lanes take their turns in order, lowest first. */
export function runAtomic(cursor: Cursor, accesses: Accesses, op: Op, width: number): void {
  const { instruction, bytes, resultType, places } = op;
  if (instruction.op !== 'atomic') return;
  const { operator, type } = instruction;
  const { machine, group } = cursor;
  const { arena } = machine;
  const { request } = accesses;
  const pointers = cursor.at(places[0]);
  const values = cursor.at(places[1]);
  const expecteds = cursor.at(places[places.length - 1]);
  const d = (group.frame >>> 2) + op.d;
  for (const register of [pointers, values, expecteds]) cursor.use(register, group.mask);
  request.resolve(pointers, 0, bytes, bytes, 'atomic', true);
  accesses.checkRaces(request, touchOf(cursor, operator), bytes);
  const announce = machine.observer ? watchAccess(cursor, op, request, operator, bytes, type) : undefined;
  let unwritten = operator === 'exchange' ? 0 : accesses.unwrittenLanes(bytes);
  for (let m = operator === 'and' ? unwritten : 0; m !== 0; m &= m - 1)
    if (Number(readRegister(arena, values, resultType, width, firstLane(m))) === 0) unwritten &= ~(m & -m);
  if (unwritten !== 0) {
    const allocation = () => machine.memory.describe(request.ids[firstLane(unwritten)]);
    cursor.report('uninitialized-read', unwritten, () => ({ type: 'unwritten', allocation: allocation() }));
  }
  for (let m = group.mask; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    let old: number | bigint = 0;
    if ((request.valid >>> lane) & 1) {
      const address = request.addresses[lane];
      const value = readRegister(arena, values, resultType, width, lane);
      const expected = readRegister(arena, expecteds, resultType, width, lane);
      old = readValue(arena.view, type, address);
      const updated =
        typeof old === 'bigint'
          ? ON_LONGS[operator](old, BigInt(value), BigInt(expected))
          : ON_NUMBERS[operator](old, Number(value), Number(expected));
      writeValue(arena.view, type, address, updated);
      setWritten(arena.u8, address, bytes, true);
      arena.touch(address, bytes);
      // A failed attempt on a lock changes nothing, which is how its loop is seen to spin.
      if (updated !== old) machine.noteChange();
    }
    writeRegister(arena, d, resultType, width, lane, old);
  }
  arena.i32[d + UNWRITTEN] &= ~group.mask;
  const cost = accesses.count(request, 'atomic', bytes);
  announce?.(cost);
}
