// Takes a block's warps from the interpreter, and gives them back.
import { Frame } from '../../code/registers';
import type { Machine } from '../../machine';
import type { LaneGroup, LaneMask, Warp } from '../../state';
import { createGroup } from '../../warp';
import { Fixed, PAIRS_BYTES } from '../area';
import { type Block, callsAround, type Context, type Point, type Value } from '../region/graph';
import { type Crossing, type Entrance, entranceAt, type Exit, Transfer } from '../transfer';
import type { CompiledKernel } from './kernel';
import { WarpHead, WarpStatus } from './records';
import { giveOutcome, outcomeAt, readVotes } from './votes';

const WORD = 2 ** 32;

export class WarpMover {
  private readonly entrances = new Map<Point, Entrance>();
  private readonly callees = new Map<Context, Map<number, Context>>();
  private readonly blocksIn = new Map<Context, Map<number, Block>>();

  constructor(
    private readonly machine: Machine,
    private readonly kernel: CompiledKernel,
  ) {
    for (const context of kernel.region.contexts) {
      this.callees.set(context, new Map());
      this.blocksIn.set(context, new Map());
      if (context.parent) this.callees.get(context.parent.context)?.set(context.parent.pc, context);
    }
    for (const block of kernel.region.blocks) this.blocksIn.get(block.at.context)?.set(block.at.pc, block);
  }

  areaOf({ index }: Warp): number {
    return Fixed.warps + index * this.kernel.areaBytes;
  }

  /** Gives the block at which the warp goes on, or nothing if it must stay the interpreter's. Its frames are untouched. */
  copyIn(warp: Warp): Block | undefined {
    const { machine, kernel } = this;
    const { order, groups, probe, live } = warp;
    const atBarrier = groups.length === 1 && groups[0].wait === 'barrier';
    if (probe || order.fenced !== 0 || order.acquired) return undefined;
    if (!atBarrier && groups.some(({ wait }) => wait !== 'none')) return undefined;
    const area = this.areaOf(warp);
    const { i32 } = machine.arena;
    i32.fill(0, area >> 2, (area + kernel.clearedEnd) >> 2);

    const masks = new Map<Block, LaneMask>();
    const filled = new Set<Value>();
    let votes = 0;
    for (const group of groups) {
      const transfer = new Transfer(machine, warp, area);
      const block = this.locate(group, transfer);
      if (
        !block ||
        !transfer.copyIn(this.entranceOf(block, atBarrier), group.mask, filled) ||
        !transfer.copySlotsIn(group.mask, filled)
      )
        return undefined;
      masks.set(block, (masks.get(block) ?? 0) | group.mask);
      const outcome = outcomeAt(block);
      if (outcome) votes = readVotes(i32, transfer, outcome, group.mask, atBarrier);
    }
    const [[first, mask], ...others] = [...masks].sort(([a], [b]) => a.index - b.index);
    const isPastBarrier = kernel.region.blocks[first.index - 1]?.ending.does === 'barrier';
    if (
      (atBarrier && !isPastBarrier) ||
      others.some(([block]) => !kernel.divergence.waiting[first.index].has(block))
    )
      return undefined;
    for (const [block, lanes] of others) i32[(area + (kernel.waitingMasks.get(block) ?? 0)) >> 2] = lanes;

    const { index, probeIn } = warp;
    const status = atBarrier ? WarpStatus.AtBarrier : WarpStatus.Ready;
    const { synced, pairs } = order;
    if (pairs) this.pairsOf(warp).set(pairs);
    const words = {
      status,
      resume: first.index,
      mask,
      live,
      index,
      probeIn,
      synced,
      hasPairs: pairs ? 1 : 0,
      votes,
    };
    for (const [name, value] of Object.entries(words))
      i32[(area + WarpHead[name as keyof typeof words]) >> 2] = value;
    for (const name of ['instructions', 'turnEnd', 'probeAt'] as const) {
      i32[(area + WarpHead[name]) >> 2] = warp[name];
      i32[((area + WarpHead[name]) >> 2) + 1] = Math.floor(warp[name] / WORD);
    }
    return first;
  }

  /** For a warp with no frames. `exit` is where its running lanes are, if they stopped inside a block. */
  copyOut(warp: Warp, exit?: Exit): void {
    const { machine, kernel } = this;
    const area = this.areaOf(warp);
    const word = (offset: number) => machine.arena.i32[(area + offset) >> 2];
    const long = (offset: number) => (word(offset) >>> 0) + word(offset + 4) * WORD;
    warp.instructions = long(WarpHead.instructions);
    warp.turnEnd = long(WarpHead.turnEnd);
    warp.probeIn = word(WarpHead.probeIn);
    warp.live = word(WarpHead.live);
    warp.order.synced = word(WarpHead.synced);
    warp.order.pairs = word(WarpHead.hasPairs) === 0 ? null : this.pairsOf(warp).slice();
    warp.active = null;
    if (warp.live === 0) return;

    const next = kernel.region.blocks[word(WarpHead.resume)];
    const atBarrier = word(WarpHead.status) === WarpStatus.AtBarrier;
    const places: [Crossing, LaneMask][] = [[exit ?? this.entranceOf(next, atBarrier), word(WarpHead.mask)]];
    for (const [block, offset] of kernel.waitingMasks)
      if (word(offset) !== 0) places.push([this.entranceOf(block), word(offset)]);
    const lanesIn = (context: Context) =>
      places.reduce(
        (lanes, [{ at }, mask]) =>
          callsAround(at).some((it) => it.context === context) ? lanes | mask : lanes,
        0,
      );
    const transfer = new Transfer(machine, warp, area);
    warp.groups = places.map(([{ at }, mask]) => createGroup(transfer.makeFrames(at, lanesIn), at.pc, mask));
    if (atBarrier) warp.groups[0].wait = 'barrier';
    transfer.makeSlots();
    for (const [crossing, mask] of places) transfer.copyOut(crossing, mask);
    const outcome = exit || atBarrier ? undefined : outcomeAt(next);
    if (outcome) giveOutcome(machine.arena.i32, transfer, outcome, word(WarpHead.mask), word(WarpHead.votes));
  }

  private pairsOf({ index }: Warp): Int32Array {
    const start = Fixed.pairs + index * PAIRS_BYTES;
    return this.machine.arena.i32.subarray(start >> 2, (start + PAIRS_BYTES) >> 2);
  }

  /** The block that starts where these lanes are. Also tells `transfer` their frames. */
  private locate(group: LaneGroup, transfer: Transfer): Block | undefined {
    const { frames, arena } = this.machine;
    const contextOf = (frame: number): Context | undefined => {
      const parent = frames.parentOf(frame);
      const caller = parent === 0 ? undefined : contextOf(parent);
      const callPc = arena.i32[(frame >>> 2) + Frame.CallPc];
      const context =
        parent === 0 ? this.kernel.region.contexts[0] : caller && this.callees.get(caller)?.get(callPc);
      if (context) transfer.frames.set(context, frame);
      return context;
    };
    const context = contextOf(group.frame);
    return context && this.blocksIn.get(context)?.get(group.pc);
  }

  /** Lanes that wait at a barrier that counts still need their vote, and have no outcome yet. */
  private entranceOf(block: Block, atBarrier = false): Entrance {
    const { at } = (atBarrier && outcomeAt(block)) || block;
    let entrance = this.entrances.get(at);
    if (!entrance) this.entrances.set(at, (entrance = { ...entranceAt(at), at: block.at }));
    return entrance;
  }
}
