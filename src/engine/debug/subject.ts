// Whom and what the debugger is about at one step.
import { actorOf } from '../../machine/lanes';
import type { Actor } from '../../machine/observer';
import type { Warp } from '../../machine/state';
import { Moment } from '../scene/moment';
import type { Store } from '../scene/stores';
import type { CellChoice, Selection } from '../scene/types';
import type { Session } from '../session';
import type { Cell } from './cell-history';

export function pauseAt(session: Session, step: number, selection: Selection): Moment {
  const { machine, runtime } = session.seek(step);
  return new Moment(session.system, machine, runtime, selection);
}

export function isActor({ block, index }: Warp, actor: Actor): boolean {
  if (actor.side === 'host') return !block && index === actor.thread;
  return index === actor.warp && block?.index === actor.block && block.grid.id === actor.grid;
}

export function isSameActor(a: Actor, b: Actor): boolean {
  if (a.side === 'host') return b.side === 'host' && a.thread === b.thread;
  return b.side === 'device' && a.grid === b.grid && a.block === b.block && a.warp === b.warp;
}

export function focusedWarp({ focus }: Moment): Actor | undefined {
  return focus && { side: 'device', grid: focus.launch.gridId, block: focus.block, warp: focus.warpIndex };
}

/** The held warp; or else whoever stepped; or else the first warp of a kernel that has just started; or else the host. */
export function followedActor(moment: Moment): Actor {
  const { selection, statement, runtime, steppedWarp } = moment;
  const onDevice = selection.warp !== undefined || runtime.some(({ kind }) => kind === 'kernel-start');
  const stepped = steppedWarp ? actorOf(steppedWarp) : statement?.actor;
  return (onDevice ? focusedWarp(moment) : undefined) ?? stepped ?? { side: 'host', thread: 0 };
}

export function choiceOf(store: Store, offset: number): CellChoice {
  return {
    buffer: `${store.allocation.id}`,
    name: store.name,
    index: Math.floor(offset / store.elementBytes),
  };
}

/** Nothing, unless its buffer is live. */
export function findCell({ stores, focus }: Moment, { buffer, index }: CellChoice): Cell | undefined {
  const store = stores.find(buffer);
  if (!store || index >= store.count) return undefined;
  const { id, space } = store.allocation;
  const owned = focus && (space === 'shared' || space === 'local');
  return {
    id,
    offset: index * store.elementBytes,
    bytes: store.elementBytes,
    owner: owned
      ? { grid: focus.launch.gridId, block: focus.block, lane: space === 'local' ? focus.lane : undefined }
      : undefined,
  };
}
