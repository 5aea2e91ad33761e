// The launch that the Machine view follows, from the queue to its end.
import type { IrFunction } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import type { Counters } from '../../../machine/counters';
import { readScalar } from '../../../machine/inspect';
import { type Pointer, pointerFromBits } from '../../../machine/memory/pointer';
import type { Dim3, Grid } from '../../../machine/state';
import { moduleSharedBytes, registersOf, staticSharedBytes } from '../../../runtime/cuda/kernel-needs';
import type { Work } from '../../../runtime/cuda/state';
import type { Moment } from '../moment';
import { isPointer } from '../values';
import type { MachineLaunch, PacketArgument } from './types';

export interface ShownLaunch {
  readonly work: number;
  readonly phase: MachineLaunch['phase'];
  readonly kernel: IrFunction;
  readonly gridDim: Dim3;
  readonly blockDim: Dim3;
  readonly dynamicSharedBytes: number;
  readonly staticSharedBytes: number;
  readonly registersPerThread: number;
  readonly stream: number;
  readonly span?: Span;
  readonly packet?: Pointer;
  readonly grid?: Grid;
  readonly counters?: Counters;
}

function fromWork(
  { system, machine }: Moment,
  { id, task, phase, run, stream, span }: Work,
): ShownLaunch | undefined {
  if (task.kind !== 'kernel') return undefined;
  const { kernel, gridDim, blockDim, dynamicSharedBytes } = task.shape;
  const grid = machine.state.grids.find((each) => each.id === run?.gridId);
  return {
    work: id,
    phase: grid ? 'running' : phase === 'queued' ? 'queued' : 'finished',
    kernel: machine.program.functions[kernel],
    gridDim,
    blockDim,
    dynamicSharedBytes: dynamicSharedBytes - moduleSharedBytes(system, kernel),
    staticSharedBytes: staticSharedBytes(system, kernel),
    registersPerThread: registersOf(system, kernel),
    stream,
    span,
    packet: grid || phase === 'queued' ? task.packet : undefined,
    grid,
    counters: grid?.counters ?? run?.result?.workload.counters,
  };
}

/** The one just queued, or else the one on the SMs, the next in the queue, or the nearest in the run. */
export function shownLaunch(moment: Moment): ShownLaunch | undefined {
  const { system, machine, runtime, focus, step } = moment;
  const kernels = [...system.state.cuda.work.values()].filter(({ task }) => task.kind === 'kernel');
  const event = runtime.findLast(({ kind }) => kind === 'kernel-queued' || kind === 'kernel-end');
  const named = event && 'work' in event ? event.work : undefined;
  const inFocus = kernels.find(({ run }) => focus?.launch.grid && run?.gridId === focus.launch.gridId);
  const work = named
    ? kernels.find(({ id }) => id === named)
    : (inFocus ?? kernels.find(({ phase }) => phase === 'queued'));
  if (work) return fromWork(moment, work);
  const record = system.launches.entries.findLast(({ id, gridId }) =>
    named ? id === named : gridId === focus?.launch.gridId,
  );
  if (!record) return kernels.length > 0 ? fromWork(moment, kernels[0]) : undefined;
  const ahead = step < record.startStep;
  const fixed = staticSharedBytes(system, record.function);
  return {
    work: record.id,
    phase: ahead ? 'ahead' : 'finished',
    kernel: machine.program.functions[record.function],
    gridDim: record.grid,
    blockDim: record.block,
    dynamicSharedBytes: record.sharedBytes - fixed,
    staticSharedBytes: fixed,
    registersPerThread: record.registers,
    stream: record.stream,
    span: record.span,
    counters: ahead ? undefined : record.counters,
  };
}

export function packetArguments(
  { machine, speller, stores }: Moment,
  { kernel, packet }: ShownLaunch,
): PacketArgument[] {
  return (kernel.kernel?.parameters ?? []).map(({ name, type: id, offset }) => {
    // A PTX parameter has no type to spell its value by.
    if (!packet || id < 0) return { name, hue: 'ink' };
    const type = machine.program.module.types[id];
    const address = packet.address + offset;
    const bits = isPointer(type) ? readScalar(machine, address, type)?.value : undefined;
    const target = bits === undefined ? undefined : stores.get(pointerFromBits(BigInt(bits)).id);
    const value = speller.at(address, type) ?? '?';
    const inside = target && value !== `→ ${target.name}`;
    return { name, value: value.replaceAll('→ ', inside ? '&' : ''), hue: target?.hue ?? 'ink' };
  });
}
