// The few words that the editor shows beside a line.
import type { Counters } from '../../machine/counters';
import { counted } from '../narrate/sentence';
import { formatBytes } from '../narrate/units';
import { formatMean } from './metrics';
import type { Counts, LineBadge } from './types';

const MOST_BADGES = 2;
/** Below this many active lanes a line is worth a badge. */
const MOSTLY_FULL = 30;

/** One access by a warp, on average: its sectors, and how few would hold the bytes that it used. */
export function coalescing(counts: Counters) {
  const requests = counts.globalLoadRequests + counts.globalStoreRequests;
  const sectors = (counts.globalLoadSectors + counts.globalStoreSectors) / requests;
  const usedSectors = (counts.globalLoadBytes + counts.globalStoreBytes) / 32 / requests;
  return { sectors, needed: Math.max(1, usedSectors), used: usedSectors / sectors };
}

/** How many times as many passes shared memory took as it need have. */
export function conflictWays(counts: Counters): number {
  const wavefronts = counts.sharedLoadWavefronts + counts.sharedStoreWavefronts;
  return wavefronts / (wavefronts - counts.sharedLoadConflicts - counts.sharedStoreConflicts);
}

/** The largest, of those that are numbers. */
function worst<Item>(items: readonly Item[], size: (item: Item) => number): Item | undefined {
  return items.filter((item) => size(item) > 0).sort((a, b) => size(b) - size(a))[0];
}

/** `sites` has each of the line's accesses by itself, since a mean over a good one and a bad one shows neither. */
export function badgesOf(line: Counts, sites: readonly Counters[]): LineBadge[] {
  const badges: LineBadge[] = [];
  const global = worst(sites.map(coalescing), ({ sectors, needed }) => sectors / needed + sectors / 1000);
  if (global) {
    const { sectors, used } = global;
    badges.push({
      text: `${formatMean(sectors)} ${sectors === 1 ? 'sector' : 'sectors'}`,
      hue: 'global',
      fraction: used,
    });
  }
  const ways = worst(sites.map(conflictWays), (each) => each);
  if (ways)
    badges.push({
      text: ways > 1 ? `${formatMean(ways)}-way conflict` : 'no conflict',
      hue: 'shared',
      fraction: 1 / ways,
    });
  const addresses = line.constantPasses / line.constantRequests;
  if (addresses) {
    const text = addresses > 1 ? `${formatMean(addresses)} addresses` : 'broadcast';
    badges.push({ text, hue: 'constant', fraction: 1 / addresses });
  }
  const queue =
    (line.globalAtomicPasses + line.sharedAtomicPasses) /
    (line.globalAtomicRequests + line.sharedAtomicRequests);
  if (queue) {
    const text = queue > 1 ? `${formatMean(queue)}-way atomic` : 'atomic';
    badges.push({ text, hue: line.globalAtomicRequests > 0 ? 'global' : 'shared', fraction: 1 / queue });
  }
  const lanes = line.laneInstructions / line.instructions;
  if (lanes < MOSTLY_FULL)
    badges.push({
      text: `${Math.max(1, Math.round(lanes))} of 32 lanes`,
      hue: 'device',
      fraction: lanes / 32,
    });
  if (line.copiedBytes > 0)
    badges.push({ text: `${formatBytes(line.copiedBytes)} over the bus`, hue: 'global' });
  if (line.migratedPages > 0)
    badges.push({ text: `${counted(line.migratedPages, 'page')} moved`, hue: 'global' });
  return badges.sort((a, b) => (a.fraction ?? 0) - (b.fraction ?? 0)).slice(0, MOST_BADGES);
}
