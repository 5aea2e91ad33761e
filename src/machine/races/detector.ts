import type { RacingAccess } from '../finding';
import type { Cursor } from '../interpret/cursor';
import type { Request } from '../interpret/request';
import { firstLane } from '../lanes';
import { type Block, type LaneMask, WARP_SIZE } from '../state';
import { threadAt } from '../warp';
import { firstThreadOf, happensBefore, release } from './ordering';
import { findPlane, makePlane, Plane, PLANES, recordOffset, SHADOW_PAGE_SHIFT, touchPlane } from './shadow';

export const Touch = {
  Read: 0,
  Write: 1,
  Atomic: 2,
  CompareExchange: 3,
  VolatileRead: 4,
  VolatileWrite: 5,
} as const;
export type Touch = (typeof Touch)[keyof typeof Touch];

const ACTIONS: readonly RacingAccess['action'][] = [
  'reads',
  'writes',
  'updates',
  'updates',
  'reads',
  'writes',
];
const ATOMIC = (1 << Touch.Atomic) | (1 << Touch.CompareExchange);
const VOLATILE = (1 << Touch.VolatileRead) | (1 << Touch.VolatileWrite);
const READS = (1 << Touch.Read) | (1 << Touch.VolatileRead);

/** For each kind, the kinds that need no ordering with it. A compare-and-swap loop starts from a plain read. */
const COMPATIBLE: readonly number[] = [
  READS | (1 << Touch.CompareExchange),
  0,
  ATOMIC | VOLATILE,
  ATOMIC | VOLATILE | READS,
  ATOMIC | READS,
  ATOMIC,
];

/** A stamp is an epoch, an index into the grid's sites, and a `Touch`. */
const TOUCH_BITS = 3;
const SITE_BITS = 10;
const EPOCH_SHIFT = TOUCH_BITS + SITE_BITS;
const LAST_SITE = (1 << SITE_BITS) - 1;

/** Whether a lane's store leaves the bytes as they are. */
export type SameValue = (lane: number) => boolean;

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
  /** The first conflict of this request: the other record's two words, and the address. */
  private conflict: [who: number, stamp: number, address: number] = [0, 0, 0];

  constructor(private readonly cursor: Cursor) {}

  /** Call before the access takes effect. */
  check(request: Request, block: Block, touch: Touch, bytes: number, sameValue?: SameValue): void {
    const lanes = request.lanesOthersCanReach;
    if (lanes === 0) return;
    const { warp } = this.cursor;
    this.touch = touch;
    this.sameValue = sameValue;
    this.stamp = (block.order.epoch << EPOCH_SHIFT) | (this.siteIndex(block) << TOUCH_BITS) | touch;
    this.firstThread = firstThreadOf(block, warp.index);
    this.blockStart = firstThreadOf(block, 0);
    this.blockThreads = block.warps.length * WARP_SIZE;
    this.page = -1;
    this.racingLanes = this.agreeingLanes = 0;
    if (touch !== Touch.Read && touch !== Touch.Write && touch !== Touch.VolatileWrite)
      warp.order.acquired |= lanes;

    const { addresses } = request;
    let previous = 0;
    let repeats = 0;
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const start = addresses[lane];
      // Two readers are all that a word remembers.
      repeats = start === previous ? repeats + 1 : 0;
      previous = start;
      if (repeats > 1 && touch === Touch.Read) continue;
      for (let address = start, end = start + bytes; address < end; address = (address | 3) + 1) {
        const touched = (((1 << Math.min(4, end - address)) - 1) << (address & 3)) & 15;
        this.visit(block, lane, address, touched);
      }
    }
    if (this.racingLanes !== 0) this.report(request, block);
    else if (this.agreeingLanes !== 0) this.noteSameValue(request);
    if (touch !== Touch.Read && touch !== Touch.Write && touch !== Touch.VolatileRead)
      release(warp, block, lanes);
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
      if (i32[at + 1] >>> 0 < settled >>> 0 && ((i32[at] >>> 4) - this.blockStart) >>> 0 < this.blockThreads)
        continue;
      if (((COMPATIBLE[touch] >>> (i32[at + 1] & 7)) & 1) === 0)
        this.judge(block, lane, address, i32[at], i32[at + 1]);
    }

    let target: Plane = touch === Touch.Write ? Plane.Writer : Plane.First;
    const first = planes[Plane.First] + offset;
    if (target === Plane.First && planes[target] !== 0 && i32[first] !== 0) {
      // The first record stays while it is a witness that this access cannot stand in for.
      const who = i32[first];
      const stamp = i32[first + 1];
      const superseded =
        who >>> 4 === thread
          ? (stamp & 7) === touch
          : happensBefore(who >>> 4, stamp >>> EPOCH_SHIFT, warp, block, lane);
      if (!superseded) target = Plane.Second;
    }
    if (planes[target] === 0) {
      planes[target] = makePlane(machine.memory, block.grid.order, this.page, target);
      touchPlane(machine.memory, planes[target]);
      i32 = machine.arena.i32;
    }
    const at = planes[target] + offset;
    const earlierBytes = i32[at] >>> 4 === thread && i32[at + 1] === this.stamp ? i32[at] & 15 : 0;
    i32[at] = (thread << 4) | touched | earlierBytes;
    i32[at + 1] = this.stamp;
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
    if (happensBefore(thread, stamp >>> EPOCH_SHIFT, this.cursor.warp, block, lane)) return;
    // Between warps a volatile variable is a flag. Within one, unfenced, it is the old trust in lockstep, which is a race.
    const bothVolatile = (VOLATILE >>> touch) & (VOLATILE >>> this.touch) & 1;
    if (bothVolatile && (thread >> 5 !== this.firstThread >> 5 || this.cursor.warp.order.fenced !== 0))
      return;
    if (ACTIONS[touch] === 'writes' && this.sameValue?.(lane)) {
      this.agreeingLanes |= 1 << lane;
      return;
    }
    if (this.racingLanes === 0) this.conflict = [who, stamp, address];
    this.racingLanes |= 1 << lane;
  }

  private noteSameValue({ ids }: Request): void {
    const { machine, studentSite } = this.cursor;
    const { sameValueStores } = machine.state;
    if (sameValueStores.has(studentSite)) return;
    const span = machine.program.spanAt(studentSite);
    const allocation = machine.memory.describe(ids[firstLane(this.agreeingLanes)]);
    if (span && allocation) sameValueStores.set(studentSite, { span, allocation });
  }

  private siteIndex({ grid: { order } }: Block): number {
    const site = this.cursor.studentSite;
    const index = order.sites.indexOf(site);
    return index >= 0 ? index : order.sites.length < LAST_SITE ? order.sites.push(site) - 1 : LAST_SITE;
  }

  private report(request: Request, block: Block): void {
    const { cursor, racingLanes } = this;
    const { memory, program } = cursor.machine;
    const lane = firstLane(racingLanes);
    const allocation = memory.describe(request.ids[lane]);
    if (!allocation) return;
    const [who, stamp, address] = this.conflict;
    const thread = who >>> 4;
    const threadsPerBlock = this.blockThreads;
    cursor.report(allocation.space === 'shared' ? 'shared-race' : 'global-race', racingLanes, () => ({
      type: 'race',
      allocation,
      offset: address - memory.locate({ id: allocation.id, address: allocation.base }, cursor.warp),
      action: ACTIONS[this.touch],
      volatile: ((VOLATILE >>> this.touch) & 1) !== 0,
      other: {
        thread: threadAt(block.grid, Math.floor(thread / threadsPerBlock), thread % threadsPerBlock, program),
        action: ACTIONS[stamp & 7],
        span: program.spanAt(block.grid.order.sites.at((stamp >>> TOUCH_BITS) & LAST_SITE) ?? -1),
      },
      between:
        thread >> 5 === this.firstThread >> 5
          ? 'lanes'
          : Math.floor(thread / threadsPerBlock) === block.index
            ? 'warps'
            : 'blocks',
    }));
  }
}
