import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { TimelineScene } from '../../../engine/scene/types';
import { foldedScale, type Period } from './time-scale';

const SHORTEST_NS = 200;

/** Wheel, pinch and drag on the returned element change the period, and a period set elsewhere is followed. */
export function useTimeZoom(
  timeline: TimelineScene,
  period: Period | undefined,
  [left, right]: readonly [number, number],
  onChange: (period: Period | undefined) => void,
) {
  const target = useRef<SVGGElement>(null);
  const folded = foldedScale(timeline);
  const width = right - left;
  const deepest = Math.max(1, timeline.totalNs / SHORTEST_NS);

  const report = useEffectEvent(({ transform, sourceEvent }: D3ZoomEvent<SVGGElement, unknown>) => {
    if (!sourceEvent) return;
    const timeAt = (x: number) => folded.invert((transform.invertX(x) - left) / width);
    onChange(transform.k <= 1.001 ? undefined : [timeAt(left), timeAt(right)]);
  });

  useEffect(() => {
    if (!target.current) return undefined;
    const extent: [[number, number], [number, number]] = [
      [left, 0],
      [right, 1],
    ];
    const behaviour = zoom<SVGGElement, unknown>()
      .extent(extent)
      .translateExtent(extent)
      .scaleExtent([1, deepest])
      .clickDistance(4)
      // One finger scrolls the page, until there is something to pan.
      .filter(function (event: MouseEvent | TouchEvent) {
        return 'touches' in event ? event.touches.length > 1 || zoomTransform(this).k > 1 : !event.button;
      })
      .on('zoom', (event: D3ZoomEvent<SVGGElement, unknown>) => report(event));
    const element = select(target.current).call(behaviour).on('dblclick.zoom', null);
    return () => void element.on('.zoom', null);
  }, [left, right, deepest]);

  const [from, to] = period ? period.map(folded) : [0, 1];
  useEffect(() => {
    if (!target.current) return;
    const scale = 1 / (to - from);
    const transform = zoomIdentity.translate(left - scale * (left + from * width), 0).scale(scale);
    select(target.current).call(zoom<SVGGElement, unknown>().transform, transform);
  }, [from, to, left, width]);

  return target;
}
