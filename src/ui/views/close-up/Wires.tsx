import { verticalWire, type Point } from '../parts/geometry';

export interface Wire {
  readonly lane: number;
  readonly from: Point;
  readonly to: Point;
}

/** Wires that draw themselves in the data's direction. The chosen lane's lies on top. */
export function Wires({ wires, chosen }: { readonly wires: readonly Wire[]; readonly chosen: number }) {
  const ordered = wires.toSorted((a, b) => Number(a.lane === chosen) - Number(b.lane === chosen));
  return ordered.map(({ lane, from, to }) => (
    <path
      key={lane}
      className={lane === chosen ? 'v-wire v-wire-chosen' : 'v-wire'}
      pathLength={1}
      d={verticalWire(from, to)}
    />
  ));
}
