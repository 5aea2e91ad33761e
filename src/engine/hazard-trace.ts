// Finds the steps of a hazard's places, and the values that a race's accesses saw, by going back over the run.
import type { Hazard } from '../analysis/hazards';
import type { CellAccess, HazardPlace, When } from '../analysis/hazards/places';
import { linearIndex } from '../analysis/hazards/words';
import type { LaneAccess, MachineEvent } from '../machine/observer';
import type { Session } from './session';

export interface PlaceTrace {
  /** Absent if it lies too far back, or never runs. */
  readonly step?: number;
  /** For an access to a number: what it read or left, and what was there. A never-written value is null. */
  readonly value?: string | null;
  readonly before?: string | null;
}

/** How far back to look, nearest first: most races are a few steps apart. */
const WINDOWS = [256, 4096, 65_536];

type Match = (event: MachineEvent) => Omit<PlaceTrace, 'step'> | undefined;

/** The last event up to step `last` that matches. */
function searchBack(session: Session, last: number, match: Match): PlaceTrace {
  let found: PlaceTrace | undefined;
  for (const window of WINDOWS) {
    const from = Math.max(1, last - window);
    let step = from;
    session.replay(from, last, (event) => {
      if (event.kind === 'step') step = event.step;
      const matched = match(event);
      if (matched) found = { ...matched, step };
    });
    if (found || from === 1) break;
  }
  return found ?? {};
}

function laneOf({ actor }: MachineEvent, { thread }: CellAccess): number | undefined {
  if (thread.side === 'host') return actor.side === 'host' && actor.thread === thread.index ? 0 : undefined;
  const index = linearIndex(thread.thread, thread.blockDim);
  const isIts =
    actor.side === 'device' &&
    actor.block === linearIndex(thread.block, thread.gridDim) &&
    actor.warp === index >> 5;
  return isIts ? index & 31 : undefined;
}

function valuesOf({ value, before, written }: LaneAccess, reads: boolean, unsigned: boolean, bytes: number) {
  const show = (raw: number | bigint | undefined) => {
    if (raw === undefined) return undefined;
    if (typeof raw === 'number' && !Number.isInteger(raw)) return `${Number(raw.toPrecision(6))}`;
    return `${unsigned ? BigInt.asUintN(8 * bytes, BigInt(raw)) : raw}`;
  };
  const old = written ? show(reads ? value : before) : null;
  return { value: reads ? old : show(value), before: old };
}

function matchAccess(cell: CellAccess, { span }: HazardPlace): Match {
  return (event) => {
    if (event.kind !== 'access' || (event.operation === 'load') !== cell.reads) return undefined;
    if (!event.library && span && event.span.line !== span.line) return undefined;
    const lane = laneOf(event, cell);
    const access = event.lanes.find((each) => each.lane === lane);
    // The detector works in words, so the two accesses may start at different bytes of one.
    const touches =
      access?.allocation === cell.allocation &&
      access.offset < cell.offset + 4 &&
      cell.offset < access.offset + Math.max(4, event.bytes);
    if (!touches) return undefined;
    return cell.holds === 'other' ? {} : valuesOf(access, cell.reads, cell.holds === 'unsigned', event.bytes);
  };
}

function findLifeEvent(
  session: Session,
  last: number,
  { kind, id, serial }: Extract<When, { id: number }>,
): number {
  const hasHappened = (step: number) => {
    session.seek(step);
    const { state, memory } = session.system.machine;
    return state.allocations.serial >= serial && (kind === 'allocated' || !memory.describe(id)?.live);
  };
  let [low, high] = [0, last];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (hasHappened(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function tracePlace(session: Session, place: HazardPlace, last: number): PlaceTrace {
  const { when, span } = place;
  switch (when.kind) {
    case 'none':
      return {};
    case 'step':
      return { step: when.step };
    case 'access':
      return searchBack(session, last, matchAccess(when, place));
    case 'line':
      return searchBack(session, last, (event) =>
        event.kind === 'step' && event.span.file === span?.file && event.span.line === span.line
          ? {}
          : undefined,
      );
    default:
      return { step: findLifeEvent(session, last, when) };
  }
}

/** One for each of the hazard's places. Seek afterwards. */
export function traceHazard(session: Session, { places, step }: Hazard): PlaceTrace[] {
  return places.map((place) => tracePlace(session, place, step));
}
