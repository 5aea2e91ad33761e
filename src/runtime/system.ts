import type { Module } from '../ir/module';
import type { Span } from '../ir/span';
import { FaultSignal } from '../machine/fault';
import { Journal } from '../machine/journal';
import { Machine, type MachineOptions } from '../machine/machine';
import { NULL_POINTER, offsetPointer, type Pointer } from '../machine/memory/pointer';
import { type GpuName, type GpuProfile, PROFILES } from '../machine/profiles';
import { cudaNatives } from './cuda';
import { reportLeaks, reportUnseenFailures } from './cuda/findings';
import { advanceGpu, endHostFunction, nextGpuEvent } from './cuda/gpu';
import { recordUnfinishedKernels, runKernel } from './cuda/kernel-run';
import { closeMigration } from './cuda/migration';
import { closeHostFootprint } from './cuda/missing-sync';
import { closeRanges } from './cuda/nvtx';
import { createCudaState } from './cuda/state';
import { clockOf, closeStretch, closeWorking, endThread, release, startThread } from './host-threads';
import { Libc, type OutputChunk, type ProgramFile } from './libc';
import { libcHost } from './libc-host';
import { libraryNatives } from './library-natives';
import type { LaunchRecord, Outcome, RuntimeObserver, TimelineEntry } from './records';
import type { HostThread, PendingCall, Runner, SystemState } from './state';
import { threadNatives } from './thread-natives';
import { closeTimeline } from './timeline';
import { Totals } from './totals';
import { createWatcher } from './watcher';

export interface SystemOptions extends MachineOptions {
  readonly gpu?: GpuName;

  /** As for nvcc's `-arch`: `sm_80` builds machine code and PTX, `compute_80` only PTX. By default the GPU's own. */
  readonly arch?: string;
  /** In place of `arch`: the `code=` of each `-gencode`, so that `sm_80` is machine code alone. */
  readonly codes?: readonly string[];
  /** Another process keeps the GPU busy, and gets every other time slice. */
  readonly secondProcess?: boolean;
  /** Registers for each thread, by kernel name, in place of our estimate. */
  readonly registers?: Readonly<Record<string, number>>;
  readonly programName?: string;
  readonly args?: readonly string[];
  readonly files?: readonly ProgramFile[];
}

/** `paused`: the machine's budget is spent. `input`: see `provideInput`. `ended`: see `outcome`. */
export type RunStop = 'paused' | 'input' | 'ended';

/** A program, its host threads and its GPU. Whoever is earliest on the modelled clock runs next. */
export class System {
  readonly profile: GpuProfile;
  /** What the fat binary holds. */
  readonly codes: readonly string[];
  readonly secondProcess: boolean;
  readonly registers: Readonly<Record<string, number>>;
  readonly totals = new Totals();
  readonly libc: Libc;
  readonly machine: Machine;
  readonly output: Journal<OutputChunk>;
  readonly launches = new Journal<LaunchRecord>();
  readonly timeline = new Journal<TimelineEntry>();
  readonly journals: readonly Journal<unknown>[];
  observer: RuntimeObserver | null = null;
  private current: SystemState;

  /** Throws a `FaultSignal` if the program's globals exceed the memory limit. */
  constructor(module: Module, options: SystemOptions = {}) {
    const { gpu = 'h100', programName = './a.out', args = [], files = [] } = options;
    this.profile = PROFILES[gpu];
    const arch = options.arch ?? `sm_${this.profile.capability}`;
    this.codes = options.codes ?? [arch, arch.replace('sm_', 'compute_')];
    this.secondProcess = options.secondProcess ?? false;
    this.registers = options.registers ?? {};
    this.libc = new Libc(libcHost(this), { programName, inputFiles: files });
    this.machine = new Machine(
      module,
      { ...this.libc.natives, ...libraryNatives, ...threadNatives(this), ...cudaNatives(this) },
      options,
    );
    this.machine.watcher = createWatcher(this);
    this.output = this.libc.output;
    this.journals = [this.output, this.launches, this.timeline];
    this.current = {
      nowNs: 0,
      runner: null,
      hosts: new Map(),
      finished: new Map(),
      exitCode: null,
      outcome: null,
      merging: new Map(),
      cuda: createCudaState(),
      libc: this.libc.state,
    };
    startThread(this, module.entry, [args.length + 1, this.placeArguments([programName, ...args])], 0);
  }

  /** Clone it for a snapshot, beside the machine's and the journals' lengths, and assign a clone to restore one. */
  get state(): SystemState {
    return this.current;
  }

  set state(state: SystemState) {
    this.current = state;
    this.libc.state = state.libc;
  }

  get outcome(): Outcome | null {
    return this.current.outcome;
  }

  /** Adds to standard input, which starts open and empty. Null ends it. */
  provideInput(bytes: Uint8Array | null): void {
    this.libc.provideInput(bytes);
    for (const host of this.state.hosts.values()) {
      if (host.wait?.kind === 'input') host.wait = null;
    }
  }

  writtenFiles(): ProgramFile[] {
    return this.libc.writtenFiles();
  }

  /** The launches that have ended so far, in the order in which they were made. */
  launchesInOrder(): LaunchRecord[] {
    return this.launches.entries.slice(0, this.launches.length).sort((a, b) => a.id - b.id);
  }

  /** Goes on until the machine's `stepLimit` or `instructionLimit`, a read of missing input, or the end. */
  run(): RunStop {
    try {
      while (!this.outcome) {
        const stop = this.advance();
        if (stop) return stop;
      }
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.stop({ status: 'limit', reason: error.message });
    }
    return 'ended';
  }

  /** Ends the run where it is. The engine calls this too, for a run that has gone on too long. */
  stop({ status, reason, span }: Omit<Outcome, 'exitCode'>): void {
    const { state } = this;
    if (state.outcome) return;
    state.outcome = { status, exitCode: status === 'ok' ? state.exitCode : null, reason, span };
    recordUnfinishedKernels(this);
    for (const host of state.hosts.values()) {
      if (host.call) this.closeUnfinishedCall(host, host.call);
      else closeWorking(this, host);
    }
    closeMigration(this);
    closeRanges(this);
    closeTimeline(this);
    closeHostFootprint(this);
    reportUnseenFailures(this);
    if (state.outcome.exitCode === 0) reportLeaks(this);
  }

  /** The program's threads end at once, and the run ends when the GPU's queue has drained. */
  exit(code: number): void {
    this.state.exitCode ??= code;
    for (const host of this.state.hosts.values()) {
      if (host.work === undefined) endThread(this, host, NULL_POINTER);
    }
  }

  flushDevicePrintf(span?: Span): void {
    const { context } = this.state.cuda;
    if (context.printed === '' && context.assertion === '') return;
    this.libc.print('stdout', context.printed, span, 'device');
    this.libc.print('stderr', context.assertion, span, 'device');
    context.printed = context.assertion = '';
    this.observer?.({ kind: 'flush', step: this.machine.state.step });
  }

  /** Whether the GPU or another thread has something to do before this thread's present. */
  isAhead(host: HostThread): boolean {
    const nowNs = clockOf(this, host);
    if ((nextGpuEvent(this)?.atNs ?? Infinity) <= nowNs) return true;
    return this.state.hosts.size > 1 && (this.nextThread()?.atNs ?? Infinity) < nowNs;
  }

  private advance(): RunStop | undefined {
    const { state, machine } = this;
    const { runner } = state;
    if (runner) return this.resume(runner) ? undefined : 'paused';
    if (machine.state.instructions >= machine.instructionLimit) return 'paused';
    // Typed input takes no modelled time, so nothing may happen until it comes.
    for (const host of state.hosts.values()) if (host.wait?.kind === 'input') return 'input';

    const thread = this.nextThread();
    const event = nextGpuEvent(this);
    if (event && (!thread || event.atNs <= thread.atNs))
      return advanceGpu(this, event) ? undefined : 'paused';
    if (thread) {
      release(this, thread.host, thread.atNs);
      machine.wake(machine.state.threads[thread.host.index]);
      state.runner = { thread: thread.host.index };
    } else if (state.hosts.size === 0 && state.cuda.work.size === 0) {
      state.exitCode ??= 0;
      this.stop({ status: 'ok' });
    } else {
      machine.reportDeadlock();
      this.stop({ status: 'deadlock', reason: 'no thread can go on' });
    }
    return undefined;
  }

  private resume(runner: Runner): boolean {
    const host = 'thread' in runner ? this.state.hosts.get(runner.thread) : undefined;
    if (host) return this.runThread(host);
    const work = 'work' in runner ? this.state.cuda.work.get(runner.work) : undefined;
    if (!work?.run) throw new Error('what was running has gone');
    return runKernel(this, work, work.run.reachedNs);
  }

  private nextThread(): { host: HostThread; atNs: number } | undefined {
    let next: { host: HostThread; atNs: number } | undefined;
    for (const host of this.state.hosts.values()) {
      const atNs = this.readyNs(host);
      if (atNs < (next?.atNs ?? Infinity)) next = { host, atNs };
    }
    return next;
  }

  private readyNs(host: HostThread): number {
    const { wait } = host;
    const ownNs = clockOf(this, host);
    if (!wait) return ownNs;
    if (wait.kind === 'word') return Math.max(ownNs, wait.untilNs);
    const woken = wait.kind === 'spin' && this.machine.canRun(this.machine.state.threads[host.index]);
    return woken ? Math.max(ownNs, this.state.nowNs) : Infinity;
  }

  private runThread(host: HostThread): boolean {
    const { state, machine } = this;
    const warp = machine.state.threads[host.index];
    const stop = machine.runThread(warp);
    state.nowNs = clockOf(this, host);
    if (stop === 'paused') return false;
    state.runner = null;
    const { fault } = machine.state;
    if (stop === 'fault' && fault) {
      const ours = fault.kind === 'limit' || fault.kind === 'unsupported';
      this.stop({ status: ours ? fault.kind : 'crashed', reason: fault.reason, span: fault.span });
    } else if (stop === 'done') {
      endThread(this, host, NULL_POINTER);
      if (host.work !== undefined) endHostFunction(this, host.work, state.nowNs);
    } else if (stop === 'waiting' && warp.groups.every(({ wait }) => wait !== 'native')) {
      host.wait = { kind: 'spin' };
    }
    return true;
  }

  private closeUnfinishedCall(host: HostThread, { name, span, work, asleep }: PendingCall): void {
    host.offsetNs += Math.max(0, this.state.nowNs - clockOf(this, host));
    closeStretch(this, host, { name, kind: asleep ? 'asleep' : 'spinning', span, work });
  }

  private placeArguments(args: readonly string[]): Pointer {
    const { memory } = this.machine;
    const argv = memory.allocate({ space: 'host', origin: 'runtime', size: 8 * (args.length + 1) });
    memory.fill(argv, 0, 8 * (args.length + 1));
    args.forEach((text, index) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const { id, address } = memory.allocate({ space: 'host', origin: 'runtime', size: bytes.length });
      memory.write({ id, address }, bytes);
      memory.write(offsetPointer(argv, 8 * index), new Uint8Array(Int32Array.of(address, id).buffer));
    });
    return argv;
  }
}
