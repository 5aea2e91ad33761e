// Writes the `::show` that leads back to what is on screen.
import type { Session } from '../engine';
import { type Moment, stepOfMoment } from '../engine/moment';
import type { Viewpoint } from '../engine/viewpoint';
import type { Place, Program } from './model';
import { findPlace } from './place';
import { findAnchor, LessonError } from './program';

export interface Captured {
  readonly directive: string;
  /** False if the lesson's words can only name a step near this one. */
  readonly exact: boolean;
}

const MOST_VISITS_TRIED = 64;

/** `session` is the program's finished run. */
export function captureShow(program: Program, session: Session | undefined, viewpoint: Viewpoint): Captured {
  const { moment = { kind: 'start' }, view = 'memory', selection = {} } = viewpoint;
  const { place, exact } = session
    ? placeOf(program, session, moment)
    : { place: { at: 'start' }, exact: true };
  const { warp, lane, cell, period, display: { buffers = {}, ...display } = {} } = selection;
  // One `block` and `warp` serve both the moment and the selection.
  const agrees =
    warp && (place.warp === undefined || (place.warp === warp.warp && place.block === warp.block));
  const held = agrees
    ? { block: warp.block, warp: warp.warp, thread: lane === undefined ? undefined : warp.warp * 32 + lane }
    : {};
  const attributes: [string, unknown][] = [
    ['program', program.name],
    ...Object.entries({
      ...place,
      ...held,
      view,
      cell: cell && `${cell.buffer} ${cell.index}`,
      period,
      ...display,
    }),
    ...Object.entries(buffers).flatMap(([name, options]) =>
      Object.entries(options).map(([key, value]): [string, unknown] => [`${name}.${key}`, value]),
    ),
  ];
  return { directive: `::show{${attributes.flatMap(spell).join(' ')}}`, exact };
}

function spell([key, value]: [string, unknown]): string[] {
  if (value === undefined || value === false || !/^[\w.]+$/.test(key)) return [];
  if (value === true) return [key];
  const words: unknown[] = Array.isArray(value) ? value : [value];
  const text = words
    .map((word) => (typeof word === 'number' ? Math.max(0, Math.round(word)) : word))
    .join(' ');
  if (/^[\w-]+$/.test(text)) return [`${key}=${text}`];
  // Markdown would read `&name` as a character reference.
  return [`${key}="${text.replace(/&(?=[#\w])/g, '&amp;').replaceAll('"', '&quot;')}"`];
}

function placeOf(program: Program, session: Session, moment: Moment): { place: Place; exact: boolean } {
  const wanted = stepOfMoment(session, moment).step;
  let best: { place: Place; distance: number } = {
    place: { at: 'end' },
    distance: session.progress().steps - wanted,
  };
  for (const places of candidates(program, session, moment, wanted)) {
    for (const place of places) {
      const found = tryPlace(program, session, place);
      if (found === undefined) break;
      if (Math.abs(found - wanted) < best.distance) best = { place, distance: Math.abs(found - wanted) };
      if (found >= wanted) break;
    }
    if (best.distance === 0) break;
  }
  session.seek(session.progress().steps);
  const { visit, ...place } = best.place;
  return { place: { ...place, visit: visit === 1 ? undefined : visit }, exact: best.distance === 0 };
}

function tryPlace(program: Program, session: Session, place: Place): number | undefined {
  try {
    const { step, exact } = findPlace(program, session, { place, selection: {} });
    return exact ? step : undefined;
  } catch (error) {
    if (error instanceof LessonError) return undefined;
    throw error;
  }
}

/** Series of places to try, best wording first. Within a series, only the visit differs. */
function candidates(program: Program, session: Session, moment: Moment, step: number): Place[][] {
  if (moment.kind === 'start' || moment.kind === 'end') return [[{ at: moment.kind }]];
  if ('share' in moment)
    return [
      [{ at: moment.kind === 'during' ? 'kernel-start' : 'kernel-end', launch: moment.launch || 1 }],
      [{ at: 'start' }],
    ];
  if (!('line' in moment)) return [[{ at: moment.kind, visit: 'nth' in moment ? moment.nth : undefined }]];

  const { file = 0, line } = moment;
  const listing = program.files[file];
  const code = listing.text.split('\n')[line - 1];
  const pieces = session
    .seek(step)
    .machine.flatMap((event) =>
      (event.kind === 'step' || event.kind === 'access') && event.span.line === line ? event.span : [],
    )
    .flatMap(({ column, endLine, endColumn }) => {
      const end = endLine === line ? endColumn - 1 : code.length;
      return [code.slice(column - 1, end), code.slice(0, end + 1).trim()];
    });
  const labels = [...listing.labels].flatMap(([label, at]) => (at === line ? label : []));
  const anchors = [...labels, ...pieces, code.trim()].filter((text) => isAnchor(program, text));
  const who =
    moment.kind === 'device'
      ? { launch: moment.launch, block: moment.block, warp: moment.warp }
      : { launch: moment.after || undefined };
  // The moment counts every statement of its line, and an anchor only one of them, so its visit may be any up to that.
  const visits = Array.from({ length: Math.min(moment.visit ?? 1, MOST_VISITS_TRIED) }, (_, i) => i + 1);
  const exact = anchors.flatMap((at) => [
    [{ at, ...who, visit: moment.visit }],
    visits.map((visit) => ({ at, ...who, visit })),
  ]);
  return [...exact, [{ at: 'kernel-end', launch: who.launch }]];
}

function isAnchor(program: Program, text: string): boolean {
  try {
    return Boolean(findAnchor(program, text));
  } catch (error) {
    if (error instanceof LessonError) return false;
    throw error;
  }
}
