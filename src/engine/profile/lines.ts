// Counts and time by source line.
import { badgesOf } from '../../analysis/profile/badges';
import { figuresOf } from '../../analysis/profile/metrics';
import type { Counts, LineProfile } from '../../analysis/profile/types';
import type { Span } from '../../ir/span';
import { type Counters, createCounters } from '../../machine/counters';
import { pagesIn } from '../../runtime/cuda/migration';
import type { Migrated } from '../../runtime/records';
import type { System } from '../../runtime/system';
import type { LaunchTotals } from '../../runtime/totals';
import { crossesBus } from './program';

export function createCounts(): Counts {
  return { ...createCounters(), copiedBytes: 0, migratedBytes: 0, migratedPages: 0 };
}

export function addCounts(sum: Counts, more: Partial<Counts>): Counts {
  for (const [name, value] of Object.entries(more)) sum[name as keyof Counts] += value;
  return sum;
}

const migrationCounts = ({ pages, bytes }: Migrated) => ({ migratedPages: pages, migratedBytes: bytes });

export function countsOf(totals: LaunchTotals): Counts {
  return [...totals.migrated.values()]
    .map(migrationCounts)
    .reduce(addCounts, addCounts(createCounts(), totals.counters()));
}

/** Work in a kernel from our headers is put down to the line that launched it. */
export function spanOfSite({ machine }: System, site: number, launchSpan?: Span): Span | undefined {
  const span = machine.program.spanAt(site);
  return span && !machine.program.isLibrary(span) ? span : launchSpan;
}

/** A function's heading and its braces have instructions, but nothing that the student can change. */
const NO_STATEMENT = /^(?:[{}]|__(?:global|device)__[^;]*)$/;

interface Line {
  readonly file: number;
  readonly line: number;
  readonly counts: Counts;
  readonly sites: Counters[];
  ns: number;
}

export class Lines {
  private readonly byPlace = new Map<string, Line>();

  constructor(private readonly system: System) {}

  addKernel(totals: LaunchTotals): this {
    const spanOf = (site: number) => spanOfSite(this.system, site, totals.longest?.span);
    for (const [site, counters] of totals.countsBySite())
      this.add(spanOf(site), counters)?.sites.push(counters);
    for (const [site, migrated] of totals.migrated) this.add(spanOf(site), migrationCounts(migrated));
    return this;
  }

  /** Copies, prefetches and the host's own page faults. */
  addHost(): this {
    const { totals } = this.system;
    for (const { first, bytes, ns } of totals.activities()) {
      if (!crossesBus(first)) continue;
      const prefetched = first.kind === 'migration' && first.stream !== undefined;
      if (first.kind === 'copy') this.add(first.span, { copiedBytes: bytes });
      if (prefetched) this.add(first.span, { migratedBytes: bytes, migratedPages: pagesIn(bytes) });
      this.addTime(first.span, ns);
    }
    for (const [site, migrated] of totals.migratedToHost)
      this.add(spanOfSite(this.system, site), migrationCounts(migrated));
    return this;
  }

  addTime(span: Pick<Span, 'file' | 'line'> | undefined, ns: number): void {
    const line = this.add(span, {});
    if (line) line.ns += ns;
  }

  /** In source order. */
  all(): Line[] {
    return [...this.byPlace.values()].sort((a, b) => a.file - b.file || a.line - b.line);
  }

  profiles(): LineProfile[] {
    const { files } = this.system.machine.program.module;
    const texts = files.map(({ text, library }) => (library ? [] : text.split('\n')));
    const lines = this.all();
    const mostNs = lines.reduce((most, { ns }) => Math.max(most, ns), 0);
    return lines.map(({ file, line, counts, sites, ns }) => {
      const text = texts[file][line - 1]?.trim() ?? '';
      return {
        file,
        fileName: files[file].name,
        line,
        text,
        ns,
        heat: ns / (mostNs || 1),
        figures: figuresOf({ counts }),
        badges: NO_STATEMENT.test(text) ? [] : badgesOf(counts, sites),
      };
    });
  }

  private add(span: Pick<Span, 'file' | 'line'> | undefined, counts: Partial<Counts>): Line | undefined {
    if (!span) return undefined;
    const key = `${span.file} ${span.line}`;
    const line = this.byPlace.get(key) ?? {
      file: span.file,
      line: span.line,
      counts: createCounts(),
      sites: [],
      ns: 0,
    };
    this.byPlace.set(key, line);
    addCounts(line.counts, counts);
    return line;
  }
}
