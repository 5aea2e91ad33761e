import { IndexKind, type Op } from '../code/op';
import { UNWRITTEN } from '../code/registers';
import { firstLane } from '../lanes';
import { Entry, NO_SITE } from '../memory/allocations';
import { addToAddress, mostIndex, POISON } from '../memory/pointer';
import type { LaneMask } from '../state';
import type { Cursor } from './cursor';

/** No address reaches 2^31, so on the device any sum that does is poisoned at once, which is cheap across lanes. */
export function addToPointers(
  i32: Int32Array,
  op: Op,
  d: number,
  a: number,
  b: number,
  mask: LaneMask,
  w: number,
): void {
  const { flags, immediate: scale } = op;
  const most = mostIndex(scale);
  for (let m = mask; m !== 0; m &= m - 1) {
    const l = firstLane(m);
    const low = i32[b + l];
    const high = flags === IndexKind.Wide ? i32[b + w + l] : flags === IndexKind.Signed32 ? low >> 31 : 0;
    const address = i32[a + l];
    const sum = (address + Math.imul(low, scale)) | 0;
    const exact = high === low >> 31 && Math.abs(low) <= most && (address | sum) >= 0;
    i32[d + w + l] = i32[a + w + l];
    i32[d + l] = exact ? sum : w > 1 ? POISON : addToAddress(address, (high * 2 ** 32 + (low >>> 0)) * scale);
  }
}

export function beginSlot(cursor: Cursor, op: Op, d: number, lengths: number): void {
  const { machine, warp, group, code } = cursor;
  const { mask } = group;
  let { bytes } = op;
  if (op.places.length > 0) {
    cursor.use(lengths, mask);
    const { i32 } = machine.arena;
    bytes = op.places[0].type === 'i64' && i32[lengths + code.width] !== 0 ? Infinity : i32[lengths] >>> 0;
  }
  const entry = machine.frames.beginSlot(warp, group.frame, code, op, bytes, mask);
  const { i32 } = machine.arena;
  for (let m = mask; m !== 0; m &= m - 1) {
    i32[d + firstLane(m)] = i32[entry + Entry.Base];
    i32[d + code.width + firstLane(m)] = i32[entry + Entry.Id];
  }
  i32[d + UNWRITTEN] &= ~mask;
}

/** Only a heap allocation shows its label, so others may take one harmlessly. */
export function labelAllocations({ machine, group }: Cursor, op: Op, pointers: number, width: number): void {
  const { i32 } = machine.arena;
  const { table } = machine.memory;
  for (let m = group.mask & ~i32[pointers + UNWRITTEN]; m !== 0; m &= m - 1) {
    const id = i32[pointers + width + firstLane(m)];
    const entry = table.entryOf(id);
    const atStart =
      id !== 0 && i32[entry + Entry.Id] === id && i32[entry + Entry.Base] === i32[pointers + firstLane(m)];
    if (atStart && i32[entry + Entry.LabelSite] === NO_SITE) table.set(entry, Entry.LabelSite, op.site);
  }
}
