import type { BarrierCloseUp } from '../../../engine/scene/types';
import { bottom, columnsOf, middleX, middleY, right, type Box } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import { Panel, PANEL_HEADER } from './Panel';

interface Props {
  readonly closeUp: BarrierCloseUp;
  readonly box: Box;
  readonly lanes: Box;
}

const LOOKS = { arrived: 'active', coming: 'ready', exited: 'masked' };

/** Warps come down to a gate, which opens when the last one arrives. */
export function Barrier({ closeUp: { warps, open, line }, box, lanes }: Props) {
  const top = box.y + PANEL_HEADER + 2;
  const pitch = (bottom(box) - 10 - top) / 3;
  const rowY = (row: number) => top + row * pitch + (row === 2 ? 6 : 0);
  const height = Math.min(24, pitch - 10);
  const gateY = top + 2 * pitch - 4;
  const width = Math.min(lanes.width, warps.length * 110);
  const boxes = columnsOf(
    { x: middleX(lanes) - width / 2, y: 0, width, height },
    warps.length,
    warps.length > 16 ? 3 : 8,
  );
  const arrived = warps.filter((state) => state === 'arrived').length;
  const living = warps.filter((state) => state !== 'exited').length;
  return (
    <Panel
      box={box}
      hue="device"
      title="Barrier"
      explanation={`No warp of the block passes ${line ? `line ${line}` : 'it'} until every one that has not exited is there.`}
      verdict={open ? 'open' : `${arrived} of ${living} have arrived`}
    >
      {[lanes.x - box.x > 80 ? 'on the way' : 'coming', 'waiting', 'through'].map((text, row) => (
        <text key={text} className="v-end" x={lanes.x - 8} y={rowY(row) + height / 2}>
          {text}
        </text>
      ))}
      <path
        className={open ? 'v-gate v-gate-open' : 'v-gate'}
        d={`M${lanes.x},${gateY - 2}H${right(lanes)}M${lanes.x},${gateY + 2}H${right(lanes)}`}
      />
      {warps.map((state, warp) => {
        const row = state === 'arrived' ? (open ? 2 : 1) : 0;
        const names = state === 'exited' ? [`w${warp} exited`, '·'] : [`warp ${warp}`, `w${warp}`, `${warp}`];
        return (
          <g key={warp} className="v-moving" style={{ translate: `0 ${rowY(row)}px` }}>
            <rect className={`v-lane v-lane-${LOOKS[state]}`} {...boxes[warp]} rx={4} />
            <text
              className={`v-middle v-lane-number-${LOOKS[state]}`}
              x={middleX(boxes[warp])}
              y={middleY(boxes[warp])}
            >
              {firstFitting(names, boxes[warp].width - 2)}
            </text>
          </g>
        );
      })}
    </Panel>
  );
}
