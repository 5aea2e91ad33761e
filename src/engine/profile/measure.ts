// One figure of a run, by name, for lessons to ask about.
import { type MetricName, valueOf } from '../../analysis/profile/metrics';
import type { System } from '../../runtime/system';
import type { LaunchTotals } from '../../runtime/totals';
import type { Session } from '../session';
import { factsOf, totalsOfLaunch } from './kernels';
import { addCounts, countsOf, createCounts, Lines } from './lines';
import { programTime } from './program';

export interface MeasureQuery {
  readonly metric: MetricName;
  readonly kernel?: string;
  /** From 1: among that kernel's launches, or else among all. */
  readonly launch?: number;
  /** One line, or the first and last of several. */
  readonly line?: number | readonly [number, number];
  readonly file?: string;
}

function chosenLaunches(system: System, { kernel, launch }: MeasureQuery): LaunchTotals[] {
  if (launch === undefined)
    return [...system.totals.kernels.values()].filter(
      ({ longest }) => kernel === undefined || longest?.kernel === kernel,
    );
  const launches = system.launches.entries.filter((each) => kernel === undefined || each.kernel === kernel);
  const chosen = launches.sort((a, b) => a.id - b.id).at(launch - 1);
  return chosen?.detail && launch > 0 ? [totalsOfLaunch(system, { ...chosen, detail: chosen.detail })] : [];
}

/**
 * Sums over what the query matches, and takes means from the sums. Undefined if there is no such launch, if the launch
 * is past those that keep their detail, or if the metric does not apply.
 */
export function measure(session: Session, query: MeasureQuery): number | undefined {
  const { system, module } = session;
  const { metric, kernel, launch, line, file } = query;
  const whole = kernel === undefined && launch === undefined;
  const kernels = chosenLaunches(system, query);
  if (!whole && kernels.length === 0) return undefined;
  if (metric === 'launches' && kernels.length === 0) return 0;

  const lines = new Lines(system);
  if (whole) lines.addHost();
  if (line === undefined && file === undefined) {
    const counts = [...lines.all().map((each) => each.counts), ...kernels.map(countsOf)].reduce(
      addCounts,
      createCounts(),
    );
    return valueOf(metric, {
      counts,
      launch: factsOf(system, kernels),
      program: whole ? programTime(session) : undefined,
    });
  }
  for (const totals of kernels) lines.addKernel(totals);
  const [from, to] = typeof line === 'number' ? [line, line] : (line ?? [1, Infinity]);
  const chosen = lines
    .all()
    .filter(
      (each) =>
        each.line >= from &&
        each.line <= to &&
        (file ?? module.files[each.file].name) === module.files[each.file].name,
    );
  return valueOf(metric, { counts: chosen.map((each) => each.counts).reduce(addCounts, createCounts()) });
}
