import type { Note } from '../../ir/diagnostic';
import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Finding, HazardKind, Thread } from '../../machine/finding';
import { explainAccess, explainCall, explainUnwritten } from './access';
import { explainApiError, explainFree, explainLeak } from './lifetime';
import { explainDeadlock, explainMask, explainSplitBarrier } from './synchronisation';

export interface Explanation {
  /** What happened, with the student's names in backticks. */
  readonly message: string;
  readonly notes?: readonly Note[];
  /** What to try. */
  readonly help?: string;
}

export interface Hazard extends Explanation {
  readonly kind: HazardKind;
  readonly span?: Span;
  /** The first occurrence, and how many there were. */
  readonly step: number;
  readonly thread?: Thread;
  readonly count: number;
}

function explain({ kind, evidence, thread }: Finding, module: Module): Explanation {
  switch (evidence.type) {
    case 'access':
      return explainAccess(kind, evidence, thread, module);
    case 'unwritten':
      return explainUnwritten(evidence, thread);
    case 'call':
      return explainCall(evidence, thread);
    case 'split-barrier':
      return explainSplitBarrier(evidence);
    case 'mask':
      return explainMask(evidence);
    case 'deadlock':
      return explainDeadlock(evidence);
    case 'free':
      return explainFree(evidence);
    case 'leak':
      return explainLeak(evidence);
    case 'api-error':
      return explainApiError(evidence);
  }
}

export function explainFinding(finding: Finding, module: Module): Hazard {
  const { kind, span, step, thread, count } = finding;
  return { kind, span, step, thread, count, ...explain(finding, module) };
}
