import type { Cursor } from '../interpret/cursor';
import type { Request } from '../interpret/request';
import { decodeFlags, Entry } from '../memory/allocations';
import { HOST_PAGE_BYTES, HOST_RECORD_WORDS, mergeClock, releaseClock } from './host-order';
import { noteSameValue, reportRace } from './report';
import { SHADOW_PAGE_SHIFT } from './shadow';
import type { HostOrder } from './state';
import {
  ACTIONS,
  bytesInWord,
  EPOCH_SHIFT,
  LAST_EPOCH,
  makeStamp,
  type SameValue,
  siteOf,
  Touch,
} from './touch';

/** Threads that touch more than 16 MB are checked only on the first 16. */
const MOST_PAGES = 2048;
const [WRITER, FIRST_READER, SECOND_READER] = [1, 3, 5];

/** The headers that build locks and atomics from plain loads and stores. */
const SYNCHRONISING_HEADER = /(^|\/)(pthread\.h|semaphore\.h|atomic)$/;

function roleOf({ machine, op }: Cursor, id: number, touch: Touch): 'data' | 'signal' | 'unchecked' {
  const { arena, memory, program } = machine;
  if (touch > Touch.Write) return 'signal';
  const entry = memory.table.entryOf(id);
  const { origin } = decodeFlags(arena.i32[entry + Entry.Flags]);
  const global = origin === 'static' ? program.module.globals[arena.i32[entry + Entry.Site]] : undefined;
  const { span } = op.instruction;
  const inLibrary = program.isLibrary(span);
  if (inLibrary && SYNCHRONISING_HEADER.test(program.module.files[span.file]?.name ?? '')) return 'signal';
  // A real library locks its own state, such as `cout`'s, but not the student's objects.
  if (global?.hidden) return global.name.startsWith('guard of') ? 'signal' : 'unchecked';
  return origin === 'runtime' || (inLibrary && !global && origin !== 'stack') ? 'unchecked' : 'data';
}

function passThroughFlag(
  cursor: Cursor,
  order: HostOrder,
  id: number,
  address: number,
  writes: boolean,
): void {
  const [thread, word] = [cursor.warp.index, address >>> 2];
  const clock = order.clocks.get(thread) ?? [];
  const known = order.flags.get(word);
  const flag = known?.id === id ? known : { id, clock: [] };
  mergeClock(clock, flag.clock);
  // Once inlined, the store inside a `std::atomic` looks like a plain one, so the word's last writer releases too.
  const at = recordsOf(cursor, order, id, address);
  if (at !== undefined) {
    const { i32 } = cursor.machine.arena;
    const [writer, epoch] = [i32[at + WRITER] >>> 4, i32[at + WRITER + 1] >>> EPOCH_SHIFT];
    const itsClock = epoch > (clock[writer] ?? 0) ? order.clocks.get(writer) : undefined;
    if (itsClock)
      mergeClock(
        clock,
        itsClock.map((heard, other) => (other === writer ? epoch : heard)),
      );
  }
  if (!writes) return;
  releaseClock(clock, thread, flag.clock);
  order.flags.set(word, flag);
}

/** The word index of an address's records, cleared if they were left by memory that has since been freed. */
function recordsOf(
  { machine }: Cursor,
  { pages }: HostOrder,
  id: number,
  address: number,
): number | undefined {
  const { arena, memory } = machine;
  const index = address >>> SHADOW_PAGE_SHIFT;
  if (!pages.has(index) && pages.size < MOST_PAGES)
    pages.set(index, memory.scratch.takeCleared(HOST_PAGE_BYTES));
  const page = pages.get(index);
  if (page === undefined) return undefined;
  const at = (page >>> 2) + HOST_RECORD_WORDS * ((address - (index << SHADOW_PAGE_SHIFT)) >>> 2);
  arena.touch(4 * at, 4 * HOST_RECORD_WORDS);
  if (arena.i32[at] !== id) arena.i32.fill(0, at, at + HOST_RECORD_WORDS)[at] = id;
  return at;
}

/** Finds two host threads that touch the same byte with nothing ordering them. Call before the access takes effect. */
export function checkHostRaces(
  cursor: Cursor,
  order: HostOrder,
  request: Request,
  touch: Touch,
  bytes: number,
  sameValue?: SameValue,
): void {
  if (request.valid === 0) return;
  const { arena, program } = cursor.machine;
  const thread = cursor.warp.index;
  const [id, start] = [request.ids[0], request.addresses[0]];
  const role = roleOf(cursor, id, touch);
  if (role === 'signal') return passThroughFlag(cursor, order, id, start, ACTIONS[touch] !== 'reads');
  const clock = order.clocks.get(thread);
  if (role === 'unchecked' || !clock || order.drivers.has(thread)) return;

  const stamp = makeStamp(clock[thread], order.sites, cursor.studentSite, touch);
  const isOrdered = (record: number) => {
    const epoch = arena.i32[record + 1] >>> EPOCH_SHIFT;
    return epoch === LAST_EPOCH || epoch <= (clock[arena.i32[record] >>> 4] ?? 0);
  };
  for (let address = start, end = start + bytes; address < end; address = (address | 3) + 1) {
    const at = recordsOf(cursor, order, id, address);
    if (at === undefined) return;
    const { i32 } = arena;
    const touched = bytesInWord(address, end);
    for (
      let record = at + WRITER;
      record <= at + (touch === Touch.Write ? SECOND_READER : WRITER);
      record += 2
    ) {
      if ((i32[record] & touched) === 0 || isOrdered(record)) continue;
      if (record === at + WRITER && sameValue?.(0)) {
        noteSameValue(cursor, id);
        continue;
      }
      reportRace(cursor, { id, lanes: 1, touch, addresses: [address] }, () => ({
        between: 'host-threads',
        other: {
          thread: { side: 'host', index: i32[record] >>> 4 },
          action: ACTIONS[i32[record + 1] & 7],
          span: program.spanAt(siteOf(i32[record + 1], order.sites)),
        },
      }));
      break;
    }
    const own =
      at + (touch === Touch.Write ? WRITER : isOrdered(at + FIRST_READER) ? FIRST_READER : SECOND_READER);
    const earlierBytes = i32[own] >>> 4 === thread && i32[own + 1] === stamp ? i32[own] & 15 : 0;
    i32[own] = (thread << 4) | touched | earlierBytes;
    i32[own + 1] = stamp;
  }
}
