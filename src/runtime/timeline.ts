import type { Pointer } from '../machine/memory/pointer';
import type { TimelineEntry } from './records';
import type { System } from './system';
import { newTotals } from './totals';

/** Past this many entries, each one covers at least a `RESOLUTION`th of the time so far. */
const DETAILED_ENTRIES = 20_000;
const RESOLUTION = 2000;

export function record(system: System, entry: TimelineEntry): void {
  const { timeline, state } = system;
  newTotals(system)?.addActivity(entry);
  if (timeline.length < DETAILED_ENTRIES) return timeline.append(entry);
  const open = state.merging.get(entry.track);
  if (open && entry.endNs - open.startNs < entry.endNs / RESOLUTION) {
    state.merging.set(entry.track, merge(open, entry));
    return;
  }
  if (open) timeline.append(open);
  state.merging.set(entry.track, entry);
}

export function closeTimeline({ timeline, state }: System): void {
  for (const entry of state.merging.values()) timeline.append(entry);
  state.merging.clear();
}

function merge(first: TimelineEntry, next: TimelineEntry): TimelineEntry {
  const alike = first.name === next.name && first.kind === next.kind;
  return {
    track: first.track,
    name: alike ? first.name : 'various',
    kind: alike ? first.kind : 'mixed',
    startNs: first.startNs,
    endNs: Math.max(first.endNs, next.endNs),
    startStep: first.startStep,
    endStep: next.endStep,
    span: first.span,
    stream: first.stream,
    count: (first.count ?? 1) + 1,
  };
}

/** The two ends of a transfer, as the views name them. */
export function endsOf({ machine: { memory } }: System, to: Pointer, from?: Pointer) {
  const [target, source] = [memory.describe(to.id), from && memory.describe(from.id)];
  return {
    to: to.id,
    toOffset: target ? to.address - target.base : 0,
    toName: target?.name,
    from: from?.id,
    fromOffset: from && source && from.address - source.base,
    fromName: source?.name,
  };
}
