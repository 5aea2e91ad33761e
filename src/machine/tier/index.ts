// Decides what is worth compiling, and when to try it. None of that can change a run: both tiers give the same one.
import type { Code, Op } from '../code/op';
import { warpsPerBlock } from '../lanes';
import type { Machine } from '../machine';
import type { Block, Grid, LaneGroup, Warp } from '../state';
import { Records } from './area';
import type { KernelRunner } from './device/runner';
import { type Generators, generators } from './generators';
import type { CompiledLoop } from './host/loop';
import { TooLarge } from './wasm/module';

/** `hot` compiles what has run for a while. The other two are for tests. */
export type TierMode = 'hot' | 'always' | 'never';

/** At the start of a block, or at the head of a loop in one that the interpreter has begun. */
type Entry = 'fresh' | 'resume';

const HOT_ROUNDS = 2000;
const HOT_INSTRUCTIONS = 10_000;
const HOT_WARPS = 512;
/** An entry that runs fewer instructions than this has cost more than it saved. */
const WORTHWHILE = { host: 24, device: 100 };
const MOST_TRIES_SKIPPED = 1024;
/** A compiled instruction counts this much less towards the next pause, which would otherwise follow every inner loop. */
const HOST_SPEED_UP_BITS = 5;

/** Makes tries ever rarer while they do not pay. */
class Backoff {
  private gap = 0;
  private left = 0;

  isDue(): boolean {
    return this.left-- <= 0;
  }

  note(paid: boolean): void {
    this.gap = paid ? this.gap >> 2 : Math.min(this.gap + (this.gap >> 2) + 1, MOST_TRIES_SKIPPED);
    this.left = paid ? 0 : this.gap >> 1;
  }
}

/** Null stands for code that is too large. */
interface Candidate<Compiled> {
  heat: number;
  compiled?: Compiled | null;
  readonly backoff: Backoff;
}

export class Tier {
  /** How many instructions have run as compiled code. */
  instructions = 0;
  private readonly records: Records;
  private readonly loops = new Map<Op, Candidate<CompiledLoop>>();
  private readonly kernels = new Map<number, Candidate<KernelRunner>>();
  /** By kernel. Entering in the middle of a block may pay where entering at its start does not, and the other way round. */
  private readonly resumes = new Map<number, Backoff>();
  /** The runner that has counts for the running grid, and whether what it has looked up still holds. */
  private runner: KernelRunner | undefined;
  private prepared = false;

  constructor(
    private readonly machine: Machine,
    private readonly mode: TierMode,
  ) {
    this.records = new Records(machine.arena);
  }

  /** Past the part of the arena that compiled code has used, or 0 if there is none. */
  get usedEnd(): number {
    return this.records.end;
  }

  /** Call as the host comes round to a loop's head. Gives whether it has moved on. */
  runLoop(warp: Warp, group: LaneGroup, code: Code): boolean {
    if (!this.isAllowed || warp.probe || warp.order.host) return false;
    const loop = candidate(this.loops, code.ops[group.pc]);
    if (this.mode === 'hot' && (++loop.heat < HOT_ROUNDS || !loop.backoff.isDue())) return false;
    if (loop.compiled === undefined)
      loop.compiled = compile(
        ({ CompiledLoop }) => new CompiledLoop(this.machine, this.records, code, group.pc),
      );
    if (loop.compiled === undefined) return false;
    const ticks = loop.compiled?.run(warp, group) ?? 0;
    loop.backoff.note(ticks >= WORTHWHILE.host);
    this.machine.instructionLimit += ticks - (ticks >> HOST_SPEED_UP_BITS);
    this.instructions += ticks;
    return loop.compiled !== null;
  }

  /** Call after the interpreter has run some of a grid. */
  noteInterpreted(grid: Grid, instructions: number): void {
    candidate(this.kernels, grid.kernel).heat += instructions;
    this.prepared = false;
  }

  /** Whether to call `runFresh` or `resume` now. */
  wants(grid: Grid, entry: Entry): boolean {
    if (grid.interleaved || grid.cooperative || grid.order.ancestors.length > 0 || !this.isAllowed)
      return false;
    const kernel = candidate(this.kernels, grid.kernel);
    if (this.mode === 'hot') {
      const hot =
        kernel.compiled ||
        kernel.heat >= HOT_INSTRUCTIONS ||
        grid.blockCount * warpsPerBlock(grid) >= HOT_WARPS;
      if (!hot || !this.backoffOf(grid, entry).isDue()) return false;
    }
    if (kernel.compiled === undefined)
      kernel.compiled = compile(
        ({ KernelRunner, CompiledKernel }) =>
          new KernelRunner(this.machine, new CompiledKernel(this.machine, this.records, grid.kernel)),
      );
    if (!kernel.compiled || kernel.compiled.stepsLeft <= 0) return false;
    this.runner = kernel.compiled;
    return (this.prepared ||= this.runner.prepare(grid));
  }

  /** Whether another block may start before the step limit. */
  get hasStepsLeft(): boolean {
    return this.runner !== undefined && this.runner.stepsLeft > 0;
  }

  /** Runs a block that has no warps yet. Unless it finishes, and this gives true, make them and call `giveBack`. */
  runFresh(block: Block): boolean {
    const finished = this.runner?.runFresh(block) ?? false;
    this.instructions += this.runner?.ticks ?? 0;
    return finished;
  }

  giveBack(block: Block): void {
    this.runner?.giveBack(block, block.warps);
    this.backoffOf(block.grid, 'fresh').note((this.runner?.ticks ?? 0) >= WORTHWHILE.device);
  }

  /** Runs on from the loop's head at which the interpreter has left the running warp, if it can. */
  resume(block: Block, running: Warp): void {
    // The interpreter has run since `wants`.
    const taken = this.runner?.prepare(block.grid) && this.runner.resume(block, running);
    const ticks = taken ? (this.runner?.ticks ?? 0) : 0;
    this.instructions += ticks;
    this.backoffOf(block.grid, 'resume').note(ticks >= WORTHWHILE.device);
  }

  /** Call before anyone reads the grid's counts, or anything but this grid runs. */
  settle(grid: Grid): void {
    this.runner?.handOverCounts(grid);
    this.runner = undefined;
    this.prepared = false;
  }

  private backoffOf({ kernel }: Grid, entry: Entry): Backoff {
    if (entry === 'fresh') return candidate(this.kernels, kernel).backoff;
    let backoff = this.resumes.get(kernel);
    if (!backoff) this.resumes.set(kernel, (backoff = new Backoff()));
    return backoff;
  }

  private get isAllowed(): boolean {
    return this.mode !== 'never' && !this.machine.observer && !this.machine.stepListener;
  }
}

function candidate<Key, Compiled>(candidates: Map<Key, Candidate<Compiled>>, key: Key): Candidate<Compiled> {
  let found = candidates.get(key);
  if (!found) candidates.set(key, (found = { heat: 0, backoff: new Backoff() }));
  return found;
}

/** Gives undefined while the generators have yet to come. */
function compile<Compiled>(make: (generators: Generators) => Compiled): Compiled | null | undefined {
  const ready = generators();
  try {
    return ready && make(ready);
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}
