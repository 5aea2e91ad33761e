import type { CSSProperties } from 'react';
import type { PagesCloseUp } from '../../../engine/scene/types';
import { arrowhead, bottom, columnsOf, middleX, middleY, right, type Box } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import { Panel, PANEL_HEADER } from './Panel';

const WIDEST_PAGE = 120;

interface Props {
  readonly closeUp: PagesCloseUp;
  readonly box: Box;
  readonly lanes: Box;
}

/** A managed buffer's pages, each on the side that last touched it. Those that this step moved cross the bus. */
export function Pages({ closeUp: { homes, moved, markSize, to, fault }, box, lanes }: Props) {
  const top = box.y + PANEL_HEADER + 2;
  const height = Math.min(34, (bottom(box) - top - 12) / 3.4);
  const rows = { host: top, device: bottom(box) - 12 - height };
  const middle = (rows.host + rows.device + height) / 2;
  const width = Math.min(lanes.width, homes.length * WIDEST_PAGE);
  const columns = columnsOf(
    { x: middleX(lanes) - width / 2, y: 0, width, height },
    homes.length,
    width / homes.length > 12 ? 4 : 1,
  );
  const travel = { '--from': `${(rows.host - rows.device) * (to === 'device' ? 1 : -1)}px` } as CSSProperties;
  const [start, tip] =
    to === 'device' ? [rows.host + height + 3, rows.device - 3] : [rows.device - 3, rows.host + height + 3];
  return (
    <Panel
      box={box}
      hue="global"
      title="Managed pages"
      explanation={`${fault ? 'A page moves when the other side touches it' : 'Pages move ahead of need'}. Each mark is ${markSize}.`}
      verdict={fault ? 'page fault' : 'prefetch'}
    >
      <path className="v-gate-open" d={`M${lanes.x},${middle}H${right(lanes)}`} />
      <text className="v-end" x={lanes.x - 12} y={middle}>
        bus
      </text>
      {(['host', 'device'] as const).map((side) => (
        <g key={side} className={side === 'host' ? 'hue-host' : 'hue-global'}>
          <text className="v-end v-bold v-hued" x={lanes.x - 12} y={rows[side] + height / 2}>
            {side === 'host' ? 'Host' : 'GPU'}
          </text>
          {columns.map((column, index) => {
            const page = { ...column, y: rows[side] };
            const here = homes[index] === side || homes[index] === 'both';
            const arrives = side === to && moved.includes(index);
            return (
              <g key={index}>
                <rect className="v-placeholder" {...page} rx={3} />
                {here && (
                  <g
                    className={arrives ? 'v-arriving v-valued' : undefined}
                    style={travel}
                    data-page={index}
                    data-side={side}
                  >
                    <rect className="v-cell" data-state={arrives ? 'write' : 'written'} {...page} rx={3} />
                    <text
                      className={`v-middle ${arrives ? 'v-on-hue' : 'v-ink'}`}
                      x={middleX(page)}
                      y={middleY(page)}
                    >
                      {firstFitting([`page ${index}`, `${index}`], page.width - 2)}
                    </text>
                  </g>
                )}
              </g>
            );
          })}
        </g>
      ))}
      {moved.map((index) => {
        const x = middleX(columns[index]);
        return (
          <g key={index}>
            <path className="v-arrow" d={`M${x},${start}V${tip}`} />
            <path className="v-solid-text" d={arrowhead({ x, y: tip }, to === 'device' ? 'down' : 'up', 5)} />
          </g>
        );
      })}
    </Panel>
  );
}
