// What a lesson can ask about a finished run.
import type { Session } from '../../engine';
import { measure, METRIC_NAMES } from '../../engine/profile';
import { LessonError } from '../program';
import type { Amount } from './amount';

type Entry = Session['system']['timeline']['entries'][number];

/** The part of a run that a quantity is about. */
export interface Narrowing {
  readonly launch?: number;
  readonly kernel?: string;
  readonly line?: number;
  readonly file?: string;
}

/** `timed` marks all that rests on the modelled clock, which no exercise may grade. */
export type Quantity = Amount & { readonly timed?: boolean };

/** Short names for the profile's metrics. */
const ALIASES = new Map([
  ['requests', 'globalRequests'],
  ['sectors', 'globalSectors'],
  ['conflicts', 'bankConflicts'],
  ['kernelTime', 'kernelNs'],
  ['totalTime', 'programNs'],
]);

const total = (entries: readonly Entry[], of: (entry: Entry) => number): number =>
  entries.reduce((sum, entry) => sum + of(entry), 0);
const count = (entries: readonly Entry[]): Quantity => ({
  value: total(entries, (entry) => entry.count ?? 1),
});
const size = (entries: readonly Entry[]): Quantity => ({
  value: total(entries, ({ bytes }) => bytes ?? 0),
  unit: 'bytes',
});
const time = (value: number): Quantity => ({ value, unit: 'time', timed: true });
const duration = (entries: readonly Entry[]) => time(total(entries, ({ startNs, endNs }) => endNs - startNs));

class Timeline {
  readonly entries: readonly Entry[];

  constructor(private readonly session: Session) {
    this.entries = session.system.timeline.entries;
  }

  of(...kinds: Entry['kind'][]): Entry[] {
    return this.entries.filter(({ kind }) => kinds.includes(kind));
  }

  /** The program's own: a second process's kernels are in no stream. */
  work(...kinds: Entry['kind'][]): Entry[] {
    return this.of(...kinds).filter(({ stream }) => stream !== undefined);
  }

  /** A call that waits is a `call` entry and then a waiting one, of the same name. `launch` is any launch. */
  calls(name: string, ...kinds: Entry['kind'][]): Entry[] {
    const launches = new Set(this.session.system.launchesInOrder().map(({ id }) => id));
    return this.of(...kinds).filter((entry) =>
      name === 'launch' ? entry.work !== undefined && launches.has(entry.work) : entry.name === name,
    );
  }

  /** For each copy, how long kernels ran beside it. */
  overlaps(): number[] {
    const kernels = this.work('kernel');
    return this.work('copy').map((copy) =>
      total(kernels, (kernel) =>
        Math.max(0, Math.min(copy.endNs, kernel.endNs) - Math.max(copy.startNs, kernel.startNs)),
      ),
    );
  }
}

const WORK: Entry['kind'][] = ['kernel', 'copy', 'memset'];

const WHOLE_RUN = new Map<string, (timeline: Timeline, argument: string) => Quantity>(
  Object.entries({
    bytesCopied: (t) => size(t.of('copy')),
    pageableCopies: (t) => count(t.of('copy').filter(({ pageable }) => pageable)),
    migrations: (t) => count(t.of('migration')),
    bytesMigrated: (t) => size(t.of('migration')),
    streams: (t) => ({ value: new Set(t.work(...WORK).map(({ stream }) => stream)).size }),
    defaultStreamWork: (t) => count(t.work(...WORK).filter(({ stream }) => stream === 0)),
    syncs: (t) => count(t.of('call').filter(({ name }) => name.endsWith('Synchronize'))),
    calls: (t, name) => count(t.calls(name, 'call')),
    callTime: (t, name) => duration(t.calls(name, 'call', 'spinning', 'asleep')),
    copyTime: (t) => duration(t.of('copy')),
    spinTime: (t) => duration(t.of('spinning')),
    sleepTime: (t) => duration(t.of('asleep')),
    overlaps: (t) => ({ value: t.overlaps().filter((ns) => ns > 0).length, timed: true }),
    overlapTime: (t) => time(t.overlaps().reduce((a, b) => a + b, 0)),
  } satisfies Record<string, (timeline: Timeline, argument: string) => Quantity>),
);

function printed(session: Session, name: string, after: string): Quantity {
  const chunks = session.output().filter(({ stream }) => stream === 'stdout');
  const output = chunks.map(({ text }) => text).join('');
  if (name === 'output') return { value: output.trimEnd() };
  const at = output.indexOf(after);
  if (at < 0) throw new LessonError(`the program never prints \`${after}\``);
  const [rest] = output.slice(at + after.length).split('\n', 1);
  if (name === 'printedLine') return { value: rest.trim() };
  // It stays text, so that it shows with every digit that the program printed.
  return { value: /[-+]?(?:\d+\.?\d+|\d)(?:e[-+]?\d+)?(?!x)|[^\s,;]+/i.exec(rest)?.[0] ?? '' };
}

/** Undefined if there is no such quantity. */
export function quantityOf(
  session: Session,
  name: string,
  argument: string,
  part: Narrowing,
): Quantity | undefined {
  const narrowed = Object.keys(part).length > 0;
  if (name === 'time') return quantityOf(session, narrowed ? 'kernelNs' : 'gpuSpanNs', argument, part);
  if (name === 'wavefronts') {
    const [loads, stores] = ['Load', 'Store'].map((kind) =>
      quantityOf(session, `shared${kind}Wavefronts`, '', part),
    );
    return { value: Number(loads?.value) + Number(stores?.value) };
  }
  const metric = METRIC_NAMES.find((each) => each === (ALIASES.get(name) ?? name));
  if (metric) {
    const value = measure(session, { metric, ...part });
    if (value === undefined && (narrowed || session.system.launches.length > 0))
      throw new LessonError(`the run has no \`${name}\` for that launch, kernel or line`);
    if (metric.endsWith('Ns')) return time(value ?? 0);
    return { value: value ?? 0, unit: /bytes/i.test(metric) ? 'bytes' : undefined };
  }
  const whole = WHOLE_RUN.get(name);
  const isOutput = ['output', 'printed', 'printedLine'].includes(name);
  if (!whole && !isOutput && name !== 'hazards') return undefined;
  if (narrowed) throw new LessonError(`\`${name}\` is of the whole run, not of a launch or a line`);
  if (whole) return whole(new Timeline(session), argument);
  return isOutput ? printed(session, name, argument) : { value: session.progress().hazards.length };
}
