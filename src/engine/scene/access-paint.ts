// A launch's accesses on a buffer's cells: how many, whose, and those of the chosen thread.
import { volume } from '../../machine/lanes';
import { WARP_SIZE } from '../../machine/state';
import type { CellMap } from './cell-map';
import type { Focus } from './focus';
import type { Footprint, Touch } from './footprint';
import type { Store } from './stores';
import type { BufferScene, LevelPaint, OwnerPaint } from './types';
import { rangeOf } from './value-paint';

const SEVERAL = -1;

/** Each block has its own shared memory and each thread its own local memory, and only the focused one's is drawn. */
export function touchesOn(footprint: Footprint, { allocation }: Store, focus: Focus): Touch[] {
  if (allocation.space === 'local') return [];
  const touches = footprint.touchesOf(allocation.id);
  return allocation.space === 'shared' ? touches.filter(({ block }) => block === focus.block) : touches;
}

function eachCell(
  touches: readonly Touch[],
  map: CellMap,
  visit: (cell: number, thread: number) => void,
): void {
  let thread = 0;
  const visitCell = (cell: number) => visit(cell, thread);
  for (const { offsets, bytes, firstThread } of touches) {
    for (let lane = 0; lane < WARP_SIZE; lane++) {
      thread = firstThread + lane;
      if (offsets[lane] >= 0) map.eachCellIn(offsets[lane], bytes, visitCell);
    }
  }
}

/** An atomic counts as both a read and a write. */
export function countPaint(touches: readonly Touch[], map: CellMap, kind: 'reads' | 'writes'): LevelPaint {
  const figures = new Float64Array(map.cells);
  eachCell(
    touches.filter((touch) => touch[kind]),
    map,
    (cell) => figures[cell]++,
  );
  return { kind, figures, low: 0, high: rangeOf(figures).high };
}

/** A cell belongs to the thread that last wrote it, or else to its only reader. A bin belongs to a block. */
export function ownerPaint(touches: readonly Touch[], map: CellMap, { launch }: Focus): OwnerPaint {
  const { gridDim, blockDim } = launch;
  const binned = map.binning.across * map.binning.down > 1;
  const unit = binned ? volume(blockDim) : 1;
  const figures = new Float64Array(map.cells).fill(NaN);
  eachCell(
    touches.filter(({ writes }) => !writes),
    map,
    (cell, thread) => {
      const owner = thread - (thread % unit);
      figures[cell] = Number.isNaN(figures[cell]) || figures[cell] === owner ? owner : SEVERAL;
    },
  );
  eachCell(
    touches.filter(({ writes }) => writes),
    map,
    (cell, thread) => (figures[cell] = thread - (thread % unit)),
  );
  return { kind: 'owner', figures, gridDim, blockDim };
}

export function trailOf(touches: readonly Touch[], map: CellMap, focus: Focus): BufferScene['trail'] {
  const first = focus.block * volume(focus.launch.blockDim) + focus.warpIndex * WARP_SIZE;
  const [read, written] = [new Set<number>(), new Set<number>()];
  for (const { firstThread, offsets, bytes, writes } of touches) {
    if (firstThread === first && offsets[focus.lane] >= 0)
      map.eachCellIn(offsets[focus.lane], bytes, (cell) => (writes ? written : read).add(cell));
  }
  return read.size + written.size > 0 ? { read: [...read], written: [...written] } : undefined;
}
