// Passes accesses on to the page migration and to the search for missing synchronisation.
import type { Watcher } from '../machine/machine';
import { Home, MANAGED_PAGE_BYTES, type ManagedPages, pagesOf, touchManaged } from './cuda/migration';
import { isWatched, noteAccess } from './cuda/missing-sync';
import { addRange, type Ranges } from './cuda/ranges';
import type { System } from './system';

function isAtHome(
  { base, homes, readMostly }: ManagedPages,
  address: number,
  home: number,
  write: boolean,
): boolean {
  const present = homes[Math.floor((address - base) / MANAGED_PAGE_BYTES)];
  return readMostly && !write ? (present & home) !== 0 : present === home;
}

export function createWatcher(system: System): Watcher {
  return {
    touch(id, address, bytes, kind, site, managed) {
      if (managed) touchManaged(system, id, address, bytes, kind !== 'load', site);
      if (isWatched(system.state.cuda, id, managed)) noteAccess(system, id, address, bytes, kind, site);
    },

    follow(id, kind, site, managed) {
      if (!isWatched(system.state.cuda, id, managed)) return undefined;
      const pages = managed ? pagesOf(system, id) : undefined;
      const write = kind !== 'load';
      let ranges: Ranges | undefined;
      return (address, bytes) => {
        // A warp's run of bytes is far shorter than a page.
        if (
          pages &&
          !(
            isAtHome(pages, address, Home.Device, write) &&
            isAtHome(pages, address + bytes - 1, Home.Device, write)
          )
        )
          touchManaged(system, id, address, bytes, write, site);
        if (ranges) addRange(ranges, address, address + bytes);
        else ranges = noteAccess(system, id, address, bytes, kind, site);
      };
    },

    quietRange(id, address, write) {
      const { work, ordering } = system.state.cuda;
      const allocation = system.machine.memory.describe(id);
      if (!allocation || work.size > 0 || ordering.ended.length > 0) return undefined;
      const { base, size, space } = allocation;
      if (space !== 'managed') return [base, base + size];
      const start = address - ((address - base) % MANAGED_PAGE_BYTES);
      const atHome = isAtHome(pagesOf(system, id), address, Home.Host, write);
      return atHome ? [start, Math.min(start + MANAGED_PAGE_BYTES, base + size)] : undefined;
    },
  };
}
