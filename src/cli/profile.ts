// What `warpwalk run` does for --profile, --trace and --counts.
import { writeFileSync } from 'node:fs';
import type { Session } from '../engine';
import {
  chromeTrace,
  countsCsv,
  type Figures,
  formatDuration,
  type KernelProfile,
  type LineProfile,
  plainText,
  profileRun,
  type RunProfile,
} from '../engine/profile';
import { UsageError } from './usage-error';

export interface ProfileOptions {
  readonly profile?: boolean;
  readonly trace?: string;
  readonly counts?: string;
}

const LONGEST_SOURCE = 44;

/** The columns of the table by line, by metric. One that is empty on every line is left out. */
const COLUMNS = {
  globalRequests: 'requests',
  globalSectors: 'sectors',
  efficiency: 'used',
  wavefrontsPerRequest: 'wavefronts/req',
  bankConflicts: 'conflicts',
  constantReplays: 'serialised',
  atomics: 'atomics',
  divergentBranches: 'divergent',
  barriers: 'barriers',
  activeLanes: 'lanes',
  flops: 'flops',
  busBytes: 'bus',
  migratedPages: 'pages',
};

/** The first `textColumns` are set to the left, and the rest to the right. */
function table(rows: readonly (readonly string[])[], textColumns: number): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

function lineTable(
  lines: readonly LineProfile[],
  columns: readonly [string, string][],
  total?: Figures,
): string[] {
  const shown = columns.filter(([name]) => lines.some(({ figures }) => figures[name]?.value));
  const cells = (figures: Figures) => shown.map(([name]) => (figures[name]?.value ? figures[name].text : ''));
  const named = new Set(lines.map(({ file }) => file)).size > 1;
  const rows = lines
    .filter(
      ({ figures, heat }) =>
        heat > 0.05 || shown.some(([name]) => name !== 'activeLanes' && figures[name]?.value),
    )
    .map(({ fileName, line, text, figures }) => [
      named ? `${fileName}:${line}` : `${line}`,
      text.length > LONGEST_SOURCE ? `${text.slice(0, LONGEST_SOURCE - 1)}…` : text,
      ...cells(figures),
    ]);
  if (rows.length === 0) return [];
  const heading = [
    'line',
    `${named ? '' : `${lines[0].fileName} `}(counted)`,
    ...shown.map(([, label]) => label),
  ];
  return table([heading, ...rows, ...(total ? [['', 'in all', ...cells(total)]] : [])], 2);
}

function describeKernel({
  name,
  configuration,
  launches,
  durationNs,
  verdict,
  occupancy,
  figures,
  traffic,
  lines,
  listed,
}: KernelProfile): string[] {
  const varied = listed.some((each) => each.configuration !== configuration);
  const times =
    launches > 1 ? `, ${launches.toLocaleString('en')} launches${varied ? ' of several shapes' : ''}` : '';
  const registers = `${occupancy.registers} registers a thread (${occupancy.registersGiven ? 'given' : 'estimated'})`;
  return [
    `${name}${configuration}${times}: ${formatDuration(durationNs)} (modelled)`,
    `  ${plainText(verdict)}`,
    `  Occupancy ${figures.occupancy?.text} (modelled), limited by ${occupancy.limitedBy}; ${registers}`,
    `  Traffic: L1 ${traffic.l1.text}, shared ${traffic.shared.text} (counted); L2 ${traffic.l2.text}, DRAM ${traffic.dram.text} (modelled)`,
    '',
    ...lineTable(lines, Object.entries(COLUMNS), figures),
  ];
}

export function renderProfile(
  { gpu, program, verdict, kernels, lines, findings }: RunProfile,
  { module }: Session,
): string {
  const bus = lineTable(
    lines.filter(({ figures }) => figures.busBytes?.value),
    Object.entries(COLUMNS).slice(-2),
  );
  const advice = findings.flatMap(({ title, span, savingNs, detail, advice }, index) => [
    `  ${index + 1}. ${title}${span ? ` at ${module.files[span.file].name}:${span.line}` : ''}: up to ${formatDuration(savingNs)}`,
    `     ${detail}`,
    `     ${advice}`,
  ]);
  const sections = [
    [
      `Profile on ${gpu.name}`,
      `  ${plainText(verdict)} (modelled${program.setupNs > 0 ? `, without ${formatDuration(program.setupNs)} to set up CUDA` : ''})`,
      ...table(
        program.shares.map(({ label, ns }) => [label, formatDuration(ns)]),
        1,
      ),
    ],
    ...kernels.map(describeKernel),
    bus.length > 0 ? ['Over the bus', ...bus] : [],
    advice.length > 0 ? ['What to try, and what it could save (modelled)', ...advice] : [],
  ];
  return sections.flatMap((section) => (section.length > 0 ? `\n${section.join('\n')}\n` : [])).join('');
}

function save(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw new UsageError(`cannot write ${file}`, error);
  }
}

export { profileRun };

export function saveExports(session: Session, { trace, counts }: ProfileOptions): void {
  if (trace !== undefined) save(trace, chromeTrace(session));
  if (counts !== undefined) save(counts, countsCsv(session));
}
