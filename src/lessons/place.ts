// From a place that a lesson names to a moment of the run, and back.
import type { Session, Span } from '../engine';
import { statementsOf } from '../engine/debug/statements';
import { type Arrival, type LineVisit, type Moment, stepOfMoment } from '../engine/moment';
import type { Selection } from '../engine/scene/types';
import { type Anchor, EVENTS, type Place, type Program, type Show } from './model';
import { findAnchor, LessonError } from './program';

export interface Found extends Pick<Arrival, 'step' | 'exact'> {
  readonly moment: Moment;
  readonly selection: Selection;
}

/** `session` is the program's finished run, and is left at its end. */
export function findPlace(
  program: Program,
  session: Session,
  { place, selection }: Pick<Show, 'place' | 'selection'>,
): Found {
  const arrivals = momentsOf(program, session, place).map((moment) => ({
    moment,
    ...stepOfMoment(session, moment),
  }));
  const [{ moment, step, exact }] = arrivals.sort(
    (a, b) => Number(b.exact) - Number(a.exact) || a.step - b.step,
  );
  const warp = warpOf(place);
  // At a line the focus follows the warp that steps, unless one of its threads is picked.
  const holds =
    place.thread !== undefined || (moment.kind !== 'device' && (warp ?? place.block) !== undefined);
  const actor = holds ? session.seek(step).machine.at(0)?.actor : undefined;
  const block = place.block ?? (moment.kind === 'device' && actor?.side === 'device' ? actor.block : 0);
  const lane = place.thread === undefined ? undefined : place.thread & 31;
  session.seek(session.progress().steps);
  return {
    moment,
    step,
    exact,
    selection: { ...selection, warp: holds ? { block, warp: warp ?? 0 } : undefined, lane },
  };
}

const warpOf = ({ thread, warp }: Place) => (thread === undefined ? warp : thread >> 5);

/** Two, for a line of a function that both sides run. */
function momentsOf(program: Program, session: Session, place: Place): Moment[] {
  const { launch, block, visit } = place;
  const kind = EVENTS.find((each) => each === place.at);
  if (kind) return [kind === 'start' || kind === 'end' ? { kind } : { kind, nth: visit ?? launch }];

  const anchor = findAnchor(program, place.at);
  const statements = statementsOf(session.module).filter(({ span }) => touches(span, anchor));
  const last = statements.at(-1);
  if (!last) throw new LessonError(`no statement that runs is at \`${place.at}\``);
  // A line's last statement is the body of its `if`. That of a loop's head is the step, which comes a round late.
  const code = program.files[anchor.file].text.split('\n')[anchor.line - 1];
  const isLoopHead = statements.length === 3 && /^\s*for\b.*[){]\s*$/.test(code);
  const { span } = isLoopHead ? statements[1] : last;
  const access = isAccess(session, anchor);
  const line: LineVisit = access
    ? { file: anchor.file, line: anchor.line, column: anchor.column, visit, part: 'access' }
    : { file: span.file, line: span.line, column: span.column, visit };

  const sides = new Set(statements.map((statement) => statement.function.side));
  const device: Moment = { kind: 'device', ...line, launch, block, warp: warpOf(place) };
  const host: Moment = { kind: 'host', ...line, part: undefined, after: launch };
  if (!sides.has('device')) return [host];
  return sides.has('host') && (launch ?? block ?? warpOf(place)) === undefined ? [device, host] : [device];
}

function touches(span: Span, { file, line, column, length = 0 }: Anchor): boolean {
  if (span.file !== file || line < span.line || line > span.endLine) return false;
  if (column === undefined) return true;
  return (
    (line > span.line || column + length > span.column) && (line < span.endLine || column < span.endColumn)
  );
}

/** Whether the anchor's text is just one load, store or atomic. */
function isAccess({ module }: Session, { file, line, column, length = 0 }: Anchor): boolean {
  const instructions = module.functions.flatMap(({ library, blocks }) =>
    library ? [] : blocks.flatMap((each) => each.instructions),
  );
  return instructions.some(
    ({ op, span }) =>
      (op === 'load' || op === 'store' || op === 'atomic') &&
      span.file === file &&
      span.line === line &&
      span.column === column &&
      span.endColumn === column + length,
  );
}
