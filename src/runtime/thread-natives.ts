// What pthread.h is built on.
import { FaultSignal } from '../machine/fault';
import { isNull } from '../machine/memory/pointer';
import { HALT, type NativeCall, type NativeTable, WAIT } from '../machine/native';
import { orderByJoin, orderByStart } from '../machine/races/host-order';
import { COSTS } from './costs';
import { shareKnowledge } from './cuda/host-knowledge';
import { closeHostFootprint } from './cuda/missing-sync';
import {
  callerOf,
  clockOf,
  closeStretch,
  closeWorking,
  endThread,
  release,
  startThread,
} from './host-threads';
import { makeRoom } from './limits';
import type { HostWait } from './state';
import type { System } from './system';

const ESRCH = 3;
const EDEADLK = 35;
const YIELD_NS = 500;

export function threadNatives(system: System): NativeTable {
  function block(call: NativeCall, wait: HostWait): typeof WAIT {
    const host = callerOf(system, call);
    closeWorking(system, host);
    host.wait = wait;
    return WAIT;
  }

  function recordWait(call: NativeCall, name: string): void {
    closeStretch(system, callerOf(system, call), { name, kind: 'asleep', span: call.span });
  }

  function deadlineNs(call: NativeCall): number {
    const timeoutNs = Number(call.long(2));
    return timeoutNs < 0 ? Infinity : clockOf(system, callerOf(system, call)) + timeoutNs;
  }

  return {
    __ww_thread_start(call) {
      const entry = system.machine.program.functionAt(call.pointer(0));
      if (entry === undefined)
        throw new FaultSignal('illegal-address', 'a thread was started on no function');
      makeRoom('host threads', system.state.hosts.size);
      const parent = callerOf(system, call);
      parent.offsetNs += COSTS.threadStart;
      const { index } = startThread(
        system,
        entry,
        [call.pointer(1), call.pointer(2)],
        clockOf(system, parent),
      );
      shareKnowledge(system);
      orderByStart(call.warp, system.machine.state.threads[index]);
      // The caller's frame must leave the fast path that a lone thread takes.
      call.yieldAfter();
      return index;
    },

    __ww_thread_exit(call) {
      endThread(system, callerOf(system, call), call.pointer(0));
      return HALT;
    },

    __ww_thread_join(call) {
      const thread = call.int(0);
      if (thread === call.warp.index) return EDEADLK;
      if (system.state.hosts.has(thread)) return block(call, { kind: 'join', thread });
      const finished = system.state.finished.get(thread);
      if (!finished) return ESRCH;
      const host = callerOf(system, call);
      if (call.attempt === 0) closeWorking(system, host);
      release(system, host, finished.endNs);
      recordWait(call, 'pthread_join');
      system.state.finished.delete(thread);
      closeHostFootprint(system);
      orderByJoin(system.machine, call.warp, thread);
      if (!isNull(call.pointer(1))) call.store('pointer', call.pointer(1), finished.result);
      return 0;
    },

    __ww_wait(call) {
      const word = call.pointer(0);
      const changed = call.load('i32', word) !== call.int(1);
      if (call.attempt > 0) recordWait(call, 'waiting for another thread');
      else if (!changed)
        return block(call, { kind: 'word', address: word.address, untilNs: deadlineNs(call) });
      return changed;
    },

    __ww_wake(call) {
      const { address } = call.pointer(0);
      const nowNs = clockOf(system, callerOf(system, call));
      for (const host of system.state.hosts.values()) {
        if (host.wait?.kind !== 'word' || host.wait.address !== address) continue;
        release(system, host, Math.min(nowNs, host.wait.untilNs));
        call.yieldAfter();
      }
    },

    sched_yield(call) {
      callerOf(system, call).offsetNs += YIELD_NS;
      call.yieldAfter();
      return 0;
    },
  };
}
