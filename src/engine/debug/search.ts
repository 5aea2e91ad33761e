import type { Listeners, Session } from '../session';
import { listenForBreakpoints, rangesOfBreakpoints } from './breakpoints';
import { type Cell, rangesOfCell, watchCell } from './cell-history';
import { type Pursuit, pursue } from './goals';
import { joinRanges, type StepRange } from './launches';
import { findCell, followedActor, pauseAt } from './subject';
import { Sweep } from './sweep';
import type { Halt, SearchProgress, SearchRequest } from './types';

/** A watched cell is remembered, since its buffer is not live at every step that a search may start from. */
const watchedCells = new WeakMap<Session, Map<string, Cell>>();

function both<Args extends unknown[]>(all: readonly (((...args: Args) => void) | null | undefined)[]) {
  const present = all.filter((listener) => listener !== undefined && listener !== null);
  return present.length > 1
    ? (...args: Args) => present.forEach((listener) => listener(...args))
    : present.at(0);
}

/** Looks for the step at which a way of stepping, a breakpoint or a watchpoint ends. Seek afterwards. */
export class Search {
  private readonly sweep: Sweep<Halt>;
  private readonly pursuit: Pursuit;

  constructor(session: Session, request: SearchRequest) {
    const { step, direction, goal, selection, breakpoints = [], watchpoints = [] } = request;
    const moment = pauseAt(session, step, selection);
    const actor = followedActor(moment);
    // From the host, "into" must be able to enter a kernel.
    const follows =
      request.alone || goal === 'over' || goal === 'out' || (goal === 'into' && actor.side === 'device');
    const only = follows ? actor : undefined;

    const known = watchedCells.get(session) ?? new Map<string, Cell>();
    watchedCells.set(session, known);
    const watched = watchpoints.flatMap(({ cell: choice, reads }) => {
      const key = `${choice.buffer} ${choice.index}`;
      const cell = findCell(moment, choice) ?? known.get(key);
      if (cell) known.set(key, cell);
      return cell ? { cell, reads } : [];
    });

    const hits: Halt[] = [];
    const ranges: StepRange[] = watched.flatMap(({ cell }) => rangesOfCell(session, cell));
    const cells = watched.map(({ cell, reads }) =>
      watchCell(session, cell, ({ step: at, writes, lanes, actor: by }) => {
        if (writes || reads)
          hits.push({ step: at, cause: 'watchpoint', lane: by?.side === 'device' ? lanes.at(0) : undefined });
      }),
    );
    this.pursuit = pursue(session, goal, { step, direction, only }, hits);
    const listeners: Listeners[] = [this.pursuit, ...cells];
    if (breakpoints.length > 0)
      listeners.push({ step: listenForBreakpoints(session, breakpoints, only, hits) });

    const all = [
      ...ranges,
      ...this.pursuit.ranges,
      ...rangesOfBreakpoints(session, only && goal !== 'breakpoint' ? [] : breakpoints),
    ];
    this.sweep = new Sweep(session, joinRanges(all), step, direction, {
      hits,
      filter: this.pursuit.machine
        ? null
        : (id, address, bytes) => cells.some(({ filter }) => filter?.(id, address, bytes)),
      step: both(listeners.map((each) => each.step)),
      machine: both(listeners.map((each) => each.machine)),
      runtime: both(listeners.map((each) => each.runtime)),
      begin: both(cells.map((each) => each.begin)),
    });
  }

  advance(ms: number): SearchProgress {
    const { hits, share, done } = this.sweep.advance(ms, 1);
    const nearest = hits.filter(({ step }) => step === hits[0].step);
    const halt = nearest.find(({ cause }) => cause !== 'goal') ?? nearest.at(0);
    if (halt || !done) return { share, done: halt !== undefined, halt };
    const step = this.pursuit.lastResort?.();
    return { share, done, halt: step === undefined ? undefined : { step, cause: 'goal' } };
  }
}
