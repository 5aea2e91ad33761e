// Totals of the run, for steps with no memory to magnify.
import { grouped } from '../../analysis/narrate/sentence';
import { formatBytes } from '../../analysis/narrate/units';
import { volume } from '../../machine/lanes';
import type { CopyDirection, TimelineEntry } from '../../runtime/records';
import type { Moment } from './moment';
import type { SummaryCloseUp } from './types';

/** Nothing, once a long run's entries have merged and no longer say how much they carried. */
export function bytesCarried(
  entries: readonly TimelineEntry[],
  direction: CopyDirection,
): number | undefined {
  if (entries.some(({ count, track }) => count !== undefined && !track.includes('host'))) return undefined;
  return entries.reduce((sum, entry) => sum + (entry.direction === direction ? (entry.bytes ?? 0) : 0), 0);
}

/** Nothing, for a run that has not used the GPU. */
export function runSummary(
  { system: { launches, timeline, state } }: Moment,
  complete: boolean,
): SummaryCloseUp | undefined {
  const count = launches.entries.length;
  if (count === 0) return undefined;
  const threads = launches.entries.reduce((sum, { grid, block }) => sum + volume(grid) * volume(block), 0);
  const carried = (direction: CopyDirection, label: string) => {
    const bytes = bytesCarried(timeline.entries, direction);
    return bytes === undefined ? [] : [{ figure: formatBytes(bytes), label, hue: 'global' as const }];
  };
  return {
    kind: 'summary',
    title: state.outcome
      ? 'What this run did'
      : complete
        ? 'What this run does'
        : 'What this run does, as far as it has got',
    figures: [
      ...carried('host-to-device', 'over the bus to the GPU'),
      { figure: grouped(count), label: count === 1 ? 'kernel launch' : 'kernel launches', hue: 'device' },
      { figure: grouped(threads), label: threads === 1 ? 'thread' : 'threads', hue: 'device' },
      ...carried('device-to-host', 'back to the host'),
    ],
  };
}
