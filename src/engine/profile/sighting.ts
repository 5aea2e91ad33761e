import type { Sighting } from '../../analysis/profile/types';
import { type Span, spanContains } from '../../ir/span';
import type { MachineEvent } from '../../machine/observer';
import type { Session } from '../session';

/** A launch is searched in ever longer stretches, up to the last of these many steps. */
const SEARCHED_STEPS = [2000, 20_000, 200_000];

type Search = NonNullable<Sighting['search']>;

function shows(event: MachineEvent, { span, event: wanted, cost }: Search): boolean {
  if (event.kind === 'switch') return wanted === 'branch' && event.paths.length > 1;
  if (event.kind === 'branch') return wanted === 'branch' && event.taken !== 0 && event.taken !== event.mask;
  if (event.kind !== 'access' || !(event.library || spanContains(span, event.span))) return false;
  const operation = event.operation === 'load' || event.operation === 'store' ? event.operation : 'atomic';
  return operation === wanted && event.cost >= Math.floor(cost);
}

/** The first step that shows a finding, or else the first on its line, or else the start of its launch. */
export function stepOfSighting(session: Session, { step: first, search }: Sighting): number {
  if (!search) return first;
  const { span, lastStep } = search;
  const holdsLine = (statement: Span) =>
    statement.file === span.file && statement.line <= span.line && span.line <= statement.endLine;
  let [from, current, onLine, found] = [first, 0, 0, 0];
  for (const length of SEARCHED_STEPS) {
    const to = Math.min(lastStep, first + length);
    session.replay(from, to, (event) => {
      if (event.actor.side !== 'device') return;
      if (event.kind === 'step') current = holdsLine(event.span) ? event.step : 0;
      onLine ||= current;
      if (current && shows(event, search)) found ||= current;
    });
    if (found || to === lastStep) break;
    from = to + 1;
  }
  return found || onLine || first;
}
