// The hardware's rules for what one warp-wide access costs. `addresses` is by lane.
import { Cost, type RequestKind, type Route } from '../counters';
import { countLanes, firstLane } from '../lanes';
import { type LaneMask, WARP_SIZE } from '../state';

const BANKS = 32;
const SECTOR_SHIFT = 5;
const LINE_SHIFT = 7;

/** A hash table of the values that one request has shown so far. A new round number empties it. */
const SEEN_BITS = 7;
const seenValues = new Int32Array(1 << SEEN_BITS);
const seenCounts = new Int32Array(1 << SEEN_BITS);
const seenRounds = new Float64Array(1 << SEEN_BITS);
const seen = { round: 0, most: 0 };
const wordsInBank = new Int32Array(BANKS);

/** Gives how often the value has now been seen. */
function see(value: number, round: number): number {
  let at = Math.imul(value, 0x9e3779b1) >>> (32 - SEEN_BITS);
  for (; seenRounds[at] === round; at = (at + 1) & ((1 << SEEN_BITS) - 1))
    if (seenValues[at] === value) return ++seenCounts[at];
  seenRounds[at] = round;
  seenValues[at] = value;
  return (seenCounts[at] = 1);
}

/** How many different blocks of `2 ** shift` bytes the lanes touch. */
function countDistinct(addresses: Int32Array, mask: LaneMask, offset: number, shift: number): number {
  let count = 0;
  let highest = -1;
  let rest = mask;
  for (; rest !== 0; rest &= rest - 1) {
    const block = (addresses[firstLane(rest)] + offset) >> shift;
    if (block < highest) break;
    if (block > highest) count++;
    highest = block;
  }
  if (rest === 0) return count;

  const round = ++seen.round;
  count = 0;
  for (let m = mask; m !== 0; m &= m - 1)
    if (see((addresses[firstLane(m)] + offset) >> shift, round) === 1) count++;
  return count;
}

/** The most lanes on any one address. */
function countContention(addresses: Int32Array, mask: LaneMask): number {
  const round = ++seen.round;
  let most = 1;
  for (let m = mask; m !== 0; m &= m - 1) most = Math.max(most, see(addresses[firstLane(m)], round));
  return most;
}

/** The most distinct words in any one bank. A wide access is aligned, so its first word stands for the rest. */
function worstBank(addresses: Int32Array, mask: LaneMask, offset: number): number {
  const round = ++seen.round;
  let banks = 0;
  seen.most = 0;
  let most = mask === 0 ? 0 : 1;
  for (let m = mask; m !== 0; m &= m - 1) {
    const word = (addresses[firstLane(m)] + offset) >> 2;
    const lanes = see(word, round);
    if (lanes > seen.most) seen.most = lanes;
    if (lanes > 1) continue;
    const bank = word & (BANKS - 1);
    wordsInBank[bank] = (banks >>> bank) & 1 ? wordsInBank[bank] + 1 : 1;
    most = Math.max(most, wordsInBank[bank]);
    banks |= 1 << bank;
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
function addWavefronts(
  cost: Int32Array,
  addresses: Int32Array,
  mask: LaneMask,
  offset: number,
  bytes: number,
  isLoad: boolean,
): void {
  const paired =
    bytes > 4 && isLoad && (sharesWithPartner(addresses, mask, 1) || sharesWithPartner(addresses, mask, 2));
  const lanesPerGroup = Math.min(WARP_SIZE, ((BANKS * 4) / bytes) * (paired ? 2 : 1));
  for (let first = 0; first < WARP_SIZE; first += lanesPerGroup) {
    const passes = worstBank(addresses, mask & ((-1 >>> (WARP_SIZE - lanesPerGroup)) << first), offset);
    cost[Cost.Units] += passes;
    cost[Cost.Spread] += Math.max(0, passes - 1);
  }
}

/** Fills in `cost`. The hardware moves `bytes` one `piece` at a time, and each piece is a request. */
export function measureAccess(
  cost: Int32Array,
  addresses: Int32Array,
  mask: LaneMask,
  route: Route,
  kind: RequestKind,
  bytes: number,
  piece: number,
): void {
  cost[Cost.Requests] = cost[Cost.Units] = cost[Cost.Spread] = cost[Cost.Used] = 0;
  for (let offset = 0; offset < bytes; offset += piece) {
    cost[Cost.Requests]++;
    if (route === 'constant') {
      cost[Cost.Units] += countDistinct(addresses, mask, offset, 0);
    } else if (route === 'shared') {
      addWavefronts(cost, addresses, mask, offset, piece, kind === 'load');
      // For whole words, the pass over the banks has just counted the lanes on each.
      if (kind === 'atomic')
        cost[Cost.Units] = Math.max(
          cost[Cost.Units],
          piece === 4 ? seen.most : countContention(addresses, mask),
        );
    } else if (kind === 'atomic') {
      cost[Cost.Units] = countDistinct(addresses, mask, offset, SECTOR_SHIFT);
      cost[Cost.Spread] = countContention(addresses, mask);
      cost[Cost.Used] = countLanes(mask);
    } else {
      const sectors = countDistinct(addresses, mask, offset, SECTOR_SHIFT);
      cost[Cost.Units] += sectors;
      cost[Cost.Spread] += sectors > 1 ? countDistinct(addresses, mask, offset, LINE_SHIFT) : 1;
      cost[Cost.Used] +=
        piece * (sectors === WARP_SIZE ? sectors : countDistinct(addresses, mask, offset, 0));
    }
  }
}
