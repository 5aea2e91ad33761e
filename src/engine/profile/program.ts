// Where a whole program's time went.
import type { ProgramPart, ProgramShare, ProgramTime } from '../../analysis/profile/types';
import type { TimelineEntry } from '../../runtime/records';
import type { Activity } from '../../runtime/totals';
import type { Period } from '../scene/selection';
import type { Session } from '../session';

const LABELS: Record<ProgramPart, string> = {
  host: 'Host code',
  copies: 'Copies',
  launches: 'Launch calls',
  kernels: 'Kernels',
  calls: 'Other CUDA calls',
  handover: 'CPU–GPU delays',
};

export function crossesBus({ direction }: TimelineEntry): boolean {
  return direction === 'host-to-device' || direction === 'device-to-host';
}

const isOurKernel = ({ kind, stream }: TimelineEntry) => kind === 'kernel' && stream !== undefined;
const isTransfer = ({ kind }: TimelineEntry) => kind === 'copy' || kind === 'memset' || kind === 'migration';
const isWait = ({ kind, name }: TimelineEntry) =>
  kind === 'spinning' || (kind === 'asleep' && name !== 'sleep');

/** A wait belongs to no part: it is the time of whatever is waited for. */
function partOf(entry: TimelineEntry): ProgramPart | undefined {
  const { kind, name } = entry;
  if (isOurKernel(entry)) return 'kernels';
  if (isTransfer(entry)) return 'copies';
  if (kind === 'working' || (kind === 'asleep' && !isWait(entry))) return 'host';
  if (kind !== 'call') return undefined;
  if (/^launch|Launch(?!Host)/.test(name)) return 'launches';
  return /Memcpy|Memset|Prefetch/.test(name) ? 'copies' : 'calls';
}

/** When nothing happens but CUDA's setting up, in order. */
export function setupFolds({ system: { timeline } }: Session): Period[] {
  const work = timeline.entries.filter((entry) => isOurKernel(entry) || isTransfer(entry));
  const folds: Period[] = [];
  for (const { startNs, endNs } of timeline.entries
    .filter(({ kind }) => kind === 'setup')
    .sort((a, b) => a.startNs - b.startNs)) {
    const busyUntil = work.reduce(
      (until, each) => (each.startNs < endNs ? Math.max(until, each.endNs) : until),
      0,
    );
    const start = Math.max(startNs, busyUntil, folds.at(-1)?.[1] ?? 0);
    if (start < endNs) folds.push([start, endNs]);
  }
  return folds;
}

export function programTime(session: Session): ProgramTime {
  const activities = session.system.totals.activities();
  const sum = (field: 'ns' | 'count' | 'bytes', holds: (entry: TimelineEntry) => boolean) =>
    activities.reduce((total, activity) => total + (holds(activity.first) ? activity[field] : 0), 0);
  const endOf = (some: readonly Activity[]) => some.reduce((end, { endNs }) => Math.max(end, endNs), 0);

  const folds = setupFolds(session);
  const lengthOf = (periods: readonly Period[]) => periods.reduce((ns, [start, end]) => ns + end - start, 0);
  const setupNs = lengthOf(folds);
  const totalNs = Math.max(session.progress().timeNs, endOf(activities)) - setupNs;
  const work = activities.filter(({ first }) => isOurKernel(first) || isTransfer(first));
  const queuing = activities.find(({ first }) => first.kind === 'call' && first.work === work[0]?.first.work);
  const fromNs = Math.min(work[0]?.first.startNs ?? 0, queuing?.first.startNs ?? Infinity);
  const setupWithin = folds.filter(([start]) => start >= fromNs && start < endOf(work));

  const copies = sum('count', ({ kind }) => kind === 'copy');
  const launches = sum('count', isOurKernel);
  const counts: Partial<Record<ProgramPart, number>> = {
    copies: sum('count', isTransfer),
    kernels: launches,
  };
  const shares = (Object.keys(LABELS) as ProgramPart[]).map((part): ProgramShare => {
    const ns = sum('ns', (entry) => partOf(entry) === part);
    return { part, label: LABELS[part], ns, count: counts[part] };
  });
  // Until a run ends, the time that nothing accounts for is mostly what is still under way.
  const restNs =
    session.progress().state === 'ended' ? shares.reduce((rest, { ns }) => rest - ns, totalNs) : 0;
  return {
    totalNs,
    setupNs,
    shares: shares
      .map((share) => (share.part === 'handover' && work.length > 0 ? { ...share, ns: restNs } : share))
      .filter(({ ns }) => ns >= 1),
    gpuSpanNs: work.length === 0 ? 0 : endOf(work) - fromNs - lengthOf(setupWithin),
    waitNs: sum('ns', isWait),
    copies,
    bytesToDevice: sum('bytes', ({ direction }) => direction === 'host-to-device'),
    bytesToHost: sum('bytes', ({ direction }) => direction === 'device-to-host'),
  };
}
