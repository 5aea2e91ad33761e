// Where a buffer's pages are. Managed pages move to whoever touches them, and pinned ones stay on the host.
import { Home, MANAGED_PAGE_BYTES } from '../../runtime/cuda/migration';
import { formatBytes } from '../../analysis/narrate/units';
import type { Transfer } from '../../runtime/records';
import type { Moment } from './moment';
import type { Store } from './stores';
import type { PageHome, PagesCloseUp } from './types';

const MOST_PAGES_DRAWN = 64;
const HOMES: readonly PageHome[] = ['nowhere', 'host', 'device', 'both'];

function homeBits({ system }: Moment, { allocation: { id, size } }: Store): Uint8Array {
  return (
    system.state.cuda.context.managed.get(id)?.homes ?? new Uint8Array(Math.ceil(size / MANAGED_PAGE_BYTES))
  );
}

/** Of more pages than can be drawn, each mark stands for several, and is `both` if they are on both sides. */
function grouped(bits: Uint8Array): { homes: PageHome[]; perMark: number } {
  const perMark = Math.ceil(bits.length / MOST_PAGES_DRAWN);
  const homes = Array.from({ length: Math.ceil(bits.length / perMark) }, (_, mark) => {
    const group = bits.subarray(mark * perMark, (mark + 1) * perMark);
    return HOMES[group.reduce((all, home) => all | home, 0)];
  });
  return { homes, perMark };
}

export function pagesOf(moment: Moment, store: Store): PageHome[] | undefined {
  const { space } = store.allocation;
  if (space !== 'managed' && space !== 'pinned') return undefined;
  const bits = homeBits(moment, store);
  return grouped(space === 'pinned' ? bits.map(() => Home.Host) : bits).homes;
}

export function managedPlace(moment: Moment, store: Store): string {
  const bits = homeBits(moment, store);
  const [onHost, onDevice] = [Home.Host, Home.Device].map(
    (home) => bits.filter((page) => page & home).length,
  );
  if (onHost > 0 && onDevice > 0) return `${onDevice} of ${bits.length} pages on the GPU`;
  return onHost > 0 ? 'on the host now' : onDevice > 0 ? 'on the GPU now' : 'managed';
}

/** The prefetch that this step was, or the run of page faults that it added to. */
export function migrationOf({
  system,
  runtime,
  step,
}: Moment): (Partial<Transfer> & { fault: boolean }) | undefined {
  const prefetch = runtime.find((event) => event.kind === 'migration');
  if (prefetch && 'to' in prefetch) return { ...prefetch, fault: false };
  const faults = [...system.state.cuda.migrations.values()].find(
    ({ endStep, bytes }) => endStep === step && bytes,
  );
  return faults && { ...faults, fault: true };
}

export function pagesCloseUp(moment: Moment): PagesCloseUp | undefined {
  const migration = migrationOf(moment);
  const store = migration?.to === undefined ? undefined : moment.stores.get(migration.to);
  if (!migration || store?.allocation.space !== 'managed') return undefined;
  const { homes, perMark } = grouped(homeBits(moment, store));
  const markBytes = perMark * MANAGED_PAGE_BYTES;
  const start = migration.toOffset ?? 0;
  const touched = moment.access?.lanes
    .filter(({ allocation }) => allocation === migration.to)
    .map(({ offset }) => Math.floor(offset / markBytes));
  const prefetched = (mark: number) =>
    (mark + 1) * markBytes > start && mark * markBytes < start + (migration.bytes ?? 0);
  return {
    kind: 'pages',
    buffer: `${store.allocation.id}`,
    name: store.name,
    homes,
    moved: homes.flatMap((_, mark) =>
      (migration.fault ? touched?.includes(mark) : prefetched(mark)) ? [mark] : [],
    ),
    markSize: formatBytes(Math.min(markBytes, store.allocation.size)),
    to: migration.direction === 'host-to-device' ? 'device' : 'host',
    fault: migration.fault,
  };
}
