import type { Hue } from '../../analysis/narrate/sentence';
import type { Flow, KernelProfile } from '../../engine/profile';
import { Card, Picture } from './parts';

const HEIGHT = 176;
const ROWS = [46, 136];
const BOX_HEIGHT = 56;
const THICKEST = 30;

interface Level {
  readonly name: string;
  readonly hue: Hue;
  readonly column: number;
  readonly row: number;
  /** What passes between it and the level in column `from`. */
  readonly flow: Flow;
  readonly from: number;
  readonly limiting: boolean;
}

function levelsOf({ traffic, bound }: KernelProfile): Level[] {
  const { l1, l2, dram, shared, bus } = traffic;
  const sharedLeads = shared.bytes > l1.bytes;
  const levels: Level[] = [
    {
      name: 'L1',
      hue: 'global',
      column: 1,
      row: 0,
      flow: l1,
      from: 0,
      limiting: bound === 'l1' && !sharedLeads,
    },
    {
      name: 'L2',
      hue: 'global',
      column: 2,
      row: 0,
      flow: l2,
      from: 1,
      limiting: bound === 'l2' || bound === 'atomics',
    },
    { name: 'DRAM', hue: 'global', column: 3, row: 0, flow: dram, from: 2, limiting: bound === 'dram' },
    {
      name: 'Shared',
      hue: 'shared',
      column: 1,
      row: 1,
      flow: shared,
      from: 0,
      limiting: bound === 'l1' && sharedLeads,
    },
    { name: 'Host', hue: 'host', column: 3, row: 1, flow: bus, from: 2, limiting: bound === 'bus' },
  ];
  return levels.filter(({ name, flow }) => name !== 'Host' || flow.bytes > 0);
}

export function Traffic({ kernel }: { readonly kernel: KernelProfile }) {
  const levels = levelsOf(kernel);
  const most = Math.max(1, ...levels.map(({ flow }) => flow.bytes));
  const label = levels.map(({ name, flow }) => `${name}: ${flow.text}, ${flow.basis}`).join('. ');
  const { efficiency, usedBytes } = kernel.figures;
  const note = efficiency && `lanes use ${usedBytes?.text}, ${efficiency.text} of their sectors`;
  return (
    <Card title="Traffic" note={note}>
      <Picture label={label} height={HEIGHT}>
        {(width) => {
          const box = Math.min(54, width / 7.2);
          const left = (column: number) => 1 + (column * (width - box - 2)) / 3;
          const top = ROWS[0] - BOX_HEIGHT / 2;
          const tall = ROWS[1] - ROWS[0] + BOX_HEIGHT;
          const hostShown = levels.some(({ name }) => name === 'Host');
          return (
            <>
              <g className="hue-local">
                <rect className="v-region" x={left(0)} y={top} width={box} height={tall} rx={7} />
                <text
                  className="v-middle v-bold v-hued"
                  transform={`translate(${left(0) + box / 2},${top + tall / 2}) rotate(-90)`}
                >
                  Registers
                </text>
              </g>
              {levels.map(({ name, hue, column, row, flow, from, limiting }) => {
                const [start, end, y] = [left(from) + box, left(column), ROWS[row]];
                const thickness = flow.bytes > 0 ? Math.max(1.5, (THICKEST * flow.bytes) / most) : 0;
                const height = name === 'L2' && hostShown ? tall : BOX_HEIGHT;
                return (
                  <g key={name} className={`hue-${hue}`} data-level={name}>
                    {thickness > 0 ? (
                      <rect
                        className="p-pipe"
                        x={start}
                        y={y - thickness / 2}
                        width={end - start}
                        height={thickness}
                      />
                    ) : (
                      <path className="v-placeholder" d={`M${start},${y}H${end}`} />
                    )}
                    <rect
                      className={limiting ? 'p-solid' : 'v-region'}
                      x={end}
                      y={y - BOX_HEIGHT / 2}
                      width={box}
                      height={height}
                      rx={7}
                    />
                    <text
                      className={`v-middle v-bold ${limiting ? 'v-on-ink' : 'v-hued'}`}
                      x={end + box / 2}
                      y={y}
                    >
                      {name}
                    </text>
                    <text
                      className="v-middle v-bold v-ink"
                      x={(start + end) / 2}
                      y={y - Math.max(3, thickness / 2) - 9}
                    >
                      {flow.bytes > 0 ? flow.text : 'none'}
                    </text>
                    <text className="v-middle" x={(start + end) / 2} y={y + Math.max(3, thickness / 2) + 10}>
                      {flow.basis}
                    </text>
                  </g>
                );
              })}
            </>
          );
        }}
      </Picture>
    </Card>
  );
}
