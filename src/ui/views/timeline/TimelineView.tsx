import type { TimelineScene } from '../../../engine/scene/types';
import {
  bottom,
  clamp,
  columnsOf,
  inset,
  isNarrow,
  MARGIN,
  middleX,
  middleY,
  right,
  type Box,
} from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { Tag } from '../parts/Tag';
import { firstFitting } from '../parts/text';
import { buttonWidth, TextButton } from '../parts/TextButton';
import type { Size } from '../parts/use-size';
import { arrangeTracks } from './arrange-tracks';
import { Brackets, EventLinks, Queue, SmRows } from './Overlays';
import { SHARE_ROW, Shares, SHARES_HEADER } from './Shares';
import { foldedScale, formatTime, timeAxis, withoutFolds, type Period } from './time-scale';
import { cutAround, layoutQueue, layoutTrack } from './timeline-layout';
import { Bars, describeBar, Playhead, Ruler, TrackNames } from './Tracks';
import { useBarKeys } from './use-bar-keys';
import { useBarPointer } from './use-bar-pointer';
import { useTimeZoom } from './use-time-zoom';

const NAMES = { wide: 112, narrow: 72 };
const TOP = 62;
const MOST_ARROWS = 40;
const SHARES_GAP = 16;

function zoomed(timeline: TimelineScene, factor: number): Period | undefined {
  const folded = foldedScale(timeline);
  const [from, to] = timeline.period ? timeline.period.map(folded) : [0, 1];
  const length = Math.max(1e-9, (to - from) / factor);
  if (length >= 1) return undefined;
  const start = clamp(clamp(folded(timeline.nowNs), from, to) - length / 2, 0, 1 - length);
  return [folded.invert(start), folded.invert(start + length)];
}

interface Props extends Selecting {
  readonly timeline: TimelineScene;
  /** False while the run goes on, waits for input or has been stopped. */
  readonly ended: boolean;
  readonly size: Size;
  readonly onSeekTime: (ns: number) => void;
}

function Heading({ timeline, ended, size, selection, onSelect }: Omit<Props, 'onSeekTime'>) {
  const { totalNs } = timeline;
  const buttons = [
    { label: 'Whole run', short: 'All', period: undefined, pressed: !timeline.period },
    ...(timeline.gpuNs
      ? [{ label: 'GPU work', short: 'GPU', period: 'gpu' as const, pressed: selection.period === 'gpu' }]
      : []),
    { label: 'Zoom out', short: ' − ', period: zoomed(timeline, 1 / 3) },
    { label: 'Zoom in', short: ' + ', period: zoomed(timeline, 3) },
  ].map((button) => ({ ...button, text: isNarrow(size.width) ? button.short : button.label }));
  const endOf = (index: number) =>
    buttons.slice(0, index).reduce((end, { text }) => end - buttonWidth(text) - 6, size.width - MARGIN);

  const setup = totalNs - withoutFolds(timeline, totalNs);
  const extent = ended ? 'in all' : 'so far';
  const notes = [' to set up CUDA, which is drawn short', ' to set up CUDA', ' setup'].map(
    (end) => `${ended ? '' : 'so far, '}plus ${formatTime(setup)}${end}`,
  );
  return (
    <>
      <text x={MARGIN} y={20}>
        <tspan className="v-heading v-ink">{formatTime(totalNs - setup)}</tspan>
        <tspan dx={8}>
          {firstFitting(
            setup > 0 ? [...notes, ended ? 'plus setup' : extent] : [extent],
            endOf(buttons.length) - 84,
          )}
        </tspan>
      </text>
      {buttons.map(({ text, label, period, pressed }, index) => (
        <TextButton
          key={label}
          text={text}
          label={label}
          pressed={pressed}
          end={endOf(index)}
          y={20}
          onPress={() => onSelect({ ...selection, period })}
        />
      ))}
    </>
  );
}

const sharesHeight = (rows: number) => SHARES_HEADER + Math.max(1, rows) * SHARE_ROW;

/** Side by side in what height is left, or on a narrow page one under the other, to scroll to. */
function shareBoxes({ hostShares, gpuShares }: TimelineScene, room: Box): Box[] {
  if (!isNarrow(room.width)) return room.height >= sharesHeight(2) ? columnsOf(room, 2, 48) : [];
  const host = { ...room, height: sharesHeight(hostShares.length) };
  return [host, { ...room, y: bottom(host) + 8, height: sharesHeight(gpuShares.length) }];
}

export function TimelineView({ timeline, ended, size, selection, onSelect, onSeekTime }: Props) {
  const { period, hostShares, gpuShares, nowNs } = timeline;
  const names = isNarrow(size.width) ? NAMES.narrow : NAMES.wide;
  const offered = { x: names, y: TOP, width: size.width - names - MARGIN, height: size.height - TOP - 4 };
  const shares = Math.max(hostShares.length, gpuShares.length, 2);
  const [least, most] = [Math.min(shares, 4), shares].map((rows) => SHARES_GAP + sharesHeight(rows) + 4);
  const { tracks, engines, streams, callerOf, queue, sms, brackets, area } = arrangeTracks(
    timeline,
    offered,
    [least, most],
  );
  const axis = timeAxis(timeline, period, area.x, right(area));
  const rows = tracks.map((track) => layoutTrack(timeline, track, axis));
  const slices = rows.flat().filter(({ bar }) => bar.kind === 'other');
  const bars = rows
    .flat()
    .flatMap((placed) => (placed.bar.kind === 'kernel' ? cutAround(placed, slices) : [placed]));
  const work = engines.flatMap((track) => rows[tracks.indexOf(track)]);

  const { hovered, handlers } = useBarPointer(bars, axis, onSeekTime);
  const { walked, slider } = useBarKeys(rows, nowNs, onSeekTime);
  const chosen = hovered ?? walked;
  const crowded = work.length > MOST_ARROWS || work.some(({ bar }) => bar.count > 1);
  const arrows = layoutQueue(
    crowded ? work.filter(({ bar }) => bar === chosen?.bar) : work,
    callerOf,
    queue,
    axis,
  );
  const zoomTarget = useTimeZoom(timeline, period, [area.x, right(area)], (next) =>
    onSelect({ ...selection, period: next }),
  );

  const sharesTop = bottom(area) + SHARES_GAP;
  const [hostBox, gpuBox] = shareBoxes(timeline, {
    x: MARGIN,
    y: sharesTop,
    width: size.width - 2 * MARGIN,
    height: size.height - sharesTop - 4,
  });
  const longestNs = Math.max(1, ...[...hostShares, ...gpuShares].map(({ ns }) => ns));
  const rules = [...streams.slice(0, 1).map(({ box }) => box.y - 7), ...(gpuBox ? [bottom(area) + 4] : [])];
  const parts = { timeline, axis };
  return (
    <svg
      className="v-picture"
      width={size.width}
      height={Math.max(size.height, bottom(gpuBox ?? area) + 4)}
      role="group"
      aria-label="Timeline"
    >
      <Heading timeline={timeline} ended={ended} size={size} selection={selection} onSelect={onSelect} />
      <g ref={zoomTarget} className="v-pressable" {...slider} {...handlers}>
        <rect className="v-target" {...area} y={area.y - 20} height={area.height + 20} />
        <Ruler axis={axis} area={area} nowNs={nowNs} />
        <TrackNames tracks={tracks} />
        {sms && <SmRows {...parts} box={sms} kernels={work} slices={slices} />}
        <Queue {...parts} box={queue} arrows={arrows} chosen={chosen?.bar} crowded={crowded} />
        {engines.map(
          ({ name, box, holds }) =>
            !period &&
            !timeline.bars.some(holds) && (
              <text key={name} className="v-end v-haloed" x={right(box) - 8} y={middleY(box)}>
                {ended ? 'idle throughout' : 'idle so far'}
              </text>
            ),
        )}
        <EventLinks {...parts} box={area} streams={streams} />
        <Bars bars={bars} nowX={axis.x(nowNs)} area={area} />
        {brackets && <Brackets {...parts} box={brackets} />}
        {bars.map(
          ({ bar, box }, index) =>
            bar === chosen?.bar && <rect key={index} className="v-outline" {...inset(box, -1.5)} rx={4} />,
        )}
        <Playhead axis={axis} area={area} nowNs={nowNs} />
      </g>
      <path
        className="v-rule"
        d={rules.map((y) => `M${MARGIN},${Math.round(y) + 0.5}H${right(area)}`).join('')}
      />
      {gpuBox && (
        <>
          <Shares
            title="Host time"
            hue="host"
            shares={hostShares}
            longestNs={longestNs}
            whenEmpty="The host has taken no time so far."
            box={hostBox}
          />
          <Shares
            title="GPU time"
            hue="device"
            shares={gpuShares}
            longestNs={longestNs}
            whenEmpty={
              ended ? 'The GPU is given no copy and no kernel.' : 'No copy or kernel has run so far.'
            }
            box={gpuBox}
          />
        </>
      )}
      {chosen && (
        <Tag
          text={describeBar(chosen.bar)}
          at={{ x: middleX(chosen.box), y: middleY(chosen.box) }}
          clearance={chosen.box.height / 2 + 4}
          pictureWidth={size.width}
        />
      )}
    </svg>
  );
}
