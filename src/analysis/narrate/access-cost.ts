import type { EventOf } from './facts';
import { counted } from './sentence';

export const SECTOR_BYTES = 32;
const BANK_ROW_BYTES = 128;

/** What a warp's access cost, against the least that the same bytes could cost. */
export interface AccessCost {
  readonly usedBytes: number;
  readonly actual: number;
  readonly ideal: number;
  /** `8 sectors`, `4-way conflict` */
  readonly verdict: string;
  /** The useful share, from 0 to 1. */
  readonly fraction: number;
}

export function accessCost({ space, lanes, bytes, cost }: EventOf<'access'>): AccessCost {
  const usedBytes = new Set(lanes.map(({ address }) => address)).size * bytes;
  if (space === 'constant') {
    const verdict = cost === 1 ? 'broadcast' : counted(cost, 'address', 'addresses');
    return { usedBytes, actual: cost, ideal: 1, verdict, fraction: 1 / cost };
  }
  if (space === 'shared') {
    const ideal = Math.min(cost, Math.ceil(usedBytes / BANK_ROW_BYTES));
    // Wide accesses are served in groups of lanes, so extra passes are not always a conflict.
    const verdict =
      bytes > 4 ? counted(cost, 'pass', 'passes') : cost > 1 ? `${cost}-way conflict` : 'no bank conflict';
    return { usedBytes, actual: cost, ideal, verdict, fraction: ideal / cost };
  }
  const ideal = Math.ceil(usedBytes / SECTOR_BYTES);
  return {
    usedBytes,
    actual: cost,
    ideal,
    verdict: counted(cost, 'sector'),
    fraction: usedBytes / (cost * SECTOR_BYTES),
  };
}
