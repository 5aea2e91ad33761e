// Warps chosen by hand. They are kept as moments, and become steps by running the program up to each in turn.
import { callStack } from '../../machine/inspect';
import { warpsPerBlock } from '../../machine/lanes';
import { isRunnable } from '../../machine/warp';
import { runningGrid, type WarpChoice } from '../history';
import { type Moment, stepOfMoment } from '../moment';
import type { Session } from '../session';

export interface ChosenWarp {
  readonly after: Moment;
  readonly block: number;
  readonly warp: number;
}

export interface ReadyWarp {
  readonly block: number;
  readonly warp: number;
  /** Absent before its block first runs. */
  readonly line?: number;
}

/** A session, and a way to run it ahead by one slice that says whether there is more. */
interface Runner {
  readonly session: Session;
  advance(ms: number): boolean;
}

const MOST_READY = 64;
/** All the choices of one run are looked for in this long. */
const PATIENCE_MS = 8000;

/** The warps that could take the next step, as the system now stands. */
export function readyWarps({ system }: Session): ReadyWarp[] {
  const { machine } = system;
  const grid = runningGrid(system);
  const ready: ReadyWarp[] = [];
  for (const block of grid?.resident ?? []) {
    if (!block || ready.length >= MOST_READY) continue;
    for (let index = 0; index < warpsPerBlock(block.grid); index++) {
      const warp = block.warps.at(index);
      if (warp && !isRunnable(warp, machine.state.changes)) continue;
      const sites = warp?.groups
        .filter(({ wait }) => wait === 'none')
        .map((group) => callStack(machine, group, 1).at(0)?.span.line);
      ready.push({ block: block.index, warp: index, line: sites?.toSorted((a = 0, b = 0) => a - b).at(0) });
    }
  }
  return ready.sort((a, b) => a.block - b.block || a.warp - b.warp);
}

/** The steps of as many choices as still fit the program. The first of them are `known` already. */
export function placeChoices(
  chosen: readonly ChosenWarp[],
  known: readonly WarpChoice[],
  start: (choices: readonly WarpChoice[]) => Runner,
): WarpChoice[] {
  const placed = [...known];
  const deadline = performance.now() + PATIENCE_MS;
  for (const { after, block, warp } of chosen.slice(placed.length)) {
    const runner = start([...placed]);
    let arrival;
    for (let ms = 5, more = true; more && !arrival?.settled && performance.now() < deadline; ms *= 2) {
      more = runner.advance(ms);
      arrival = stepOfMoment(runner.session, after);
    }
    if (!arrival?.exact || arrival.step <= (placed.at(-1)?.step ?? 0)) break;
    placed.push({ step: arrival.step, block, warp });
  }
  return placed;
}
