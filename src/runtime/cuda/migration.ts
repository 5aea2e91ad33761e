// Where each page of managed memory lives, and what moving it costs. These costs are assumed, not measured.
import type { Pointer } from '../../machine/memory/pointer';
import { clockOf } from '../host-threads';
import type { System } from '../system';
import { endsOf, record } from '../timeline';
import { addMigrated, newTotals } from '../totals';

export const MANAGED_PAGE_BYTES = 1 << 16;
/** Bits: a page that nobody has touched has no home, and one that is only read may have both. */
export const Home = { Host: 1, Device: 2 } as const;

const MIGRATION_TRACK = 'managed memory';
/** The driver's answer to a run of faults. Pages then come at a fraction of the bus's speed. */
const FAULT_NS = 30_000;
const FAULT_SHARE_OF_BUS = 0.25;

export interface ManagedPages {
  readonly base: number;
  readonly size: number;
  readonly homes: Uint8Array;
  readMostly: boolean;
}

export function pagesIn(bytes: number): number {
  return Math.ceil(bytes / MANAGED_PAGE_BYTES);
}

export function pagesOf({ state, machine }: System, id: number): ManagedPages {
  const { managed } = state.cuda.context;
  let pages = managed.get(id);
  if (!pages) {
    const { base = 0, size = 0 } = machine.memory.describe(id) ?? {};
    pages = { base, size, homes: new Uint8Array(Math.ceil(size / MANAGED_PAGE_BYTES)), readMostly: false };
    managed.set(id, pages);
  }
  return pages;
}

/** Gives a range's pages this home. Says how many bytes crossed the bus, or nothing if they were all there. */
export function movePages(
  pages: ManagedPages,
  address: number,
  bytes: number,
  home: number,
  write: boolean,
): number | undefined {
  const { base, size, homes, readMostly } = pages;
  const keepsCopy = readMostly && !write;
  let moved: number | undefined;
  for (
    let page = Math.floor((address - base) / MANAGED_PAGE_BYTES);
    page * MANAGED_PAGE_BYTES < address - base + bytes;
    page++
  ) {
    const before = homes[page];
    homes[page] = keepsCopy ? before | home : home;
    if (before & home) continue;
    moved =
      (moved ?? 0) + (before === 0 ? 0 : Math.min(MANAGED_PAGE_BYTES, size - page * MANAGED_PAGE_BYTES));
  }
  return moved;
}

/** Records the run of faults that is still open. */
export function closeMigration(system: System): void {
  const { cuda } = system.state;
  for (const entry of cuda.migrations.values()) record(system, entry);
  cuda.migrations.clear();
}

/** Adds to the open entry for this allocation and direction, and gives the time that the move takes. */
function fault(
  system: System,
  at: Pointer,
  site: number,
  toDevice: boolean,
  bytes: number,
  nowNs: number,
): number {
  const { state, machine, profile } = system;
  const direction = toDevice ? 'host-to-device' : 'device-to-host';
  const key = `${direction} ${at.id}`;
  const open = state.cuda.migrations.get(key);
  const rate = profile.speeds.busBytesPerNs[toDevice ? 'toDevice' : 'toHost'] * FAULT_SHARE_OF_BUS;
  const ns = (open ? 0 : FAULT_NS) + bytes / rate;
  const { step } = machine.state;
  const first = open ?? {
    startNs: nowNs,
    startStep: step,
    span: machine.program.spanAt(site),
    ...endsOf(system, at, at),
  };
  state.cuda.migrations.set(key, {
    ...first,
    track: MIGRATION_TRACK,
    name: toDevice ? 'pages to the device' : 'pages to the host',
    kind: 'migration',
    direction,
    bytes: (open?.bytes ?? 0) + bytes,
    endNs: nowNs + ns,
    endStep: step,
  });
  return ns;
}

/** The machine calls this for each access to managed memory. Whoever is running waits for the pages. */
export function touchManaged(
  system: System,
  id: number,
  address: number,
  bytes: number,
  write: boolean,
  site: number,
): void {
  const { runner, hosts, cuda } = system.state;
  if (!runner) return;
  const moved = movePages(
    pagesOf(system, id),
    address,
    bytes,
    'work' in runner ? Home.Device : Home.Host,
    write,
  );
  if (moved === undefined) return;
  const host = 'thread' in runner ? hosts.get(runner.thread) : undefined;
  const work = 'work' in runner ? cuda.work.get(runner.work) : undefined;
  const at = { id, address };
  // The host's first touch of a page is an ordinary fault, like that of any new memory.
  if (host && moved > 0) {
    host.offsetNs += fault(system, at, site, false, moved, clockOf(system, host));
    const migrated = newTotals(system)?.migratedToHost;
    if (migrated) addMigrated(migrated, site, pagesIn(moved), moved);
  }
  if (work?.run) {
    work.run.stalledNs += fault(system, at, site, true, moved, work.startNs + work.run.stalledNs);
    addMigrated(work.run.migrated, site, pagesIn(moved), moved);
  }
}
