// How long one warp takes with its SM to itself: the longest chain of dependent operations, loop by loop.
import type { GpuSpeeds } from '../../../machine/profiles';
import { SCHEDULERS } from '../../../machine/profiles/occupancy';
import type { Loop, Operation } from './machine-code';
import type { AccessDemand } from './memory-demand';
import { novelty } from './reuse';
import type { RunCode } from './workload';

/** Registers are few, so the compiler has only so many words being loaded, and other instructions under way, at once. */
const IN_FLIGHT = { loads: 16, others: 40 };

const JUMP_CYCLES = 10;

export interface Pace {
  readonly speeds: GpuSpeeds;
  readonly warpsPerBlock: number;
  readonly demandOf: (access: Operation) => AccessDemand | undefined;
  /** What multiplies the chance that a warp takes a branch, and the rounds of its outer loops. */
  readonly chance: number;
  readonly rounds: number;
}

export interface Path {
  readonly cycles: number;
  /** The part of that spent waiting for global memory. */
  readonly memoryCycles: number;
}

/** The cycles for which it keeps its scheduler, or one of that scheduler's pipes. */
function issueCycles({ pipesPerCycle: pipes }: GpuSpeeds, { cost }: Operation): number {
  return (
    Math.max(cost.issue / pipes.all, cost.doubles / pipes.double, cost.special / pipes.special) * SCHEDULERS
  );
}

function latencyOf(
  operation: Operation,
  { speeds: { latencyCycles }, warpsPerBlock, demandOf }: Pace,
): number {
  const { kind, cost } = operation;
  if (kind === 'barrier') return latencyCycles.barrier + 2 * warpsPerBlock;
  if (kind !== 'load' && kind !== 'atomic') return cost.latency + cost.doubles * latencyCycles.double;
  const demand = demandOf(operation);
  if (!demand) return latencyCycles.l1;
  return demand.hitCycles + novelty(operation) * demand.missShare * demand.missCycles;
}

/** One pass through a loop's first `count` operations, each of which runs in its share of `passes`. */
function passPath(
  run: RunCode,
  loop: Loop,
  count: number,
  passes: number,
  pace: Pace,
  ends: Float64Array,
): Path {
  const underWay = { loads: [] as number[], others: [] as number[] };
  let [opened, end, issued, routineEnd, branchEnd, arithmetic, memoryCycles] = [0, 0, 0, 0, 0, 0, 0];
  const closeStretch = () => {
    const cycles = Math.max(end - opened, issued);
    memoryCycles += Math.max(0, cycles - arithmetic);
    opened = end = opened + cycles;
    issued = arithmetic = 0;
  };
  for (let at = 0; at < count; at++) {
    const operation = loop.operations[at];
    const { kind, cost, body, inputs } = operation;
    const chance = Math.min(1, (run.runs[operation.block.index] / passes) * pace.chance);
    if (body || kind === 'barrier') {
      closeStretch();
      const inner = body && loopPath(run, body, passes, pace, ends);
      opened = end += inner?.cycles ?? chance * latencyOf(operation, pace);
      memoryCycles += inner?.memoryCycles ?? 0;
      ends[operation.index] = end;
      continue;
    }
    let start = Math.max(opened, branchEnd, cost.serial ? routineEnd : 0);
    for (const input of inputs) start = Math.max(start, ends[input.index]);
    const sort = kind === 'load' ? 'loads' : 'others';
    const window = underWay[sort];
    if (cost.issue > 0) start = Math.max(start, window.at(-IN_FLIGHT[sort]) ?? 0);
    const latency = chance * latencyOf(operation, pace);
    ends[operation.index] = start + latency;
    // Nothing waits for a store, nor for an atomic whose result is not used.
    const done = kind === 'store' || kind === 'atomic' ? start : start + latency;
    end = Math.max(end, done);
    if (cost.serial) routineEnd = done;
    // Elsewhere the compiler predicates short branches, but nothing passes those of a loop that stays rolled.
    if (kind === 'branch' && loop.rounds.length === 1) branchEnd = done;
    for (let n = operation.access?.words || Math.sign(cost.issue); n > 0; n--) window.push(done);
    issued += chance * issueCycles(pace.speeds, operation);
    arithmetic += latency > pace.speeds.latencyCycles.l2 / 2 && kind === 'load' ? 0 : latency;
  }
  closeStretch();
  return { cycles: end, memoryCycles };
}

/** All the rounds that a loop runs in one of the `outerPasses` of the code around it. */
function loopPath(run: RunCode, loop: Loop, outerPasses: number, pace: Pace, ends: Float64Array): Path {
  const { rounds, before } = loop;
  const entries = run.runs[before.index];
  // A loop that is left before it ever jumps back has still begun a round.
  const passes = Math.max(run.runs[rounds[0].latch.index], entries / rounds.length);
  if (entries === 0) return { cycles: 0, memoryCycles: 0 };
  const stretch = loop.depth === 1 ? pace.rounds : 1;
  const allRounds = (passes * rounds.length) / entries;
  // A loop that ends sooner than it was unrolled runs only part of the unrolled body.
  const used = Math.min(rounds.length, Math.ceil(allRounds * stretch));
  const count = used === rounds.length ? loop.operations.length : rounds[used - 1].end;
  const pass = passPath(run, loop, count, passes, pace, ends);
  const entered = entries / outerPasses;
  const times = (allRounds / used) * Math.max(entered * stretch, Math.min(1, entered * pace.chance));
  return { cycles: (pass.cycles + JUMP_CYCLES) * times, memoryCycles: pass.memoryCycles * times };
}

export function warpPath(ran: readonly RunCode[], warps: number, pace: Pace): Path {
  let [cycles, memoryCycles] = [0, 0];
  for (const run of ran) {
    const { body, operations } = run.code;
    const [calls] = run.runs;
    const path = passPath(
      run,
      body,
      body.operations.length,
      calls,
      pace,
      new Float64Array(operations.length),
    );
    cycles += (path.cycles * calls) / warps;
    memoryCycles += (path.memoryCycles * calls) / warps;
  }
  return { cycles, memoryCycles };
}
