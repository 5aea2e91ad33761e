import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { RunState } from '../store/state';

/** From a step to its place along the scrubber, between 0 and 1. */
export type StepScale = ScaleLinear<number, number>;

/** Each kernel, and the host's work between two, gets room by the logarithm of its steps: no loop crowds out the rest. */
export function stepScale(run: Pick<RunState, 'steps' | 'marks'> = { steps: 0, marks: [] }): StepScale {
  const kernelEdges = run.marks.filter(({ kind }) => kind === 'kernel-start' || kind === 'kernel-end');
  const edges = [...new Set([0, ...kernelEdges.map(({ step }) => step), Math.max(1, run.steps)])];
  let total = 0;
  const places = edges.map((edge, index) => (total += index && Math.log(1 + edge - edges[index - 1]) ** 2));
  return scaleLinear(
    edges,
    places.map((place) => place / total),
  ).clamp(true);
}
