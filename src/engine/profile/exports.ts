// A run's timeline and counts, in formats that other tools open.
import { METRIC_NAMES, METRICS, type Subject, valueOf } from '../../analysis/profile/metrics';
import type { TimelineEntry } from '../../runtime/records';
import { toCsv } from '../csv';
import type { Session } from '../session';
import { factsOf, kernelNames, totalsOfLaunch } from './kernels';
import { countsOf, Lines } from './lines';

const HOST = 1;
const GPU = 2;

const processOf = ({ track }: TimelineEntry) => (/^(host|driver|NVTX)/.test(track) ? HOST : GPU);

/** In the JSON form of Chrome's Trace Event Format, which Perfetto opens. Times are in microseconds. */
export function chromeTrace({ system, module }: Session): string {
  const launches = new Map(system.launches.entries.map((launch) => [launch.id, launch]));
  const name = (what: string, pid: number, text: string, tid?: number) => ({
    ph: 'M',
    name: `${what}_name`,
    pid,
    tid,
    args: { name: text },
  });
  const events: object[] = [
    name('process', HOST, 'Host (modelled)'),
    name('process', GPU, `${system.profile.name} (modelled)`),
  ];
  // A thread's slices must nest, so those of one track that overlap go on further rows.
  const rows: { readonly track: string; endNs: number }[] = [];
  const calls = new Map<number | undefined, object>();
  for (const entry of system.timeline.entries.toSorted((a, b) => a.startNs - b.startNs)) {
    const { track, kind, span, bytes, count, work } = entry;
    const [startNs, endNs] = [Math.round(entry.startNs), Math.round(entry.endNs)];
    const pid = processOf(entry);
    let row = rows.findIndex((each) => each.track === track && each.endNs <= startNs);
    if (row < 0) events.push(name('thread', pid, track, 11 + (row = rows.push({ track, endNs }) - 1)));
    rows[row].endNs = endNs;
    const place = { pid, tid: 11 + row, ts: startNs / 1000 };
    const launch = kind === 'kernel' && work !== undefined ? launches.get(work) : undefined;
    const source = span && `${module.files[span.file].name}:${span.line}`;
    const args = {
      source,
      bytes,
      count,
      grid: launch?.grid.join(),
      block: launch?.block.join(),
      bound: launch?.bound,
    };
    events.push({ ph: 'X', name: entry.name, cat: kind, ...place, dur: (endNs - startNs) / 1000, args });

    const flow = { name: 'queued', cat: 'queue', id: work, ...place };
    if (kind === 'call' && work !== undefined && !calls.has(work)) calls.set(work, { ph: 's', ...flow });
    const call = pid === GPU && calls.get(work);
    if (call) events.push(call, { ph: 'f', bp: 'e', ...flow });
  }
  return `${JSON.stringify({ displayTimeUnit: 'ns', traceEvents: events })}\n`;
}

/** A row for each kernel, each of its lines and each of its detailed launches, and for each line that uses the bus. */
export function countsCsv({ system, module }: Session): string {
  const names = METRIC_NAMES.filter(
    (name) =>
      ![
        'programNs',
        'gpuSpanNs',
        'copyNs',
        'hostNs',
        'waitNs',
        'copies',
        'bytesToDevice',
        'bytesToHost',
      ].includes(name),
  );
  const cells = (subject: Subject) => names.map((name) => valueOf(name, subject) ?? '');
  const texts = module.files.map(({ text, library }) => (library ? [] : text.split('\n')));
  const lineRows = (kernel: string, lines: Lines) =>
    lines
      .all()
      .map(({ file, line, counts }) => [
        'line',
        kernel,
        '',
        module.files[file].name,
        line,
        texts[file][line - 1]?.trim() ?? '',
        ...cells({ counts }),
      ]);
  const rows = [...kernelNames(system)].flatMap(([id, name]) => {
    const totals = system.totals.kernels.get(id);
    if (!totals) return [];
    const row = (scope: string, nth: number | '', of: typeof totals) => [
      scope,
      name,
      nth,
      '',
      '',
      '',
      ...cells({ counts: countsOf(of), launch: factsOf(system, [of]) }),
    ];
    return [
      row('kernel', '', totals),
      ...lineRows(name, new Lines(system).addKernel(totals)),
      ...totals.detailed.map((launch, index) => row('launch', index + 1, totalsOfLaunch(system, launch))),
    ];
  });
  const heading = names.map((name) => (METRICS[name].basis === 'counted' ? name : `${name} (modelled)`));
  return toCsv([
    ['scope', 'kernel', 'launch', 'file', 'line', 'source', ...heading],
    ...rows,
    ...lineRows('', new Lines(system).addHost()),
  ]);
}
