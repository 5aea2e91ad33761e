// What a kernel asks of an SM.
import type { IrFunction } from '../../ir/module';
import { volume } from '../../machine/lanes';
import { type Occupancy, occupancy } from '../../machine/profiles/occupancy';
import type { LaunchShape } from '../../machine/state';
import type { System } from '../system';

export const MOST_THREADS_PER_BLOCK = 1024;

/** For addresses, indices and temporaries. */
const WORKING_REGISTERS = 10;
/** With no more than this a block of any size fits, so a high guess never refuses a launch. */
const MOST_REGISTERS = 64;

/** A larger local array or struct is taken to stay in memory. */
const MOST_REGISTER_OBJECT_BYTES = 256;

/** A guess from the kernel's variables, since only the real compiler's allocator knows. */
function estimateRegisters({ variables, registers, slots }: IrFunction): number {
  let words = WORKING_REGISTERS;
  for (const { home, parameter } of variables) {
    if (home.kind === 'register' && !parameter) words += registers[home.register].endsWith('64') ? 2 : 1;
    const size = home.kind === 'slot' && !parameter ? slots[home.slot].size : 0;
    if (size <= MOST_REGISTER_OBJECT_BYTES) words += Math.ceil(size / 4);
  }
  return Math.min(MOST_REGISTERS, words + (words % 2));
}

/** The user's figure for this kernel, or else the estimate. */
export function registersOf({ machine, registers }: System, kernel: number): number {
  const source = machine.program.functions[kernel];
  return Object.hasOwn(registers, source.name) ? registers[source.name] : estimateRegisters(source);
}

export function moduleSharedBytes({ state }: System, kernel: number): number {
  return state.cuda.context.moduleSharedBytes.get(kernel) ?? 0;
}

export function staticSharedBytes(system: System, kernel: number): number {
  return system.machine.program.kernelLayout(kernel).staticSharedBytes + moduleSharedBytes(system, kernel);
}

export function mostDynamicSharedBytes(system: System, kernel: number): number {
  const optedIn = system.state.cuda.context.sharedOptIn.get(kernel);
  return optedIn ?? system.profile.limits.sharedPerBlock - staticSharedBytes(system, kernel);
}

export function mostThreads({ machine }: System, kernel: number): number {
  return Math.min(
    MOST_THREADS_PER_BLOCK,
    machine.program.functions[kernel].kernel?.maxThreadsPerBlock ?? Infinity,
  );
}

export function kernelOccupancy(
  system: System,
  kernel: number,
  threads: number,
  dynamicBytes: number,
): Occupancy {
  return occupancy(system.profile.limits, {
    threads,
    registersPerThread: registersOf(system, kernel),
    sharedBytes: staticSharedBytes(system, kernel) + dynamicBytes,
  });
}

export function shapeOccupancy(
  system: System,
  { kernel, blockDim, dynamicSharedBytes }: LaunchShape,
): Occupancy {
  return kernelOccupancy(
    system,
    kernel,
    volume(blockDim),
    dynamicSharedBytes - moduleSharedBytes(system, kernel),
  );
}
