// A child grid runs after its parent here, but may overlap it for real, so it is checked against the parent's shadow.
import { freePlanes } from '../../machine/races/shadow';
import type { GridOrder, Launcher } from '../../machine/races/state';
import type { System } from '../system';
import type { Footprint } from './missing-sync';

/** Further generations are not checked against. */
const MOST_ANCESTORS = 8;

export interface Child {
  readonly parent: number;
  /** Its queue on the device, or undefined if it follows all its earlier siblings. */
  readonly queue: string | undefined;
}

export function mayOverlap(first: Child, second: Child): boolean {
  return first.queue !== undefined && second.queue !== undefined && first.queue !== second.queue;
}

/** Each by work id. */
export function createFamilies() {
  return {
    /** Grids whose threads have ended and whose children have not. */
    parents: new Map<number, GridOrder>(),
    ancestors: new Map<number, readonly Launcher[]>(),
    children: new Map<number, Child>(),
    /** For a grid whose children may overlap each other: what those that have ended touched. */
    broods: new Map<number, { readonly child: Child; readonly touches: Footprint }[]>(),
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
  const { families } = state.cuda.ordering;
  const order = families.parents.get(work);
  if (order) freePlanes(machine.memory, order);
  for (const table of Object.values(families)) table.delete(work);
}
