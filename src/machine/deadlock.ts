import type { Span } from '../ir/span';
import type { Evidence, Waiters } from './finding';
import { countLanes } from './lanes';
import type { Machine } from './machine';

/** Who waits where, when nothing can run. It is blamed on the lanes that spin, since the rest wait for them. */
export function findDeadlock({ state, frames, program }: Machine): { span?: Span; evidence: Evidence } {
  const deviceWarps = state.grids.flatMap(({ resident }) => resident.flatMap((block) => block?.warps ?? []));
  const byPlace = new Map<string, Waiters>();
  for (const { groups, block } of [...deviceWarps, ...state.threads]) {
    for (const group of groups) {
      const { wait } = group;
      if (wait === 'none' || wait === 'turn') continue;
      const site = frames.studentSiteOf(group);
      const threads = countLanes(group.mask) + (byPlace.get(`${wait} ${site}`)?.threads ?? 0);
      byPlace.set(`${wait} ${site}`, {
        wait,
        side: block ? 'device' : 'host',
        span: program.spanAt(site),
        threads,
      });
    }
  }
  const waiters = [...byPlace.values()];
  const blamed = waiters.find(({ wait }) => wait === 'spin') ?? waiters.at(0);
  const blocksNotResident = state.grids.reduce((sum, grid) => sum + grid.blockCount - grid.nextBlock, 0);
  return { span: blamed?.span, evidence: { type: 'deadlock', waiters, blocksNotResident } };
}
