import { elementOf } from '../analysis/hazards/words';
import type { Session } from '../engine';
import type { Run } from './run';

/** An array when the racy launch ended, as one checksum for each of a few equal parts. */
export interface ArrayDigest {
  readonly name: string;
  readonly length: number;
  readonly parts: readonly number[];
}

/** What a program did under one schedule. */
export interface TrialResult {
  readonly output: string;
  /** False if it ran out of time or of input. */
  readonly finished: boolean;
  readonly hazards: number;
  readonly arrays: readonly ArrayDigest[];
}

const MOST_MS = 5000;
const MOST_ARRAYS = 16;
const MOST_PARTS = 64;

function checksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 1);
}

function digestArrays({ module, system: { machine } }: Session): ArrayDigest[] {
  return machine.memory
    .liveAllocations()
    .filter(({ space, hidden, name }) => name && !hidden && ['global', 'managed', 'pinned'].includes(space))
    .slice(0, MOST_ARRAYS)
    .map((allocation) => {
      const { name = '', base, size } = allocation;
      const element = elementOf(allocation, module)?.size ?? 1;
      const length = Math.floor(size / element);
      const count = Math.min(length, MOST_PARTS);
      const edge = (part: number) => base + element * Math.floor((part * length) / count);
      const sumOf = (_: unknown, part: number) =>
        checksum(machine.arena.u8.subarray(edge(part), edge(part + 1)));
      return { name, length, parts: Array.from({ length: count }, sumOf) };
    });
}

/** A run beside the one on screen, made only for its results. */
export class Trial {
  private readonly deadline = performance.now() + MOST_MS;
  private arrays: ArrayDigest[] = [];

  /** `launch` is the id of the launch whose results are kept. */
  constructor(
    private readonly run: Run,
    launch?: number,
  ) {
    run.session.system.observer = (event) => {
      if (event.kind === 'kernel-end' && event.work === launch) this.arrays = digestArrays(run.session);
    };
  }

  /** Runs one slice. The result comes with the last. */
  advance(): TrialResult | undefined {
    if (this.run.advance() && performance.now() < this.deadline) return undefined;
    const { session } = this.run;
    const { state, hazards } = session.progress();
    const output = session
      .output()
      .map(({ text }) => text)
      .join('');
    return { output, finished: state === 'ended', hazards: hazards.length, arrays: this.arrays };
  }
}
