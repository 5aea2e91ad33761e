// Passes accesses on to the page migration and to the search for missing synchronisation.
import type { Watcher } from '../machine/machine';
import { Home, MANAGED_PAGE_BYTES, pagesOf, touchManaged } from './cuda/migration';
import { isWatched, noteAccess } from './cuda/missing-sync';
import type { System } from './system';

export function createWatcher(system: System): Watcher {
  return {
    touch(id, address, bytes, kind, site, managed) {
      if (managed) touchManaged(system, id, address, bytes, kind !== 'load', site);
      if (isWatched(system.state.cuda, id, managed)) noteAccess(system, id, address, bytes, kind, site);
    },

    watches: (id, managed) => isWatched(system.state.cuda, id, managed),

    quietRange(id, address, write) {
      const { work, ordering } = system.state.cuda;
      const allocation = system.machine.memory.describe(id);
      if (!allocation || work.size > 0 || ordering.ended.length > 0) return undefined;
      const { base, size, space } = allocation;
      if (space !== 'managed') return [base, base + size];
      const { homes, readMostly } = pagesOf(system, id);
      const page = Math.floor((address - base) / MANAGED_PAGE_BYTES);
      const atHome = readMostly && !write ? (homes[page] & Home.Host) !== 0 : homes[page] === Home.Host;
      const start = base + page * MANAGED_PAGE_BYTES;
      return atHome ? [start, Math.min(start + MANAGED_PAGE_BYTES, base + size)] : undefined;
    },
  };
}
