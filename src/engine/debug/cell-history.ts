// Who wrote and read some bytes: a replay with a watch.
import type { EventOf } from '../../analysis/narrate/facts';
import type { Span } from '../../ir/span';
import { isWritten } from '../../machine/memory/written';
import type { Actor, MachineEvent } from '../../machine/observer';
import type { RuntimeEvent } from '../../runtime/records';
import type { Session } from '../session';
import {
  hostRanges,
  joinRanges,
  launchExtents,
  rangeOfBlock,
  rangeOfLaunch,
  type StepRange,
} from './launches';
import { Sweep, type Watcher } from './sweep';

export interface Cell {
  /** The allocation's. */
  readonly id: number;
  readonly offset: number;
  readonly bytes: number;
  /** Whose copy, for shared and local memory. Without it, anyone's. */
  readonly owner?: { readonly grid: number; readonly block: number; readonly lane?: number };
}

export interface CellTouch {
  readonly step: number;
  readonly reads: boolean;
  readonly writes: boolean;
  /** Absent for a copy or a memset on the GPU. */
  readonly actor?: Actor;
  readonly lanes: readonly number[];
  /** The student's line. */
  readonly span?: Span;
  /** The access, and the place in its `lanes` of the last lane that touched the cell. */
  readonly access?: { readonly event: EventOf<'access'>; readonly position: number };
  readonly transfer?: Extract<RuntimeEvent, { to: number }>;
  /** The library function that changed it. */
  readonly native?: string;
}

/** The steps in which a cell can be touched. Call it where the cell is live, and seek afterwards. */
export function rangesOfCell(session: Session, { id, owner }: Cell): StepRange[] {
  const space = session.system.machine.memory.describe(id)?.space;
  const { entries } = session.system.timeline;
  const everything: StepRange[] = [[1, session.progress().steps]];
  if (!space || space === 'managed' || space === 'pinned' || entries.some(({ kind }) => kind === 'mixed'))
    return everything;
  const transfers = entries
    .filter(({ from, to }) => from === id || to === id)
    .map(({ startStep, endStep }): StepRange => [startStep, endStep]);
  if (space === 'host') return joinRanges([...hostRanges(session), ...transfers]);
  const launches = launchExtents(session);
  const own = launches.find(({ gridId }) => gridId === owner?.grid);
  if (own && owner) return [rangeOfBlock(session, own, owner.block)];
  return joinRanges([...transfers, ...launches.map(rangeOfLaunch)]);
}

/** `describe` runs during the replay, as the touch happens. */
export function watchCell<Hit>(
  session: Session,
  cell: Cell,
  describe: (touch: CellTouch) => Hit | undefined,
): Watcher<Hit> {
  const { machine } = session.system;
  const { id, owner } = cell;
  const hits: Hit[] = [];
  const overlaps = (offset: number, bytes: number) =>
    offset < cell.offset + cell.bytes && cell.offset < offset + bytes;
  let statement: Span | undefined;
  let before = '';

  /** Library functions such as `memcpy` and `scanf` announce no accesses, so their writes show only as a change. */
  function contents(): string {
    const allocation = owner ? undefined : machine.memory.describe(id);
    if (!allocation?.live || allocation.space === 'shared') return '';
    const address = allocation.base + cell.offset;
    const bytes = machine.arena.u8.subarray(address, address + cell.bytes);
    return bytes.some((_, at) => isWritten(machine.arena.u8, address + at, 1)) ? bytes.join() : '';
  }

  function note(touch: Omit<CellTouch, 'step'>): void {
    if (touch.writes) before = contents();
    const hit = describe({ step: machine.state.step, ...touch });
    if (hit !== undefined) hits.push(hit);
  }

  function onMachine(event: MachineEvent): void {
    const { actor } = event;
    if (event.kind === 'step') statement = event.span;
    if (event.kind === 'native') {
      const now = contents();
      if (now !== before && now !== '')
        note({ reads: false, writes: true, actor, lanes: [], span: statement, native: event.name });
    }
    if (event.kind !== 'access') return;
    if (owner && (actor.side !== 'device' || actor.grid !== owner.grid || actor.block !== owner.block))
      return;
    const touching = event.lanes.filter(
      ({ allocation, offset, lane }) =>
        allocation === id && overlaps(offset, event.bytes) && lane === (owner?.lane ?? lane),
    );
    if (touching.length === 0) return;
    note({
      reads: event.operation !== 'store',
      writes: event.operation !== 'load',
      actor,
      lanes: touching.map(({ lane }) => lane),
      span: event.library ? statement : event.span,
      access: { event, position: event.lanes.indexOf(touching[touching.length - 1]) },
    });
  }

  function onRuntime(event: RuntimeEvent): void {
    if (event.kind !== 'copy' && event.kind !== 'memset') return;
    const reads = event.from === id && overlaps(event.fromOffset ?? 0, event.bytes);
    const writes = event.to === id && overlaps(event.toOffset, event.bytes);
    if (reads || writes) note({ reads, writes, lanes: [], span: event.span, transfer: event });
  }

  return { hits, machine: onMachine, runtime: onRuntime, begin: () => void (before = contents()) };
}

/** The last write to a cell at or before `step`, however long the search. Seek afterwards. */
export function lastWrite(session: Session, cell: Cell, step: number): CellTouch | undefined {
  session.visit(step);
  const watcher = watchCell(session, cell, (touch) => (touch.writes ? touch : undefined));
  return new Sweep(session, rangesOfCell(session, cell), step + 1, -1, watcher)
    .advance(Infinity, 1)
    .hits.at(0);
}
