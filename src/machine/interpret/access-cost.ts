// The hardware's rules for what one warp-wide access costs. `addresses` is by lane.
import { firstLane } from '../lanes';
import { type LaneMask, WARP_SIZE } from '../state';

const BANKS = 32;
export const SECTOR_SHIFT = 5;
export const LINE_SHIFT = 7;

const seen = new Int32Array(4 * WARP_SIZE);
const tally = new Int32Array(BANKS);

/** How many different blocks of `2 ** shift` bytes the lanes touch. */
export function countDistinct(addresses: Int32Array, mask: LaneMask, shift: number): number {
  let count = 0;
  let highest = -1;
  for (let m = mask; m !== 0; m &= m - 1) {
    const block = addresses[firstLane(m)] >>> shift;
    if (block > highest) highest = seen[count++] = block;
    else if (block < highest && indexAmongSeen(block, count) < 0) seen[count++] = block;
  }
  return count;
}

function indexAmongSeen(value: number, count: number): number {
  let index = count - 1;
  while (index >= 0 && seen[index] !== value) index--;
  return index;
}

/** The most lanes on any one address. */
export function countContention(addresses: Int32Array, mask: LaneMask): number {
  let count = 0;
  let most = 1;
  for (let m = mask; m !== 0; m &= m - 1) {
    const address = addresses[firstLane(m)];
    const index = indexAmongSeen(address, count);
    if (index >= 0) {
      most = Math.max(most, ++tally[index]);
    } else {
      tally[count] = 1;
      seen[count++] = address;
    }
  }
  return most;
}

/** The most distinct words in any one bank. A wide access is aligned, so its first word stands for the rest. */
function worstBank(addresses: Int32Array, mask: LaneMask): number {
  let banks = 0;
  let count = 0;
  let most = mask === 0 ? 0 : 1;
  let previous = -1;
  for (let m = mask; m !== 0; m &= m - 1) {
    const word = addresses[firstLane(m)] >>> 2;
    if (word === previous) continue;
    previous = word;
    const bank = word % BANKS;
    if ((banks >>> bank) & 1) {
      if (indexAmongSeen(word, count) >= 0) continue;
      most = Math.max(most, ++tally[bank]);
    } else {
      banks |= 1 << bank;
      tally[bank] = 1;
    }
    seen[count++] = word;
  }
  return most;
}

function sharesWithPartner(addresses: Int32Array, mask: LaneMask, distance: number): boolean {
  for (let m = mask; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    const partner = lane ^ distance;
    if ((mask >>> partner) & 1 && addresses[partner] !== addresses[lane]) return false;
  }
  return true;
}

/** Passes through shared memory. Wide accesses go by half or quarter warps, which pair up for matching loads. */
export function countWavefronts(
  addresses: Int32Array,
  mask: LaneMask,
  bytes: number,
  isLoad: boolean,
): number {
  if (bytes <= 4) return worstBank(addresses, mask);
  const paired = isLoad && (sharesWithPartner(addresses, mask, 1) || sharesWithPartner(addresses, mask, 2));
  const lanesPerGroup = ((BANKS * 4) / bytes) * (paired ? 2 : 1);
  let passes = 0;
  for (let first = 0; first < WARP_SIZE; first += lanesPerGroup) {
    passes += worstBank(addresses, mask & ((-1 >>> (WARP_SIZE - lanesPerGroup)) << first));
  }
  return passes;
}
