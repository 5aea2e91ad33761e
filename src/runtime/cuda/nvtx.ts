// NVTX's marks and ranges. They only label the timeline: they need no context, take no time and cannot fail.
import type { NativeCall, NativeTable } from '../../machine/native';
import { isNull } from '../../machine/memory/pointer';
import { callerOf, clockOf } from '../host-threads';
import { decode, stringArgument } from '../libc/byte-string';
import type { TimelineEntry } from '../records';
import type { System } from '../system';
import { record } from '../timeline';

export interface OpenRange extends Pick<TimelineEntry, 'name' | 'span' | 'startNs' | 'startStep'> {
  readonly id: number;
  /** The host thread on whose stack it is. A range from `nvtxRangeStart` is on none. */
  readonly pushedBy?: number;
}

/** Ranges that are never ended, in a loop, would fill memory. Past this many the oldest ends. */
const MOST_OPEN = 1000;
const LONGEST_NAME = 200;

function now(system: System, call: NativeCall): number {
  return clockOf(system, callerOf(system, call));
}

function finish(
  system: System,
  { name, span, startNs, startStep }: Omit<OpenRange, 'id'>,
  endNs: number,
): void {
  const times = { startNs, endNs: Math.max(startNs, endNs), startStep, endStep: system.machine.state.step };
  record(system, { track: 'NVTX', kind: 'range', name, span, ...times });
}

function begin(system: System, call: NativeCall, name?: string): Omit<OpenRange, 'id'> {
  name ??= isNull(call.pointer(0)) ? '' : decode(stringArgument(call, 0)).slice(0, LONGEST_NAME);
  return { name, span: call.span, startNs: now(system, call), startStep: system.machine.state.step };
}

/** Without `name`, the call's first argument is the name. */
export function recordMark(system: System, call: NativeCall, name?: string): void {
  const mark = begin(system, call, name);
  finish(system, mark, mark.startNs);
}

/** When the program ends, so do its ranges. */
export function closeRanges(system: System): void {
  for (const range of system.state.cuda.ranges.splice(0)) finish(system, range, system.state.nowNs);
}

export function nvtxNatives(system: System): NativeTable {
  const ranges = () => system.state.cuda.ranges;
  const stackOf = (call: NativeCall) =>
    ranges().filter(({ pushedBy }) => pushedBy === callerOf(system, call).index);

  function end(call: NativeCall, range: OpenRange | undefined): void {
    if (!range) return;
    ranges().splice(ranges().indexOf(range), 1);
    finish(system, range, now(system, call));
  }

  function open(call: NativeCall, pushedBy?: number): number {
    if (ranges().length >= MOST_OPEN) end(call, ranges()[0]);
    const id = ++system.state.cuda.rangesOpened;
    ranges().push({ ...begin(system, call), id, pushedBy });
    return id;
  }

  return {
    nvtxMarkA: (call) => void recordMark(system, call),
    nvtxRangeStartA: (call) => BigInt(open(call)),
    nvtxRangeEnd: (call) =>
      void end(
        call,
        ranges().find(({ id }) => BigInt(id) === call.long(0)),
      ),
    nvtxRangePushA(call) {
      open(call, callerOf(system, call).index);
      return stackOf(call).length - 1;
    },
    nvtxRangePop(call) {
      const stack = stackOf(call);
      end(call, stack.at(-1));
      return stack.length - 1;
    },
  };
}
