// Checks a warp's addresses against their allocation, and finds what they cost.
import { CHUNK_BYTES, CHUNKS, Control, Fixed, read, update, VECTOR_BYTES } from '../area';
import { words } from '../operations/chunk';
import { give, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i32x4, i64, type Operator, v128 } from '../wasm/instructions';
import { countUp } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { AccessRecord, ALIGNMENTS, COST_BYTES, Form, Pattern, PATTERNS } from './records';

/** What compiled code asks of the machine. Each takes an access's record first. */
export interface Services {
  /** Takes an id. Fills in the record, or gives 0. */
  readonly lookUp: Operator;
  /** Fills in the latest access's cost. */
  readonly measure: Operator;
  /** Takes the steps begun so far, and tells the runtime of the latest access. */
  readonly announce: Operator;
  /** Takes a page of the race shadow and a plane to make, or -1, in place of a record. Gives 0 if memory ran out. */
  readonly findPlanes: Operator;
}

const LINE_BYTES = 128;

export const activeLanes = (nibble: Wasm): Wasm =>
  v128.load(i32.shl(i32.and(nibble, 15), 4), Fixed.laneMasks);
export const firstOf = (vector: Wasm, mask: Wasm): Wasm =>
  i32.load(i32.add(vector, i32.shl(i32.ctz(mask), 2)));

function across(scope: Scope, combine: Operator, vector: Local): Wasm {
  const pairs = scope.local('v128');
  return [
    pairs.set(combine(vector, v128.shuffle(vector, vector, [2, 3, 0, 1]))),
    i32x4.lane(combine(pairs, v128.shuffle(pairs, pairs, [1, 0, 3, 2])), 0),
  ];
}

/** Takes a vector's address and a mask, and says whether those lanes differ. */
export function differs(module: ModuleBuilder): Operator {
  return module.function(differs, ['i32', 'i32'], 'i32', (scope, vector, mask) => {
    const first = scope.local('v128');
    const strays = CHUNKS.map((chunk) =>
      v128.and(
        v128.xor(v128.load(vector, chunk * CHUNK_BYTES), first),
        activeLanes(i32.shrU(mask, 4 * chunk)),
      ),
    );
    return [
      first.set(i32x4.splat(firstOf(vector, mask))),
      v128.anySet(strays.reduce((a, b) => v128.or(a, b))),
    ];
  });
}

function learn(module: ModuleBuilder): Operator {
  return module.function(
    learn,
    ['i32', 'i32', 'i32', 'i32'],
    undefined,
    (scope, pattern, vector, mask, scale) => {
      const [first, active, distances, offsets, least, most, bits, notRows, notSame] = scope.locals(
        9,
        'v128',
      );
      const [at, nibble, lane, start, previous, repeats] = scope.locals(6);
      const offsetOf = (inChunk: Wasm) => i32.load(i32.add(at, i32.shl(inChunk, 2)), Pattern.offsets);
      const learnChunk = (chunk: Local) => [
        at.set(i32.add(pattern, chunk)),
        active.set(activeLanes(nibble.tee(i32.and(i32.shrU(mask, i32.shrU(chunk, 2)), 15)))),
        distances.set(v128.and(i32x4.sub(v128.load(i32.add(vector, chunk)), first), active)),
        v128.store(at, distances, Pattern.distances),
        v128.store(at, active, Pattern.active),
        v128.store(at, offsets.tee(i32x4.mul(distances, i32x4.splat(scale))), Pattern.offsets),
        least.set(i32x4.min(least, distances)),
        most.set(i32x4.max(most, distances)),
        bits.set(v128.or(bits, offsets)),
        start.set(offsetOf(lane.tee(i32.and(i32.ctz(nibble), 3)))),
        notSame.set(v128.or(notSame, v128.and(i32x4.ne(offsets, i32x4.splat(start)), active))),
        notRows.set(
          v128.or(
            notRows,
            v128.and(
              i32x4.ne(
                offsets,
                i32x4.add(i32x4.splat(i32.sub(start, i32.shl(lane, 2))), v128.of([0, 4, 8, 12])),
              ),
              active,
            ),
          ),
        ),
        // The race check treats neighbouring lanes on one word specially, which it cannot do for a row.
        when(nibble, [
          repeats.set(i32.or(repeats, i32.eq(start, previous))),
          previous.set(offsetOf(i32.sub(31, i32.clz(nibble)))),
        ]),
      ];
      const learnStart = (chunk: Local) => [
        at.set(i32.add(pattern, i32.shl(chunk, 2))),
        lane.set(i32.and(i32.ctz(nibble.tee(i32.and(i32.shrU(mask, chunk), 15))), 3)),
        start.set(offsetOf(lane)),
        at.set(i32.add(pattern, chunk)),
        when(
          i32.eq(i32.load(pattern, Pattern.form), Form.Rows),
          [
            i32.store(at, i32.sub(start, i32.shl(lane, 2)), Pattern.starts),
            i32.store(at, bytesOfLanes(nibble), Pattern.wanted),
          ],
          [i32.store(at, start, Pattern.starts), i32.store(at, 15, Pattern.wanted)],
        ),
      ];
      return [
        first.set(i32x4.splat(firstOf(vector, mask))),
        previous.set(-1),
        countUp(scope, VECTOR_BYTES, learnChunk, CHUNK_BYTES),
        i32.store(pattern, mask, Pattern.mask),
        update(pattern, Pattern.version, (version) => i32.add(version, LINE_BYTES)),
        i32.store(pattern, across(scope, i32x4.min, least), Pattern.least),
        i32.store(pattern, across(scope, i32x4.max, most), Pattern.most),
        i32.store(pattern, across(scope, v128.or, bits), Pattern.offsetBits),
        i32.store(
          pattern,
          select(
            i32.or(v128.anySet(notRows), repeats),
            select(v128.anySet(notSame), Form.Scattered, Form.Broadcasts),
            Form.Rows,
          ),
          Pattern.form,
        ),
        when(i32.load(pattern, Pattern.form), countUp(scope, 4 * CHUNKS.length, learnStart, 4)),
      ];
    },
  );
}

/** Each of four bits becomes four. */
function bytesOfLanes(nibble: Wasm): Wasm {
  return [0, 1, 2, 3]
    .map((lane) => i32.mul(i32.and(nibble, 1 << lane), 15 << (3 * lane)))
    .reduce((a, b) => i32.or(a, b));
}

/** Gives 0 from the function unless the record now holds this allocation. */
export function ensureAllocation(services: Services, record: Local, id: Wasm): Wasm {
  const stale = i32.or(
    i32.ne(i32.load(record, AccessRecord.id), id),
    i32.ne(i32.load(record, AccessRecord.generation), read(Control.generation)),
  );
  return when(stale, when(i32.isZero(services.lookUp(record, id)), give(0)));
}

/** Sets the record's latest address, from one in a pointer. */
export function placeInArena(record: Local, address: Local): Wasm {
  const field = (offset: number) => i32.load(record, offset);
  return [
    address.set(
      i32.add(
        i32.add(address, field(AccessRecord.shift)),
        i32.and(read(Control.shared), field(AccessRecord.inShared)),
      ),
    ),
    i32.store(record, address, AccessRecord.address),
  ];
}

export interface Located {
  readonly code: Wasm;
  readonly pattern: Local;
  /** The first lane's, in the arena. */
  readonly address: Local;
}

/** Gives 0 from the function if any lane's address is not plainly good. `base` is a pointer. */
export function locate(
  scope: Scope,
  services: Services,
  piece: number,
  [record, vector, addend, base, mask]: readonly Local[],
): Located {
  const [pattern, address, first, tag, slot] = scope.locals(5);
  const [low, high, start, scale] = scope.locals(4, 'i64');
  const firsts = scope.local('v128');
  const wide = (from: Local, offset: number) => i64.extend(i32.load(from, offset));
  const strays = CHUNKS.map((chunk) => {
    const at = chunk * CHUNK_BYTES;
    const expected = i32x4.add(v128.load(pattern, Pattern.distances + at), firsts);
    return v128.and(v128.xor(v128.load(vector, at), expected), v128.load(pattern, Pattern.active + at));
  });
  const anyOf = (...conditions: Wasm[]) => conditions.reduce((a, b) => i32.or(a, b));
  const code = [
    ensureAllocation(services, record, i32.wrap(i64.shrU(base, 32n))),
    firsts.set(i32x4.splat(first.tee(firstOf(vector, mask)))),
    pattern.set(i32.add(record, AccessRecord.patterns)),
    when(
      i32.ne(mask, -1),
      pattern.set(
        i32.add(
          pattern,
          i32.mul(i32.remU(i32.add(i32.clz(mask), i32.mul(i32.ctz(mask), 3)), PATTERNS), Pattern.end),
        ),
      ),
    ),
    when(
      i32.or(
        i32.ne(i32.load(pattern, Pattern.mask), mask),
        v128.anySet(strays.reduce((a, b) => v128.or(a, b))),
      ),
      learn(scope.module)(pattern, vector, mask, i32.load(record, AccessRecord.scale)),
    ),
    low.set(i64.add(i64.extend(first.tee(i32.add(first, addend))), wide(pattern, Pattern.least))),
    high.set(i64.add(i64.extend(first), wide(pattern, Pattern.most))),
    start.set(i64.extend(i32.wrap(base))),
    address.set(
      i32.add(i32.wrap(base), i32.mul(first, i32.wrap(scale.tee(wide(record, AccessRecord.scale))))),
    ),
    when(
      anyOf(
        i64.lt(low, wide(record, AccessRecord.leastIndex)),
        i64.gt(high, wide(record, AccessRecord.mostIndex)),
        i64.lt(i64.add(start, i64.mul(low, scale)), wide(record, AccessRecord.first)),
        i64.gt(i64.add(start, i64.mul(high, scale)), wide(record, AccessRecord.last)),
        i32.and(i32.or(address, i32.load(pattern, Pattern.offsetBits)), piece - 1),
      ),
      give(0),
    ),
    placeInArena(record, address),
    i32.store(record, pattern, AccessRecord.pattern),
    slot.set(i32.and(i32.shrU(address, Math.log2(Math.min(piece, 4))), ALIGNMENTS - 1)),
    i32.store(record, i32.add(i32.add(pattern, i32.mul(slot, COST_BYTES)), Pattern.costs), AccessRecord.cost),
    slot.set(i32.add(pattern, i32.shl(slot, 2))),
    when(
      i32.ne(
        i32.load(slot, Pattern.tags),
        tag.tee(i32.or(i32.load(pattern, Pattern.version), i32.and(address, LINE_BYTES - 1))),
      ),
      [services.measure(record), i32.store(slot, tag, Pattern.tags)],
    ),
  ];
  return { code, pattern, address };
}
