import type { Bar, TimelineScene } from '../../../engine/scene/types';
import {
  arrowhead,
  bottom,
  clamp,
  columnsOf,
  inset,
  MARGIN,
  middleX,
  middleY,
  right,
} from '../parts/geometry';
import type { Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { Tag } from '../parts/Tag';
import { firstFitting } from '../parts/text';
import { buttonWidth, TextButton } from '../parts/TextButton';
import type { Size } from '../parts/use-size';
import { SHARE_ROW, Shares, SHARES_HEADER } from './Shares';
import { foldedScale, formatTime, timeAxis, withoutFolds, type Period } from './time-scale';
import { BAR_HUES, layoutQueue, layoutTrack, secondProcessOver, type Track } from './timeline-layout';
import { Bars, describeBar, Playhead, Ruler, TrackNames } from './Tracks';
import { useBarPointer } from './use-bar-pointer';
import { useTimeZoom } from './use-time-zoom';

const NAMES = 112;
const TOP = 66;
const MOST_STREAMS = 8;
const MOST_THREADS = 4;
const STREAM_ROW = 24;

function threadName(thread = 'host'): string {
  return thread[0].toUpperCase() + thread.slice(1);
}

/** The host's threads and the engines, then a track for each stream where that says more. */
function arrangeTracks({ streams, threads, tracks, hostShares, gpuShares }: TimelineScene, size: Size) {
  const listed = streams.length > 1 || tracks.includes('stream') ? streams.slice(0, MOST_STREAMS) : [];
  const streamsHeight = listed.length > 0 ? listed.length * STREAM_ROW + 12 : 0;
  const threadRows = Math.min(threads.length, MOST_THREADS);
  const threadsHeight = threadRows * STREAM_ROW;
  const sharesHeight =
    SHARES_HEADER + clamp(Math.max(hostShares.length, gpuShares.length), 2, 7) * SHARE_ROW + 30;
  const taken = TOP + threadsHeight + streamsHeight + sharesHeight + 16;
  const pitch = clamp((size.height - taken) / 5, 36, 68);
  const row = (y: number, height: number): Box => ({
    x: NAMES,
    y,
    width: size.width - NAMES - MARGIN,
    height,
  });
  const main = row(TOP + 6, Math.min(38, Math.round(pitch * 0.7)));
  const engine = (index: number) => ({ ...main, y: main.y + threadsHeight + index * pitch });
  // Threads beyond the last row share it.
  const rowOf = ({ thread }: Bar) => (thread ? Math.min(threads.indexOf(thread) + 1, threadRows) : 0);
  const hosts = [undefined, ...threads.slice(0, threadRows)].map((thread, index): Track => ({
    name: index === threadRows && threads.length > threadRows ? 'Other threads' : threadName(thread),
    hue: 'host',
    box: thread ? row(bottom(main) + 5 + (index - 1) * STREAM_ROW, STREAM_ROW - 5) : main,
    holds: (bar) => bar.track === 'host' && rowOf(bar) === index,
  }));
  const queue = row(bottom(engine(0)) + 8, pitch * 1.2);
  const engines: Track[] = [
    ...hosts,
    { name: 'Launch queue', box: queue, holds: () => false },
    { name: 'Copy in', hue: 'global', box: engine(2.3), holds: ({ track }) => track === 'copy-in' },
    { name: 'SMs', hue: 'device', box: engine(3.3), holds: ({ track }) => track === 'kernel' },
    secondProcessOver(engine(3.3)),
    { name: 'Copy out', hue: 'global', box: engine(4.3), holds: ({ track }) => track === 'copy-out' },
  ];
  const enginesEnd = bottom(engine(4.3)) + 10;
  const callerOf = (bar: Bar) => hosts[rowOf(bar)].box;
  const streamTracks = listed.map((stream, index): Track => ({
    name: stream === 0 ? 'Default stream' : stream < 0 ? 'Child grids' : `Stream ${stream}`,
    box: row(enginesEnd + 10 + index * STREAM_ROW, STREAM_ROW - 5),
    holds: (bar) => bar.stream === stream,
  }));
  return {
    engines,
    streamTracks,
    callerOf,
    queue,
    enginesEnd,
    area: row(TOP, enginesEnd + streamsHeight - TOP),
  };
}

/** The period from the first call that queued GPU work to the end of the last such work. */
function gpuPeriod({ gpuNs, totalNs }: TimelineScene): Period | undefined {
  if (!gpuNs) return undefined;
  const margin = (gpuNs[1] - gpuNs[0]) * 0.06;
  return [Math.max(0, gpuNs[0] - margin), Math.min(totalNs, gpuNs[1] + margin)];
}

function zoomed(timeline: TimelineScene, period: Period | undefined, factor: number): Period | undefined {
  const folded = foldedScale(timeline);
  const [from, to] = period ? period.map(folded) : [0, 1];
  const length = Math.max(1e-9, (to - from) / factor);
  if (length >= 1) return undefined;
  const start = clamp(clamp(folded(timeline.nowNs), from, to) - length / 2, 0, 1 - length);
  return [folded.invert(start), folded.invert(start + length)];
}

interface Props extends Selecting {
  readonly timeline: TimelineScene;
  readonly size: Size;
  readonly onSeekTime: (ns: number) => void;
}

function Heading({ timeline, size, selection, onSelect }: Omit<Props, 'onSeekTime'>) {
  const { period } = selection;
  const { totalNs } = timeline;
  const buttons = [
    { text: 'Whole run', period: undefined },
    ...(timeline.gpuNs ? [{ text: 'GPU work', period: gpuPeriod(timeline) }] : []),
    { text: 'Zoom out', period: zoomed(timeline, period, 1 / 3) },
    { text: 'Zoom in', period: zoomed(timeline, period, 3) },
  ];
  const endOf = (index: number) =>
    buttons.slice(0, index).reduce((end, { text }) => end - buttonWidth(text) - 6, size.width - MARGIN);
  const setup = totalNs - withoutFolds(timeline, totalNs);
  const notes = [', which is drawn short', ''].map((end) => `plus ${formatTime(setup)} to set up CUDA${end}`);
  return (
    <>
      <text x={MARGIN} y={22}>
        <tspan className="v-heading v-ink">{formatTime(totalNs - setup)}</tspan>
        <tspan dx={8}>{setup > 0 ? firstFitting(notes, endOf(buttons.length) - 90) : 'in all'}</tspan>
      </text>
      {buttons.map(({ text, period: next }, index) => (
        <TextButton
          key={text}
          text={text}
          end={endOf(index)}
          y={22}
          onPress={() => onSelect({ ...selection, period: next })}
        />
      ))}
    </>
  );
}

export function TimelineView({ timeline, size, selection, onSelect, onSeekTime }: Props) {
  const { engines, streamTracks, callerOf, queue, enginesEnd, area } = arrangeTracks(timeline, size);
  const axis = timeAxis(timeline, selection.period, area.x, right(area));
  const engineBars = engines.flatMap((track) => layoutTrack(timeline, track, axis));
  const bars = [...engineBars, ...streamTracks.flatMap((track) => layoutTrack(timeline, track, axis))];
  const arrows = layoutQueue(engineBars, callerOf, queue, axis);
  const { hovered, handlers } = useBarPointer(bars, axis, onSeekTime);
  const zoomTarget = useTimeZoom(timeline, selection.period, [area.x, right(area)], (period) =>
    onSelect({ ...selection, period }),
  );
  const sharesTop = bottom(area) + 20;
  const height = Math.max(size.height, sharesTop + SHARES_HEADER + 2 * SHARE_ROW + 8);
  const [hostBox, gpuBox] = columnsOf(
    { x: MARGIN, y: sharesTop, width: size.width - 2 * MARGIN, height: height - sharesTop - 8 },
    2,
    48,
  );
  const longestNs = Math.max(1, ...[...timeline.hostShares, ...timeline.gpuShares].map(({ ns }) => ns));
  const rules = [enginesEnd, bottom(area) + 4].slice(streamTracks.length > 0 ? 0 : 1);
  return (
    <svg className="v-picture" width={size.width} height={height} role="group" aria-label="Timeline">
      <Heading timeline={timeline} size={size} selection={selection} onSelect={onSelect} />
      <g
        ref={zoomTarget}
        className="v-pressable"
        role="img"
        aria-label="Host calls, copies and kernels"
        {...handlers}
      >
        <rect className="v-target" {...area} y={area.y - 20} height={area.height + 20} />
        <Ruler axis={axis} area={area} nowNs={timeline.nowNs} />
        <rect className="v-recess" {...queue} rx={4} />
        <TrackNames tracks={[...engines, ...streamTracks]} />
        {arrows.map(({ bar, line, tip, waiting }, index) => (
          <g
            key={index}
            className={bar === hovered?.bar ? 'hue-ink v-queue-chosen' : `hue-${BAR_HUES[bar.kind]}`}
          >
            <path className="v-queue-line" d={line} />
            <path className="v-queue-head" d={arrowhead(tip, 'down', 5)} />
            <path className="v-queue-wait" d={waiting} />
          </g>
        ))}
        <Bars bars={bars} nowX={axis.x(timeline.nowNs)} area={area} />
        {bars.map(
          ({ bar, box }, index) =>
            bar === hovered?.bar && <rect key={index} className="v-outline" {...inset(box, -1.5)} rx={4} />,
        )}
        <Playhead axis={axis} area={area} nowNs={timeline.nowNs} />
      </g>
      <path
        className="v-rule"
        d={rules.map((y) => `M${MARGIN},${Math.round(y) + 0.5}H${right(area)}`).join('')}
      />
      <Shares
        title="Host time"
        hue="host"
        shares={timeline.hostShares}
        longestNs={longestNs}
        whenEmpty="The host has not run yet."
        box={hostBox}
      />
      <Shares
        title="GPU time"
        hue="device"
        shares={timeline.gpuShares}
        longestNs={longestNs}
        whenEmpty="The GPU is given no copy and no kernel."
        box={gpuBox}
      />
      {hovered && (
        <Tag
          text={describeBar(hovered.bar)}
          at={{ x: middleX(hovered.box), y: middleY(hovered.box) }}
          clearance={hovered.box.height / 2 + 5}
          pictureWidth={size.width}
        />
      )}
    </svg>
  );
}
