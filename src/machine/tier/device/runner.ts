// Runs blocks in a compiled kernel, and keeps the machine's state as if the interpreter had.
import { warpsPerBlock } from '../../lanes';
import type { Machine } from '../../machine';
import { firstThread } from '../../races/ordering';
import { type Block, type Grid, type Warp } from '../../state';
import { beginTurn } from '../../warp';
import { CACHED_PAGES, CONTROL, Control, Fixed } from '../area';
import { layOutThreads } from '../threads';
import type { CompiledKernel } from './kernel';
import { GENERATION_SHIFT } from './races';
import { Outcome, WarpHead, WarpStatus } from './records';
import { WarpMover } from './warps';

/** One call runs no longer than this, and counts are handed over as often, before they could overflow. */
const MOST_TICKS = 1 << 19;
const GENERATIONS = 1 << (32 - GENERATION_SHIFT);

export class KernelRunner {
  /** The instructions that the latest call ran. */
  ticks = 0;
  private readonly mover: WarpMover;
  private warps = 0;
  private uncounted = 0;
  private outcome = 0;

  constructor(
    private readonly machine: Machine,
    private readonly kernel: CompiledKernel,
  ) {
    this.mover = new WarpMover(machine, kernel);
  }

  /** Call before the first block, and again after anything else has run. Gives false if this launch does not suit. */
  prepare(grid: Grid): boolean {
    if (!this.kernel.suits(grid)) return false;
    const { i32 } = this.machine.arena;
    const { table } = this.machine.memory;
    const { blockDim } = grid;
    this.forgetLookUps();
    if (blockDim.some((size, axis) => size !== i32[CONTROL.blockDim + axis]))
      layOutThreads(i32, blockDim, warpsPerBlock(grid));
    i32.set(blockDim, CONTROL.blockDim);
    i32.set(grid.gridDim, CONTROL.gridDim);
    i32[CONTROL.warps] = this.warps = warpsPerBlock(grid);
    i32[CONTROL.dynamicSharedBytes] = grid.dynamicSharedBytes;
    i32[CONTROL.packet] = grid.packet.address;
    i32[CONTROL.packetId] = grid.packet.id;
    i32[CONTROL.table] = table.state.address;
    i32[CONTROL.tableRows] = table.state.rows;
    i32[CONTROL.mostTicks] = MOST_TICKS;
    this.kernel.services.grid = grid;
    return true;
  }

  /** No warp takes more than `mostSteps` past the limit that compiled code is given. */
  get stepsLeft(): number {
    return this.machine.stepLimit - this.machine.state.step - 2 * this.kernel.mostSteps;
  }

  /** For a block with no warps yet. Unless it finishes, and this gives true, make them and call `giveBack`. */
  runFresh(block: Block): boolean {
    const { i32 } = this.machine.arena;
    i32[CONTROL.foreignWarps] = i32[CONTROL.running] = 0;
    return this.run(block, 1);
  }

  /** For a block in which it is `running`'s turn. Gives false, having done nothing, if compiled code cannot take that warp. */
  resume(block: Block, running: Warp): boolean {
    const { machine, mover } = this;
    // A barrier passes on to the whole block what any warp has fenced or acquired, even one that has finished.
    const passesOn = ({ live, order }: Warp) => live === 0 && (order.fenced !== 0 || order.acquired);
    if (this.kernel.hasBarriers && block.warps.some(passesOn)) return false;
    if (block.order.fenced || block.order.acquired || !mover.copyIn(running)) return false;
    const { i32 } = machine.arena;
    const taken = [running];
    const barriers = new Set<number>();
    i32[CONTROL.foreignWarps] = 0;
    for (const warp of block.warps) {
      if (warp === running) continue;
      const waits = warp.groups.filter(({ wait }) => wait === 'barrier').length;
      // With no barrier the running warp is all that a turn needs.
      const at = warp.live === 0 || !this.kernel.hasBarriers ? undefined : mover.copyIn(warp);
      if (waits > 0) barriers.add(at?.index ?? -1);
      if (at) taken.push(warp);
      else
        i32[(mover.areaOf(warp) + WarpHead.status) >> 2] =
          waits === warp.groups.length ? WarpStatus.Idle : WarpStatus.Foreign;
      if (!at && warp.live !== 0) i32[CONTROL.foreignWarps]++;
    }
    i32[CONTROL.pastBarrier] = barriers.size === 1 ? [...barriers][0] : -1;
    i32[CONTROL.running] = mover.areaOf(running);
    for (const warp of taken) machine.frames.unwindAll(warp);
    this.run(block, 0);
    this.giveBack(block, taken);
    return true;
  }

  /** Also sets whose turn it is. */
  giveBack({ grid }: Block, warps: readonly Warp[]): void {
    const area = this.machine.arena.i32[CONTROL.running];
    const exit = this.outcome >= 0 ? this.kernel.exits[this.outcome] : undefined;
    grid.running = warps.find((warp) => this.mover.areaOf(warp) === area) ?? null;
    if (grid.running) beginTurn(grid.running);
    for (const warp of warps) this.mover.copyOut(warp, warp === grid.running ? exit : undefined);
  }

  handOverCounts(grid: Grid): void {
    const { view } = this.machine.arena;
    this.kernel.handOverCounts(grid);
    grid.longestWarp = Math.max(grid.longestWarp, Number(view.getBigInt64(Control.longestWarp, true)));
    grid.allWarps += Number(view.getBigInt64(Control.allWarps, true));
    view.setBigInt64(Control.longestWarp, 0n);
    view.setBigInt64(Control.allWarps, 0n);
    this.uncounted = 0;
  }

  private forgetLookUps(): void {
    const { i32 } = this.machine.arena;
    if (++i32[CONTROL.generation] % GENERATIONS === 0)
      i32.fill(0, Fixed.planes >> 2, (Fixed.planes >> 2) + 4 * CACHED_PAGES);
  }

  private run(block: Block, fresh: number): boolean {
    const { machine } = this;
    const { state, arena } = machine;
    const { grid, order, index } = block;
    const { gridDim } = grid;
    let { i32 } = arena;
    const rows = (index / gridDim[0]) | 0;
    i32[CONTROL.blockIdx] = index - rows * gridDim[0];
    i32[CONTROL.blockIdx + 1] = rows % gridDim[1];
    i32[CONTROL.blockIdx + 2] = rows / gridDim[1];
    i32[CONTROL.ticks] = i32[CONTROL.steps] = i32[CONTROL.changed] = 0;
    i32[CONTROL.stepsLeft] = Math.min(this.stepsLeft, MOST_TICKS);
    i32[CONTROL.sm] = block.sm;
    if (block.shared !== this.kernel.services.shared) this.forgetLookUps();
    this.kernel.services.shared = block.shared;
    i32[CONTROL.epoch] = order.epoch;
    i32[CONTROL.barrierEpoch] = order.barrier;
    i32[CONTROL.firstThread] = firstThread(index, this.warps);
    i32[CONTROL.liveThreads] = block.liveThreads;
    i32[CONTROL.threadsAtBarrier] = block.threadsAtBarrier;
    i32[CONTROL.nextWarp] = block.nextWarp;

    const outcome = (this.outcome = this.kernel.call(fresh));
    // The race shadow may have grown the arena.
    i32 = arena.i32;
    machine.count((this.ticks = i32[CONTROL.ticks]), true);
    state.step += i32[CONTROL.steps] + (outcome >= 0 ? this.kernel.exits[outcome].steps : 0);
    if (i32[CONTROL.changed] !== 0) machine.noteChange();
    order.epoch = i32[CONTROL.epoch];
    order.barrier = i32[CONTROL.barrierEpoch];
    grid.liveThreads -= block.liveThreads - i32[CONTROL.liveThreads];
    block.liveThreads = i32[CONTROL.liveThreads];
    block.threadsAtBarrier = i32[CONTROL.threadsAtBarrier];
    block.nextWarp = i32[CONTROL.nextWarp];
    if ((this.uncounted += this.ticks) > MOST_TICKS) this.handOverCounts(grid);
    return outcome === Outcome.Finished;
  }
}
