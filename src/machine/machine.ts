import type { Module } from '../ir/module';
import type { Span } from '../ir/span';
import type { StepInfo } from './code/op';
import { Program } from './code/program';
import { findDeadlock } from './deadlock';
import { EFFORT } from './effort';
import type { Evidence, HazardKind, Thread } from './finding';
import { Frames } from './frames';
import { GridScheduler } from './grid-scheduler';
import { Interpreter } from './interpret/interpreter';
import type { RequestKind } from './interpret/request';
import { Arena, type ArenaSnapshot } from './memory/arena';
import { Memory } from './memory/memory';
import type { Pointer } from './memory/pointer';
import type { NativeTable } from './native';
import type { MachineObserver } from './observer';
import type { Grid, LaneGroup, LaunchShape, MachineState, Warp } from './state';
import { Tier, type TierMode } from './tier';
import { beginTurn, createWarp, isRunnable } from './warp';

/**
 * Why a host thread or a grid stopped running.
 * - `paused`: the budget is spent. Run the same one again before anything else, or pausing would change the run.
 * - `yield`: it used up a long turn, or a native asked for this. Let other work go, and come back.
 * - `waiting`: a native returned `WAIT`, or every thread is parked. See `canRun`.
 * - `halted`: a native returned `HALT`.
 * - `fault`: see `state.fault`.
 */
export type Stop = 'done' | 'paused' | 'yield' | 'waiting' | 'halted' | 'fault';

export interface MachineSnapshot {
  readonly state: MachineState;
  readonly pages: ArenaSnapshot;
}

/** The runtime's interest in memory that the host and queued work can both reach. */
export interface Watcher {
  /** Told of each run of bytes that a kernel touches in global memory, or either side in pinned or managed memory. */
  touch(
    id: number,
    address: number,
    bytes: number,
    kind: RequestKind,
    studentSite: number,
    managed: boolean,
  ): void;
  /** A quicker `touch` for one access of the running kernel, until anything else runs. Undefined if none matters. */
  follow(
    id: number,
    kind: RequestKind,
    studentSite: number,
    managed: boolean,
  ): ((address: number, bytes: number) => void) | undefined;
  /** The addresses around this one that the host can touch to no effect, until its next call. */
  quietRange(id: number, address: number, write: boolean): [start: number, end: number] | undefined;
}

export interface MachineOptions {
  /** 0 is the plain round-robin schedule. */
  readonly seed?: number;
  readonly tier?: TierMode;
  /** For how many turns each kernel's small launches interleave. */
  readonly interleavedTurns?: number;
}

const MOST_FINDINGS = 100;

/** Runs host threads and grids when told to, checks them and counts. It knows nothing of time or streams. */
export class Machine {
  readonly arena = new Arena();
  readonly program: Program;
  readonly memory: Memory;
  readonly frames: Frames;
  readonly tier: Tier;
  readonly seed: number;
  state: MachineState;
  observer: MachineObserver | null = null;
  /** Told of each step of the student's code as it begins, which costs far less than observing it. */
  stepListener: ((warp: Warp, group: LaneGroup, step: StepInfo) => void) | null = null;
  /** While it is set, the observer hears only of natives, and of accesses in which it passes some lane. */
  accessFilter: ((id: number, address: number, bytes: number) => boolean) | null = null;

  watcher: Watcher | null = null;

  /** The run pauses before it would begin a step past this one, or soon after this many instructions. */
  stepLimit = Infinity;
  instructionLimit = Infinity;

  private readonly interpreter: Interpreter;
  private readonly scheduler: GridScheduler;

  /** Throws a `FaultSignal` if the globals exceed the memory limit. */
  constructor(
    module: Module,
    natives: NativeTable,
    { seed = 0, tier = 'hot', interleavedTurns }: MachineOptions = {},
  ) {
    this.seed = seed;
    this.program = new Program(module, natives, this.arena);
    this.memory = new Memory(this.arena, this.program, (bytes) => {
      this.noteChange();
      this.spend(bytes);
    });
    this.state = {
      step: 0,
      instructions: 0,
      effort: 0,
      changes: 0,
      random: seed,
      nextId: 0,
      threads: [],
      grids: [],
      heap: this.memory.heaps.state,
      allocations: this.memory.table.state,
      findings: [],
      interleavedTurns: new Map(),
      sameValueStores: new Map(),
      fault: null,
    };
    this.program.placeGlobals(this.memory);
    this.frames = new Frames(this.memory, this.program);
    this.interpreter = new Interpreter(this);
    this.tier = new Tier(this, tier);
    this.scheduler = new GridScheduler(this, this.interpreter, interleavedTurns);
  }

  /** Starts a host thread in a function whose parameters are `int`s and pointers. It is `state.threads[index]`. */
  spawnThread(functionIndex: number, args: readonly (number | Pointer)[]): Warp {
    const thread = createWarp(this.state.nextId++, null, this.state.threads.length, 1);
    this.frames.enterFirst(thread, functionIndex, args);
    beginTurn(thread);
    this.state.threads.push(thread);
    return thread;
  }

  runThread(thread: Warp): Stop {
    const stop = this.interpreter.runThread(thread);
    if (stop === 'yield') beginTurn(thread);
    return stop;
  }

  /** Lets a thread try its blocked native call again. */
  wake(thread: Warp): void {
    for (const group of thread.groups) if (group.wait === 'native') group.wait = 'none';
  }

  /** `packet` is a `packet` allocation holding the kernel's arguments. The grid frees it when it ends. */
  startGrid(shape: LaunchShape, packet: Pointer): Grid {
    this.spend(EFFORT.launch);
    return this.scheduler.start(shape, packet);
  }

  /** After `done`, `halted` or `fault` the grid has left `state.grids`, and its counters are final. */
  runGrid(grid: Grid): Stop {
    return this.scheduler.run(grid);
  }

  handOver(grid: Grid, block: number, warp: number): boolean {
    return this.scheduler.handOver(grid, block, warp);
  }

  /** Drops a grid that will never finish, as when another kernel's fault kills the context. */
  abandonGrid(grid: Grid): void {
    this.scheduler.finish(grid);
  }

  /** Whether running it could get anywhere. If nothing can run and no work is queued, call `reportDeadlock`. */
  canRun(subject: Warp | Grid): boolean {
    return 'resident' in subject ? this.scheduler.canRun(subject) : isRunnable(subject, this.state.changes);
  }

  /** Begins a step of the runtime's own, such as a copy. If it gives false, pause and try again later. */
  beginStep(): boolean {
    if (this.state.step >= this.stepLimit) return false;
    this.state.step++;
    return true;
  }

  /**
   * Ask before a bulk write. If it gives false, pause and ask again, having changed nothing. Only a run that is meant to
   * pause soon is ever refused, and a replay is not, since its pages are warm.
   */
  isReadyToWrite(at: Pointer, bytes: number): boolean {
    if (!this.memory.holds(at, bytes)) return true;
    while (!this.arena.warm(at.address, bytes)) {
      if (this.instructionLimit === Infinity) continue;
      this.instructionLimit = this.state.instructions;
      return false;
    }
    return true;
  }

  /** For work that takes no instructions. It brings the next pause nearer too, so that Stop stays quick. */
  spend(effort: number): void {
    this.state.effort += effort;
    this.instructionLimit -= effort / EFFORT.deviceInstruction / 8;
  }

  /** For instructions that either tier has run. */
  count(instructions: number, onDevice: boolean): void {
    this.state.instructions += instructions;
    this.state.effort += onDevice ? instructions * EFFORT.deviceInstruction : instructions;
  }

  noteChange(): void {
    this.state.changes = (this.state.changes + 1) | 0;
  }

  /** `describe` runs only for the first finding of its kind on its line. */
  report(
    kind: HazardKind,
    span: Span | undefined,
    describe: () => { evidence: Evidence; thread?: Thread },
    count = 1,
  ): void {
    const { findings, step } = this.state;
    const known = findings.find(
      (f) => f.kind === kind && f.span?.line === span?.line && f.span?.file === span?.file,
    );
    if (known) known.count += count;
    else if (findings.length < MOST_FINDINGS) findings.push({ kind, span, step, count, ...describe() });
  }

  reportDeadlock(): void {
    const { span, evidence } = findDeadlock(this);
    this.report('deadlock', span, () => ({ evidence }));
  }

  /** Does a snapshot's copying while `hasTime`, and gives true if none is left. Take the snapshot before running on. */
  copyAhead(hasTime: () => boolean): boolean {
    let done: boolean;
    do done = this.arena.copyAhead(this.memory.heaps.gaps);
    while (!done && hasTime());
    return done;
  }

  snapshot(): MachineSnapshot {
    const snapshot = {
      state: structuredClone(this.state),
      pages: this.arena.snapshot(this.memory.heaps.gaps),
    };
    this.frames.touchAll(this.state);
    return snapshot;
  }

  restore({ state, pages }: MachineSnapshot): void {
    this.state = structuredClone(state);
    this.memory.heaps.state = this.state.heap;
    this.memory.table.state = this.state.allocations;
    this.arena.restore(pages);
    this.frames.touchAll(this.state);
  }
}
