import { useEffect, useState } from 'react';
import type { Direction, TouchRow } from '../../engine/debug/types';
import { askRun } from '../store/run';
import { useStore } from '../store/state';

const MOST_EACH_WAY = 40;

export interface Touches {
  /** In step order. */
  readonly rows: readonly TouchRow[];
  /** Whether the run has more before them, and after them. */
  readonly cut: Readonly<Record<Direction, boolean>>;
  readonly searching: boolean;
}

const NONE: Touches = { rows: [], cut: { [-1]: false, 1: false }, searching: true };

async function gather(
  of: 'cell' | 'thread',
  signal: AbortSignal,
  show: (touches: Touches) => void,
): Promise<void> {
  const { step, selection } = useStore.getState();
  await askRun((engine) => engine.beginTouches(of, step, selection));
  let touches = NONE;
  for (const direction of [-1, 1] as const) {
    for (let room = MOST_EACH_WAY, done = false; !done && room > 0;) {
      const progress = signal.aborted
        ? undefined
        : await askRun((engine) => engine.advanceTouches(of, direction, room));
      if (!progress || signal.aborted) return;
      const taken = progress.hits.slice(0, room);
      room -= taken.length;
      done = progress.done && taken.length === progress.hits.length;
      touches = {
        rows: direction > 0 ? [...touches.rows, ...taken] : [...taken.toReversed(), ...touches.rows],
        cut: { ...touches.cut, [direction]: room === 0 && !done },
        searching: true,
      };
      if (taken.length > 0) show(touches);
    }
  }
  show({ ...touches, searching: false });
}

/** The accesses of the selected cell or thread around `step`. They are gathered again when it leaves their stretch. */
export function useTouches(of: 'cell' | 'thread', step: number): Touches {
  const [touches, setTouches] = useState(NONE);
  const [round, setRound] = useState(0);
  const { rows, cut, searching } = touches;
  const outside = (cut[-1] && step < rows[0].step) || (cut[1] && step > rows[rows.length - 1].step);
  if (outside && !searching) {
    setTouches(NONE);
    setRound(round + 1);
  }
  useEffect(() => {
    const controller = new AbortController();
    void gather(of, controller.signal, setTouches);
    return () => controller.abort();
  }, [of, round]);
  return touches;
}
