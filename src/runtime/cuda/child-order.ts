// A child grid runs after its parent here, but may overlap it for real, so it is checked against the parent's shadow.
import { freePlanes } from '../../machine/races/shadow';
import type { GridOrder, Launcher } from '../../machine/races/state';
import type { System } from '../system';

/** Further generations are not checked against. */
const MOST_ANCESTORS = 8;

/** Each by work id. */
export function createFamilies() {
  return {
    /** Grids whose threads have ended and whose children have not. */
    parents: new Map<number, GridOrder>(),
    ancestors: new Map<number, readonly Launcher[]>(),
  };
}

/** A tail launch follows the whole of its parent. */
export function noteChild(
  { state }: System,
  parent: number,
  index: number,
  child: number,
  isTail: boolean,
): void {
  const { parents, ancestors } = state.cuda.ordering.families;
  const order = parents.get(parent);
  const launcher = order?.launchers.at(index);
  if (order && launcher)
    ancestors.set(child, isTail ? order.ancestors : [launcher, ...order.ancestors].slice(0, MOST_ANCESTORS));
}

export function forgetFamily({ state, machine }: System, work: number): void {
  const { parents, ancestors } = state.cuda.ordering.families;
  const order = parents.get(work);
  if (order) freePlanes(machine.memory, order);
  parents.delete(work);
  ancestors.delete(work);
}
