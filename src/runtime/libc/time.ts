import { isNull, NULL_POINTER, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { stringArgument, writeString } from './byte-string';
import { Errno, fail } from './errno';
import { type Calendar, CALENDAR_FIELDS, formatTime, toCalendar, toSeconds } from './format-time';

const BILLION = 1e9;
/** Every run starts at 09:00 UTC on 5 January 2026, plus its seed in seconds, so that runs repeat. */
const START_SECONDS = 1767603600;
const UPTIME_SECONDS = 3600;
const WALL_CLOCKS = [0, 5];
const PROCESSOR_CLOCKS = [2, 3];
const LAST_CLOCK = 7;
const TM_BYTES = 56;
const TM_ZONE_OFFSET = 48;

export function timeNatives(libc: Libc): NativeTable {
  const elapsed = (call: NativeCall) => Math.floor(libc.host.readClock(call));
  const processorTime = (call: NativeCall) => Math.max(0, elapsed(call) - libc.state.sleptNanoseconds);
  const startSeconds = () => START_SECONDS + libc.host.machine.seed;

  /** Fills a `timespec` or a `timeval`, whose second field counts `unit` nanoseconds. */
  function storeTime(
    call: NativeCall,
    at: Pointer,
    origin: number,
    nanoseconds: number,
    unit: number,
  ): number {
    call.store('i64', at, BigInt(origin + Math.floor(nanoseconds / BILLION)));
    call.store('i64', offsetPointer(at, 8), BigInt(Math.floor((nanoseconds % BILLION) / unit)));
    return 0;
  }

  /** Gives false for a time that no calendar holds. */
  function storeCalendar(call: NativeCall, at: Pointer, seconds: number): boolean {
    const calendar = toCalendar(seconds);
    if (Number.isNaN(calendar.year)) return false;
    call.fill(at, 0, TM_BYTES);
    CALENDAR_FIELDS.forEach((name, index) => call.store('i32', offsetPointer(at, 4 * index), calendar[name]));
    call.store('pointer', offsetPointer(at, TM_ZONE_OFFSET), libc.constantString('UTC'));
    return true;
  }

  const fieldsAt = (call: NativeCall, at: Pointer) => (name: keyof Calendar) =>
    call.load('i32', offsetPointer(at, 4 * CALENDAR_FIELDS.indexOf(name)));

  return {
    __ww_processor_microseconds: (call) => Math.floor(processorTime(call) / 1000),
    time(call) {
      const seconds = startSeconds() + Math.floor(elapsed(call) / BILLION);
      if (!isNull(call.pointer(0))) call.store('i64', call.pointer(0), BigInt(seconds));
      return seconds;
    },
    gettimeofday(call) {
      if (!isNull(call.pointer(1))) call.fill(call.pointer(1), 0, 8);
      return isNull(call.pointer(0))
        ? 0
        : storeTime(call, call.pointer(0), startSeconds(), elapsed(call), 1000);
    },
    clock_gettime(call) {
      const [clock, at] = [call.uint(0), call.pointer(1)];
      if (clock > LAST_CLOCK) return fail(libc, Errno.Invalid, -1);
      if (PROCESSOR_CLOCKS.includes(clock)) return storeTime(call, at, 0, processorTime(call), 1);
      return storeTime(
        call,
        at,
        WALL_CLOCKS.includes(clock) ? startSeconds() : UPTIME_SECONDS,
        elapsed(call),
        1,
      );
    },
    nanosleep(call) {
      const seconds = Number(call.load('i64', call.pointer(0)));
      const fraction = Number(call.load('i64', offsetPointer(call.pointer(0), 8)));
      if (seconds < 0 || fraction < 0 || fraction >= BILLION) return fail(libc, Errno.Invalid, -1);
      const nanoseconds = seconds * BILLION + fraction;
      // Only the main thread's sleep stops the processor clock: another's overlaps the main thread's work.
      if (call.attempt === 0 && call.warp.index === 0) libc.state.sleptNanoseconds += nanoseconds;
      return libc.host.sleep(call, nanoseconds) ?? 0;
    },
    gmtime_r(call) {
      const seconds = Number(call.load('i64', call.pointer(0)));
      return storeCalendar(call, call.pointer(1), seconds) ? call.pointer(1) : NULL_POINTER;
    },
    mktime(call) {
      const seconds = toSeconds(fieldsAt(call, call.pointer(0)));
      return storeCalendar(call, call.pointer(0), seconds) ? seconds : -1;
    },
    strftime(call) {
      const text = formatTime(stringArgument(call, 2), fieldsAt(call, call.pointer(3)));
      if (text.length >= call.size(1)) return 0;
      writeString(call, call.pointer(0), text);
      return text.length;
    },
  };
}
