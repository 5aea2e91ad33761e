import type { Hazard } from '../analysis/hazards';
import type { Compilation } from '../compiler/compile';
import type { Diagnostic } from '../ir/diagnostic';
import type { SourceFile, Span } from '../ir/span';
import type { Outcome } from '../runtime/records';
import type { Ending } from './progress';
import type { Session } from './session';

interface Place {
  file: string;
  line: number;
}

/** What `warpwalk run --json` prints. Scripts depend on it: fields may be added, and none may change meaning. */
export interface Report {
  version: 1;
  /** `ok`: `main` returned or `exit` was called. */
  status: 'ok' | 'compile-error' | 'crashed' | 'deadlock' | 'limit';
  /** Why a run that started did not end with `ok`. */
  reason?: string;
  exitCode: number | null;
  stdout: string;
  stderr: string;
  diagnostics: (Place & { severity: 'error' | 'warning'; code: string; message: string; column: number })[];
  hazards: (Place & { kind: string; message: string; count: number })[];
  hints: (Place & { code: string; message: string })[];
  launches: {
    kernel: string;
    grid: number[];
    block: number[];
    durationNs: number;
    counters: Record<string, number>;
  }[];
  timeline: { track: string; name: string; startNs: number; endNs: number }[];
}

const START: Span = { file: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };

function place(files: readonly SourceFile[], { file, line }: Span = START): Place {
  return { file: files[file].name, line };
}

/** What only the run could find out, in the form of what the compiler finds. */
export function runDiagnostics(ending: Ending | undefined): Diagnostic[] {
  if (ending?.status === 'unsupported') {
    return [
      { severity: 'error', code: 'unsupported', message: ending.reason ?? '', span: ending.span ?? START },
    ];
  }
  if (!ending?.unflushed) return [];
  return [
    {
      severity: 'warning',
      code: 'device-output-lost',
      message:
        "The program exited before this kernel's `printf` output reached the host, so it never appears",
      span: ending.unflushed,
      help: 'Call `cudaDeviceSynchronize()` after the launch.',
    },
  ];
}

function statusOf(diagnostics: readonly Diagnostic[], outcome: Outcome | undefined): Report['status'] {
  if (outcome) return outcome.status === 'unsupported' ? 'compile-error' : outcome.status;
  return diagnostics.some(({ code }) => code === 'limit') ? 'limit' : 'compile-error';
}

/** `session` has ended and has not been rewound. It is absent if the program did not start. */
export function buildReport({ files, diagnostics }: Compilation, session?: Session): Report {
  const { outcome, hazards = [], hints = [] } = session?.progress() ?? {};
  const output = session?.output() ?? [];
  const printed = (to: string) => output.flatMap(({ stream, text }) => (stream === to ? text : [])).join('');
  const launches = session?.system.launchesInOrder() ?? [];
  return {
    version: 1,
    status: statusOf(diagnostics, outcome),
    reason: outcome?.reason,
    exitCode: outcome?.exitCode ?? null,
    stdout: printed('stdout'),
    stderr: printed('stderr'),
    diagnostics: [...diagnostics, ...runDiagnostics(outcome)].map(({ severity, code, message, span }) => ({
      severity,
      code,
      message,
      ...place(files, span),
      column: span.column,
    })),
    hazards: hazards.map(({ kind, message, span, count }: Hazard) => ({
      kind,
      message,
      ...place(files, span),
      count,
    })),
    hints: hints.map(({ code, message, span }) => ({ code, message, ...place(files, span) })),
    launches: launches.map(({ kernel, grid, block, durationNs, counters }) => ({
      kernel,
      grid: [...grid],
      block: [...block],
      durationNs,
      counters,
    })),
    timeline: (session?.system.timeline.entries ?? [])
      .map(({ track, name, startNs, endNs }) => ({ track, name, startNs, endNs }))
      .sort((a, b) => a.startNs - b.startNs),
  };
}
