import { arrowhead, verticalWire, type Point } from '../parts/geometry';

const HEAD = 5;

export interface Wire {
  readonly lane: number;
  readonly from: Point;
  readonly to: Point;
}

interface Props {
  readonly wires: readonly Wire[];
  readonly chosen: number;
  /** Each ends in an arrowhead, pointing down. */
  readonly headed?: boolean;
}

/** Wires that draw themselves in the data's direction, all together. The chosen lane's lies on top. */
export function Wires({ wires, chosen, headed }: Props) {
  const own = wires.find(({ lane }) => lane === chosen);
  // One wipe draws them all, since an animation for each wire would cost 32 times as much.
  const downwards = wires.length > 0 && wires[0].from.y < wires[0].to.y;
  const lineOf = ({ from, to }: Wire) => verticalWire(from, headed ? { ...to, y: to.y - HEAD } : to);
  return (
    <g className={downwards ? 'v-wires-down' : 'v-wires-up'}>
      <path className="v-wire" d={wires.map((wire) => (wire === own ? '' : lineOf(wire))).join('')} />
      {own && <path className="v-wire v-wire-chosen" d={lineOf(own)} />}
      {headed && <path className="v-solid" d={wires.map(({ to }) => arrowhead(to, 'down', HEAD)).join('')} />}
    </g>
  );
}
