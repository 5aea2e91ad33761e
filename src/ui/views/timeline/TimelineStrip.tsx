import type { TimelineScene } from '../../../engine/scene/types';
import { arrowhead, bottom, MARGIN, middleX, middleY } from '../parts/geometry';
import { Tag } from '../parts/Tag';
import { useSize, type Size } from '../parts/use-size';
import type { ViewProps } from '../props';
import { formatTime, timeAxis } from './time-scale';
import { callX, layoutTrack, secondProcessOver, type PlacedBar, type Track } from './timeline-layout';
import { Bars, describeBar, Playhead, Ruler, TrackNames } from './Tracks';
import { useBarPointer } from './use-bar-pointer';

const NAMES = 112;
const RULER = 27;
const MOST_ARROWS = 12;

/** A hook from the host's call down to the work that it queued. */
function CallArrow({ work: { box }, from, top }: { work: PlacedBar; from: number; top: number }) {
  const y = middleY(box);
  const room = box.x - from;
  const bend = Math.min(12, room - 6);
  return room > 10 ? (
    <>
      <path
        className="v-queue-line"
        d={`M${from},${top}V${y - bend}q0,${bend} ${bend},${bend}H${box.x - 4}`}
      />
      <path className="v-queue-head" d={arrowhead({ x: box.x, y }, 'right', 5)} />
    </>
  ) : (
    <>
      <path className="v-queue-line" d={`M${from},${top}L${box.x + 1.5},${box.y - 4}`} />
      <path className="v-queue-head" d={arrowhead({ x: box.x + 1.5, y: box.y }, 'down', 4)} />
    </>
  );
}

function Overview({
  timeline,
  size,
  onSeekTime,
}: { timeline: TimelineScene; size: Size } & Pick<ViewProps, 'onSeekTime'>) {
  const area = { x: NAMES, y: RULER, width: size.width - NAMES - MARGIN, height: size.height - RULER - 4 };
  const pitch = (area.height - 2) / 3;
  const row = (index: number) => ({ ...area, y: area.y + 4 + index * pitch, height: pitch - 7 });
  const tracks: Track[] = [
    { name: 'Host', hue: 'host', box: row(0), holds: ({ track }) => track === 'host' },
    { name: 'Copies', hue: 'global', box: row(1), holds: ({ kind }) => kind === 'copy' },
    { name: 'Kernels', hue: 'device', box: row(2), holds: ({ kind }) => kind === 'kernel' },
    secondProcessOver(row(2)),
  ];
  const axis = timeAxis(timeline, undefined, area.x, area.x + area.width);
  const bars = tracks.flatMap((track) => layoutTrack(timeline, track, axis));
  const queued = bars.filter(({ bar }) => bar.queuedNs !== undefined);
  const { hovered, handlers } = useBarPointer(bars, axis, onSeekTime);
  const label = `Timeline of the run, at ${formatTime(timeline.nowNs)} of ${formatTime(timeline.totalNs)}`;
  return (
    <svg className="v-picture v-pressable" {...size} role="img" aria-label={label} {...handlers}>
      <Ruler axis={axis} area={area} nowNs={timeline.nowNs} />
      <TrackNames tracks={tracks} />
      {queued.length <= MOST_ARROWS &&
        queued.map((work, index) => (
          <CallArrow key={index} work={work} from={callX(work.bar, axis)} top={bottom(row(0))} />
        ))}
      <Bars bars={bars} nowX={axis.x(timeline.nowNs)} area={area} />
      <Playhead axis={axis} area={area} nowNs={timeline.nowNs} />
      {hovered && (
        <Tag
          text={describeBar(hovered.bar)}
          at={{ x: middleX(hovered.box), y: middleY(hovered.box) }}
          clearance={hovered.box.height / 2 + 3}
          pictureWidth={size.width}
        />
      )}
    </svg>
  );
}

/** The whole run in three tracks, along the bottom of the page. */
export function TimelineStrip({ scene, onSeekTime }: ViewProps) {
  const [measure, size] = useSize();
  return (
    <div className="v-strip" ref={measure}>
      {size && <Overview timeline={scene.overview} size={size} onSeekTime={onSeekTime} />}
    </div>
  );
}
