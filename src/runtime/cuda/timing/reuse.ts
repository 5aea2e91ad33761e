// What the code and the addresses say about reuse, in place of simulating the caches.
import type { Instruction, Terminator } from '../../../ir/instruction';
import { WARP_SIZE } from '../../../machine/state';
import type { Operation } from './machine-code';
import type { RunCode, Spread, Workload } from './workload';

export const SECTOR_BYTES = 32;
export const LINE_BYTES = 128;

/** The machine loads that one of the student's accesses became. Each figure is a sum over their runs. */
export interface LoadPattern {
  /** Its place among the kernel's loads. */
  readonly order: number;
  runs: number;
  passes: number;
  /** Those that ask for sectors which their warp has not had, and which no warp of their block has. */
  newToWarp: number;
  newToBlock: number;
  /** Those at addresses from data or hashing, and those that vary across a warp in a way that is not known. */
  scattered: number;
  obscure: number;
}

/** The share of a load's runs that move on to sectors which its warp has not had. */
export function novelty({ access, loop }: Operation): number {
  const address = access?.address;
  if (!address || access.repeats) return 0;
  if (loop.depth === 0) return 1;
  const bytesPerPass = address.loop === loop ? Math.abs(address.slope[2]) * loop.rounds.length : 0;
  return bytesPerPass < SECTOR_BYTES ? bytesPerPass / SECTOR_BYTES : 1;
}

/** How many warps of a block want the same sectors. */
function warpsSharing({ access }: Operation, { blockDim }: Workload, { warpsPerBlock }: Spread): number {
  const [x, y] = access?.address?.slope ?? [0, 0];
  const across = x === 0 ? Math.ceil(blockDim[0] / WARP_SIZE) : 1;
  const rows = Math.abs(y) < SECTOR_BYTES ? Math.min(blockDim[1], SECTOR_BYTES / Math.abs(y)) : 1;
  return Math.min(warpsPerBlock, across * Math.max(1, rows / Math.ceil(WARP_SIZE / blockDim[0])));
}

export function loadPatterns(ran: readonly RunCode[], workload: Workload, spread: Spread) {
  const patterns = new Map<Instruction | Terminator | undefined, LoadPattern>();
  for (const { code, runs } of ran) {
    for (const operation of code.operations) {
      const { access, kind, block } = operation;
      if (!access || kind === 'store' || kind === 'atomic') continue;
      let pattern = patterns.get(access.countedAt);
      if (!pattern) {
        pattern = {
          order: patterns.size,
          runs: 0,
          passes: 0,
          newToWarp: 0,
          newToBlock: 0,
          scattered: 0,
          obscure: 0,
        };
        patterns.set(access.countedAt, pattern);
      }
      const times = runs[block.index];
      const fresh = times * novelty(operation);
      pattern.runs += times;
      pattern.passes += times * access.passes;
      pattern.newToWarp += fresh;
      pattern.newToBlock += fresh / warpsSharing(operation, workload, spread);
      if (access.address?.irregular) pattern.scattered += times;
      if (Number.isNaN(access.address?.slope[0])) pattern.obscure += times;
    }
  }
  return patterns;
}

/** A stretch of global memory that some accesses share, usually one array. */
export interface Region {
  bytes: number;
  loadSectors: number;
  storeSectors: number;
  /** The sectors that the loads considered so far have brought in from DRAM. */
  fetched: number;
}

const emptyRegion = (): Region => ({ bytes: 0, loadSectors: 0, storeSectors: 0, fetched: 0 });

/** By site. Accesses whose ranges of addresses overlap get the same region. */
export function regionsOf({ addressesBySite, countsBySite, arrayBytes }: Workload): Map<number, Region> {
  const regions = new Map<number, Region>();
  let region: Region = emptyRegion();
  let [start, end] = [0, 0];
  for (const [site, [lowest, highest]] of [...addressesBySite].sort(([, a], [, b]) => a[0] - b[0])) {
    const counts = countsBySite.get(site);
    if (!counts) continue;
    if (lowest >= end) [start, region] = [lowest, emptyRegion()];
    const sectors = counts.globalLoadSectors + counts.globalStoreSectors + counts.globalAtomicSectors;
    const requests = counts.globalLoadRequests + counts.globalStoreRequests + counts.globalAtomicRequests;
    // The range is of each request's first lane, and the other lanes reach further.
    const width = SECTOR_BYTES * Math.max(1, sectors / (requests || 1));
    end = Math.max(end, highest + 1, lowest + width);
    const reach = Math.min(highest - start + Math.min(width, LINE_BYTES), arrayBytes || Infinity);
    region.bytes = Math.max(region.bytes, width, reach);
    region.loadSectors += counts.globalLoadSectors + counts.globalAtomicSectors;
    region.storeSectors += counts.globalStoreSectors;
    regions.set(site, region);
  }
  return regions;
}
