// The race check of races/detector.ts, over the same shadow. It reports nothing: any conflict is left to that one.
import { Plane, PLANES, SHADOW_PAGE_SHIFT, STAMP } from '../../races/shadow';
import { COMPATIBLE, EPOCH_SHIFT, LAST_EPOCH, Touch } from '../../races/touch';
import { WARP_SIZE } from '../../state';
import { CACHED_PAGES, CHUNK_BYTES, CHUNKS, Control, Fixed, read } from '../area';
import { words } from '../operations/chunk';
import {
  block,
  either,
  give,
  goTo,
  goToIf,
  type Label,
  type Local,
  loop,
  select,
  type Wasm,
  when,
} from '../wasm/code';
import { i32, i32x4, type Operator, v128 } from '../wasm/instructions';
import { countUp, eachLane } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { type AccessShape, isWord } from './moves';
import type { Services } from './patterns';
import { AccessRecord, Form, pairsOf, Pattern, WarpHead } from './records';

const PAGE_BYTES = 1 << SHADOW_PAGE_SHIFT;
const STAMP_BYTES = 4 * STAMP;
export const GENERATION_SHIFT = 31 - SHADOW_PAGE_SHIFT;
const WRITES = (1 << Touch.Write) | (1 << Touch.VolatileWrite);

/** A cached page is a tag, and then the address of each plane or 0. */
export const cachedPage = (page: number): number => Fixed.planes + 16 * (page % CACHED_PAGES);
const planeOf = (cached: Wasm, plane: Plane): Wasm => i32.load(cached, Fixed.planes + 4 + 4 * plane);

/** Sets `cached` to the page's offset in the cache. */
function turnPage(services: Services, cached: Local, address: Wasm): Wasm {
  const page = i32.shrU(address, SHADOW_PAGE_SHIFT);
  const tag = i32.or(page, i32.shl(read(Control.generation), GENERATION_SHIFT));
  return [
    cached.set(i32.shl(i32.and(page, CACHED_PAGES - 1), 4)),
    when(
      i32.ne(i32.load(cached, Fixed.planes), tag),
      when(i32.isZero(services.findPlanes(page, -1)), give(0)),
    ),
  ];
}

/** Sets `at` to the record for `address` in a plane, which is made if need be. */
function findRecord(services: Services, at: Local, cached: Local, address: Wasm, plane: Wasm): Wasm {
  const start = i32.load(i32.add(cached, i32.shl(plane, 2)), Fixed.planes + 4);
  return [
    when(
      i32.isZero(start),
      when(i32.isZero(services.findPlanes(i32.shrU(address, SHADOW_PAGE_SHIFT), plane)), give(0)),
    ),
    at.set(i32.add(start, i32.and(address, PAGE_BYTES - 4))),
  ];
}

const blockThreads = i32.shl(read(Control.warps), 5);
const settledBelow = i32.shl(read(Control.barrierEpoch), EPOCH_SHIFT);

/** Takes an address, the bytes touched in its word, a thread, a stamp, and whether it stores what is there. */
function visit(module: ModuleBuilder, services: Services, touch: Touch): Operator {
  return module.function(
    `visit ${touch}`,
    ['i32', 'i32', 'i32', 'i32', 'i32'],
    'i32',
    (scope, address, touched, thread, stamp, agrees) => {
      const [cached, at, who, its, target] = scope.locals(5);
      const other = i32.shrU(who, 4);
      const isOwn = i32.eq(other, thread);
      const epoch = i32.shrU(its, EPOCH_SHIFT);
      const settled = i32.and(
        i32.ltU(its, settledBelow),
        i32.ltU(i32.sub(other, read(Control.firstThread)), blockThreads),
      );
      const warp = read(Control.running);
      const pair = i32.add(i32.shl(i32.and(thread, 31), 7), i32.shl(i32.and(other, 31), 2));
      const paired = either(
        'i32',
        i32.load(warp, WarpHead.hasPairs),
        i32.ltU(epoch, i32.load(i32.add(pairsOf(warp), pair))),
        0,
      );
      const synced = either(
        'i32',
        i32.ltU(i32.xor(other, thread), 32),
        i32.or(i32.ltU(epoch, i32.load(warp, WarpHead.synced)), paired),
        0,
      );
      const ordered = i32.or(i32.or(settled, synced), i32.eq(epoch, LAST_EPOCH));
      const isAmong = (touches: number) => i32.and(i32.shrU(touches, i32.and(its, 7)), 1);
      const check = (plane: Plane) =>
        block((next) => [
          goToIf(i32.isZero(at.tee(planeOf(cached, plane))), next),
          goToIf(i32.isZero(who.tee(i32.load(at.tee(i32.add(at, i32.and(address, PAGE_BYTES - 4)))))), next),
          its.set(i32.load(at, STAMP_BYTES)),
          plane === Plane.First && touch !== Touch.Write
            ? target.set(
                select(
                  select(isOwn, i32.or(settled, i32.eq(i32.and(its, 7), touch)), ordered),
                  Plane.First,
                  Plane.Second,
                ),
              )
            : [],
          goToIf(i32.or(i32.or(i32.isZero(i32.and(who, touched)), isOwn), isAmong(COMPATIBLE[touch])), next),
          when(i32.isZero(i32.or(ordered, i32.and(agrees, isAmong(WRITES)))), give(0)),
        ]);
      const repeated = i32.and(
        i32.eq(i32.shrU(who.tee(i32.load(at)), 4), thread),
        i32.eq(i32.load(at, STAMP_BYTES), stamp),
      );
      return [
        turnPage(services, cached, address),
        target.set(touch === Touch.Write ? Plane.Writer : Plane.First),
        PLANES.map(check),
        findRecord(services, at, cached, address, target),
        when(repeated, touched.set(i32.or(touched, i32.and(who, 15)))),
        i32.store(at, i32.or(i32.shl(thread, 4), touched)),
        i32.store(at, stamp, STAMP_BYTES),
        1,
      ];
    },
  );
}

/** Four neighbouring words' records are nearly always empty, settled or their own threads', and then go at once. */
class RowCheck {
  /** The threads that touch the four words, and all ones for each word that is known to be in order. */
  readonly threads: Local;
  readonly good: Local;
  private readonly who: Local;
  private readonly its: Local;

  constructor(
    scope: Scope,
    private readonly touch: Touch,
  ) {
    [this.threads, this.good, this.who, this.its] = scope.locals(4, 'v128');
  }

  check(plane: Plane, at: Wasm): Wasm {
    const { who, its, threads, good, touch } = this;
    const other = i32x4.shrU(who, 4);
    const inBlock = i32x4.ltU(
      i32x4.sub(other, i32x4.splat(read(Control.firstThread))),
      i32x4.splat(blockThreads),
    );
    const free = v128.or(
      i32x4.eq(who, words(0)),
      v128.and(i32x4.ltU(its, i32x4.splat(settledBelow)), inBlock),
    );
    const isOwn = i32x4.eq(other, threads);
    const own =
      plane === Plane.First && touch !== Touch.Write
        ? v128.and(isOwn, i32x4.eq(v128.and(its, words(7)), words(touch)))
        : isOwn;
    return when(v128.anySet(who.tee(v128.load(at))), [
      its.set(v128.load(at, STAMP_BYTES)),
      good.set(v128.and(good, v128.or(free, own))),
    ]);
  }

  get records(): Wasm {
    return v128.or(i32x4.shl(this.threads, 4), words(15));
  }
}

const planeFor = (touch: Touch) => (touch === Touch.Write ? Plane.Writer : Plane.First);

/** For a whole warp on neighbouring elements. Takes an address, a thread and a stamp. Gives 0 if it could not do them all at once. */
function visitLine(module: ModuleBuilder, services: Services, touch: Touch, bytes: number): Operator {
  return module.function(
    `visit line ${touch} ${bytes}`,
    ['i32', 'i32', 'i32'],
    'i32',
    (scope, address, thread, stamp) => {
      const [cached, at] = scope.locals(2);
      const row = new RowCheck(scope, touch);
      const length = WARP_SIZE * bytes;
      const inPage = i32.and(address, PAGE_BYTES - 1);
      const offsets = Array.from({ length: length / CHUNK_BYTES }, (_, index) => index * CHUNK_BYTES);
      const firstThreads = row.threads.set(
        i32x4.add(i32x4.splat(thread), v128.of([0, 4, 8, 12].map((offset) => Math.floor(offset / bytes)))),
      );
      const nextThreads = row.threads.set(i32x4.add(row.threads, words(CHUNK_BYTES / bytes)));
      const isTouched = v128.anySet(
        offsets.map((offset) => v128.load(at, offset)).reduce((a, b) => v128.or(a, b)),
      );
      const checkPlane = (plane: Plane) => [
        at.set(i32.add(at, inPage)),
        when(isTouched, [
          firstThreads,
          countUp(
            scope,
            length,
            (offset) => [row.check(plane, i32.add(at, offset)), nextThreads],
            CHUNK_BYTES,
          ),
        ]),
      ];
      return [
        when(i32.gtU(inPage, PAGE_BYTES - length), give(0)),
        turnPage(services, cached, address),
        row.good.set(words(-1)),
        PLANES.map((plane) => when(at.tee(planeOf(cached, plane)), checkPlane(plane))),
        when(v128.anySet(v128.not(row.good)), give(0)),
        findRecord(services, at, cached, address, planeFor(touch)),
        firstThreads,
        offsets.map((offset) => [
          v128.store(at, row.records, offset),
          v128.store(at, i32x4.splat(stamp), STAMP_BYTES + offset),
          nextThreads,
        ]),
        1,
      ];
    },
  );
}

/** Takes a record whose latest access has been located, and where its data is. Gives 0 at a conflict. */
export function checkRaces(module: ModuleBuilder, services: Services, shape: AccessShape): Operator {
  const { touch, bytes } = shape;
  const unit = Math.min(shape.piece, 4);
  return module.function(`races ${touch} ${bytes} ${unit}`, ['i32', 'i32'], 'i32', (scope, record, data) => {
    const [pattern, first, thread, stamp, address, previous, repeats, cached, at, lanes, part] =
      scope.locals(11);
    const active = scope.local('v128');
    const row = new RowCheck(scope, touch);
    const field = (offset: number) => i32.load(pattern, offset);
    const stored = bytes === 4 ? i32.load : bytes === 2 ? i32.loadU16 : i32.loadU8;
    const mayAgree = (WRITES >>> touch) & 1 && bytes === unit;
    const agrees = (lane: Wasm) =>
      mayAgree
        ? i32.and(
            i32.load(record, AccessRecord.mayAgree),
            i32.eq(stored(address), stored(i32.add(data, lane))),
          )
        : 0;
    const skipThirdReader = (next: Label) => [
      repeats.set(select(i32.eq(address, previous), i32.add(repeats, 1), 0)),
      previous.set(address),
      goToIf(i32.gtU(repeats, 1), next),
    ];
    const visitWord = (lane: Local, start: Wasm, touched: Wasm) => {
      const passed = visit(module, services, touch)(
        start,
        touched,
        i32.add(thread, i32.shrU(lane, 2)),
        stamp,
        agrees(lane),
      );
      return when(i32.isZero(passed), give(0));
    };
    // A word has one record, so all of an access's bytes in it go together.
    const visitUnaligned = (lane: Local) => {
      const left = i32.sub(i32.add(address, bytes), part);
      const touched = i32.shl(i32.sub(i32.shl(1, select(i32.lt(left, 4), left, 4)), 1), i32.and(part, 3));
      return [
        part.set(address),
        loop((again) => [
          visitWord(lane, part, i32.and(touched, 15)),
          part.set(i32.add(i32.or(part, 3), 1)),
          goToIf(i32.gt(left, 0), again),
        ]),
      ];
    };
    const visitLane = (lane: Local) =>
      block((next) => [
        address.set(i32.add(first, i32.load(i32.add(pattern, lane), Pattern.offsets))),
        touch === Touch.Read ? skipThirdReader(next) : [],
        unit < 4
          ? visitUnaligned(lane)
          : Array.from({ length: bytes / 4 }, (_, word) => visitWord(lane, i32.add(address, 4 * word), 15)),
      ]);

    const inPage = i32.and(address, PAGE_BYTES - 1);
    const visitRow = (chunk: Local) =>
      block((next) => [
        goToIf(i32.isZero(lanes.tee(i32.and(field(Pattern.mask), i32.shl(15, chunk)))), next),
        address.set(i32.add(first, i32.load(i32.add(pattern, chunk), Pattern.starts))),
        when(i32.leU(inPage, PAGE_BYTES - CHUNK_BYTES), [
          turnPage(services, cached, address),
          row.threads.set(i32x4.add(i32x4.splat(i32.add(thread, chunk)), v128.load(0, Fixed.lanes))),
          row.good.set(active.tee(v128.load(i32.add(pattern, i32.shl(chunk, 2)), Pattern.active))),
          PLANES.map((plane) =>
            when(at.tee(planeOf(cached, plane)), [at.set(i32.add(at, inPage)), row.check(plane, at)]),
          ),
          when(i32.isZero(v128.anySet(v128.xor(row.good, active))), [
            findRecord(services, at, cached, address, planeFor(touch)),
            v128.store(at, v128.choose(active, row.records, v128.load(at))),
            v128.store(at, v128.choose(active, i32x4.splat(stamp), v128.load(at, STAMP_BYTES)), STAMP_BYTES),
            goTo(next),
          ]),
        ]),
        previous.set(0),
        eachLane(scope, lanes, visitLane),
      ]);
    const inRows = i32.or(i32.eq(field(Pattern.form), Form.Line), i32.eq(field(Pattern.form), Form.Rows));
    return [
      pattern.set(i32.load(record, AccessRecord.pattern)),
      first.set(i32.load(record, AccessRecord.address)),
      thread.set(
        i32.add(read(Control.firstThread), i32.shl(i32.load(read(Control.running), WarpHead.index), 5)),
      ),
      stamp.set(i32.or(i32.shl(read(Control.epoch), EPOCH_SHIFT), i32.load(record, AccessRecord.stamp))),
      unit === 4 && [4, 8, 16].includes(bytes)
        ? when(
            i32.eq(field(Pattern.pitch), bytes),
            when(visitLine(module, services, touch, bytes)(first, thread, stamp), give(1)),
          )
        : [],
      isWord(shape) ? when(inRows, [countUp(scope, 4 * CHUNKS.length, visitRow, 4), give(1)]) : [],
      eachLane(scope, field(Pattern.mask), visitLane),
      1,
    ];
  });
}
