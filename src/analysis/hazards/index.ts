import type { Fix, Note } from '../../ir/diagnostic';
import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Finding, HazardKind, Thread } from '../../machine/finding';
import { explainAccess, explainCall, explainPlaceholder, explainUnwritten } from './access';
import { type Background, backgroundOf } from './background';
import { fixFor } from './fixes';
import { explainApiError, explainFree, explainLeak } from './lifetime';
import type { Picture } from './picture-types';
import { pictureOf } from './pictures';
import { type HazardPlace, placesOf } from './places';
import { explainRace, explainUnordered } from './races';
import { explainDeadlock, explainMask, explainSplitBarrier } from './synchronisation';

export interface Explanation {
  /** What happened, with the student's names in backticks. */
  readonly message: string;
  readonly notes?: readonly Note[];
  /** What to try. */
  readonly help?: string;
}

export interface Hazard extends Explanation, Background {
  readonly kind: HazardKind;
  readonly span?: Span;
  /** The first occurrence, and how many there were. */
  readonly step: number;
  readonly thread?: Thread;
  readonly count: number;
  /** One or two, of which the last is the hazard's own. */
  readonly places: readonly HazardPlace[];
  /** The other place's line. */
  readonly otherSpan?: Span;
  readonly picture: Picture;
  readonly fix?: Fix;
}

function explain(finding: Finding, module: Module): Explanation {
  const { kind, evidence, thread } = finding;
  switch (evidence.type) {
    case 'access':
      return explainAccess(kind, evidence, thread, module);
    case 'unwritten':
      return explainUnwritten(evidence, thread);
    case 'call':
      return explainCall(evidence, thread);
    case 'placeholder':
      return explainPlaceholder(evidence);
    case 'race':
      return explainRace(evidence, finding, module);
    case 'unordered':
      return explainUnordered(evidence);
    case 'split-barrier':
      return explainSplitBarrier(evidence);
    case 'mask':
      return explainMask(evidence);
    case 'deadlock':
      return explainDeadlock(evidence);
    case 'free':
      return explainFree(evidence);
    case 'misuse':
      return { message: evidence.message, help: evidence.help };
    case 'leak':
      return explainLeak(evidence);
    case 'api-error':
      return explainApiError(evidence);
  }
}

/**
 * Findings with the same key are one bug: races or like bad accesses on one array in one kernel, missing waits on
 * one, or reads of one that was never filled.
 */
function bugOf({ kind, evidence, thread }: Finding): string | undefined {
  if (evidence.type === 'unordered') return `${evidence.allocation.serial}`;
  if (evidence.type === 'unwritten') return evidence.allocation && `unwritten ${evidence.allocation.serial}`;
  const kernel = thread?.side === 'device' ? thread.kernel : '';
  if (evidence.type !== 'race' && evidence.type !== 'access') return undefined;
  return evidence.allocation && `${kind} ${evidence.allocation.serial} ${kernel}`;
}

/** Memory left unwritten by an earlier failure, or read before its racing writer ran, is not a second bug. */
function isConsequence({ evidence, step, thread }: Finding, findings: readonly Finding[]): boolean {
  if (evidence.type !== 'unwritten' || !evidence.allocation) return false;
  return findings.some(({ evidence: cause, step: causeStep, thread: causeThread }) => {
    // A kernel that used unwritten memory has usually copied some of it into its results too.
    if (cause.type === 'unwritten')
      return thread?.side === 'host' && causeThread?.side === 'device' && causeStep <= step;
    if (cause.type !== 'race' && cause.type !== 'unordered') {
      return (cause.type === 'access' || cause.type === 'api-error') && causeStep <= step;
    }
    return causeStep <= step || cause.allocation.id === evidence.allocation?.id;
  });
}

/** One report for each bug. */
export function explainFindings(findings: readonly Finding[], module: Module): Hazard[] {
  const bugs = new Map<string | Finding, Finding[]>();
  for (const finding of findings) {
    if (isConsequence(finding, findings)) continue;
    const key = bugOf(finding) ?? finding;
    bugs.set(key, [...(bugs.get(key) ?? []), finding]);
  }
  return [...bugs.values()].map((bug) => {
    const [first, ...rest] = bug;
    const explanation = explain(first, module);
    const noted = new Set(explanation.notes?.map((note) => note.span?.line));
    const elsewhere = rest
      .filter(({ span }) => !noted.has(span?.line))
      .map(({ span }) => ({ span, text: 'it also happens here' }));
    const { kind, span, step, thread } = first;
    const places = placesOf(first, module);
    return {
      kind,
      span,
      step,
      thread,
      count: bug.reduce((total, { count }) => total + count, 0),
      ...explanation,
      notes: [...(explanation.notes ?? []), ...elsewhere],
      ...backgroundOf(first, module),
      places,
      otherSpan: places.at(-2)?.span,
      picture: pictureOf(first, module),
      fix: fixFor(bug, module),
    };
  });
}
