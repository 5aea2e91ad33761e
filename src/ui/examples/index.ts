import type { ViewName } from '../../engine/scene/types';
import divergence from './divergence.cu?raw';
import hello from './hello.cu?raw';
import histogram from './histogram.cu?raw';
import matmul from './matmul.cu?raw';
import reduce from './reduce.cu?raw';
import stride from './stride.cu?raw';
import transpose from './transpose.cu?raw';
import vectorAdd from './vector_add.cu?raw';

export interface Example {
  /** The file's name without `.cu`. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** The view that shows its point best. */
  readonly view: ViewName;
  readonly text: string;
}

export const EXAMPLES: readonly Example[] = [
  {
    id: 'hello',
    title: 'Hello, threads',
    summary: 'Blocks, threads and their indices',
    view: 'warps',
    text: hello,
  },
  {
    id: 'vector_add',
    title: 'Vector add',
    summary: 'Copy in, launch, copy out',
    view: 'memory',
    text: vectorAdd,
  },
  {
    id: 'stride',
    title: 'Strided load',
    summary: 'Sectors fetched and wasted',
    view: 'memory',
    text: stride,
  },
  { id: 'divergence', title: 'Divergence', summary: 'One warp, two paths', view: 'warps', text: divergence },
  {
    id: 'histogram',
    title: 'Histogram',
    summary: 'Atomics on a few counters',
    view: 'memory',
    text: histogram,
  },
  {
    id: 'transpose',
    title: 'Transpose',
    summary: 'Shared memory and bank conflicts',
    view: 'memory',
    text: transpose,
  },
  {
    id: 'reduce',
    title: 'Tree reduction',
    summary: 'Barriers and shrinking work',
    view: 'warps',
    text: reduce,
  },
  {
    id: 'matmul',
    title: 'Tiled matmul',
    summary: 'Reuse through shared memory',
    view: 'memory',
    text: matmul,
  },
];

/** What a first visit opens. */
export const FIRST_EXAMPLE = EXAMPLES[1];
