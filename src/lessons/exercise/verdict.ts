import type { Project } from '../../share';
import type { WrongCell } from './buffers';

export interface Failure {
  /** A sentence, with names in backticks. */
  readonly message: string;
  /** The case as the lesson wrote it, and the schedule if it is not the usual one. */
  readonly case?: string;
  readonly seed?: number;
  readonly file?: string;
  readonly line?: number;
  /** Repeats the run that failed. */
  readonly project: Project;
  /** By default, its results. `source`: it never ran. */
  readonly about?: 'source' | 'hazard' | 'budget' | 'limit';
  /** The code may be right, but Warpwalk cannot run it. */
  readonly unsupported?: boolean;
  readonly cell?: WrongCell;
}

export interface CheckResult {
  readonly label: string;
  readonly weight: number;
  readonly passed: boolean;
  readonly failure?: Failure;
}

export interface Verdict {
  readonly passed: boolean;
  readonly score: number;
  readonly outOf: number;
  /** Why nothing was run: a compile error, or a change to locked code. Every check then fails with it. */
  readonly refusal?: Failure;
  readonly checks: readonly CheckResult[];
}
