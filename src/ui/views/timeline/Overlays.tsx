// What the Timeline view draws besides bars: the queue, the SMs, and what events say.
import type { Bar, TimelineScene } from '../../../engine/scene/types';
import { formatCount, plural } from '../../wording';
import { arrowhead, bottom, clamp, MARGIN, middleY, rectanglePath, right, type Box } from '../parts/geometry';
import { firstFitting, wordsWidth } from '../parts/text';
import { MOST_SM_ROWS } from './arrange-tracks';
import { formatTime, type TimeAxis } from './time-scale';
import { BAR_HUES, type PlacedBar, type QueueArrow, type Track } from './timeline-layout';

const MOST_WAVES = 24;
const QUEUE_LABEL = 20;

interface Props {
  readonly timeline: TimelineScene;
  readonly axis: TimeAxis;
  readonly box: Box;
}

function depthPath({ timeline: { depths }, axis, box }: Props, deepest: number): string {
  const headroom = box.height >= 2 * QUEUE_LABEL ? QUEUE_LABEL : 4;
  const steps = depths.map(
    ([ns, depth]) =>
      `H${clamp(axis.x(ns), box.x, right(box))}V${bottom(box) - (depth / deepest) * (box.height - headroom)}`,
  );
  return `M${box.x},${bottom(box)}${steps.join('')}H${right(box)}V${bottom(box)}z`;
}

interface QueueProps extends Props {
  readonly arrows: readonly QueueArrow[];
  readonly chosen?: Bar;
  /** Too much is queued for an arrow each, so the queue's depth is drawn instead. */
  readonly crowded: boolean;
}

/** What the chosen work waited, or else the longest wait, at whichever end of the queue is clear of arrows. */
function QueueNote({ arrows, chosen, box, timeline }: Omit<QueueProps, 'crowded'>) {
  const waitOf = ({ bar }: QueueArrow) => bar.startNs - (bar.queuedNs ?? bar.startNs);
  const told =
    arrows.find(({ bar }) => bar === chosen) ?? arrows.toSorted((a, b) => waitOf(b) - waitOf(a)).at(0);
  const before = Math.min(right(box), ...arrows.map(({ left }) => left)) - box.x;
  const after = right(box) - Math.max(box.x, ...arrows.map(({ tip }) => tip.x));
  const name = told?.bar.kind === 'kernel' ? told.bar.short : told?.bar.label;
  const wait = told && `${name} waited ${formatTime(waitOf(told))}`;
  const wordings =
    told?.bar === chosen || arrows.length === 1
      ? [`${wait} in the queue`, `${wait}`]
      : [`${wait}, the longest of ${arrows.length}`, `${wait}`];
  if (told ? waitOf(told) === 0 : timeline.gpuNs) return null;
  const left = before > after;
  return (
    <text className={left ? undefined : 'v-end'} x={left ? box.x + 8 : right(box) - 8} y={middleY(box)}>
      {firstFitting(told ? wordings : ['nothing is queued'], Math.max(before, after) - 20)}
    </text>
  );
}

export function Queue({ arrows, chosen, crowded, ...props }: QueueProps) {
  const { timeline, box } = props;
  const deepest = Math.max(1, ...timeline.depths.map(([, depth]) => depth));
  return (
    <g data-queued={timeline.queuedNow}>
      <rect className="v-recess" {...box} rx={4} />
      {crowded && (
        <g className="hue-device">
          <path className="v-resting" d={depthPath(props, deepest)} />
          <text className="v-ink v-haloed" x={box.x + 8} y={box.y + 11}>
            up to {formatCount(deepest)} waiting
          </text>
        </g>
      )}
      {!crowded && <QueueNote arrows={arrows} chosen={chosen} {...props} />}
      {box.height >= 40 && box.x > 100 && timeline.queuedNow > 0 && (
        <text className="v-ink" x={MARGIN} y={middleY(box) + 16}>
          {formatCount(timeline.queuedNow)} waiting
        </text>
      )}
      {arrows.map(({ bar, line, tip, waiting }, index) => (
        <g key={index} className={bar === chosen ? 'hue-ink v-queue-chosen' : `hue-${BAR_HUES[bar.kind]}`}>
          <path className="v-queue-line" d={line} />
          <path className="v-queue-head" d={arrowhead(tip, 'down', 5)} />
          <path className="v-queue-wait" d={waiting} />
        </g>
      ))}
    </g>
  );
}

/** A kernel's blocks fill the SMs' places wave after wave, and its modelled time is shared evenly between the waves. */
function wavesOf(
  { startNs, endNs, blocks, count: launches }: Bar,
  { timeline: { smCount }, axis, box }: Props,
) {
  if (!blocks) return [];
  const full = blocks.perSm * smCount;
  const count = launches > 1 ? 1 : Math.ceil(blocks.count / full);
  const edge = (wave: number) =>
    clamp(axis.x(startNs + ((endNs - startNs) * wave) / count), box.x, right(box));
  const apart = count <= MOST_WAVES && (edge(count) - edge(0)) / count > 5;
  const starts = apart ? Array.from({ length: count }, (_, wave) => wave) : [...new Set([0, count - 1])];
  return starts.map((wave, index) => ({
    x: edge(wave),
    width: Math.max(apart ? 2 : 0, edge(starts[index + 1] ?? count) - edge(wave) - Number(apart)),
    blocks: Math.min(full, blocks.count - wave * full),
    waves: (starts[index + 1] ?? count) - wave,
  }));
}

/** A row for each SM of a small GPU. A large one gets one row, filled as high as the share of its SMs that have work. */
export function SmRows({
  kernels,
  slices,
  ...props
}: Props & Record<'kernels' | 'slices', readonly PlacedBar[]>) {
  const { timeline, box } = props;
  const { smCount } = timeline;
  const waves = kernels.flatMap(({ bar }) => wavesOf(bar, props));
  const rows = smCount <= MOST_SM_ROWS ? smCount : 1;
  const height = box.height / rows;
  return Array.from({ length: rows }, (_, sm) => {
    const y = box.y + sm * height;
    const marks = waves.flatMap(({ x, width, blocks, waves: repeats }) => {
      const held = Math.ceil((blocks - sm) / smCount);
      const busy = Math.min(blocks, smCount);
      const filled = rows > 1 ? height - 1 : Math.max(2, (height * busy) / smCount);
      const all = busy === smCount ? `all ${smCount}` : `${busy} of ${smCount}`;
      const wordings = rows > 1 ? [plural(held, 'block'), `${held}`] : [`${all} SMs`, all, `${busy}`];
      const label = firstFitting(
        repeats > 1 ? [`${wordings[0]}, ${plural(repeats, 'wave')}`, ...wordings] : wordings,
        width - 4,
      );
      return held > 0 ? [{ x, y: y + (rows > 1 ? 0 : height - filled), width, height: filled, label }] : [];
    });
    const taken = slices.map((slice) => ({ ...slice.box, y, height: height - 1 }));
    const clear = marks.filter(
      (mark) =>
        ![...marks, ...taken].some(
          (other) => other !== mark && other.x < right(mark) - 1 && mark.x < right(other) - 1,
        ),
    );
    return (
      <g key={sm} className="hue-device" data-sm={sm}>
        <text x={MARGIN} y={y + height / 2}>
          {rows > 1 ? `SM ${sm}` : firstFitting(['SMs with work', 'SMs'], box.x - MARGIN)}
        </text>
        <path className="v-resting" d={marks.map(rectanglePath).join('')} />
        <path className="v-taken" d={taken.map(rectanglePath).join('')} />
        {clear.map(({ x, width, label }) => (
          <text key={x} className="v-middle v-ink" x={x + width / 2} y={y + height / 2 - 0.5}>
            {label}
          </text>
        ))}
      </g>
    );
  });
}

/** An arrow from each event's record to the place where another stream waits for it. */
export function EventLinks({ timeline, axis, box, streams }: Props & { readonly streams: readonly Track[] }) {
  return timeline.links.map((link, index) => {
    const [source, target] = [link.fromStream, link.toStream].map(
      (stream) => streams.find((track) => track.stream === stream)?.box,
    );
    const [fromX, toX] = [axis.x(link.fromNs), axis.x(link.toNs) + 2];
    if (!source || !target || source === target || fromX < box.x || toX > right(box)) return null;
    const down = target.y > source.y;
    const start = `M${fromX},${down ? bottom(source) : source.y}`;
    const level = toX - fromX > 14;
    const tip = level ? { x: toX - 2, y: middleY(target) } : { x: toX, y: down ? target.y : bottom(target) };
    const bend = down ? 6 : -6;
    const line = level
      ? `${start}V${tip.y - bend}q0,${bend} 6,${bend}H${tip.x - 4}`
      : `${start}L${tip.x},${tip.y - bend / 2}`;
    return (
      <g key={index} className="hue-ink" data-link={`${link.fromStream} ${link.toStream}`}>
        <path className="v-link-halo" d={line} />
        <path className="v-arrow" d={line} />
        <path className="v-spot" d={arrowhead(tip, level ? 'right' : down ? 'down' : 'up', 6)} />
      </g>
    );
  });
}

/** The time between neighbouring events of one stream, which is what `cudaEventElapsedTime` gives. */
export function Brackets({ timeline, axis, box }: Props) {
  const y = middleY(box);
  return timeline.brackets.map(([from, to], index) => {
    const [left, end] = [from, to].map((ns) => clamp(axis.x(ns), box.x, right(box)));
    const label = firstFitting([formatTime(to - from)], end - left - 12);
    const half = label ? wordsWidth(label) / 2 + 3 : 0;
    const middle = (left + end) / 2;
    return (
      end > left && (
        <g key={index} className="hue-ink" data-elapsed-ns={to - from}>
          <path
            className="v-arrow"
            d={`M${left},${y - 6}v12m0,-6H${middle - half}M${middle + half},${y}H${end}m0,-6v12`}
          />
          <text className="v-middle v-ink" x={middle} y={y}>
            {label}
          </text>
        </g>
      )
    );
  });
}
