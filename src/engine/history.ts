import type { MachineSnapshot } from '../machine/machine';
import type { Grid } from '../machine/state';
import type { SystemState } from '../runtime/state';
import type { RunStop, System } from '../runtime/system';

/** Typed or prepared standard input. Null ends it. */
export type Input = Uint8Array | null;

/** A warp chosen by hand to take the step after `step`. `block` and `warp` are in the running launch. */
export interface WarpChoice {
  readonly step: number;
  readonly block: number;
  readonly warp: number;
}

interface Snapshot {
  readonly machine: MachineSnapshot;
  readonly system: SystemState;
  readonly journalLengths: readonly number[];
  readonly inputsUsed: number;
  readonly choicesUsed: number;
}

const MOST_SNAPSHOTS = 128;
const MOST_SNAPSHOT_BYTES = 512 * 2 ** 20;
/** Kept near the last seeks, so that the next step back is short. */
const MOST_WAYPOINTS = 3;

/** The launch whose turn it is, at a pause. */
export function runningGrid({ state: { runner, cuda }, machine }: System): Grid | undefined {
  const gridId = runner && 'work' in runner ? cuda.work.get(runner.work)?.run?.gridId : undefined;
  return machine.state.grids.find(({ id }) => id === gridId);
}

function stepOf(snapshot: Snapshot): number {
  return snapshot.machine.state.step;
}

function instructionsOf(snapshot: Snapshot): number {
  return snapshot.machine.state.instructions;
}

function effortOf(snapshot: Snapshot): number {
  return snapshot.machine.state.effort;
}

function bytesOnlyIn({ machine: { pages } }: Snapshot, other: Snapshot): number {
  return pages.reduce(
    (bytes, page, index) => bytes + (page && page !== other.machine.pages[index] ? page.length : 0),
    0,
  );
}

/** Makes any earlier point of a run reachable: a snapshot, then a replay with the input that was given then. */
export class History {
  private readonly inputs: Input[] = [];
  private inputsUsed = 0;
  private choicesUsed = 0;
  /** In the run's order. The first is its start. */
  private snapshots: Snapshot[] = [];
  private readonly waypoints: Snapshot[] = [];
  /** For each snapshot but the last, the bytes that it does not share with the next. */
  private readonly ownBytes: number[] = [];
  /** The furthest point reached, held while the system is somewhere else. */
  private frontier: Snapshot | null = null;

  constructor(
    private readonly system: System,
    private readonly choices: readonly WarpChoice[] = [],
  ) {}

  /** Input is handed over only when the program runs out, so when it arrived cannot change the run. */
  addInput(input: Input): void {
    this.inputs.push(input);
  }

  /** Runs to just before step `step + 1`, or for about `instructions` more. */
  run(step: number, instructions: number): RunStop {
    const { machine } = this.system;
    machine.instructionLimit = machine.state.instructions + instructions;
    for (; this.choicesUsed < this.choices.length; this.choicesUsed++) {
      const choice = this.choices[this.choicesUsed];
      if (choice.step >= step) break;
      const stop = this.runWithInput(choice.step);
      const cutShort =
        machine.stepLimit !== choice.step || machine.state.instructions >= machine.instructionLimit;
      if (stop !== 'paused' || cutShort) return stop;
      const grid = runningGrid(this.system);
      if (grid) machine.handOver(grid, choice.block, choice.warp);
    }
    return this.runWithInput(step);
  }

  private runWithInput(step: number): RunStop {
    const { system } = this;
    system.machine.stepLimit = step;
    let stop = system.run();
    while (stop === 'input' && this.inputsUsed < this.inputs.length) {
      system.provideInput(this.inputs[this.inputsUsed++]);
      stop = system.run();
    }
    return stop;
  }

  /** Call at the frontier only. Gives the share of what it copied that replaces an earlier copy. */
  record(): number {
    const previous = this.snapshots.at(-1);
    const latest = this.capture();
    const copied = previous ? bytesOnlyIn(latest, previous) : 0;
    const replaced = previous ? bytesOnlyIn(previous, latest) : 0;
    if (previous) this.ownBytes.push(replaced);
    this.snapshots.push(latest);
    while (this.snapshots.length > 2 && (this.snapshots.length > MOST_SNAPSHOTS || this.isOverBudget()))
      this.thin();
    return copied === 0 ? 1 : Math.min(1, replaced / copied);
  }

  addWaypoint(): void {
    if (this.waypoints.push(this.capture()) > MOST_WAYPOINTS) this.waypoints.shift();
  }

  leaveFrontier(): void {
    this.frontier ??= this.capture();
  }

  visitFrontier(): void {
    if (this.frontier) this.restore(this.frontier);
  }

  /** Before running further ahead. */
  returnToFrontier(): void {
    this.visitFrontier();
    this.frontier = null;
  }

  /** Goes to the latest known point that is not past the end of `step`. A replay does the rest. */
  approach(step: number): void {
    const best = [...this.snapshots, ...this.waypoints]
      .filter((snapshot) => stepOf(snapshot) <= step)
      .reduce((a, b) => (stepOf(b) >= stepOf(a) && instructionsOf(b) >= instructionsOf(a) ? b : a));
    const now = this.system.machine.state;
    const behind = now.step < stepOf(best) || now.instructions < instructionsOf(best);
    if (now.step > step || behind) this.restore(best);
  }

  private capture(): Snapshot {
    const { machine, state, journals } = this.system;
    return {
      machine: machine.snapshot(),
      system: structuredClone(state),
      journalLengths: journals.map(({ length }) => length),
      inputsUsed: this.inputsUsed,
      choicesUsed: this.choicesUsed,
    };
  }

  private restore({ machine, system, journalLengths, inputsUsed, choicesUsed }: Snapshot): void {
    this.system.machine.restore(machine);
    this.system.state = structuredClone(system);
    this.system.journals.forEach((journal, index) => (journal.length = journalLengths[index]));
    this.inputsUsed = inputsUsed;
    this.choicesUsed = choicesUsed;
  }

  private isOverBudget(): boolean {
    // The newest one's pages are not counted: a program larger than the budget still needs one copy.
    return this.ownBytes.reduce((sum, bytes) => sum + bytes, 0) > MOST_SNAPSHOT_BYTES;
  }

  /** Drops the snapshot whose loss leaves the shortest replay. */
  private thin(): void {
    const gapWithout = (i: number) => effortOf(this.snapshots[i + 1]) - effortOf(this.snapshots[i - 1]);
    let least = 1;
    for (let i = 2; i + 1 < this.snapshots.length; i++) if (gapWithout(i) < gapWithout(least)) least = i;
    this.snapshots = this.snapshots.toSpliced(least, 1);
    this.ownBytes.splice(least - 1, 2, bytesOnlyIn(this.snapshots[least - 1], this.snapshots[least]));
  }
}
