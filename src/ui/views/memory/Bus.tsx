import type { BusScene } from '../../../engine/scene/types';
import { bottom, horizontalWire, middleX, middleY, right, type Box, type Point } from '../parts/geometry';
import { firstFitting, wordsWidth } from '../parts/text';
import type { PlacedBuffer } from './pack-buffers';

const LINE = 16;

const CROSSINGS: Record<NonNullable<BusScene['crossing']>, string> = {
  staged: 'staged',
  direct: 'direct',
  pages: 'pages',
  access: 'in place',
};

function layoutBus(bus: BusScene, box: Box) {
  const totals = [bus.toDevice && `${bus.toDevice} →`, bus.toHost && `← ${bus.toHost}`].flatMap(
    (text) => text ?? [],
  );
  const grown = Math.max(0, totals.length - 1) * LINE;
  return { totals, band: { ...box, y: box.y - grown, height: box.height + grown } };
}

interface BusProps {
  readonly bus: BusScene;
  readonly box: Box;
}

export function Bus({ bus, box }: BusProps) {
  const { totals, band } = layoutBus(bus, box);
  return (
    <g
      className="hue-global v-middle"
      role="img"
      aria-label={`PCIe bus. Copied so far: ${totals.join(', ') || 'nothing'}`}
      data-crossing={bus.crossing}
    >
      <rect className={bus.crossing ? 'v-solid-text' : 'v-recess'} {...band} />
      <path
        className="v-edge"
        d={`M${band.x},${band.y}H${right(band)}M${band.x},${bottom(band)}H${right(band)}`}
      />
    </g>
  );
}

/** Drawn last, so that an arrow over the bus passes behind its words. */
export function BusWords({ bus, box }: BusProps) {
  const { totals, band } = layoutBus(bus, box);
  const fit = (...wordings: string[]) => firstFitting(wordings, box.width + 8);
  return (
    <g className="hue-global v-middle v-inert" aria-hidden>
      <text className={bus.crossing ? 'v-haloed v-hued' : 'v-haloed'} x={middleX(band)} y={bottom(band) + 10}>
        {fit(bus.crossing ? CROSSINGS[bus.crossing] : 'PCIe bus', 'bus')}
      </text>
      {totals.map((text, index) => (
        <text
          key={text}
          className={`v-bold ${bus.crossing ? 'v-on-hue' : 'v-hued v-haloed'}`}
          x={middleX(band)}
          y={band.y + 12 + index * LINE}
        >
          {fit(text, text.replace(/[^←→]/g, ''))}
        </text>
      ))}
    </g>
  );
}

interface CrossingProps {
  readonly from: PlacedBuffer;
  readonly to: PlacedBuffer;
  readonly size: string;
  readonly bus: Box;
}

function centreOf({ origin, grid }: PlacedBuffer): Point {
  return { x: origin.x + grid.width / 2, y: origin.y + grid.height / 2 };
}

/** The bytes of a copy, travelling from its source to its destination, over the bus if they change sides. */
export function Crossing({ from, to, size, bus }: CrossingProps) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const ends = [bus.x, right(bus)].map((x) => ({ x, y: middleY(bus) }));
  const [entry, exit] = start.x < bus.x ? ends : ends.toReversed();
  const crosses = start.x < bus.x !== end.x < bus.x;
  const path = crosses
    ? horizontalWire(start, entry) + horizontalWire(exit, end).replace('M', 'L')
    : horizontalWire(start, end);
  const width = wordsWidth(size) + 16;
  return (
    <g className="hue-global v-inert">
      <g className="v-packet" style={{ offsetPath: `path('${path}')` }}>
        <rect x={-width / 2} y={-10} width={width} height={20} rx={10} />
        <text className="v-middle v-bold">{size}</text>
      </g>
    </g>
  );
}
