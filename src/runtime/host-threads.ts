// Each host thread's own clock, and its track on the timeline.
import type { Pointer } from '../machine/memory/pointer';
import type { NativeCall } from '../machine/native';
import { endDriverThread, orderDriverThread } from '../machine/races/host-order';
import { COSTS } from './costs';
import type { TimelineEntry } from './records';
import type { HostThread } from './state';
import type { System } from './system';
import { record } from './timeline';

/** The C library counts its own sleeps, for `clock()`; other time off the CPU is added here. */
const SLEEP = 'sleep';

export function startThread(
  { machine, state }: System,
  entry: number,
  args: readonly (number | Pointer)[],
  startNs: number,
  work?: number,
): HostThread {
  const thread = machine.spawnThread(entry, args);
  const { index } = thread;
  if (work !== undefined) orderDriverThread(machine, thread);
  const programTrack = index === 0 ? 'host' : `host thread ${index}`;
  const host: HostThread = {
    index,
    track: work === undefined ? programTrack : 'driver thread',
    offsetNs: startNs,
    wait: null,
    call: null,
    sinceNs: startNs,
    sinceStep: machine.state.step,
    polling: null,
    work,
  };
  state.hosts.set(index, host);
  return host;
}

export function endThread(system: System, host: HostThread, result: Pointer): void {
  const { state } = system;
  const endNs = clockOf(system, host);
  closeWorking(system, host);
  state.hosts.delete(host.index);
  if (host.work === undefined) state.finished.set(host.index, { result, endNs });
  else endDriverThread(system.machine.state.threads[host.index]);
  for (const other of state.hosts.values()) {
    if (other.wait?.kind === 'join' && other.wait.thread === host.index) release(system, other, endNs);
  }
}

export function callerOf({ state }: System, call: NativeCall): HostThread {
  const host = state.hosts.get(call.warp.index);
  if (!host || call.side !== 'host') throw new Error(`${call.name} was not called by a host thread`);
  return host;
}

export function clockOf({ machine }: System, host: HostThread): number {
  return host.offsetNs + machine.state.threads[host.index].instructions * COSTS.instruction;
}

/** Ends a thread's wait, no earlier than `atNs`. */
export function release(system: System, host: HostThread, atNs: number): void {
  host.offsetNs += Math.max(0, atNs - clockOf(system, host));
  host.wait = null;
}

/** Records what the thread has been doing since its last entry. */
export function closeStretch(
  system: System,
  host: HostThread,
  { name, kind, span, work }: Pick<TimelineEntry, 'name' | 'kind' | 'span' | 'work'>,
): void {
  const { track, sinceNs: startNs, sinceStep: startStep } = host;
  const endNs = (host.sinceNs = clockOf(system, host));
  const endStep = (host.sinceStep = system.machine.state.step);
  host.polling = null;
  if (endNs <= startNs) return;
  if (kind === 'asleep' && name !== SLEEP) system.state.libc.sleptNanoseconds += endNs - startNs;
  record(system, { track, name, kind, startNs, endNs, startStep, endStep, span, work });
}

export function closeWorking(system: System, host: HostThread): void {
  if (host.polling) closeStretch(system, host, { name: host.polling, kind: 'spinning' });
  else closeStretch(system, host, { name: 'host code', kind: 'working' });
}

export function sleep(system: System, call: NativeCall, ns: number): void {
  const host = callerOf(system, call);
  closeWorking(system, host);
  host.offsetNs += ns;
  closeStretch(system, host, { name: SLEEP, kind: 'asleep', span: call.span });
  call.yieldAfter();
}
