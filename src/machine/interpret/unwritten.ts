// Arithmetic on a never-written value is a bug, unless it only sets or clears bits of a word that is being built.
import type { Op } from '../code/op';
import { readRegister, SOURCE, UNWRITTEN } from '../code/registers';
import { countLanes, firstLane } from '../lanes';
import type { LaneMask } from '../state';
import type { Cursor } from './cursor';

/** How many ops after an `&` the `|` that refills its cleared bits may come. */
const REFILL_DISTANCE = 16;

/** `unwritten` passes the question on to whatever uses the result. */
type Outcome = 'written' | 'unwritten' | 'used';

/** As in `(byte & 0xf0) | low`. */
function isRefilled({ code, group }: Cursor, { d }: Op): boolean {
  return code.ops
    .slice(group.pc + 1, group.pc + REFILL_DISTANCE)
    .some(
      ({ instruction, a, b }) =>
        instruction.op === 'binary' && instruction.operator === 'or' && (a === d || b === d),
    );
}

/** Never-written bits are zero, so the ones in `partial` are bits that the program has set. */
function combine(cursor: Cursor, op: Op, operator: string, partial: bigint, known: bigint): Outcome {
  if (operator === 'or') return (partial | known) === -1n ? 'written' : 'unwritten';
  if (operator === 'mul') return known === 0n ? 'written' : 'used';
  if (operator !== 'and') return 'used';
  const keepsMost = countLanes(Number(BigInt.asIntN(32, known))) > 16;
  return (known & ~partial) === 0n || keepsMost || isRefilled(cursor, op) ? 'written' : 'used';
}

function outcomeOf(cursor: Cursor, op: Op, lane: number): Outcome {
  const { instruction, places } = op;
  if (!places.every(({ type }) => type.startsWith('i')) || !op.resultType.startsWith('i')) return 'used';
  const { arena } = cursor.machine;
  const operands = places.map((place) => ({
    value: BigInt(readRegister(arena, cursor.at(place), place.type, cursor.code.width, lane)),
    written: ((arena.i32[cursor.at(place) + UNWRITTEN] >>> lane) & 1) === 0,
  }));
  if (instruction.op === 'unary' && instruction.operator.startsWith('wrap'))
    return operands[0].value === 0n ? 'used' : 'unwritten';
  if (instruction.op !== 'binary') return 'used';
  const { operator, left, right } = instruction;
  if (left === right && (operator === 'xor' || operator === 'sub')) return 'written';
  const [partial, known] = operands[0].written ? operands.toReversed() : operands;
  return known.written ? combine(cursor, op, operator, partial.value, known.value) : 'used';
}

/** For a computing op with a never-written operand: reports its uses, and gives the lanes whose result is unwritten. */
export function useOperands(cursor: Cursor, op: Op, d: number, mask: LaneMask): LaneMask {
  const { i32 } = cursor.machine.arena;
  const registers = op.places.map((place) => cursor.at(place));
  // A shuffle tree over a few lanes leaves rubbish in those that nobody asks, so that counts only where it arrives.
  const fromShuffles = registers.every(
    (register) => (i32[register + UNWRITTEN] & mask) === 0 || cursor.isFromShuffle(register),
  );
  const lanes = { written: 0, unwritten: 0, used: 0 };
  const unwritten = registers.reduce((all, register) => all | i32[register + UNWRITTEN], 0) & mask;
  for (let m = unwritten; m !== 0; m &= m - 1)
    lanes[fromShuffles ? 'unwritten' : outcomeOf(cursor, op, firstLane(m))] |= m & -m;
  for (const register of registers) cursor.use(register, lanes.used);
  const source = registers.find((register) => i32[register + UNWRITTEN] & lanes.unwritten);
  if (source !== undefined) i32[d + SOURCE] = i32[source + SOURCE];
  return lanes.unwritten;
}
