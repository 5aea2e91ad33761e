import type { Hazard } from '../analysis/hazards';
import { linearIndex } from '../analysis/hazards/words';
import type { Session } from './session';

/** How far back to look, nearest first: most races are a few steps apart. */
const WINDOWS = [256, 4096, 65_536];

/** The step of a race's earlier access, or nothing if it lies too far back. Seek afterwards. */
export function findOtherAccess(session: Session, { rival, otherSpan, step }: Hazard): number | undefined {
  if (rival?.thread.side !== 'device') return undefined;
  const block = linearIndex(rival.thread.block, rival.thread.gridDim);
  const thread = linearIndex(rival.thread.thread, rival.thread.blockDim);
  let found: number | undefined;
  for (const window of WINDOWS) {
    const from = Math.max(1, step - window);
    let current = from;
    session.replay(from, step, (event) => {
      if (event.kind === 'step') current = event.step;
      const { actor } = event;
      if (event.kind !== 'access' || (event.operation === 'load') !== rival.reads) return;
      if (actor.side !== 'device' || actor.block !== block || actor.warp !== thread >> 5) return;
      if (!event.library && otherSpan && event.span.line !== otherSpan.line) return;
      const access = event.lanes.find(({ lane }) => lane === (thread & 31));
      if (access?.allocation !== rival.allocation) return;
      // The detector works in words, so the two accesses may start at different bytes of one.
      if (access.offset < rival.offset + 4 && rival.offset < access.offset + Math.max(4, event.bytes))
        found = current;
    });
    if (found !== undefined || from === 1) break;
  }
  return found;
}
