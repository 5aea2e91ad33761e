import { FaultSignal } from '../fault';
import type { HazardKind } from '../finding';
import type { Allocation, Space } from '../memory/allocations';
import type { Pointer } from '../memory/pointer';
import type { Cursor } from './cursor';

export interface BadAccess {
  readonly pointer: Pointer;
  readonly lane: number;
  readonly bytes: number;
  readonly write: boolean;
  /** True if alignment is all that is wrong. */
  readonly misaligned?: boolean;
  readonly call?: string;
}

/** How far outside an allocation real memory is usually still mapped, so that an overrun does not crash. */
const SLACK: Record<Space, number> = {
  host: 128 << 10,
  pinned: 2 << 20,
  managed: 2 << 20,
  global: 2 << 20,
  constant: 64 << 10,
  shared: 48 << 10,
  local: 1 << 10,
  packet: 0,
};
/** Offsets beyond this come from an address that overflowed. */
const FARTHEST_OFFSET = 2 ** 30;
const NULL_PAGE = 1 << 24;

function judge(
  allocation: Allocation | undefined,
  offset: number,
  { write, misaligned }: BadAccess,
  onDevice: boolean,
): { kind: HazardKind; crashes: boolean } {
  if (!allocation) return { kind: 'out-of-bounds', crashes: true };
  const { space, live, readOnly, size } = allocation;
  if (misaligned) return { kind: 'misaligned', crashes: true };
  if (onDevice && space === 'host') return { kind: 'host-pointer-on-device', crashes: true };
  const hostMay = space === 'host' || space === 'pinned' || space === 'managed';
  if (!onDevice && !hostMay) return { kind: 'device-pointer-on-host', crashes: true };
  if (!live) return { kind: 'use-after-free', crashes: false };
  const forbidden = write && (readOnly || space === 'constant');
  return {
    kind: 'out-of-bounds',
    crashes: forbidden || offset < -SLACK[space] || offset > size + SLACK[space],
  };
}

/** Reports an access that failed its check. Throws if real hardware would stop there; otherwise the run goes on. */
export function reportBadAccess(cursor: Cursor, access: BadAccess): void {
  const { pointer, lane, bytes, write, call } = access;
  const { memory, program } = cursor.machine;
  const grid = cursor.warp.block?.grid;
  let allocation = memory.describe(pointer.id);
  if (allocation && grid && program.kernelLayout(grid.kernel).dynamicSharedId === pointer.id) {
    allocation = { ...allocation, size: grid.dynamicSharedBytes };
  }
  // Another kernel's shared variable ended with that kernel's blocks.
  if (
    allocation?.space === 'shared' &&
    grid &&
    !program.kernelLayout(grid.kernel).sharedOffsets.has(pointer.id)
  )
    allocation = { ...allocation, live: false };
  const offset = (pointer.address >>> 0) - (allocation?.base ?? 0);
  const verdict = judge(allocation, offset, access, grid !== undefined);
  // An id that has left the table belonged to something freed long ago.
  const stale = !allocation && memory.table.isRetired(pointer.id);
  cursor.report(stale ? 'use-after-free' : verdict.kind, 1 << lane, () => ({
    type: 'access',
    write,
    bytes,
    allocation,
    offset: Math.abs(offset) < FARTHEST_OFFSET ? offset : undefined,
    isNull: pointer.id === 0 && offset < NULL_PAGE,
    call,
  }));
  if (stale || !verdict.crashes) return;
  if (access.misaligned) throw new FaultSignal('misaligned', 'a misaligned address');
  throw new FaultSignal('illegal-address', grid ? 'an illegal memory access' : 'segmentation fault');
}
