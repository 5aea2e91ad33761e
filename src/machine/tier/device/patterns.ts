// Checks a warp's addresses against their allocation, and finds what they cost.
import { CHUNK_BYTES, CHUNKS, Control, Fixed, read, update, VECTOR_BYTES } from '../area';
import { words } from '../operations/chunk';
import { give, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i32x4, i64, type Operator, v128 } from '../wasm/instructions';
import { countUp } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { across, measureFunction } from './costs';
import type { AccessShape } from './moves';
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
      const [first, active, distances, offsets, least, most, bits, notRows, notSame, notLine, notEven] =
        scope.locals(11, 'v128');
      const [at, nibble, lane, start, previous, repeats, pitch] = scope.locals(7);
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
        notLine.set(
          v128.or(
            notLine,
            v128.and(
              i32x4.ne(
                offsets,
                i32x4.shl(i32x4.sub(v128.load(chunk, Fixed.lanes), i32x4.splat(i32.ctz(mask))), 2),
              ),
              active,
            ),
          ),
        ),
        notEven.set(
          v128.or(notEven, i32x4.ne(offsets, i32x4.mul(v128.load(chunk, Fixed.lanes), i32x4.splat(pitch)))),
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
        pitch.set(i32.mul(i32.sub(i32.load(vector, 4), i32.load(vector)), scale)),
        countUp(scope, VECTOR_BYTES, learnChunk, CHUNK_BYTES),
        i32.store(pattern, mask, Pattern.mask),
        i32.store(pattern, 0, Pattern.id),
        i32.store(pattern, select(i32.or(v128.anySet(notEven), i32.ne(mask, -1)), 0, pitch), Pattern.pitch),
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
        when(i32.isZero(v128.anySet(notLine)), [
          i32.store(pattern, Form.Line, Pattern.form),
          CHUNKS.map((chunk) =>
            i32.store(
              pattern,
              i32.sub(chunk * CHUNK_BYTES, i32.shl(i32.ctz(mask), 2)),
              Pattern.starts + 4 * chunk,
            ),
          ),
        ]),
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
  return i32.store(
    record,
    address.tee(i32.add(address, i32.load(record, AccessRecord.shift))),
    AccessRecord.address,
  );
}

export function choosePattern(pattern: Local, record: Local, mask: Local): Wasm {
  const way = i32.remU(i32.add(i32.clz(mask), i32.mul(i32.ctz(mask), 3)), PATTERNS);
  return [
    pattern.set(i32.add(record, AccessRecord.patterns)),
    when(i32.ne(mask, -1), pattern.set(i32.add(pattern, i32.mul(way, Pattern.end)))),
  ];
}

/** Whether a vector's active lanes lie otherwise than the pattern says. */
export function strays(scope: Scope, pattern: Local, vector: Local, first: Local): Wasm {
  const [firsts, found] = scope.locals(2, 'v128');
  const [inVector, inPattern] = scope.locals(2);
  const compare = (at: number) => {
    const expected = i32x4.add(v128.load(inPattern, Pattern.distances + at), firsts);
    return found.set(
      v128.or(
        found,
        v128.and(v128.xor(v128.load(inVector, at), expected), v128.load(inPattern, Pattern.active + at)),
      ),
    );
  };
  // Two halves, as one straight run would need more registers than there are.
  const half = (start: Wasm) => [
    inVector.set(i32.add(vector, start)),
    inPattern.set(i32.add(pattern, start)),
    CHUNKS.slice(0, 4).map((chunk) => compare(chunk * CHUNK_BYTES)),
  ];
  return [
    firsts.set(i32x4.splat(first)),
    countUp(scope, VECTOR_BYTES, half, VECTOR_BYTES / 2),
    v128.anySet(found),
  ];
}

/** Points the record at this pattern and at its cost for `address`. Gives whether that cost is yet to be measured. */
export function findCost(
  scope: Scope,
  record: Local,
  pattern: Local,
  address: Local,
  piece: number,
): { code: Wasm; isStale: Wasm; markFresh: Wasm } {
  const slot = scope.local();
  const tagAt = i32.add(pattern, i32.shl(slot, 2));
  const tag = i32.or(i32.load(pattern, Pattern.version), i32.and(address, LINE_BYTES - 1));
  const code = [
    i32.store(record, pattern, AccessRecord.pattern),
    slot.set(i32.and(i32.shrU(address, Math.log2(Math.min(piece, 4))), ALIGNMENTS - 1)),
    i32.store(record, i32.add(i32.add(pattern, i32.mul(slot, COST_BYTES)), Pattern.costs), AccessRecord.cost),
  ];
  return {
    code,
    isStale: i32.ne(i32.load(tagAt, Pattern.tags), tag),
    markFresh: i32.store(tagAt, tag, Pattern.tags),
  };
}

/**
 * Takes a record, a vector of indexes, what to add to each, a base pointer and a mask. Gives the pattern, made ready for
 * the next access like it, or 0 if any lane's address is not plainly good.
 */
export function locateFunction(
  module: ModuleBuilder,
  services: Services,
  { kind, bytes, piece }: AccessShape,
): Operator {
  const isAtomic = kind !== 'load' && kind !== 'store';
  return module.function(
    `locate ${isAtomic} ${bytes} ${piece}`,
    ['i32', 'i32', 'i32', 'i64', 'i32'],
    'i32',
    (scope, record, vector, addend, base, mask) => {
      const [pattern, address, first, toLowest, toHighest] = scope.locals(5);
      const [least, most, scale] = scope.locals(3, 'i64');
      const id = i32.wrap(i64.shrU(base, 32n));
      const wide = (from: Local, offset: number) => i64.extend(i32.load(from, offset));
      const field = (offset: number) => i32.load(record, offset);
      const cost = findCost(scope, record, pattern, address, piece);
      const indexAt = (distance: Wasm) => i64.add(i64.extend(first), distance);
      const addressAt = (distance: Wasm) =>
        i64.add(i64.extend(i32.wrap(base)), i64.mul(indexAt(distance), scale));
      const faults = [
        i64.lt(indexAt(least), wide(record, AccessRecord.leastIndex)),
        i64.gt(indexAt(most), wide(record, AccessRecord.mostIndex)),
        i64.lt(addressAt(least), wide(record, AccessRecord.first)),
        i64.gt(addressAt(most), wide(record, AccessRecord.last)),
        i32.and(i32.or(address, i32.load(pattern, Pattern.offsetBits)), piece - 1),
      ];
      const allow = (lowest: number, span: number, from: Wasm, to: Wasm, below: Wasm, above: Wasm) => [
        i32.store(pattern, i32.sub(from, below), lowest),
        i32.store(pattern, i32.sub(i32.sub(to, above), i32.sub(from, below)), span),
      ];
      return [
        ensureAllocation(services, record, id),
        first.set(firstOf(vector, mask)),
        choosePattern(pattern, record, mask),
        when(
          i32.or(i32.ne(i32.load(pattern, Pattern.mask), mask), strays(scope, pattern, vector, first)),
          learn(module)(pattern, vector, mask, field(AccessRecord.scale)),
        ),
        least.set(wide(pattern, Pattern.least)),
        most.set(wide(pattern, Pattern.most)),
        scale.set(wide(record, AccessRecord.scale)),
        first.set(i32.add(first, addend)),
        address.set(i32.wrap(addressAt(0n))),
        when(
          faults.reduce((a, b) => i32.or(a, b)),
          give(0),
        ),

        toLowest.set(i32.wrap(i64.mul(least, scale))),
        toHighest.set(i32.wrap(i64.mul(most, scale))),
        allow(
          Pattern.lowestIndex,
          Pattern.indexSpan,
          field(AccessRecord.leastIndex),
          field(AccessRecord.mostIndex),
          i32.wrap(least),
          i32.wrap(most),
        ),
        allow(
          Pattern.lowestAddress,
          Pattern.addressSpan,
          field(AccessRecord.first),
          field(AccessRecord.last),
          toLowest,
          toHighest,
        ),
        i32.store(pattern, toLowest, Pattern.toLowest),
        i32.store(pattern, i32.leU(i32.sub(toHighest, toLowest), LINE_BYTES - bytes), Pattern.compact),
        i32.store(pattern, id, Pattern.id),
        v128.store(pattern, i32x4.withLane(words(0), 0, read(Control.generation)), Pattern.key),

        placeInArena(record, address),
        cost.code,
        when(cost.isStale, [
          measureFunction(module, services.measure, isAtomic, bytes)(record),
          cost.markFresh,
        ]),
        pattern,
      ];
    },
  );
}
