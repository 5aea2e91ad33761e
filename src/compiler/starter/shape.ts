// Guesses a small launch from how a kernel indexes its data.
import type { Kernel } from './kernels';

export interface Shape {
  /** Threads in each dimension of a block. */
  readonly block: readonly number[];
  /** The problem's size in each dimension, as C++. */
  readonly size: string;
  /** Whether the kernel looks at its block's index. If not, one block is all that it expects. */
  readonly manyBlocks: boolean;
  /** The arrays hold the size to this power. */
  readonly rank: number;
}

const SIZE_NAME =
  /^(?:[nmNMKL]|n[xyz]|[whWH]|ld[a-c])$|size|len|count|num|width|height|depth|rows|cols|columns|dim|elem|total|^n_?[A-Z_]/i;
/** A constant in a comparison, such as `i < N`. */
const CONSTANT_BOUND =
  /(?:<|>=) ((?!\w*(?:BLOCK|TILE|THREAD|WARP|RADIUS|BIN|MASK|FILTER))(?:N|M|\w*(?:SIZE|WIDTH|LENGTH|DIM|ELEMENTS))) /;
/** By the number of dimensions: two warps in a line, and a few blocks to watch. */
const USUAL_BLOCK = [[64], [8, 8], [4, 4, 4]];
const MOST_THREADS = 1024;

export function isSizeName(name: string): boolean {
  return SIZE_NAME.test(name) && !/mask|filter|kernel|radius|bin|iter|step/i.test(name);
}

function blockFor({ tile, entity }: Kernel, dimensions: number): readonly number[] {
  // A padded tile, or one with a halo, is a little wider than its block.
  const side = 2 ** Math.floor(Math.log2(Math.min(...tile)));
  const threads = side ** dimensions;
  const most = entity.attributes?.maxThreadsPerBlock ?? MOST_THREADS;
  if (tile.length === dimensions && threads <= most) return Array(dimensions).fill(side);
  return dimensions === 1 ? [Math.min(most, USUAL_BLOCK[0][0])] : USUAL_BLOCK[dimensions - 1];
}

export function guessShape(kernel: Kernel): Shape {
  const { code, parameters } = kernel;
  const dimensions = /Idx \. z/.test(code) ? 3 : /Idx \. y/.test(code) ? 2 : 1;
  const block = blockFor(kernel, dimensions);
  const manyBlocks = /blockIdx|this_grid/.test(code);
  const sizes = parameters.filter(({ name, type }) => type.kind === 'integer' && isSizeName(name));
  const bound = sizes.length === 0 ? CONSTANT_BOUND.exec(code)?.[1] : undefined;
  const lengths = [...sizes.map(({ name }) => name), ...(bound ? [bound] : [])];
  const hasRows = lengths.some((name) => code.includes(`* ${name} `) || code.includes(` ${name} *`));
  return {
    block,
    size: bound ?? `${block[0] * (manyBlocks ? 2 : 1)}`,
    manyBlocks,
    rank: Math.max(dimensions, hasRows ? 2 : 1),
  };
}
