import { verticalWire, type Point } from '../parts/geometry';

export interface Wire {
  readonly lane: number;
  readonly from: Point;
  readonly to: Point;
}

/** Wires that draw themselves in the data's direction, all together. The chosen lane's lies on top. */
export function Wires({ wires, chosen }: { readonly wires: readonly Wire[]; readonly chosen: number }) {
  const own = wires.find(({ lane }) => lane === chosen);
  // One wipe draws them all, since an animation for each wire would cost 32 times as much.
  const downwards = wires.length > 0 && wires[0].from.y < wires[0].to.y;
  return (
    <g className={downwards ? 'v-wires-down' : 'v-wires-up'}>
      <path
        className="v-wire"
        d={wires.map((wire) => (wire === own ? '' : verticalWire(wire.from, wire.to))).join('')}
      />
      {own && <path className="v-wire v-wire-chosen" d={verticalWire(own.from, own.to)} />}
    </g>
  );
}
