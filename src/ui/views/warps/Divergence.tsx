import type { TraceColumn } from '../../../engine/scene/types';
import { plural } from '../../wording';
import { bottom, inset, MARGIN, middleX, middleY, type Box } from '../parts/geometry';
import { asSlider } from '../parts/interaction';
import { codeWidth, firstFitting, fitCode } from '../parts/text';
import { layoutDivergence, type PlacedColumn } from './divergence-layout';
import type { FoldedColumn } from './fold-rounds';

interface Props {
  readonly trace: readonly TraceColumn[];
  readonly warp: number;
  /** How many of its lanes have a thread. The chart leaves the others out. */
  readonly lanes: number;
  readonly step: number;
  /** As wide as the lanes. Names go to its left. */
  readonly box: Box;
  readonly whenEmpty: readonly string[];
  readonly onSeek: (step: number) => void;
}

function activeIn(mask: number): number {
  return (mask >>> 0).toString(2).replaceAll('0', '').length;
}

function describeColumn({ line, mask, barrier, folded }: FoldedColumn, lanes: number): string {
  if (folded) return `${folded} more rounds like the one before`;
  return `Line ${line}: ${activeIn(mask)} of ${plural(lanes, 'lane')}${barrier ? ', at a barrier' : ''}`;
}

function Column({
  column,
  box,
  time,
  activeLanes,
  stripes,
  countY,
  quoted,
  lanes,
  onSeek,
}: PlacedColumn & Pick<Props, 'onSeek' | 'lanes'> & { quoted: boolean }) {
  const x = middleX(box);
  const whole = activeLanes === lanes;
  const pill = codeWidth(`${column.line}`) + (box.width < 22 ? 4 : 9);
  return (
    <g
      className="v-column v-pressable"
      data-time={time}
      data-mask={column.mask >>> 0}
      onClick={() => onSeek(column.step)}
    >
      <title>{describeColumn(column, lanes)}</title>
      <rect className="v-target" {...box} height={box.height + 20} />
      {column.folded ? (
        <path className="v-column-folded" d={`M${x},${box.y + 2}v${box.height - 4}`} />
      ) : column.barrier ? (
        <path
          className="v-column-barrier"
          d={`M${x - 2},${box.y}v${box.height}M${x + 2},${box.y}v${box.height}`}
        />
      ) : (
        <>
          <rect
            className={whole ? 'v-column-whole' : 'v-column-idle'}
            {...inset(box, whole ? 0 : 0.5)}
            rx={2}
          />
          <path className={whole ? 'v-lane-rules' : 'v-column-stripes'} d={stripes} />
          {countY !== undefined && (
            <text className="v-middle v-bold v-hued" x={x} y={countY}>
              {activeLanes}
            </text>
          )}
        </>
      )}
      {time === 'now' && (
        <>
          <rect className="v-outline" {...inset(box, -1.5)} rx={3} />
          <rect className="v-spot" x={x - pill / 2} y={bottom(box) + 4} width={pill} height={16} rx={5} />
        </>
      )}
      {quoted && (
        <text className={time === 'now' ? 'v-code v-middle v-ink' : 'v-code v-middle'} x={x} y={box.y - 12}>
          {fitCode(column.text, box.width)}
        </text>
      )}
      <text className={time === 'now' ? 'v-middle v-bold v-on-ink' : 'v-middle'} x={x} y={bottom(box) + 12}>
        {column.folded ? '…' : column.line}
      </text>
    </g>
  );
}

/** Which lanes of one warp ran each of its statements. Pressing a column goes there. */
export function Divergence({ trace, warp, lanes, step, box, whenEmpty, onSeek }: Props) {
  const chart = { ...box, y: box.y + 20, height: box.height - 41 };
  const { columns, rounds } = layoutDivergence(trace, step, chart, lanes);
  const split = trace.filter(({ mask }) => activeIn(mask) < lanes).length;
  const label = `Divergence of warp ${warp}: ${split} of ${trace.length} statements ran with some lanes idle`;
  const now = Math.max(
    0,
    trace.findLastIndex((column) => column.step <= step),
  );
  const slider =
    trace.length > 0 &&
    asSlider({
      label,
      value: now,
      count: trace.length,
      text: describeColumn(trace[now], lanes),
      onMove: (next) => onSeek(trace[next].step),
    });
  const narrow = box.x - MARGIN < 80;
  return (
    <g className="hue-device" {...(slider || { role: 'img', 'aria-label': label })}>
      <text className="v-heading v-ink" x={MARGIN} y={box.y + 7}>
        Divergence
      </text>
      <g className="v-end">
        <text x={box.x - 10} y={chart.y + 5}>
          {lanes > 1 && 0}
        </text>
        <text x={box.x - 10} y={middleY(chart) + 1}>
          {lanes === 1 ? 'lane 0' : narrow ? 'lanes' : `lanes of warp ${warp}`}
        </text>
        <text x={box.x - 10} y={bottom(chart) - 5}>
          {lanes > 1 && lanes - 1}
        </text>
        <text x={box.x - 10} y={bottom(chart) + 12}>
          {narrow ? 'line' : 'source line →'}
        </text>
      </g>
      {trace.length === 0 && (
        <>
          <rect className="v-placeholder" {...chart} rx={7} />
          <text className="v-middle" x={middleX(chart)} y={middleY(chart)}>
            {firstFitting(whenEmpty, chart.width)}
          </text>
        </>
      )}
      {rounds.map(({ label: name, left, right, current }) => (
        <g key={left} className={current ? 'v-round v-round-current' : 'v-round'}>
          <path d={`M${left},${chart.y - 3}v-3H${right}v3`} />
          <text className="v-middle" x={(left + right) / 2} y={box.y + 6}>
            {(!narrow || left > MARGIN + 76) &&
              firstFitting([name, name.replace(/^.* /, '')], right - left + (name.startsWith('×') ? 14 : 0))}
          </text>
        </g>
      ))}
      {columns.map((placed, index) => (
        <Column
          key={index}
          {...placed}
          lanes={lanes}
          quoted={!narrow && rounds.length === 0 && placed.box.width > 90}
          onSeek={onSeek}
        />
      ))}
    </g>
  );
}
