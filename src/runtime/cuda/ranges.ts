/** Disjoint address ranges in order, as start, end, start, end... */
export type Ranges = number[];

/** Past this, a range that touches no other is left out. That can hide a conflict, but never invent one. */
const MOST_RANGES = 256;

/** The index of the first range that ends at or after `address`. */
function firstReaching(ranges: Ranges, address: number): number {
  let low = 0;
  let high = ranges.length >>> 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ranges[2 * middle + 1] < address) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

export function addRange(ranges: Ranges, start: number, end: number): void {
  const first = firstReaching(ranges, start);
  let past = first;
  while (past < ranges.length && ranges[past] <= end) past += 2;
  if (past === first) {
    if (ranges.length < 2 * MOST_RANGES) ranges.splice(first, 0, start, end);
    return;
  }
  ranges[first] = Math.min(ranges[first], start);
  ranges[first + 1] = Math.max(ranges[past - 1], end);
  if (past > first + 2) ranges.splice(first + 2, past - first - 2);
}

export function overlap(left: Ranges, right: Ranges): boolean {
  for (let a = 0, b = 0; a < left.length && b < right.length;) {
    if (left[a + 1] <= right[b]) a += 2;
    else if (right[b + 1] <= left[a]) b += 2;
    else return true;
  }
  return false;
}
