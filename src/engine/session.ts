import { explainFindings } from '../analysis/hazards';
import { findHints } from '../analysis/hints';
import type { Module } from '../ir/module';
import type { Machine } from '../machine/machine';
import { MOST_EFFORT } from '../machine/effort';
import type { MachineEvent, MachineObserver } from '../machine/observer';
import type { OutputChunk, ProgramFile } from '../runtime/libc';
import { inputHints } from '../runtime/libc/input-forms';
import type { RuntimeEvent, RuntimeObserver } from '../runtime/records';
import { type RunStop, System, type SystemOptions } from '../runtime/system';
import { History, type Input, type WarpChoice } from './history';
import { findEnding, findMarks, type Progress } from './progress';

export interface SessionOptions extends SystemOptions {
  /** The run ends with `limit` after this many instructions, in place of `MOST_EFFORT`. */
  readonly maxInstructions?: number;
  /** Or after this much effort, if that comes first. */
  readonly maxEffort?: number;
  /** False for a run that will never seek, which then takes no snapshots. */
  readonly rewindable?: boolean;
  /** In step order. */
  readonly choices?: readonly WarpChoice[];
}

export interface Listeners {
  readonly machine?: MachineObserver;
  readonly runtime?: RuntimeObserver;
  readonly step?: Machine['stepListener'];
}

/** What one step did. */
export interface StepEvents {
  readonly machine: readonly MachineEvent[];
  readonly runtime: readonly RuntimeEvent[];
}

const SLICE_MS = 20;
/** Between two looks at the clock. */
const BURST_INSTRUCTIONS = 20_000;
const SNAPSHOT_EVERY_MS = 60;
/** Copying a page again gets at most this share of the time. Its first copy costs the same whenever it is made. */
const SNAPSHOT_SHARE = 0.15;
/** A step inside one of our headers can be arbitrarily long, and only its start is observed. */
const OBSERVED_INSTRUCTIONS = 5000;
const WAYPOINT_STEPS = 500;

/**
 * One run of a program. `advance` runs ahead to learn the output, hazards and timeline; `seek` shows any step so far.
 * Both use the same system, so query it straight after a `seek`.
 */
export class Session {
  readonly system: System;
  private readonly history: History;
  private latest: Progress;
  private files: ProgramFile[] = [];
  private shown: { step: number; events: StepEvents } | null = null;
  private msUntilSnapshot = SNAPSHOT_EVERY_MS;
  private msOnSnapshot = 0;

  /** Throws a `FaultSignal` if the program's globals exceed the memory limit. */
  constructor(
    readonly module: Module,
    readonly options: SessionOptions = {},
  ) {
    this.system = new System(module, options);
    this.history = new History(this.system, options.choices);
    if (options.rewindable !== false) this.history.record();
    this.latest = this.survey(this.history.run(0, BURST_INSTRUCTIONS));
  }

  progress(): Progress {
    return this.latest;
  }

  /** Lets a later run have this one's memory. Only its progress, output, report and counts can be read afterwards. */
  release(): void {
    const { arena, tier } = this.system.machine;
    arena.release(tier.usedEnd);
  }

  /** All output so far, whatever step is shown, from chunk `from` on. */
  output(from = 0, to = Infinity): OutputChunk[] {
    return this.system.output.entries.slice(from, Math.min(to, this.latest.outputChunks));
  }

  /** What the program has written, as of the last time that it ended or waited for input. */
  writtenFiles(): readonly ProgramFile[] {
    return this.files;
  }

  /** Queues standard input, at any time. Null ends it. */
  provideInput(input: Input | string): void {
    this.history.addInput(typeof input === 'string' ? new TextEncoder().encode(input) : input);
    if (this.latest.state === 'needs-input') this.latest = { ...this.latest, state: 'running' };
  }

  /** Runs ahead for one slice. To stop an endless loop, stop calling this. */
  advance(ms = SLICE_MS): Progress {
    if (this.latest.state !== 'running') return this.latest;

    this.shown = null;
    this.history.returnToFrontier();
    const deadline = performance.now() + ms;
    if (this.msUntilSnapshot <= 0 && this.options.rewindable !== false && !this.takeSnapshot(ms))
      return this.latest;
    const start = performance.now();
    let stop: RunStop;
    do {
      this.stopIfEndless();
      stop = this.history.run(Infinity, BURST_INSTRUCTIONS);
    } while (stop === 'paused' && performance.now() < deadline);
    this.msUntilSnapshot -= performance.now() - start;
    return (this.latest = this.survey(stop));
  }

  /** Puts the system just after `step`, and says what that step did. */
  seek(step: number): StepEvents {
    const target = Math.max(0, Math.min(step, this.latest.steps));
    if (this.shown?.step === target) return this.shown.events;
    const machine: MachineEvent[] = [];
    const runtime: RuntimeEvent[] = [];
    this.history.leaveFrontier();
    if (target > 0) {
      this.goTo(target - 1);
      this.system.observer = (event) => runtime.push(event);
      this.observe(target, OBSERVED_INSTRUCTIONS, (event) => machine.push(event));
    }
    this.goTo(target);
    this.shown = { step: target, events: { machine, runtime } };
    return this.shown.events;
  }

  /**
   * Tells `listener` what steps `from` to `to` did, and returns to the step that was shown. Gives false if that would
   * have taken more than `instructions`.
   */
  replay(
    from: number,
    to: number,
    listener: MachineObserver,
    instructions = (to - from) * 50 + OBSERVED_INSTRUCTIONS,
  ): boolean {
    const shown = this.shown;
    this.history.leaveFrontier();
    this.goTo(Math.max(0, Math.min(from - 1, this.latest.steps)));
    const last = Math.min(to, this.latest.steps);
    this.observe(last, instructions, listener);
    const reached = this.system.machine.state.step >= last;
    if (shown) this.goTo(shown.step);
    return reached;
  }

  /** Puts the system just after `step`, without asking what that step did. */
  visit(step: number): void {
    this.shown = null;
    this.history.leaveFrontier();
    this.goTo(Math.max(0, Math.min(step, this.latest.steps)));
  }

  /** Replays from step `from` to step `to`, or for about `instructions`, and stays there. Lowering `machine.stepLimit` ends it. */
  scan(from: number, to: number, listeners: Listeners, instructions: number): void {
    const { system } = this;
    this.visit(from - 1);
    system.observer = listeners.runtime ?? null;
    system.machine.observer = listeners.machine ?? null;
    system.machine.stepListener = listeners.step ?? null;
    this.history.run(Math.min(to, this.latest.steps), instructions);
    system.observer = system.machine.observer = system.machine.stepListener = null;
  }

  private observe(step: number, instructions: number, listener: MachineObserver): void {
    this.system.machine.observer = listener;
    this.history.run(step, instructions);
    this.system.machine.observer = null;
    this.system.observer = null;
  }

  private goTo(step: number): void {
    const { history } = this;
    // The last step may be unfinished, or endless, so it is shown as far as the run ahead got.
    if (step === this.latest.steps) return history.visitFrontier();
    history.approach(step);
    if (step - this.system.machine.state.step > 4 * WAYPOINT_STEPS) {
      history.run(step - WAYPOINT_STEPS, Infinity);
      history.addWaypoint();
    }
    history.run(step, Infinity);
  }

  private stopIfEndless(): void {
    const { instructions, effort } = this.system.machine.state;
    const { maxInstructions = Infinity, maxEffort = maxInstructions < Infinity ? Infinity : MOST_EFFORT } =
      this.options;
    if (effort < maxEffort && instructions < maxInstructions) return;
    const count = instructions < maxInstructions ? instructions - 1 : maxInstructions;
    const reason = `the program ran more than ${count.toLocaleString('en')} instructions`;
    this.system.stop({ status: 'limit', reason });
  }

  /** Gives false if there is too much to copy in `ms`. The next call then goes on with it. */
  private takeSnapshot(ms: number): boolean {
    const start = performance.now();
    const done = this.system.machine.copyAhead(() => performance.now() - start < ms);
    const repeated = done ? this.history.record() : 0;
    this.msOnSnapshot += performance.now() - start;
    if (!done) return false;
    this.msUntilSnapshot = Math.max(SNAPSHOT_EVERY_MS, (repeated * this.msOnSnapshot) / SNAPSHOT_SHARE);
    this.msOnSnapshot = 0;
    return true;
  }

  private survey(stop: RunStop): Progress {
    const { system, module } = this;
    const hazards = explainFindings(system.machine.state.findings, module);
    if (stop !== 'paused') this.files = system.writtenFiles();
    return {
      state: stop === 'paused' ? 'running' : stop === 'input' ? 'needs-input' : 'ended',
      steps: system.machine.state.step,
      timeNs: system.state.nowNs,
      outcome: findEnding(system),
      hazards,
      hints: [...findHints(system.machine.state), ...inputHints(system.libc.state.oddInputs, module.files)],
      marks: findMarks(system, hazards),
      outputChunks: system.output.length,
    };
  }
}
