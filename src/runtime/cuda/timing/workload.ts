// What the time model is given, and how often each piece of the sketched machine code ran.
import type { Terminator } from '../../../ir/instruction';
import type { IrFunction } from '../../../ir/module';
import type { Program } from '../../../machine/code/program';
import { COUNTER_NAMES, readCounters } from '../../../machine/counters';
import { volume } from '../../../machine/lanes';
import type { GpuProfile } from '../../../machine/profiles';
import { type LaunchShape, WARP_SIZE } from '../../../machine/state';
import type { Tally } from '../../../machine/tally';
import type { MachineCode } from './machine-code';
import { machineCodeOf } from './optimiser';

/** One launch, as plain data. */
export interface Workload
  extends Tally, Pick<LaunchShape, 'kernel' | 'gridDim' | 'blockDim' | 'blocksPerSm'> {
  /** The size of all the allocations that it can reach. */
  readonly arrayBytes: number;
}

function sameEntries<Value>(
  a: ReadonlyMap<number, Value>,
  b: typeof a,
  same: (x: Value, y: Value) => boolean,
): boolean {
  for (const [site, value] of a) {
    const other = b.get(site);
    if (other === undefined || !same(value, other)) return false;
  }
  return a.size === b.size;
}

function sameNumbers(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

const [left, right] = [0, 1].map(() => new Float64Array(COUNTER_NAMES.length));

/** For two launches of one kernel. */
export function isSameWorkload(a: Workload, b: Workload): boolean {
  const sizes = (of: Workload) => [
    of.allWarps,
    of.longestWarp,
    of.arrayBytes,
    of.blocksPerSm,
    of.counters.warps,
  ];
  return (
    sameNumbers(sizes(a), sizes(b)) &&
    sameNumbers(a.gridDim, b.gridDim) &&
    sameNumbers(a.blockDim, b.blockDim) &&
    sameEntries(a.addressesBySite, b.addressesBySite, sameNumbers) &&
    sameEntries(a.blockRuns, b.blockRuns, Object.is) &&
    sameEntries(a.countsBySite, b.countsBySite, (x, y) =>
      sameNumbers(readCounters(x, left), readCounters(y, right)),
    )
  );
}

export type ProgramText = Pick<Program, 'module' | 'functions' | 'sites'>;

/** How a launch is spread over the GPU. */
export interface Spread {
  readonly blocks: number;
  readonly warpsPerBlock: number;
  readonly warps: number;
  readonly smsUsed: number;
  /** The busiest SM's share of the blocks. */
  readonly busiestShare: number;
  /** How many times over the blocks fill the GPU. */
  readonly waves: number;
}

export function spreadOf(
  { limits }: GpuProfile,
  { gridDim, blockDim, blocksPerSm, counters }: Workload,
): Spread {
  const warpsPerBlock = Math.ceil(volume(blockDim) / WARP_SIZE);
  // A kernel that is still running, or that faulted, is timed as far as it has got.
  const blocks = Math.min(volume(gridDim), Math.max(1, counters.warps / warpsPerBlock));
  return {
    blocks,
    warpsPerBlock,
    warps: blocks * warpsPerBlock,
    smsUsed: Math.min(blocks, limits.sms),
    busiestShare: Math.ceil(blocks / limits.sms) / blocks,
    waves: blocks / (limits.sms * blocksPerSm),
  };
}

export interface RunCode {
  readonly code: MachineCode;
  /** By block copy: how often a warp ran it. The first is the number of calls. */
  readonly runs: readonly number[];
}

/** The kernel, and then any function with calls that were not inlined: through a pointer, or recursive. */
export function codeThatRan(
  { module, functions, sites }: ProgramText,
  { kernel, blockRuns, counters }: Workload,
) {
  const runsOf = new Map<unknown, number>();
  const called = new Set<IrFunction>();
  for (const [site, times] of blockRuns) {
    runsOf.set(sites[site].instruction, times);
    called.add(sites[site].function);
  }
  const inlinedCalls = new Map<Terminator, number>();
  const weigh = (source: IrFunction, calls: number): RunCode => {
    const code = machineCodeOf(module, source);
    const runs = [calls];
    const shares = new Map<unknown, number>();
    for (const { terminator, call, siblings } of code.blocks.slice(1)) {
      let share = shares.get(call);
      if (share === undefined) {
        const times = runs[call.from?.index ?? 0];
        share = Math.min(1, times / (runsOf.get(call.entry) ?? Infinity));
        shares.set(call, call.from || !source.kernel ? share : (share = 1));
        inlinedCalls.set(call.entry, (inlinedCalls.get(call.entry) ?? 0) + times);
      }
      runs.push(((runsOf.get(terminator) ?? 0) * share) / siblings);
    }
    return { code, runs };
  };

  const ran = [weigh(functions[kernel], Math.max(1, counters.warps))];
  called.delete(functions[kernel]);
  for (const source of [...called].sort((a, b) => (a.symbol < b.symbol ? -1 : 1))) {
    const entry = source.blocks[0].terminator;
    const calls = (runsOf.get(entry) ?? 0) - (inlinedCalls.get(entry) ?? 0);
    if (calls >= 1) ran.push(weigh(source, calls));
  }
  return ran;
}
