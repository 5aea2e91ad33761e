// Writes the function that runs one warp. Blocks follow one another, and lanes that jump ahead wait in a mask there.
import { addTo, CHUNK_BYTES, Control, Fixed, read, update, write } from '../area';
import { goesBack, progressOf } from '../bookkeeping';
import {
  type Block,
  type Input,
  isUniform,
  type Node,
  type NodeThat,
  opAt,
  type Region,
} from '../region/graph';
import { compareChunks } from '../operations/vector';
import { ORIGIN_LAYOUT } from '../threads';
import {
  block,
  END,
  goTo,
  goToNth,
  type Label,
  type Local,
  openBlock,
  openLoop,
  select,
  UNREACHABLE,
  type Wasm,
  when,
} from '../wasm/code';
import { i32, i64, SCALARS } from '../wasm/instructions';
import { writeAccess, writeCommit, writeElement } from './emit-memory';
import { writeNode } from './emit-nodes';
import { guardOf, writeGuard } from './guards';
import type { Services } from './patterns';
import { BlockCounts, Outcome, WarpHead } from './records';
import type { KernelWriter } from './writer';

export interface KernelLayout {
  /** For each block at which lanes can wait, the offset of their mask in the warp's area. */
  readonly waitingMasks: ReadonlyMap<Block, number>;
  /** The address of the first block's counts. */
  readonly blockCounts: number;
  readonly recordOf: (access: NodeThat<'access'>) => number;
}

export class WarpEmitter {
  private readonly labels: Label[];
  private readonly dispatch: Label = Symbol();
  private readonly next: Local;

  /** `mostTicks` is how many instructions the call may run. */
  constructor(
    private readonly w: KernelWriter,
    private readonly services: Services,
    private readonly region: Region,
    private readonly layout: KernelLayout,
    private readonly mostTicks: Local,
  ) {
    this.labels = region.blocks.map(() => Symbol());
    this.next = w.scope.local();
  }

  write(): Wasm {
    const { w, labels, next } = this;
    const ticks = w.progress.ticks;
    const blocks = this.region.blocks.map((it) => [END, this.writeBlock(it)]);
    return [
      w.mask.set(w.head('mask')),
      next.set(w.head('resume')),
      write(
        Control.threadsKey,
        i32.or(
          i32.shl(read(Control.generation), 5),
          i32.load(i32.mul(w.head('index'), CHUNK_BYTES), Fixed.warpOrigins + ORIGIN_LAYOUT),
        ),
      ),
      block(
        () => [
          openLoop(this.dispatch),
          labels.map(openBlock).reverse(),
          goToNth(next, labels),
          blocks,
          END,
          UNREACHABLE,
        ],
        w.out,
      ),
      i32.store(w.area, w.mask, WarpHead.mask),
      i64.store(
        w.area,
        i64.add(i64.load(w.area, WarpHead.instructions), i64.extendU(ticks)),
        WarpHead.instructions,
      ),
      addTo(Control.ticks, ticks),
      addTo(Control.steps, w.progress.steps),
      w.outcome,
    ];
  }

  private writeBlock(current: Block): Wasm {
    const { w, services, layout } = this;
    w.block = current;
    w.steps = 0;
    const waiting = layout.waitingMasks.get(current);
    if (waiting !== undefined) {
      w.add(w.mask.set(i32.or(w.mask, i32.load(w.area, waiting))), i32.store(w.area, 0, waiting));
      w.add(when(i32.isZero(w.mask), this.passOn()));
    }
    const uncounted: number[] = [];
    const loops = current.ending.targets.some((target) => goesBack(current.ending, target));
    const guard = loops ? undefined : guardOf(current);
    for (const [index, node] of current.nodes.entries()) {
      w.node = index;
      if (node.does === 'leave') return [w.take(), w.leave(node.at)];
      if (node.does === 'access') uncounted.push(layout.recordOf(node));
      if (node.does === 'access') writeAccess(w, services, node, layout.recordOf(node));
      else if (node.does === 'commit')
        for (const record of uncounted.splice(0)) writeCommit(w, services, record);
      else if (node.does === 'element') writeElement(w, node);
      else if (node !== guard && !w.addresses.skipped.has(node)) writeNode(w, node);
    }
    w.node = current.nodes.length;
    const { input } = current.ending;
    this.writeEnding(
      current,
      guard ? [this.guardedLanes(guard)] : input ? this.choose(input, loops) : [],
      loops,
    );
    return w.take();
  }

  private writeEnding({ ending, index }: Block, chosen: readonly Wasm[], loops: boolean): void {
    const { w } = this;
    const { at, does, input, targets } = ending;
    const op = opAt(at);

    w.segment.finish();
    if (loops) {
      const spent = w.progress.wouldReach(progressOf(w.block), this.mostTicks);
      w.leaveIf(op.maySpin ? i32.or(spent, i32.le(w.head('probeIn'), 1)) : spent, at);
    }
    if (does === 'barrier') w.leaveIf(this.barrierIsUnusual(targets[0]), at);
    // Exiting can open a barrier. Only the interpreter can release foreign warps, or warps at different barriers.
    const isUnusual = i32.or(read(Control.foreignWarps), i32.lt(read(Control.pastBarrier), 0));
    if (does === 'finish') w.leaveIf(select(read(Control.threadsAtBarrier), isUnusual, 0), at);

    const counts = this.layout.blockCounts + index * BlockCounts.end;
    w.add(w.progress.add(progressOf(w.block)));
    if (op.ticks > 0)
      w.add(addTo(counts + BlockCounts.runs, 1), addTo(counts + BlockCounts.lanes, i32.popcount(w.mask)));
    if (does === 'barrier') {
      w.add(
        i32.store(w.area, targets[0].index, WarpHead.resume),
        write(Control.pastBarrier, targets[0].index),
        w.give(Outcome.Barrier),
      );
    } else if (does === 'finish') {
      w.add(
        update(w.area, WarpHead.live, (live) => i32.xor(live, w.mask)),
        addTo(Control.liveThreads, i32.sub(0, i32.popcount(w.mask))),
      );
      w.add(w.mask.set(0), this.passOn());
    } else if (input && !isUniform(input)) {
      w.add(this.split(chosen, counts));
    } else {
      w.add(
        chosen.map((holds, target) => when(holds, this.jumpTogether(targets[target]))),
        this.jumpTogether(targets[targets.length - 1]),
      );
    }
  }

  /** The lanes in which a guard holds. They are compared one by one only if its range leaves that open. */
  private guardedLanes(guard: Node): Wasm {
    const { w } = this;
    const lanes = w.scope.local();
    const { settled, holds } = writeGuard(w, guard);
    const before = w.take();
    writeNode(w, guard);
    const [taken] = this.choose(guard.results[0], false);
    const compared = [w.take(), lanes.set(taken)];
    w.add(before, when(settled, lanes.set(i32.and(i32.sub(0, holds), w.mask)), compared));
    return lanes;
  }

  /** For each target but the last: whether all lanes go there, or else which do. */
  private choose(input: Input, mayLeave: boolean): Wasm[] {
    const {
      segment,
      block: { ending },
    } = this.w;
    const cases = opAt(ending.at).cases?.keys();
    const values = cases ? [...cases].map((literal) => ({ type: input.type, literal })) : undefined;
    if (isUniform(input)) {
      const scalar = segment.scalarOf(input);
      return values?.map(({ literal }) => SCALARS[input.type].eq(scalar, literal)) ?? [scalar];
    }
    const { chunk } = segment.operand(input, !mayLeave);
    const truths = values?.map((value) =>
      compareChunks(input.type, 'eq', chunk, segment.operand(value).chunk),
    );
    return (truths ?? [segment.truthOf(chunk)]).map((truth) => segment.ballot(truth));
  }

  private split(chosen: readonly Wasm[], counts: number): Wasm {
    const { w } = this;
    const { targets, does } = w.block.ending;
    const rest = chosen.reduce((lanes, it) => i32.xor(lanes, it), w.mask);
    const paths = [...new Set(targets)]
      .sort((a, b) => a.index - b.index)
      .map((target) => ({ target, lanes: w.scope.local() }));
    const lanesFor = (target: Block) =>
      [...chosen, rest].filter((_, index) => targets[index] === target).reduce((a, b) => i32.or(a, b));
    const [earliest, ...later] = paths;
    // A branch divides its lanes even if both sides lead to the same place, as an empty `if` does.
    const isEmptyIf = does === 'branch' && later.length === 0;
    const sides = isEmptyIf ? [...chosen, rest].map((lanes) => ({ ...earliest, lanes })) : paths;
    return [
      paths.map(({ target, lanes }) => lanes.set(lanesFor(target))),
      sides.map(({ target, lanes }) => when(i32.eq(lanes, w.mask), this.jumpTogether(target))),
      addTo(counts + BlockCounts.splits, 1),
      later.map(({ target, lanes }) => this.wait(target, lanes)),
      w.mask.set(earliest.lanes),
      this.jump(earliest.target),
    ];
  }

  private jumpTogether(target: Block): Wasm {
    const {
      area,
      block: { ending },
    } = this.w;
    const counted = opAt(ending.at).maySpin && goesBack(ending, target);
    return [counted ? update(area, WarpHead.probeIn, (rounds) => i32.sub(rounds, 1)) : [], this.jump(target)];
  }

  /** The lanes wait at their target if others may be waiting before it. */
  private jump(target: Block): Wasm {
    const { w } = this;
    const first = w.divergence.firstWaiting(w.block);
    if (!first || first.index >= target.index) return this.goToBlock(target);
    return [this.wait(target, w.mask), w.mask.set(0), this.goToBlock(first)];
  }

  private wait(target: Block, lanes: Wasm): Wasm {
    return update(this.w.area, this.layout.waitingMasks.get(target) ?? 0, (waiting) =>
      i32.or(waiting, lanes),
    );
  }

  /** For when no lanes are running. */
  private passOn(): Wasm {
    const first = this.w.divergence.firstWaiting(this.w.block);
    return first ? this.goToBlock(first) : this.w.give(Outcome.Finished);
  }

  private goToBlock({ index }: Block): Wasm {
    return index > this.w.block.index
      ? goTo(this.labels[index])
      : [this.next.set(index), goTo(this.dispatch)];
  }

  /** Only some lanes have come, others wait at a different barrier, or it would release foreign warps. */
  private barrierIsUnusual(next: Block): Wasm {
    const { mask } = this.w;
    const arrived = read(Control.threadsAtBarrier);
    const opens = i32.eq(i32.add(arrived, i32.popcount(mask)), read(Control.liveThreads));
    const elsewhere = select(arrived, i32.ne(read(Control.pastBarrier), next.index), 0);
    return i32.or(
      i32.or(i32.ne(mask, this.w.head('live')), elsewhere),
      select(read(Control.foreignWarps), opens, 0),
    );
  }
}
