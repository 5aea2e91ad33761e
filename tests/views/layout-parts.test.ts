import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellAt, cellBox, chooseGrid } from '../../src/ui/views/memory/cell-grid';
import { spread } from '../../src/ui/views/parts/geometry';
import { layoutLaneValues } from '../../src/ui/views/parts/lane-values-layout';
import { codeWidth, fitValue } from '../../src/ui/views/parts/text';
import { foldedScale, timeAxis } from '../../src/ui/views/timeline/time-scale';
import { layoutDivergence } from '../../src/ui/views/warps/divergence-layout';
import { layoutGrid } from '../../src/ui/views/warps/grid-layout';

const SEEDED = { seed: 7, numRuns: 200 };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const bufferOf = (cells) => ({
  written: new Uint8Array(cells),
  values: cells <= 512 ? times(cells, String) : undefined,
});

describe('cells', () => {
  test('any buffer fits its room, and the pointer finds the cell that is drawn under it', () => {
    const sizes = [
      fc.integer({ min: 1, max: 4096 }),
      fc.integer({ min: 84, max: 600 }),
      fc.integer({ min: 12, max: 300 }),
    ];
    const property = fc.property(...sizes, fc.nat(), (cells, width, height, pick) => {
      const grid = chooseGrid(bufferOf(cells), width, height);
      expect(grid.width).toBeLessThanOrEqual(width + 0.001);
      expect(grid.height).toBeLessThanOrEqual(height + 0.001);
      const box = cellBox(grid, pick % cells);
      expect(cellAt(grid, { x: box.x + box.width / 2, y: box.y + box.height / 2 })).toBe(pick % cells);
    });
    fc.assert(property, SEEDED);
  });

  test('eight elements get indices and values, and 256 go in rows of one warp', () => {
    expect(chooseGrid(bufferOf(8), 330, 60)).toMatchObject({ columns: 8, detail: 'index' });
    expect(chooseGrid(bufferOf(256), 330, 80)).toMatchObject({ columns: 32, detail: 'none' });
  });
});

describe('labels', () => {
  test('a fraction is rounded to fit, and an integer is never passed off as a shorter one', () => {
    expect(fitValue('0.841471', 30)).toBe('0.84');
    expect(fitValue('1048576', 30)).toBe('104…');
    expect(fitValue('12345.5', 30)).toBe('123…');
  });

  test('crowded positions move apart and stay in range', () => {
    expect(spread([0, 5, 90, 95], 20, 10, 100)).toEqual([10, 30, 80, 100]);
  });

  test('lane values never touch, and the chosen lane always shows', () => {
    const property = fc.property(
      fc.nat(7),
      fc.nat(31),
      fc.integer({ min: 1, max: 3 }),
      (power, chosen, lines) => {
        const row = { name: 'v', hue: 'local', values: times(32, (lane) => `${lane * 10 ** power}`) };
        const [{ values }] = layoutLaneValues([row], 25, lines, chosen);
        expect(values.map(({ lane }) => lane)).toContain(chosen);
        for (const a of values) {
          const next = values.find((b) => b.line === a.line && b.lane > a.lane);
          if (next) expect((next.lane - a.lane) * 25).toBeGreaterThan(codeWidth(a.text + next.text) / 2);
        }
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe('time', () => {
  const timeline = { totalNs: 200_100_000, folds: [[20_000, 200_020_000]] };

  test('200 ms of setup take a tenth of the width of a 100 µs program', () => {
    const scale = foldedScale(timeline);
    expect(scale(200_020_000) - scale(20_000)).toBeCloseTo(0.09);
    expect(scale(timeline.totalNs)).toBe(1);
  });

  test('the axis counts time without the setup, and a position gives its time back', () => {
    const axis = timeAxis(timeline, undefined, 100, 700);
    expect(axis.unit).toBe('µs');
    expect(axis.ticks.map(({ label }) => label)).toEqual(['0', '20', '40', '60', '80', '100']);
    expect(axis.label(200_050_000)).toBe('50 µs');
    expect(axis.timeAt(axis.x(200_050_000))).toBeCloseTo(200_050_000);
  });
});

describe('warps', () => {
  const box = { x: 100, y: 0, width: 800, height: 96 };
  const gridOf = (shape) => ({
    shape,
    blocks: times(shape[0] * shape[1] * shape[2], () => ({ state: 'waiting' })),
  });

  test('a grid of any shape stays in its row', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 64 }),
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 1, max: 6 }),
      (...shape) => {
        fc.pre(shape[0] * shape[1] * shape[2] <= 1024);
        const { blocks, height } = layoutGrid(gridOf(shape), box);
        expect(new Set(blocks.map(({ x, y }) => `${x} ${y}`)).size).toBe(blocks.length);
        expect(blocks.every((b) => b.width > 0 && b.x + b.width <= 900.001 && b.y + b.height <= height)).toBe(
          true,
        );
      },
    );
    fc.assert(property, SEEDED);
  });

  test('a 3 × 2 grid keeps its shape', () => {
    const { blocks } = layoutGrid(gridOf([3, 2, 1]), box);
    expect(blocks[4].x).toBe(blocks[1].x);
    expect(blocks[4].y).toBeGreaterThan(blocks[1].y);
  });

  test('the divergence chart always holds the current statement', () => {
    const trace = times(300, (step) => ({ step: step + 1, line: 5, mask: 0xffff, barrier: false }));
    for (let step = 1; step <= 300; step++) {
      const now = layoutDivergence(trace, step, box).columns.filter(({ time }) => time === 'now');
      expect(now).toMatchObject([{ column: { step }, activeLanes: 16 }]);
    }
  });
});
