// A launch's accesses on a buffer's cells: how many, whose, and those of the chosen thread.
import { volume } from '../../machine/lanes';
import { WARP_SIZE } from '../../machine/state';
import type { CellMap } from './cell-map';
import type { Focus } from './focus';
import type { Footprint, Tally } from './footprint';
import type { Store } from './stores';
import type { Touch } from './touch-log';
import type { BufferScene, LevelPaint, OwnerPaint } from './types';
import { rangeOf } from './value-paint';

const SEVERAL = -1;
const [READ, WRITTEN] = [1, 2];

export class AccessPainter {
  private readonly binned: boolean;

  constructor(
    private readonly footprint: Footprint,
    private readonly focus: Focus,
    private readonly store: Store,
    private readonly map: CellMap,
  ) {
    this.binned = map.binning.across * map.binning.down > 1;
  }

  /** An atomic counts as both a read and a write. Nothing, if there was none. */
  counts(kind: 'reads' | 'writes'): LevelPaint | undefined {
    const figures = this.tally(kind, 0, (counts, touch) => {
      if (touch.pattern[kind]) this.eachCell(touch, (cell, _, lanes) => (counts[cell] += lanes));
    });
    const { high } = rangeOf(figures);
    return high > 0 || this.owners() ? { kind, figures, low: 0, high } : undefined;
  }

  /** A cell belongs to the thread that last wrote it, or else to its only reader. A bin belongs to a block. */
  owners(): OwnerPaint | undefined {
    const { gridDim, blockDim } = this.focus.launch;
    const size = volume(blockDim);
    const ownerOf = ({ block, warp }: Touch, lane: number) =>
      block * size + (this.binned ? 0 : warp * WARP_SIZE + lane);
    const readers = this.tally('readers', NaN, (owners, touch) => {
      if (touch.pattern.writes) return;
      this.eachCell(touch, (cell, lane) => {
        const owner = ownerOf(touch, lane);
        owners[cell] = Number.isNaN(owners[cell]) || owners[cell] === owner ? owner : SEVERAL;
      });
    });
    const writers = this.tally('writers', NaN, (owners, touch) => {
      if (touch.pattern.writes) this.eachCell(touch, (cell, lane) => (owners[cell] = ownerOf(touch, lane)));
    });
    const figures = writers.map((writer, cell) => (Number.isNaN(writer) ? readers[cell] : writer));
    return figures.every(Number.isNaN) ? undefined : { kind: 'owner', figures, gridDim, blockDim };
  }

  trail(): BufferScene['trail'] {
    const { block, warpIndex, lane } = this.focus;
    const figures = this.tally(`trail ${block} ${warpIndex} ${lane}`, 0, (flags, touch) => {
      const { offsets, bytes, writes } = touch.pattern;
      if (touch.block === block && touch.warp === warpIndex && offsets[lane] >= 0)
        this.map.eachCellIn(
          touch.lowest + offsets[lane],
          bytes,
          (cell) => (flags[cell] |= writes ? WRITTEN : READ),
        );
    });
    const trail = { read: [] as number[], written: [] as number[] };
    figures.forEach((flags, cell) => {
      if (flags & READ) trail.read.push(cell);
      if (flags & WRITTEN) trail.written.push(cell);
    });
    return trail.read.length + trail.written.length > 0 ? trail : undefined;
  }

  /** Each block has its own shared memory, and only the focused one's is drawn. */
  private tally(name: string, initial: number, add: Tally['add']): Float64Array {
    const { id, space } = this.store.allocation;
    const { binning, cells } = this.map;
    const only = space === 'shared' ? this.focus.block : undefined;
    return this.footprint.figuresOf({
      allocation: id,
      key: [name, only, cells, this.store.elementBytes, ...Object.values(binning)].join(),
      cells,
      initial,
      add: only === undefined ? add : (figures, touch) => touch.block === only && add(figures, touch),
    });
  }

  /** A warp that lies within one bin is visited once, which is what keeps 16 million elements quick. */
  private eachCell(
    { lowest, pattern }: Touch,
    visit: (cell: number, lane: number, lanes: number) => void,
  ): void {
    const { map } = this;
    const { offsets, bytes, reach } = pattern;
    if (this.binned && reach <= map.binning.across * this.store.elementBytes) {
      const cell = map.cellAt(lowest);
      if (cell >= 0 && cell === map.cellAt(lowest + reach - 1)) return visit(cell, 0, pattern.lanes);
    }
    let lane = 0;
    const visitCell = (cell: number) => visit(cell, lane, 1);
    for (; lane < WARP_SIZE; lane++)
      if (offsets[lane] >= 0) map.eachCellIn(lowest + offsets[lane], bytes, visitCell);
  }
}
