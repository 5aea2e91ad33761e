// The history of the selected cell or thread, as rows for the inspector.
import type { EventOf } from '../../analysis/narrate/facts';
import type { Span } from '../../ir/span';
import { WARP_SIZE } from '../../machine/state';
import type { Moment } from '../scene/moment';
import type { Selection } from '../scene/types';
import { placeName } from '../scene/warp-rows';
import type { Session } from '../session';
import { type CellTouch, rangesOfCell, watchCell } from './cell-history';
import { rangesOfActor } from './launches';
import { choiceOf, findCell, focusedWarp, isSameActor, pauseAt } from './subject';
import { type Direction, Sweep, type Watcher } from './sweep';
import type { TouchRow } from './types';

function verbOf(reads: boolean, writes: boolean): TouchRow['verb'] {
  return reads && writes ? 'updated' : writes ? 'wrote' : 'read';
}

function toucher({ machine, stores }: Moment, { actor, lanes, transfer, native, writes }: CellTouch): string {
  if (transfer) {
    if (transfer.kind === 'memset') return 'memset';
    const other = writes ? transfer.from : transfer.to;
    const name =
      (writes ? transfer.fromName : transfer.toName) ??
      (other === undefined ? undefined : stores.get(other)?.name);
    return name ? `copy ${writes ? 'from' : 'to'} ${name}` : 'copy';
  }
  if (actor?.side !== 'device') return native ?? (actor?.thread ? `host thread ${actor.thread}` : 'host');
  const grid = machine.state.grids.find(({ id }) => id === actor.grid);
  if (!grid) return 'kernel';
  const block = `block ${placeName(actor.block, grid.gridDim)}`;
  return lanes.length === 1
    ? `${block}, thread ${placeName(actor.warp * WARP_SIZE + lanes[0], grid.blockDim)}`
    : `${block}, warp ${actor.warp}${lanes.length > 1 ? ` × ${lanes.length}` : ''}`;
}

function cellRow(moment: Moment, touch: CellTouch): TouchRow {
  const { step, reads, writes, actor, lanes, span, access, source } = touch;
  const origin = source && moment.stores.get(source.id);
  return {
    step,
    verb: verbOf(reads, writes),
    subject: toucher(moment, touch),
    hue: !actor ? 'global' : actor.side,
    value: access && moment.accessedValue(access.event, access.position),
    line: span?.line,
    lane: actor?.side === 'device' ? lanes.at(0) : undefined,
    source: source &&
      origin && {
        name: origin.pathAt(source.offset, origin.elementBytes),
        cell: choiceOf(origin, source.offset),
      },
  };
}

function threadRow(
  moment: Moment,
  event: EventOf<'access'>,
  lane: number,
  statement?: Span,
): TouchRow | undefined {
  const position = event.lanes.findIndex((access) => access.lane === lane);
  const store = position < 0 ? undefined : moment.stores.get(event.lanes[position].allocation);
  if (!store) return undefined;
  const { offset } = event.lanes[position];
  return {
    step: moment.machine.state.step,
    verb: verbOf(event.operation !== 'store', event.operation !== 'load'),
    subject: store.pathAt(offset, event.bytes),
    hue: store.hue,
    value: moment.accessedValue(event, position),
    line: (event.library ? statement : event.span)?.line,
    source: { name: store.pathAt(offset, store.elementBytes), cell: choiceOf(store, offset) },
  };
}

/** Going back includes `step` itself. Nothing, if no such thing is selected. */
export function sweepTouches(
  session: Session,
  of: 'cell' | 'thread',
  step: number,
  selection: Selection,
  direction: Direction,
): Sweep<TouchRow> | undefined {
  const moment = pauseAt(session, step, selection);
  const from = direction > 0 ? step : step + 1;
  if (of === 'cell') {
    const cell = selection.cell && findCell(moment, selection.cell);
    return (
      cell &&
      new Sweep(
        session,
        rangesOfCell(session, cell),
        from,
        direction,
        watchCell(session, cell, (touch) => cellRow(moment, touch)),
      )
    );
  }

  const actor = focusedWarp(moment);
  const lane = moment.focus?.lane;
  if (!actor || lane === undefined) return undefined;
  let statement: Span | undefined;
  const watcher: Watcher<TouchRow> = {
    hits: [],
    machine(event) {
      if (!isSameActor(event.actor, actor)) return;
      if (event.kind === 'step') statement = event.span;
      const row = event.kind === 'access' ? threadRow(moment, event, lane, statement) : undefined;
      if (row) watcher.hits.push(row);
    },
  };
  return new Sweep(session, rangesOfActor(session, actor), from, direction, watcher);
}
