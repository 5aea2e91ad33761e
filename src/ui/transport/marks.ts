import type { StepScale } from './scale';

export type MarkKind = 'hazard' | 'launch' | 'sync';

export interface PlacedMark {
  readonly kind: MarkKind;
  readonly step: number;
  readonly x: number;
  /** The side that has room for its name. Only one mark of each kind is named. */
  labelSide?: 'left' | 'right';
}

export const MARK_LABELS: Record<MarkKind, string> = {
  hazard: 'hazard',
  launch: 'launch',
  sync: 'host sync',
};

const MARK_WIDTH = 13;
const LABEL_CHARACTER_WIDTH = 6.5;

/** Where marks would overlap, the more important kind stays. */
export function placeMarks(
  run: { readonly marks: readonly { kind: string; step: number }[] },
  scale: StepScale,
  width: number,
): PlacedMark[] {
  const placed: PlacedMark[] = [];
  const taken: (readonly [number, number])[] = [];
  const claim = (from: number, to: number) =>
    taken.every(([start, end]) => to <= start || end <= from) && taken.push([from, to]) > 0;

  const kinds = Object.keys(MARK_LABELS) as MarkKind[];
  for (const kind of kinds) {
    let previous = -Infinity;
    for (const { step } of run.marks.filter((mark) => mark.kind === kind)) {
      const x = scale(step) * width;
      if (Math.abs(x - previous) < 1) continue;
      previous = x;
      if (claim(x - MARK_WIDTH / 2, x + MARK_WIDTH / 2)) placed.push({ kind, step, x });
    }
  }
  for (const kind of kinds) {
    const reach = MARK_WIDTH + MARK_LABELS[kind].length * LABEL_CHARACTER_WIDTH;
    for (const mark of placed.filter((other) => other.kind === kind)) {
      const { x } = mark;
      if (x + reach <= width && claim(x + MARK_WIDTH / 2, x + reach)) mark.labelSide = 'right';
      else if (x - reach >= 0 && claim(x - reach, x - MARK_WIDTH / 2)) mark.labelSide = 'left';
      if (mark.labelSide) break;
    }
  }
  return placed;
}
