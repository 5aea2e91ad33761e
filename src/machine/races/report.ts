import type { Race } from '../finding';
import type { Cursor } from '../interpret/cursor';
import type { LaneMask } from '../state';
import { ACTIONS, type Touch, VOLATILE } from './touch';

/** More racing words than this are counted, but not listed. */
const MOST_LISTED_WORDS = 4096;

export interface Conflict {
  readonly id: number;
  readonly lanes: LaneMask;
  readonly touch: Touch;
  /** The arena address of each racing access to this allocation. */
  readonly addresses: readonly number[];
}

export function reportRace(
  cursor: Cursor,
  { id, lanes, touch, addresses }: Conflict,
  rival: () => Pick<Race, 'other' | 'between' | 'launch' | 'blockAtomic'>,
): void {
  const { memory, state } = cursor.machine;
  const allocation = memory.describe(id);
  if (!allocation) return;
  const start = memory.locate({ id, address: allocation.base }, cursor.warp);
  const kind = allocation.space === 'shared' ? 'shared-race' : 'global-race';
  cursor.report(kind, lanes, () => ({
    type: 'race',
    allocation,
    offset: addresses[0] - start,
    offsets: new Set(),
    action: ACTIONS[touch],
    volatile: ((VOLATILE >>> touch) & 1) !== 0,
    ...rival(),
  }));
  const first = state.findings.find(
    ({ evidence }) => evidence.type === 'race' && evidence.allocation.id === id,
  );
  if (first?.evidence.type !== 'race') return;
  const { offsets } = first.evidence;
  if (offsets.size >= MOST_LISTED_WORDS) first.evidence.hasMore = true;
  else for (const address of addresses) offsets.add(address - start);
}

export function noteSameValue({ machine, studentSite }: Cursor, id: number): void {
  const { sameValueStores } = machine.state;
  if (sameValueStores.has(studentSite)) return;
  const span = machine.program.spanAt(studentSite);
  const allocation = machine.memory.describe(id);
  if (span && allocation) sameValueStores.set(studentSite, { span, allocation });
}
