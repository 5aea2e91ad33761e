// Between steps and modelled time. A kernel's time is known only as a whole, so its steps share it evenly.
import { clockOf } from '../../runtime/host-threads';
import type { TimelineEntry } from '../../runtime/records';
import type { Session } from '../session';
import type { Moment } from './moment';

export function timeOf({ system, statement, step, focus, runtime }: Moment): number {
  const { state, timeline, launches } = system;
  const actor = statement?.actor;
  if (state.outcome) return Math.max(state.nowNs, timeline.entries.at(-1)?.endNs ?? 0);
  if (actor?.side === 'host') {
    const host = state.hosts.get(actor.thread);
    return host ? clockOf(system, host) : state.nowNs;
  }
  const launch = actor && launches.entries.findLast(({ gridId }) => gridId === focus?.launch.gridId);
  if (launch)
    return (
      launch.startNs + (launch.durationNs * (step - launch.startStep)) / (launch.endStep - launch.startStep)
    );
  const event = runtime.at(0);
  const work = event && 'work' in event ? event.work : undefined;
  const entry = timeline.entries.findLast(
    (each) => each.stream !== undefined && work !== undefined && each.work === work,
  );
  if (!entry) return state.nowNs;
  if (entry.kind !== 'kernel') return (entry.startNs + entry.endNs) / 2;
  return event?.kind === 'kernel-end' ? entry.endNs : entry.startNs;
}

function stepWithin({ startNs, endNs, startStep, endStep }: TimelineEntry, ns: number): number {
  return startStep + Math.round(((endStep - startStep) * (ns - startNs)) / Math.max(1, endNs - startNs));
}

/** The step that was running at a modelled time. Where both were busy, the GPU's goes before the host's. */
export function stepAtTime(session: Session, ns: number): number {
  const { entries } = session.system.timeline;
  const busy = entries.filter(({ kind, startNs, endNs }) => startNs <= ns && ns <= endNs && kind !== 'event');
  const running =
    busy.find(({ kind, stream }) => kind === 'kernel' && stream !== undefined) ??
    busy.find(({ stream }) => stream !== undefined) ??
    busy.at(0);
  if (running && running.kind !== 'spinning' && running.kind !== 'asleep') return stepWithin(running, ns);
  const past = entries.filter(({ endNs }) => endNs < ns);
  if (past.length === entries.length) return session.progress().steps;
  return past.reduce((latest, { endStep }) => Math.max(latest, endStep), running?.startStep ?? 0);
}
