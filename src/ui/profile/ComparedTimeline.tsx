import { scaleLinear } from 'd3-scale';
import type { RunSnapshot } from '../../engine/profile';
import type { Bar, TimelineScene, TrackName } from '../../engine/scene/types';
import { bottom, type Box, MARGIN, middleY, right } from '../views/parts/geometry';
import { wordsWidth } from '../views/parts/text';
import { formatTime, type TimeAxis, withoutFolds } from '../views/timeline/time-scale';
import { layoutTrack, type Track } from '../views/timeline/timeline-layout';
import { Bars, Ruler, TrackNames } from '../views/timeline/Tracks';
import { Picture } from './parts';

const TRACKS: readonly (Pick<Track, 'name' | 'hue'> & { readonly track: TrackName })[] = [
  { track: 'host', name: 'Host', hue: 'host' },
  { track: 'copy-in', name: 'Copy in', hue: 'global' },
  { track: 'kernel', name: 'Kernels', hue: 'device' },
  { track: 'copy-out', name: 'Copy out', hue: 'global' },
];
const NAMES_WIDTH = 104;
const RULER = 22;
const ROW = { height: 22, pitch: 27 };
const STRIP_ROW = { height: 6, pitch: 7 };
const FUNNEL = 20;
/** The ruler leaves room for a playhead's label, unless that is far out of sight. */
const NO_PLAYHEAD_NS = -1e15;
/** A run that fills less of the scale than this also gets a close-up. */
const CLOSE_UP_BELOW = 0.4;

/** From the first GPU work to the last, or the whole of a run that has none. */
export function spanOf({ profile: { program } }: RunSnapshot): number {
  return program.gpuSpanNs || program.totalNs;
}

function axisOf(run: RunSnapshot, fullNs: number, area: Box): TimeAxis {
  const { timeline } = run;
  const startNs = withoutFolds(timeline, timeline.gpuNs?.[1] ?? timeline.totalNs) - spanOf(run);
  const pixels = scaleLinear([0, fullNs], [area.x, right(area)]);
  const [unit, unitNs] = fullNs >= 2e9 ? ['s', 1e9] : fullNs >= 2e6 ? ['ms', 1e6] : ['µs', 1e3];
  return {
    x: (ns) => pixels(withoutFolds(timeline, ns) - startNs),
    timeAt: pixels.invert,
    unit,
    ticks: pixels.ticks(area.width / 100).map((ns) => ({ x: pixels(ns), label: `${ns / unitNs}` })),
    label: formatTime,
  };
}

function isDrawn(timeline: TimelineScene, { startNs, endNs }: Bar): boolean {
  return (
    startNs < (timeline.gpuNs?.[1] ?? Infinity) &&
    withoutFolds(timeline, endNs) > withoutFolds(timeline, startNs)
  );
}

interface RowsProps {
  readonly run: RunSnapshot;
  readonly fullNs: number;
  readonly area: Box;
  readonly strip?: boolean;
}

const tracksOf = ({ timeline }: RunSnapshot) => TRACKS.filter(({ track }) => timeline.tracks.includes(track));

function Rows({ run, fullNs, area, strip }: RowsProps) {
  const axis = axisOf(run, fullNs, area);
  const { height, pitch } = strip ? STRIP_ROW : ROW;
  const width = (area.width * spanOf(run)) / fullNs;
  const tracks = tracksOf(run).map(({ track, ...named }, row): Track => ({
    ...named,
    box: { x: area.x, y: area.y + 3 + row * pitch, width: Math.max(4, width), height },
    holds: (bar) =>
      bar.track === track &&
      !(track === 'host' && bar.thread) &&
      isDrawn(run.timeline, bar) &&
      !(strip && bar.kind === 'spin'),
  }));
  // No queue is drawn here, and what setting up is left ran beside GPU work, like any other call.
  const plain = run.timeline.bars.map((bar): Bar => ({
    ...bar,
    kind: bar.kind === 'setup' ? 'call' : bar.kind,
    queuedNs: undefined,
    glyph: strip ? undefined : bar.glyph,
  }));
  const bars = tracks.flatMap((track) => layoutTrack({ ...run.timeline, bars: plain }, track, axis));
  return (
    <>
      {!strip && <Ruler axis={axis} area={area} nowNs={NO_PLAYHEAD_NS} />}
      {!strip && <TrackNames tracks={tracks} />}
      <Bars
        bars={strip ? bars.map((bar) => ({ ...bar, beside: undefined })) : bars}
        nowX={right(area) + MARGIN}
        area={area}
      />
    </>
  );
}

function Sooner({ from, area, ns }: { readonly from: number; readonly area: Box; readonly ns: number }) {
  const text = `${formatTime(ns)} sooner`;
  const [to, y, gap] = [right(area), middleY(area), wordsWidth(text) * 0.6 + 10];
  const middle = (from + to) / 2;
  if (to - from < 2 * gap + 12) return null;
  return (
    <>
      <path
        className="p-dimension"
        d={`M${from},${y - 6}v12m0,-6H${middle - gap}M${middle + gap},${y}H${to}m0,-6v12`}
      />
      <text className="v-middle v-heading v-ink" x={middle} y={y}>
        {text}
      </text>
    </>
  );
}

/** One of two runs, on the scale of the longer. */
export function ComparedTimeline({ run, fullNs }: { readonly run: RunSnapshot; readonly fullNs: number }) {
  const ownNs = spanOf(run);
  const closeUp = ownNs < CLOSE_UP_BELOW * fullNs;
  const stripHeight = Math.max(2, tracksOf(run).length) * STRIP_ROW.pitch + 5;
  const top = RULER + (closeUp ? stripHeight + FUNNEL : 0);
  const height = tracksOf(run).length * ROW.pitch + 2;
  return (
    <Picture label={`Timeline of ${run.label}: ${formatTime(ownNs)}`} height={top + height + 2}>
      {(width) => {
        const area = { x: NAMES_WIDTH, y: top, width: width - NAMES_WIDTH - MARGIN, height };
        const strip = { ...area, y: 0, height: stripHeight };
        const end = area.x + (area.width * ownNs) / fullNs;
        const mouth = top - RULER;
        return (
          <>
            {closeUp && (
              <>
                <path
                  className="p-funnel"
                  d={`M${area.x},0H${end + 3}V${bottom(strip)}C${end + 3},${mouth} ${right(area)},${mouth - FUNNEL / 2} ${right(area)},${mouth}H${area.x}Z`}
                />
                <text x={MARGIN} y={middleY(strip)}>
                  Same scale
                </text>
                <text x={area.x + 6} y={mouth - 9}>
                  Close-up
                </text>
                <Rows run={run} fullNs={fullNs} area={strip} strip />
              </>
            )}
            <Rows run={run} fullNs={closeUp ? ownNs : fullNs} area={area} />
            <Sooner from={end + 8} area={closeUp ? strip : area} ns={fullNs - ownNs} />
          </>
        );
      }}
    </Picture>
  );
}
