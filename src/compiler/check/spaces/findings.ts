import type { Diagnostic } from '../../../ir/diagnostic';
import type { Side } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import { qualifiedName } from '../model';
import type { CheckedProgram, FunctionEntity } from '../model';
import { isLambda, spaceOf } from './sides';

/** When nvcc finds an error. It gets to the bodies of inline functions and templates after the rest. */
export const Stage = { Parsing: 0, InlineBodies: 1, Linking: 2 } as const;
export type Stage = (typeof Stage)[keyof typeof Stage];

/** Collects diagnostics, at most one error and one warning for a line. */
export class Findings {
  private readonly found = new Map<Diagnostic, Stage>();

  /** The warnings, and the errors of the first stage that has any. `failedAlready` is for the checker's own errors. */
  shown(failedAlready: boolean): Diagnostic[] {
    const errors = [...this.found].filter(([{ severity }]) => severity === 'error');
    const first = failedAlready ? Stage.Parsing : Math.min(...errors.map(([, stage]) => stage));
    const lines = new Set<string>();
    return [...this.found].flatMap(([diagnostic, stage]) => {
      const { severity, span } = diagnostic;
      const key = `${severity} ${span.file} ${span.line}`;
      if ((severity === 'error' && stage > first) || lines.has(key)) return [];
      lines.add(key);
      return diagnostic;
    });
  }

  add(diagnostic: Diagnostic, stage: Stage = Stage.Parsing): void {
    this.found.set(diagnostic, stage);
  }

  error(diagnostic: Omit<Diagnostic, 'severity'>, stage?: Stage): void {
    this.add({ severity: 'error', ...diagnostic }, stage);
  }

  warn(diagnostic: Omit<Diagnostic, 'severity'>): void {
    this.add({ severity: 'warning', ...diagnostic });
  }
}

/** Where the rules are being applied. */
export interface Site {
  readonly program: CheckedProgram;
  readonly findings: Findings;
  readonly side: Side;
  /** The student's function that is, or leads to, the code being looked at. */
  readonly owner: FunctionEntity;
  /** Inside one of our headers or an implicit member: the student's expression that leads there. */
  readonly blame?: Span;
  readonly inLibrary: boolean;
}

const KINDS = {
  host: 'host function',
  device: '`__device__` function',
  both: '`__host__ __device__` function',
  kernel: 'kernel',
};

/** The internals of our headers mean nothing to a student. */
function shownName(entity: FunctionEntity): string {
  const name = qualifiedName(entity);
  return name.includes('__ww') ? entity.name : name;
}

/** Such as "the kernel `scale`". */
export function describeFunction(entity: FunctionEntity): string {
  const kind = KINDS[spaceOf(entity)];
  return isLambda(entity)
    ? `a ${kind.replace('function', 'lambda')}`
    : `the ${kind} \`${shownName(entity)}\``;
}
