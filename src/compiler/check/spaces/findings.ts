import type { Diagnostic } from '../../../ir/diagnostic';
import type { Side } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import { qualifiedName } from '../model';
import type { CheckedProgram, FunctionEntity } from '../model';
import { isLambda, spaceOf } from './sides';

/** Collects diagnostics, at most one error and one warning for a line. */
export class Findings {
  private readonly found: Diagnostic[] = [];
  private readonly deferred = new Set<Diagnostic>();
  private readonly lines = new Set<string>();

  /** nvcc gets to the bodies of inline functions and templates last, so their errors wait for the others. */
  get all(): Diagnostic[] {
    const waits = (it: Diagnostic) => it.severity === 'error' && this.deferred.has(it);
    const urgent = this.found.some((it) => it.severity === 'error' && !waits(it));
    return urgent ? this.found.filter((it) => !waits(it)) : this.found;
  }

  add(diagnostic: Diagnostic, deferred = false): void {
    if (deferred) this.deferred.add(diagnostic);
    const key = `${diagnostic.severity} ${diagnostic.span.file} ${diagnostic.span.line}`;
    if (!this.lines.has(key)) this.found.push(diagnostic);
    this.lines.add(key);
  }

  error(diagnostic: Omit<Diagnostic, 'severity'>): void {
    this.add({ severity: 'error', ...diagnostic });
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
