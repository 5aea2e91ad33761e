import type { Fix, Note } from '../../ir/diagnostic';
import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Finding, HazardKind, Thread } from '../../machine/finding';
import { explainAccess, explainCall, explainPlaceholder, explainUnwritten } from './access';
import { type Background, backgroundOf } from './background';
import { groupIntoBugs } from './bugs';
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
      return explainUnwritten(evidence, thread, module);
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

/** What a later finding of the same bug adds to its report. */
function noteOf(finding: Finding, first: Finding, module: Module): Note {
  const arrayOf = ({ evidence }: Finding) => 'allocation' in evidence && evidence.allocation?.serial;
  const isRepeat = finding.kind === first.kind && arrayOf(finding) === arrayOf(first);
  const { message } = explain(finding, module);
  const text = isRepeat ? 'it also happens here' : `also, ${message[0].toLowerCase()}${message.slice(1)}`;
  return { span: finding.span, text };
}

/** One report for each bug. */
export function explainFindings(findings: readonly Finding[], module: Module): Hazard[] {
  return groupIntoBugs(findings).map((bug) => {
    const [first, ...rest] = bug;
    const explanation = explain(first, module);
    const noted = new Set(explanation.notes?.map((note) => note.span?.line));
    const elsewhere = rest
      .filter(({ span }) => !noted.has(span?.line))
      .map((finding) => noteOf(finding, first, module));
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
