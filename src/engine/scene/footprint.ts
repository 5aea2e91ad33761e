// What the threads of one launch have read and written so far, learnt by replaying it in chunks.
import { volume } from '../../machine/lanes';
import { WARP_SIZE } from '../../machine/state';
import type { Session } from '../session';
import type { Launch } from './focus';

const CHUNK_STEPS = 4096;
/** A launch of more chunks than `whole` is covered only `part` of them back from the step shown. */
const MOST_CHUNKS = { whole: 8, part: 2 };
const INSTRUCTIONS_PER_CHUNK = 400_000;

/** One warp's access to one allocation. */
export interface Touch {
  readonly step: number;
  readonly block: number;
  /** Lane 0's thread, counted over the whole grid. */
  readonly firstThread: number;
  readonly bytes: number;
  readonly reads: boolean;
  readonly writes: boolean;
  /** By lane, and -1 for a lane that took no part. */
  readonly offsets: Int32Array;
}

interface Chunk {
  /** By allocation. */
  readonly touches: ReadonlyMap<number, readonly Touch[]>;
  readonly whole: boolean;
}

export interface Footprint {
  /** The steps that it covers, and whether they are all of the launch so far. */
  readonly from: number;
  readonly to: number;
  readonly whole: boolean;
  /** In the order in which they happened. */
  readonly touchesOf: (allocation: number) => Touch[];
}

const chunksOf = new WeakMap<Session, Map<string, Chunk>>();

function record(session: Session, { gridId, blockDim }: Launch, from: number, to: number): Chunk {
  const touches = new Map<number, Touch[]>();
  let step = from;
  const whole = session.replay(
    from + 1,
    to,
    (event) => {
      const { actor } = event;
      if (event.kind === 'step') step = event.step;
      if (event.kind !== 'access' || actor.side !== 'device' || actor.grid !== gridId) return;
      const { operation, bytes, lanes } = event;
      const { block, warp } = actor;
      const firstThread = block * volume(blockDim) + warp * WARP_SIZE;
      for (const id of new Set(lanes.map(({ allocation }) => allocation))) {
        const offsets = new Int32Array(WARP_SIZE).fill(-1);
        for (const { lane, allocation, offset } of lanes) if (allocation === id) offsets[lane] = offset;
        const list = touches.get(id) ?? [];
        touches.set(id, list);
        list.push({
          step,
          block,
          firstThread,
          bytes,
          offsets,
          reads: operation !== 'store',
          writes: operation !== 'load',
        });
      }
    },
    INSTRUCTIONS_PER_CHUNK,
  );
  return { touches, whole };
}

/** Replays, so the machine's warps and grids are new objects afterwards. */
export function footprintOf(session: Session, launch: Launch, step: number): Footprint {
  const start = launch.startStep;
  const end = Math.min(launch.endStep, session.progress().steps);
  const to = Math.max(start, Math.min(step, end));
  const count = Math.ceil((to - start) / CHUNK_STEPS);
  const skipped = end - start <= MOST_CHUNKS.whole * CHUNK_STEPS ? 0 : Math.max(0, count - MOST_CHUNKS.part);
  const known = chunksOf.get(session);
  const kept = new Map<string, Chunk>();
  for (let index = skipped; index < count; index++) {
    const from = start + index * CHUNK_STEPS;
    const until = Math.min(end, from + CHUNK_STEPS);
    const key = `${launch.gridId} ${from} ${until}`;
    kept.set(key, known?.get(key) ?? record(session, launch, from, until));
  }
  chunksOf.set(session, kept);
  const chunks = [...kept.values()];
  return {
    from: start + skipped * CHUNK_STEPS + 1,
    to,
    whole: skipped === 0 && chunks.every(({ whole }) => whole),
    touchesOf: (id) =>
      chunks.flatMap(({ touches }) => touches.get(id) ?? []).filter((touch) => touch.step <= to),
  };
}
