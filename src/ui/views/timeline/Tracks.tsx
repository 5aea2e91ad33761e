import { useId } from 'react';
import type { Bar } from '../../../engine/scene/types';
import { bottom, clamp, inset, MARGIN, middleX, middleY, right, type Box } from '../parts/geometry';
import { firstFitting, wordsWidth } from '../parts/text';
import { formatTime, type TimeAxis } from './time-scale';
import { BAR_HUES, zigzag, type PlacedBar, type Track } from './timeline-layout';

export function describeBar(bar: Bar): string {
  if (bar.kind === 'event')
    return bar.count > 1 ? `${bar.count} events are recorded` : 'an event is recorded';
  const waited = bar.queuedNs === undefined ? 0 : bar.startNs - bar.queuedNs;
  const queue = waited > 0 ? `, after ${formatTime(waited)} in the queue` : '';
  return `${bar.label}: ${formatTime(bar.endNs - bar.startNs)}${queue}`;
}

/** Drawn from the middle of a bar. */
const GLYPHS: Record<NonNullable<Bar['glyph']>, string> = {
  launch: 'm0,-4l4,4l-4,4l-4,-4z',
  in: 'm0,-5v10m-3,-3l3,3l3,-3',
  out: 'm0,5v-10m-3,3l3,-3l3,3',
  sync: 'm-2,-5v10m4,0v-10',
  alloc: 'm-3.5,0h7m-3.5,-3.5v7',
  free: 'm-3.5,0h7',
};

/** Merged work that left gaps is filled as high as the share of the time that it was busy. */
function BusyBand({ bar: { busy = 1 }, box, label }: PlacedBar) {
  const height = Math.max(2, box.height * busy);
  return (
    <>
      <rect className="v-band" {...box} rx={2} />
      <rect className="v-band-busy" {...box} y={bottom(box) - height} height={height} />
      <text className="v-middle v-band-label" x={middleX(box)} y={middleY(box)}>
        {label}
      </text>
    </>
  );
}

function Wait({ bar, box, label }: PlacedBar) {
  const gap = label && wordsWidth(label) + 40 < box.width ? wordsWidth(label) + 8 : 0;
  const labelX = box.x + Math.min(24, (box.width - gap) / 2);
  const y = middleY(box);
  const line = (from: number, to: number) =>
    bar.kind === 'spin' ? zigzag(from, to, y) : `M${from},${y}H${to}`;
  return (
    <>
      <path d={gap ? line(box.x, labelX) + line(labelX + gap, right(box)) : line(box.x, right(box) + 1)} />
      {gap > 0 && (
        <text className="v-middle" x={labelX + gap / 2} y={y}>
          {label}
        </text>
      )}
    </>
  );
}

function BarShape({ placed }: { readonly placed: PlacedBar }) {
  const { bar, box, label } = placed;
  const folded = bar.kind === 'setup' && box.width > 14 && box.height >= 15;
  if (bar.kind === 'spin' || bar.kind === 'sleep') return <Wait {...placed} />;
  if (bar.busy !== undefined && bar.busy < 0.95 && bar.kind !== 'event') return <BusyBand {...placed} />;
  if (bar.kind === 'event') return <path d={`M${box.x - 0.5},${bottom(box)}V${box.y - 2}l6,3l-6,3`} />;
  const duration = formatTime(bar.endNs - bar.startNs);
  const cut = (x: number) => `M${x + 2},${box.y - 2}l-4,${box.height + 4}`;
  return (
    <>
      <rect {...inset(box, bar.kind === 'call' || folded ? 0.5 : 0)} rx={Math.min(3, box.width / 3)} />
      {!label && bar.glyph && box.width >= 11 && (
        <path className={`v-glyph-${bar.glyph}`} d={`M${middleX(box)},${middleY(box)}${GLYPHS[bar.glyph]}`} />
      )}
      {folded && <path className="v-fold" d={cut(right(box) - 11) + cut(right(box) - 6)} />}
      <text className="v-middle" x={middleX(box) - (folded ? 6 : 0)} y={middleY(box)}>
        {folded
          ? firstFitting([`${bar.label}, ${duration}`, `${bar.short} ${duration}`, bar.short], box.width - 18)
          : label}
      </text>
    </>
  );
}

interface BarsProps {
  readonly bars: readonly PlacedBar[];
  readonly nowX: number;
  readonly area: Box;
}

/** Every bar twice: pale after the playhead, and solid before it. */
export function Bars({ bars, nowX, area }: BarsProps) {
  const id = useId();
  const halves = [
    { time: 'past', x: 0, width: Math.max(0, nowX) },
    { time: 'future', x: nowX, width: Math.max(0, right(area) + MARGIN - nowX) },
  ];
  const shapes = halves.map(({ time, x, width }) => (
    <g key={time} clipPath={`url(#${id}${time})`} data-time={time}>
      <clipPath id={`${id}${time}`}>
        <rect x={x} y={0} width={width} height={bottom(area)} />
      </clipPath>
      {bars.map(
        (placed, index) =>
          placed.box.x <= x + width &&
          right(placed.box) >= x && (
            <g key={index} className={`v-bar hue-${BAR_HUES[placed.bar.kind]}`} data-bar={placed.bar.kind}>
              <BarShape placed={placed} />
            </g>
          ),
      )}
    </g>
  ));
  return (
    <>
      {shapes}
      {bars.map(
        ({ bar, box, beside }, index) =>
          beside && (
            <text
              key={index}
              className={`hue-${BAR_HUES[bar.kind]} v-hued v-haloed ${beside.side === 'left' ? 'v-end' : ''}`}
              x={beside.x}
              y={middleY(box)}
            >
              {beside.text}
            </text>
          ),
      )}
    </>
  );
}

export function TrackNames({ tracks }: { readonly tracks: readonly Track[] }) {
  return tracks.map(({ name, short = name, hue, box }, index) => (
    <text key={index} className={hue ? `hue-${hue} v-bold v-hued` : undefined} x={MARGIN} y={middleY(box)}>
      {wordsWidth(name) <= box.x - MARGIN + (box.x > 100 ? 4 : 0) ? name : short}
    </text>
  ));
}

interface RulerProps {
  readonly axis: TimeAxis;
  /** Under the line of tick labels. */
  readonly area: Box;
  readonly nowNs: number;
}

/** The playhead's label, which is kept inside the picture. */
function pillOf({ axis, area, nowNs }: RulerProps) {
  const [before, after] = [axis.x(nowNs) < area.x - 1, axis.x(nowNs) > right(area) + 1];
  const label = `${before ? '← ' : ''}${axis.label(nowNs)}${after ? ' →' : ''}`;
  const width = wordsWidth(label) + 14;
  return {
    label,
    width,
    inSight: !before && !after,
    centre: clamp(axis.x(nowNs), area.x + width / 2 - 8, right(area) + 2 - width / 2),
  };
}

export function Ruler(props: RulerProps) {
  const { axis, area } = props;
  const pill = pillOf(props);
  return (
    <g>
      <text x={MARGIN} y={area.y - 10}>
        {area.x > 100 ? `Modelled ${axis.unit}` : axis.unit}
      </text>
      <path
        className="v-rule"
        d={axis.ticks.map(({ x }) => `M${Math.round(x) + 0.5},${area.y}V${bottom(area)}`).join('')}
      />
      {axis.ticks.map(
        ({ x, label }) =>
          Math.abs(x - pill.centre) > (pill.width + wordsWidth(label)) / 2 + 6 && (
            <text key={label} className="v-middle" x={x} y={area.y - 10}>
              {label}
            </text>
          ),
      )}
    </g>
  );
}

export function Playhead(props: RulerProps) {
  const { axis, area, nowNs } = props;
  const x = clamp(axis.x(nowNs), area.x, right(area));
  const { label, width, centre, inSight } = pillOf(props);
  const offset = centre - x;
  return (
    <g className="v-playhead v-inert" style={{ translate: `${x}px 0` }} data-now-ns={nowNs}>
      {inSight && <path d={`M0,${area.y - 2}V${bottom(area)}`} />}
      <rect className="v-spot" x={offset - width / 2} y={area.y - 19} width={width} height={18} rx={9} />
      <text className="v-middle v-bold v-on-ink" x={offset} y={area.y - 10}>
        {label}
      </text>
    </g>
  );
}
