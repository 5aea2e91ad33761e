// Who wrote and read some bytes: a replay with a watch.
import type { EventOf } from '../../analysis/narrate/facts';
import type { Span } from '../../ir/span';
import { Entry } from '../../machine/memory/allocations';
import { isWritten } from '../../machine/memory/written';
import type { Actor, MachineEvent } from '../../machine/observer';
import type { Extent, Region } from '../../runtime/cuda/state';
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
  /** Where a copy took the cell's bytes from. */
  readonly source?: Pick<Cell, 'id' | 'offset'>;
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

/** The column, row and slice at which some bytes meet a copy's rows. `offset` is from its first byte. */
function placeIn(
  { pitch, slicePitch }: Region,
  [width, height, depth]: Extent,
  offset: number,
  bytes: number,
): Extent | undefined {
  if (offset + bytes <= 0) return undefined;
  const start = Math.max(0, offset);
  const slice = depth > 1 ? Math.floor(start / slicePitch) : 0;
  const row = height > 1 ? Math.floor((start - slice * slicePitch) / pitch) : 0;
  const column = start - slice * slicePitch - row * pitch;
  return column < width && row < height && slice < depth ? [column, row, slice] : undefined;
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
  const space = machine.memory.describe(id)?.space;
  const isPrivate = owner !== undefined || space === 'shared' || space === 'local';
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
    const task = session.system.state.cuda.work.get(event.work)?.task;
    if (task?.kind !== 'copy' && task?.kind !== 'memset') return;
    const from = task.kind === 'copy' ? (task.stagedFrom ?? task.from) : undefined;
    const fromOffset = event.fromOffset ?? 0;
    const read =
      from && event.from === id
        ? placeIn(from, task.extent, cell.offset - fromOffset, cell.bytes)
        : undefined;
    const written =
      event.to === id ? placeIn(task.to, task.extent, cell.offset - event.toOffset, cell.bytes) : undefined;
    if (!read && !written) return;
    const source =
      written && from && event.from !== undefined
        ? {
            id: event.from,
            offset: fromOffset + written[0] + written[1] * from.pitch + written[2] * from.slicePitch,
          }
        : undefined;
    note({
      reads: Boolean(read),
      writes: Boolean(written),
      lanes: [],
      span: event.span,
      transfer: event,
      source,
    });
  }

  function mayTouch(allocation: number, address: number, bytes: number): boolean {
    if (allocation !== id) return false;
    const { i32 } = machine.arena;
    // An address in shared or local memory depends on who uses it.
    return isPrivate || overlaps(address - i32[machine.memory.table.entryOf(id) + Entry.Base], bytes);
  }

  return {
    hits,
    filter: mayTouch,
    step: (_warp, _group, { span }) => void (statement = span),
    machine: onMachine,
    runtime: onRuntime,
    begin: () => void (before = contents()),
  };
}

/** The last write to a cell at or before `step`, however long the search. Seek afterwards. */
export function lastWrite(session: Session, cell: Cell, step: number): CellTouch | undefined {
  session.visit(step);
  const watcher = watchCell(session, cell, (touch) => (touch.writes ? touch : undefined));
  return new Sweep(session, rangesOfCell(session, cell), step + 1, -1, watcher)
    .advance(Infinity, 1)
    .hits.at(0);
}
