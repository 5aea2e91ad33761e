import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile, Span } from '../../ir/span';
import type * as ast from '../parse/ast';
import { Budget } from '../source-limit';
import type { Evaluator, FunctionEntity, Type, VariableEntity } from './model';
import type { Scope } from './names/scope';
import type { Meaning } from './names/symbols';
import type { OutOfLineMember } from './templates/out-of-line';

/** Hears about the student's files only, once for each instantiation of a template. */
export interface Observer {
  /** A declaration or use of a name. */
  onName(span: Span, meaning: Meaning): void;
  /** The type of the object in `a.b` or `p->b`, even if `b` is still to be typed. */
  onMember(node: ast.Member, objectType: Type): void;
  onScope(span: Span, scope: Scope): void;
}

export interface Unit {
  readonly index: number;
  readonly checker: Checker;
  /** A `.c` file, which nvcc hands to a C compiler. */
  readonly isC: boolean;
  /** Members defined outside their class and not yet matched to it, by name. */
  readonly outOfLine: Map<string, OutOfLineMember[]>;
  /** Checks that wait for the outermost class being defined to be complete. */
  afterClass?: (() => void)[];
}

/** The state of one run over all units. */
export interface Checker {
  readonly files: readonly SourceFile[];
  readonly observer?: Observer;
  readonly evaluator: Evaluator;
  readonly diagnostics: Diagnostic[];
  /** Places that already have a diagnostic. */
  readonly reported: Set<string>;
  readonly queue: FunctionEntity[];
  readonly functions: FunctionEntity[];
  readonly variables: VariableEntity[];
  nextId: number;
  /** Set while an error only means that a candidate drops out. */
  trap: { failure?: Diagnostic } | undefined;
  /** Inside `sizeof`, `decltype` and the like, where naming something does not use it. */
  unevaluated: boolean;
  /** The student's code that led to what is being checked. */
  origin: Span;
  depth: number;
  instantiations: number;
  readonly budget: Budget;
}

/** Against the budget. So a check ends after 1.2 million expressions, or 400 errors. */
export const WORK = { overload: 2, spelling: 5, expression: 10, error: 30_000 };

export function checkingBudget(): Budget {
  return new Budget(12_000_000, 'its expressions, template instances and overloads are too many to check');
}

/** Abandons a check whose templates never stop instantiating. */
export class Runaway extends Error {}

const MAX_DEPTH = 900;
const MAX_INSTANTIATIONS = 40_000;

/** Runs work whose result is kept, and so must not depend on where it was first needed. */
export function isolated<Result>(checker: Checker, work: () => Result): Result {
  const { trap, unevaluated, origin } = checker;
  if (++checker.depth > MAX_DEPTH) throw new Runaway();
  checker.trap = undefined;
  checker.unevaluated = false;
  const result = work();
  checker.depth--;
  checker.trap = trap;
  checker.unevaluated = unevaluated;
  checker.origin = origin;
  return result;
}

export function countInstantiation(checker: Checker): void {
  if (++checker.instantiations > MAX_INSTANTIATIONS) throw new Runaway();
}

export function unevaluated<Result>(checker: Checker, work: () => Result, value = true): Result {
  const before = checker.unevaluated;
  checker.unevaluated = value;
  const result = work();
  checker.unevaluated = before;
  return result;
}

/** Tries something out. An error in it is returned, not reported. */
export function attempt<Result>(
  checker: Checker,
  work: () => Result,
): { readonly result: Result; readonly failure?: Diagnostic } {
  const before = checker.trap;
  const trap: Checker['trap'] = {};
  checker.trap = trap;
  const result = unevaluated(checker, work);
  checker.trap = before;
  return { result, failure: trap.failure };
}

export function succeeds(checker: Checker, work: () => unknown): boolean {
  return !attempt(checker, work).failure;
}
