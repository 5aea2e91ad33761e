// The rules of docs/testing.md, by which a recorded case passes.
import { expect } from 'vitest';
import { run } from './run';

// Two launches whose measured durations are closer than this count as a tie.
const CLEAR_WIN = 1.25;

const errorsOf = (report) => report.diagnostics.filter(({ severity }) => severity === 'error');

export const JUDGES = {
  run(report, want) {
    expect(errorsOf(report)).toEqual([]);
    expect(report.hazards).toEqual([]);
    expect(report.stdout).toBe(want.stdout);
    expect(report).toMatchObject({ status: 'ok', exitCode: want.exitCode });
  },

  reject(report, want) {
    const [error] = errorsOf(report);
    expect(report.status).toBe('compile-error');
    expect(['unsupported', 'internal-error']).not.toContain(error.code);
    // nvcc blames the token after a missing one, and we blame the gap.
    const slack = want.nvcc.startsWith('expected a "') ? 3 : 0;
    expect(error.line).toBeLessThanOrEqual(want.line);
    expect(error.line).toBeGreaterThanOrEqual(want.line - slack);
  },

  hazard(report, want) {
    const matches = ({ kind, line }) => want.kinds.includes(kind) && want.lines.includes(line);
    expect(errorsOf(report)).toEqual([]);
    expect(report.hazards.some(matches), JSON.stringify(report.hazards)).toBe(true);
    expect(report.hazards).toHaveLength(1);
  },

  counters(report, want) {
    expect(errorsOf(report)).toEqual([]);
    expect(report.launches).toMatchObject(want.launches.map(({ counters }) => ({ counters })));
  },

  speed(report, want) {
    expect(report.launches).toHaveLength(want.launches.length);
    const rows = want.launches.map((launch, i) => ({ ...launch, modelled: report.launches[i].durationNs }));
    for (const row of rows) {
      expect(row.modelled / row.durationNs, row.kernel).toBeGreaterThanOrEqual(0.5);
      expect(row.modelled / row.durationNs, row.kernel).toBeLessThanOrEqual(2);
      const slower = rows.filter((other) => other.durationNs > row.durationNs * CLEAR_WIN);
      for (const other of slower)
        expect(row.modelled, `${row.kernel} against ${other.kernel}`).toBeLessThan(other.modelled);
    }
  },
};

/** A case's `// args:` and `// stdin:` comments. */
export function directives(source) {
  const values = (name) =>
    [...source.matchAll(new RegExp(`^\\s*// ${name}: ?(.*)$`, 'gm'))].map((match) => match[1]);
  return {
    args: values('args').flatMap((line) => line.trim().split(/\s+/)),
    stdin: values('stdin')
      .map((line) => `${line}\n`)
      .join(''),
  };
}

export function judge(suite, source, want, options = {}) {
  JUDGES[suite](run(source, { ...directives(source), ...options }), want);
}
