// Writes the function that runs a block's warps, in the order that grid-scheduler.ts gives a launch that is not interleaved.
import { WARP_SIZE } from '../../state';
import { FIRST_PROBE_GAP, FIRST_PROBE_INSTRUCTIONS, TURN_INSTRUCTIONS } from '../../warp';
import { addTo, CHUNK_BYTES, Control, Fixed, read, write } from '../area';
import { words } from '../operations/chunk';
import type { Region } from '../region/graph';
import {
  block,
  give,
  goToIf,
  type Local,
  loop,
  goTo,
  select,
  UNREACHABLE,
  type Wasm,
  when,
} from '../wasm/code';
import { i32, i64, type Operator, v128 } from '../wasm/instructions';
import { countUp } from '../wasm/loops';
import type { Scope } from '../wasm/module';
import { NEXT_EPOCH } from './collectives';
import { Outcome, WarpHead, WarpStatus } from './records';
import { countVotes } from './votes';

export interface BlockPlan {
  readonly region: Region;
  /** Takes a warp's area and the instructions that it may run. */
  readonly runWarp: Operator;
  readonly areaBytes: number;
  /** From the end of the head to here, a new warp's area must be zero. */
  readonly clearedEnd: number;
  /** Where the pointer to the launch packet goes. */
  readonly packetHome: number;
}

/** `fresh` says that the block has not begun. Gives an exit's index, `Finished`, or else `Paused`. */
export function writeBlockRunner(scope: Scope, fresh: Local, plan: BlockPlan): Wasm {
  const [warp, index, tried, outcome, most, ayes] = scope.locals(6);
  const left = scope.local('i64');
  const areaOf = (it: Wasm) => i32.add(Fixed.warps, i32.mul(it, plan.areaBytes));
  const head = (offset: number) => i32.load(warp, offset);
  const long = (offset: number) => i64.load(warp, offset);
  const setStatus = (status: number) => i32.store(warp, status, WarpHead.status);
  const least = (a: Wasm, b: Wasm) => select(i32.lt(a, b), a, b);

  const begin = (it: Local) => [
    warp.set(areaOf(it)),
    Array.from({ length: plan.clearedEnd / CHUNK_BYTES }, (_, chunk) =>
      v128.store(warp, words(0), chunk * CHUNK_BYTES),
    ),
    most.set(least(i32.sub(read(Control.liveThreads), i32.mul(it, WARP_SIZE)), WARP_SIZE)),
    i32.store(warp, most.tee(i32.shrU(-1, i32.sub(WARP_SIZE, most))), WarpHead.mask),
    i32.store(warp, most, WarpHead.live),
    i32.store(warp, it, WarpHead.index),
    i32.store(warp, FIRST_PROBE_GAP, WarpHead.probeIn),
    i64.store(warp, BigInt(FIRST_PROBE_INSTRUCTIONS), WarpHead.probeAt),
    i64.store(warp, i64.load(0, Control.packet), plan.packetHome),
  ];

  const chooseWarp = [
    index.set(read(Control.nextWarp)),
    tried.set(0),
    block((found) =>
      loop((again) => [
        warp.set(areaOf(index)),
        index.set(select(i32.eq(i32.add(index, 1), read(Control.warps)), 0, i32.add(index, 1))),
        goToIf(i32.eq(head(WarpHead.status), WarpStatus.Ready), found),
        when(
          i32.or(
            i32.eq(head(WarpHead.status), WarpStatus.Foreign),
            i32.eq(tried.tee(i32.add(tried, 1)), read(Control.warps)),
          ),
          give(Outcome.Paused),
        ),
        goTo(again),
      ]),
    ),
    write(Control.nextWarp, index),
    write(Control.running, warp),
    i64.store(warp, i64.add(long(WarpHead.instructions), BigInt(TURN_INSTRUCTIONS)), WarpHead.turnEnd),
  ];

  const finishWarp = [
    setStatus(WarpStatus.Idle),
    write(Control.running, 0),
    i64.store(0, i64.add(i64.load(0, Control.allWarps), long(WarpHead.instructions)), Control.allWarps),
    when(
      i64.gt(long(WarpHead.instructions), i64.load(0, Control.longestWarp)),
      i64.store(0, long(WarpHead.instructions), Control.longestWarp),
    ),
    when(i32.isZero(read(Control.liveThreads)), give(Outcome.Finished)),
  ];

  const eachWaiting = (code: Wasm) =>
    countUp(scope, read(Control.warps), (it) =>
      when(i32.eq(i32.load(warp.tee(areaOf(it)), WarpHead.status), WarpStatus.AtBarrier), code),
    );
  const openBarrier = [
    countVotes(plan.region, warp, ayes, eachWaiting),
    eachWaiting(setStatus(WarpStatus.Ready)),
    write(Control.threadsAtBarrier, 0),
    NEXT_EPOCH,
    write(Control.barrierEpoch, read(Control.epoch)),
  ];

  const leftBefore = (end: number) => i64.sub(long(end), long(WarpHead.instructions));
  return [
    when(fresh, countUp(scope, read(Control.warps), begin)),
    loop((again) => [
      when(i32.isZero(warp.tee(read(Control.running))), chooseWarp),
      most.set(
        least(
          i32.sub(read(Control.mostTicks), read(Control.ticks)),
          i32.sub(read(Control.stepsLeft), read(Control.steps)),
        ),
      ),
      when(i32.le(most, 0), give(Outcome.Paused)),
      left.set(
        select(
          i64.lt(long(WarpHead.turnEnd), long(WarpHead.probeAt)),
          leftBefore(WarpHead.turnEnd),
          leftBefore(WarpHead.probeAt),
        ),
      ),
      outcome.set(plan.runWarp(warp, select(i64.lt(left, 0n), 0, least(most, i32.wrap(left))))),
      when(i32.ge(outcome, 0), give(outcome)),
      when(i32.eq(outcome, Outcome.Finished), finishWarp, [
        setStatus(WarpStatus.AtBarrier),
        addTo(Control.threadsAtBarrier, i32.popcount(head(WarpHead.live))),
      ]),
      // The last warp to arrive keeps its turn.
      when(
        i32.eq(read(Control.threadsAtBarrier), read(Control.liveThreads)),
        openBarrier,
        write(Control.running, 0),
      ),
      goTo(again),
    ]),
    UNREACHABLE,
  ];
}
