// How a block's threads fall into warps, and so what a linear value is in each lane.
import { coordinates, firstLane, lanesOf } from '../lanes';
import { type Dim3, type LaneMask, WARP_SIZE } from '../state';
import { CONTROL, Fixed, VECTOR_BYTES } from './area';

export const AXES = [0, 1, 2];
/** After lane 0's three coordinates, a warp's origin names the first warp whose lanes lie like its own. */
export const ORIGIN_LAYOUT = 12;

/** The address of a vector: for each lane of a warp, its coordinate less lane 0's. */
export function stepsAlong(axis: number, warp = 0): number {
  return Fixed.threadSteps + (axis * WARP_SIZE + warp) * VECTOR_BYTES;
}

export function layOutThreads(i32: Int32Array, blockDim: Dim3, warps: number): void {
  const layouts: string[] = [];
  i32.fill(0, CONTROL.leastSteps, CONTROL.mostSteps + AXES.length);
  for (let warp = 0; warp < warps; warp++) {
    const threads = lanesOf(-1).map((lane) => coordinates(warp * WARP_SIZE + lane, blockDim));
    const steps = AXES.map((axis) => threads.map((thread) => thread[axis] - threads[0][axis]));
    steps.forEach((vector, axis) => {
      i32.set(vector, stepsAlong(axis, warp) >> 2);
      i32[CONTROL.leastSteps + axis] = Math.min(i32[CONTROL.leastSteps + axis], ...vector);
      i32[CONTROL.mostSteps + axis] = Math.max(i32[CONTROL.mostSteps + axis], ...vector);
    });
    layouts.push(steps.join());
    i32.set([...threads[0], layouts.indexOf(layouts[warp])], (Fixed.warpOrigins >> 2) + 4 * warp);
  }
}

/** `form` is the word index of a linear value's four words. */
export function linearAt(i32: Int32Array, form: number, warp: number, lane: number): number {
  let value = i32[form];
  for (const axis of AXES)
    value += Math.imul(i32[form + 1 + axis], i32[(stepsAlong(axis, warp) >> 2) + lane]);
  return value | 0;
}

/** Fills `form` with a guess from these lanes of the vector at `values`, which the caller must check. */
export function guessLinear(
  i32: Int32Array,
  form: number,
  axes: number,
  warp: number,
  values: number,
  mask: LaneMask,
): void {
  const lanes = lanesOf(mask);
  const step = (axis: number, lane: number) => i32[(stepsAlong(axis, warp) >> 2) + lane];
  i32.fill(0, form, form + 4);
  for (const axis of AXES.filter((it) => (axes >>> it) & 1)) {
    // Earlier axes are accounted for, so neighbours may differ in those.
    const differsHere = (a: number, b: number) =>
      step(axis, a) !== step(axis, b) &&
      AXES.every((other) => other <= axis || step(other, a) === step(other, b));
    const at = lanes.findIndex((lane, index) => index > 0 && differsHere(lane, lanes[index - 1]));
    if (at < 0) continue;
    const [a, b] = [lanes[at - 1], lanes[at]];
    const rest = (lane: number) => i32[values + lane] - linearAt(i32, form, warp, lane);
    i32[form + 1 + axis] = ((rest(b) - rest(a)) | 0) / (step(axis, b) - step(axis, a));
  }
  i32[form] = i32[values + firstLane(mask)] - linearAt(i32, form, warp, firstLane(mask));
}
