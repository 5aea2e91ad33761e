import type { GraphEdge, GraphNode } from '../../../engine/scene/code/types';

export const QUALIFIERS: Record<GraphNode['kind'], string> = {
  host: 'host function',
  kernel: '__global__',
  device: '__device__',
  both: '__host__ __device__',
  variable: 'variable',
};

export const VERBS: Record<GraphEdge['kind'], string> = {
  call: 'calls',
  launch: 'launches',
  address: 'takes the address of',
  use: 'uses',
};

export const SIDES = { host: 'Host', device: 'Device' };
