import type { MachineSnapshot } from '../machine/machine';
import type { SystemState } from '../runtime/state';
import type { RunStop, System } from '../runtime/system';

/** Typed or prepared standard input. Null ends it. */
export type Input = Uint8Array | null;

interface Snapshot {
  readonly machine: MachineSnapshot;
  readonly system: SystemState;
  readonly journalLengths: readonly number[];
  readonly inputsUsed: number;
}

const MOST_SNAPSHOTS = 128;
const MOST_SNAPSHOT_BYTES = 512 * 2 ** 20;
/** Kept near the last seeks, so that the next step back is short. */
const MOST_WAYPOINTS = 3;

function stepOf(snapshot: Snapshot): number {
  return snapshot.machine.state.step;
}

function instructionsOf(snapshot: Snapshot): number {
  return snapshot.machine.state.instructions;
}

/** Makes any earlier point of a run reachable: a snapshot, then a replay with the input that was given then. */
export class History {
  private readonly inputs: Input[] = [];
  private inputsUsed = 0;
  /** In the run's order. The first is its start. */
  private snapshots: Snapshot[] = [];
  private readonly waypoints: Snapshot[] = [];
  /** The furthest point reached, held while the system is somewhere else. */
  private frontier: Snapshot | null = null;

  constructor(private readonly system: System) {}

  /** Input is handed over only when the program runs out, so when it arrived cannot change the run. */
  addInput(input: Input): void {
    this.inputs.push(input);
  }

  /** Runs to just before step `step + 1`, or for about `instructions` more. */
  run(step: number, instructions: number): RunStop {
    const { system } = this;
    system.machine.stepLimit = step;
    system.machine.instructionLimit = system.machine.state.instructions + instructions;
    let stop = system.run();
    while (stop === 'input' && this.inputsUsed < this.inputs.length) {
      system.provideInput(this.inputs[this.inputsUsed++]);
      stop = system.run();
    }
    return stop;
  }

  /** Call at the frontier only. */
  record(): void {
    this.snapshots.push(this.capture());
    while (this.snapshots.length > 2 && (this.snapshots.length > MOST_SNAPSHOTS || this.isOverBudget()))
      this.thin();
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
    };
  }

  private restore({ machine, system, journalLengths, inputsUsed }: Snapshot): void {
    this.system.machine.restore(machine);
    this.system.state = structuredClone(system);
    this.system.journals.forEach((journal, index) => (journal.length = journalLengths[index]));
    this.inputsUsed = inputsUsed;
  }

  private isOverBudget(): boolean {
    let bytes = 0;
    // The newest one's pages are not counted: a program larger than the budget still needs one copy.
    for (let i = 0; i + 1 < this.snapshots.length; i++) {
      const next = this.snapshots[i + 1].machine.pages;
      this.snapshots[i].machine.pages.forEach(
        (page, index) => (bytes += page && page !== next[index] ? page.length : 0),
      );
    }
    return bytes > MOST_SNAPSHOT_BYTES;
  }

  /** Drops the snapshot whose loss leaves the shortest replay. */
  private thin(): void {
    const gapWithout = (i: number) =>
      instructionsOf(this.snapshots[i + 1]) - instructionsOf(this.snapshots[i - 1]);
    let least = 1;
    for (let i = 2; i + 1 < this.snapshots.length; i++) if (gapWithout(i) < gapWithout(least)) least = i;
    this.snapshots = this.snapshots.toSpliced(least, 1);
  }
}
