// The rules of interpret/access-cost.ts for accesses in one piece. Scattered ones never repeat, and so need them often.
import { Cost } from '../../counters';
import { WARP_SIZE } from '../../state';
import { CHUNK_BYTES, CHUNKS, Fixed, VECTOR_BYTES } from '../area';
import { words } from '../operations/chunk';
import { give, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i32x4, type Operator, v128 } from '../wasm/instructions';
import { countUp, eachLane } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { AccessRecord, Measured, Pattern } from './records';

const ADDRESSES = Fixed.measuring;
const WORDS_IN_BANK = Fixed.measuring + VECTOR_BYTES;

const larger = (a: Wasm, b: Wasm) => select(i32.gtU(a, b), a, b);

export function across(scope: Scope, combine: Operator, vector: Local): Wasm {
  const pairs = scope.local('v128');
  return [
    pairs.set(combine(vector, v128.shuffle(vector, vector, [2, 3, 0, 1]))),
    i32x4.lane(combine(pairs, v128.shuffle(pairs, pairs, [1, 0, 3, 2])), 0),
  ];
}

/**
 * Sets each local to the lanes that are the first in their block of that many bytes. The least exclusive-or of a lane's
 * address with an earlier one says how large a block they must be to share it.
 */
function findFirsts(scope: Scope, firsts: readonly [lanes: Local, bytes: number][]): Wasm {
  const [own, nearest] = scope.locals(2, 'v128');
  const meet = (distance: Wasm) => nearest.set(i32x4.minU(nearest, distance));
  const from = (chunk: Wasm, lane: number) => v128.xor(own, v128.loadSplat(chunk, ADDRESSES + 4 * lane));
  const visit = (chunk: Local) => [
    own.set(v128.load(chunk, ADDRESSES)),
    nearest.set(words(-1)),
    [0, 1, 2].map((lane) =>
      meet(v128.or(from(chunk, lane), v128.of([0, 1, 2, 3].map((it) => -(it <= lane))))),
    ),
    when(
      chunk,
      countUp(scope, chunk, (earlier) => [0, 1, 2, 3].map((lane) => meet(from(earlier, lane))), CHUNK_BYTES),
    ),
    firsts.map(([lanes, bytes]) =>
      lanes.set(i32.or(i32.shrU(lanes, 4), i32.shl(i32x4.signs(i32x4.geU(nearest, words(bytes))), 28))),
    ),
  ];
  return countUp(scope, VECTOR_BYTES, visit, CHUNK_BYTES);
}

/** The most lanes on any one address. Each repeat is found from a lane that is not the first on its address. */
function contention(scope: Scope, mask: Wasm, firsts: Local): Wasm {
  const [most, repeats, same] = scope.locals(3);
  const address = scope.local('v128');
  const equal = CHUNKS.map((chunk) =>
    i32.shl(i32x4.signs(i32x4.eq(v128.load(0, ADDRESSES + chunk * CHUNK_BYTES), address)), 4 * chunk),
  );
  const count = (lane: Local) => [
    address.set(v128.loadSplat(lane, ADDRESSES)),
    same.set(
      i32.popcount(
        i32.and(
          equal.reduce((a, b) => i32.or(a, b)),
          mask,
        ),
      ),
    ),
    most.set(larger(same, most)),
  ];
  return [
    most.set(1),
    when(repeats.tee(i32.and(mask, i32.xor(firsts, -1))), eachLane(scope, repeats, count)),
    most,
  ];
}

function worstBank(scope: Scope, firsts: Local): Wasm {
  const [most, bank, count] = scope.locals(3);
  const tally = (lane: Local) => [
    bank.set(i32.and(i32.shrU(i32.load(lane, ADDRESSES), 2), WARP_SIZE - 1)),
    i32.store8(bank, count.tee(i32.add(i32.loadU8(bank, WORDS_IN_BANK), 1)), WORDS_IN_BANK),
    most.set(larger(count, most)),
  ];
  return [
    [0, CHUNK_BYTES].map((at) => v128.store(0, words(0), WORDS_IN_BANK + at)),
    eachLane(scope, firsts, tally),
    most,
  ];
}

/** Takes a record, and fills in its latest access's cost. `slowly` has the machine do it. */
export function measureFunction(
  module: ModuleBuilder,
  slowly: Operator,
  isAtomic: boolean,
  bytes: number,
): Operator {
  return module.function(`measure ${isAtomic} ${bytes}`, ['i32'], undefined, (scope, record) => {
    const [pattern, cost, measured, places, units, sectors, lines] = scope.locals(7);
    const mask = i32.load(pattern, Pattern.mask);
    const set = (word: number, value: Wasm) => i32.store(cost, value, 4 * word);
    // An inactive lane repeats the first active one's address, which changes no count of distinct things.
    const spellOut = CHUNKS.map((chunk) =>
      v128.store(
        0,
        i32x4.add(
          v128.load(pattern, Pattern.offsets + chunk * CHUNK_BYTES),
          v128.loadSplat(record, AccessRecord.address),
        ),
        ADDRESSES + chunk * CHUNK_BYTES,
      ),
    );
    const inGlobal = [
      set(Cost.Units, i32.popcount(sectors)),
      set(Cost.Spread, isAtomic ? contention(scope, mask, places) : i32.popcount(lines)),
      set(Cost.Used, isAtomic ? i32.popcount(mask) : i32.mul(i32.popcount(places), bytes)),
    ];
    const inShared = [
      set(Cost.Spread, i32.sub(units.tee(worstBank(scope, units)), 1)),
      isAtomic ? lines.set(contention(scope, mask, places)) : [],
      set(Cost.Units, isAtomic ? larger(units, lines) : units),
      set(Cost.Used, 0),
    ];
    return [
      when(i32.eq(measured.tee(i32.load(record, AccessRecord.measured)), Measured.ByMachine), [
        slowly(record),
        give(),
      ]),
      pattern.set(i32.load(record, AccessRecord.pattern)),
      cost.set(i32.load(record, AccessRecord.cost)),
      spellOut,
      findFirsts(scope, [
        [places, 1],
        [units, 4],
        [sectors, 32],
        [lines, 128],
      ]),
      set(Cost.Requests, 1),
      when(i32.eq(measured, Measured.AsGlobal), inGlobal, inShared),
    ];
  });
}
