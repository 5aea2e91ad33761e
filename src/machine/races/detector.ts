import type { Cursor } from '../interpret/cursor';
import type { Request } from '../interpret/request';
import { firstLane } from '../lanes';
import { type Block, type LaneMask, WARP_SIZE } from '../state';
import { threadAt } from '../warp';
import { acquire } from './flags';
import { firstThreadOf, happensBefore, happensBeforeLaunch, orderBySignal } from './ordering';
import { noteSameValue, reportRace } from './report';
import {
  findPlane,
  makePlane,
  Plane,
  PLANES,
  recordOffset,
  SHADOW_PAGE_SHIFT,
  STAMP,
  touchPlane,
} from './shadow';
import type { Launcher } from './state';
import {
  ACTIONS,
  ATOMIC,
  bytesInWord,
  COMPATIBLE,
  EPOCH_SHIFT,
  makeStamp,
  type SameValue,
  siteOf,
  Touch,
  VOLATILE,
  withinBlock,
} from './touch';
import { maySignalByVolatile } from './volatile';

/** Finds two threads of one launch that touch the same byte with nothing ordering them, whichever ran first. */
export class RaceDetector {
  private touch: Touch = Touch.Read;
  private stamp = 0;
  private firstThread = 0;
  private blockStart = 0;
  private blockThreads = 0;
  private sameValue: SameValue | undefined;
  /** The planes of the page last used. */
  private page = -1;
  private readonly planes = new Int32Array(3);
  private racingLanes: LaneMask = 0;
  private agreeingLanes: LaneMask = 0;
  /** The first conflict of this request: the other record, and whose shadow it is in if not this grid's. */
  private conflict: [thread: number, stamp: number, launcher?: Launcher] = [0, 0];
  private racingAddresses: number[] = [];

  constructor(private readonly cursor: Cursor) {}

  /** Call before the access takes effect. */
  check(request: Request, block: Block, touch: Touch, bytes: number, sameValue?: SameValue): void {
    const lanes = request.lanesOthersCanReach;
    if (lanes === 0) return;
    const { warp } = this.cursor;
    this.touch = touch;
    this.sameValue = sameValue;
    this.stamp = makeStamp(block.order.epoch, block.grid.order.sites, this.cursor.studentSite, touch);
    this.firstThread = firstThreadOf(block, warp.index);
    this.blockStart = firstThreadOf(block, 0);
    this.blockThreads = block.warps.length * WARP_SIZE;
    this.page = -1;
    this.racingLanes = this.agreeingLanes = 0;
    const { addresses } = request;
    if (touch > Touch.Write && touch !== Touch.VolatileWrite) acquire(warp, block, lanes, addresses, bytes);

    let previous = 0;
    let repeats = 0;
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const start = addresses[lane];
      // Two readers are all that a word remembers.
      repeats = start === previous ? repeats + 1 : 0;
      previous = start;
      if (repeats > 1 && touch === Touch.Read) continue;
      for (let address = start, end = start + bytes; address < end; address = (address | 3) + 1)
        this.visit(block, lane, address, bytesInWord(address, end));
    }
    for (const launcher of block.grid.order.ancestors) this.checkAncestor(launcher, lanes, addresses, bytes);
    if (this.racingLanes !== 0) this.report(request, block);
    else if (this.agreeingLanes !== 0) noteSameValue(this.cursor, request.ids[firstLane(this.agreeingLanes)]);
    if (touch > Touch.Write && touch !== Touch.VolatileRead)
      orderBySignal(warp, block, touch, lanes, addresses, bytes);
  }

  private visit(block: Block, lane: number, address: number, touched: number): void {
    if (address >>> SHADOW_PAGE_SHIFT !== this.page) this.turnPage(block, address >>> SHADOW_PAGE_SHIFT);
    const { planes, touch } = this;
    const { machine, warp } = this.cursor;
    const offset = recordOffset(address);
    const thread = this.firstThread + lane;
    let { i32 } = machine.arena;
    // Every thread of a block has passed its last barrier, so most records are settled without a call.
    const settled = block.order.barrier << EPOCH_SHIFT;
    for (let plane = 0; plane <= Plane.Second; plane++) {
      const at = planes[plane] + offset;
      if (planes[plane] === 0 || (i32[at] & touched) === 0 || i32[at] >>> 4 === thread) continue;
      if (
        i32[at + STAMP] >>> 0 < settled >>> 0 &&
        ((i32[at] >>> 4) - this.blockStart) >>> 0 < this.blockThreads
      )
        continue;
      if (((COMPATIBLE[touch] >>> (i32[at + STAMP] & 7)) & 1) === 0)
        this.judge(block, lane, address, i32[at], i32[at + STAMP]);
    }

    let target: Plane = touch === Touch.Write ? Plane.Writer : Plane.First;
    const first = planes[Plane.First] + offset;
    if (target === Plane.First && planes[target] !== 0 && i32[first] !== 0) {
      // The first record stays while it is a witness that this access cannot stand in for.
      const who = i32[first];
      const stamp = i32[first + STAMP];
      const superseded =
        who >>> 4 === thread
          ? (stamp & 7) === touch || stamp >>> 0 < settled >>> 0
          : happensBefore(who >>> 4, stamp, warp, block, lane);
      if (!superseded) target = Plane.Second;
    }
    if (planes[target] === 0) {
      planes[target] = makePlane(machine.memory, block.grid.order, this.page, target);
      touchPlane(machine.memory, planes[target]);
      i32 = machine.arena.i32;
    }
    const at = planes[target] + offset;
    const earlierBytes = i32[at] >>> 4 === thread && i32[at + STAMP] === this.stamp ? i32[at] & 15 : 0;
    i32[at] = (thread << 4) | touched | earlierBytes;
    i32[at + STAMP] = this.stamp;
  }

  private turnPage({ grid }: Block, page: number): void {
    this.page = page;
    for (const plane of PLANES) {
      this.planes[plane] = findPlane(grid.order, page, plane);
      touchPlane(this.cursor.machine.memory, this.planes[plane]);
    }
  }

  private judge(block: Block, lane: number, address: number, who: number, stamp: number): void {
    const thread = who >>> 4;
    const touch = stamp & 7;
    if (happensBefore(thread, stamp, this.cursor.warp, block, lane)) return;
    const sameBlock = (thread - this.blockStart) >>> 0 < this.blockThreads;
    if (sameBlock && (COMPATIBLE[withinBlock(this.touch)] >>> withinBlock(touch)) & 1) return;
    // Between warps a volatile variable may be a flag. Within one, unfenced, it is the old trust in lockstep, which is a race.
    const bothVolatile = (VOLATILE >>> touch) & (VOLATILE >>> this.touch) & 1;
    const { machine, warp } = this.cursor;
    const mayBeFlag = () =>
      thread >> 5 === this.firstThread >> 5
        ? warp.order.fenced !== 0
        : !sameBlock || maySignalByVolatile(machine.program.functions, block.grid.kernel);
    if (bothVolatile && mayBeFlag()) return;
    if ((ATOMIC >>> touch) & 1 && this.touch === Touch.Write && this.tookLastTicket(lane, address)) return;
    this.noteConflict(lane, address, thread, stamp);
  }

  /** Whoever made the last atomic on a counter may reset it. If another comes after all, that one is the race. */
  private tookLastTicket(lane: number, address: number): boolean {
    const { i32 } = this.cursor.machine.arena;
    const at = this.planes[Plane.Second] + recordOffset(address);
    const isOwn = this.planes[Plane.Second] !== 0 && i32[at] >>> 4 === this.firstThread + lane;
    return isOwn && ((ATOMIC >>> (i32[at + STAMP] & 7)) & 1) !== 0;
  }

  /** Every thread of an ancestor has ended, so its shadow is only read. */
  private checkAncestor(launcher: Launcher, lanes: LaneMask, addresses: Int32Array, bytes: number): void {
    const { i32 } = this.cursor.machine.arena;
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      for (let address = addresses[lane], end = address + bytes; address < end; address = (address | 3) + 1) {
        for (const which of PLANES) {
          const plane = findPlane(launcher.shadow, address >>> SHADOW_PAGE_SHIFT, which);
          const at = plane + recordOffset(address);
          if (plane === 0 || (i32[at] & bytesInWord(address, end)) === 0) continue;
          const [thread, stamp] = [i32[at] >>> 4, i32[at + STAMP]];
          const bothSignal = this.touch > Touch.Write && (stamp & 7) > Touch.Write;
          if (bothSignal || (COMPATIBLE[this.touch] >>> (stamp & 7)) & 1) continue;
          if (!happensBeforeLaunch(thread, stamp, launcher))
            this.noteConflict(lane, address, thread, stamp, launcher);
        }
      }
    }
  }

  private noteConflict(
    lane: number,
    address: number,
    thread: number,
    stamp: number,
    launcher?: Launcher,
  ): void {
    if (ACTIONS[stamp & 7] === 'writes' && this.sameValue?.(lane)) {
      this.agreeingLanes |= 1 << lane;
      return;
    }
    if (this.racingLanes === 0) {
      this.conflict = [thread, stamp, launcher];
      this.racingAddresses = [];
    }
    this.racingLanes |= 1 << lane;
    this.racingAddresses.push(address);
  }

  private report(request: Request, block: Block): void {
    const { cursor, racingLanes: lanes, racingAddresses: addresses, touch } = this;
    const { program } = cursor.machine;
    const [thread, stamp, launcher] = this.conflict;
    reportRace(cursor, { id: request.ids[firstLane(lanes)], lanes, touch, addresses }, () => {
      const perBlock = (launcher?.block ?? block).warps.length * WARP_SIZE;
      const itsBlock = Math.floor(thread / perBlock);
      const inGrid =
        thread >> 5 === this.firstThread >> 5 ? 'lanes' : itsBlock === block.index ? 'warps' : 'blocks';
      return {
        other: {
          thread: threadAt(launcher?.shape ?? block.grid, itsBlock, thread % perBlock, program),
          action: ACTIONS[stamp & 7],
          span: program.spanAt(siteOf(stamp, (launcher?.shadow ?? block.grid.order).sites)),
        },
        between: launcher ? 'grids' : inGrid,
        launch: launcher?.span,
        blockAtomic: Math.max(touch, stamp & 7) >= Touch.BlockAtomic,
      };
    });
  }
}
