import type { Moment } from './moment';
import type { Store } from './stores';

/** A store with the place of its bytes, which for shared and local memory depends on who looks. */
export interface Located {
  readonly store: Store;
  readonly address: number;
}

export function locate({ machine, focus }: Moment, store: Store): Located | undefined {
  const { id, base, space, live } = store.allocation;
  const address = live
    ? machine.memory.locate({ id, address: base }, focus?.warp, space === 'local' ? focus?.lane : 0)
    : -1;
  return address < 0 || store.count === 0 ? undefined : { store, address };
}

export function elementValue(moment: Moment, { store, address }: Located, index: number): string | undefined {
  return moment.speller.at(address + index * store.elementBytes, store.type);
}
