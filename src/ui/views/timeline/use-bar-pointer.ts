import { useState, type MouseEvent } from 'react';
import { bottom, clamp, inset, right, type Point } from '../parts/geometry';
import { pointerAt } from '../parts/interaction';
import type { TimeAxis } from './time-scale';
import type { PlacedBar } from './timeline-layout';

function barAt(bars: readonly PlacedBar[], { x, y }: Point): PlacedBar | undefined {
  return bars.findLast(({ box }) => {
    const reach = inset(box, box.width < 8 ? -3 : 0, 0);
    return x >= reach.x && x <= right(reach) && y >= reach.y && y <= bottom(reach);
  });
}

/** Finds the bar under the pointer. A press goes to that moment, kept inside the bar if one was pressed. */
export function useBarPointer(bars: readonly PlacedBar[], axis: TimeAxis, onSeekTime: (ns: number) => void) {
  const [at, setAt] = useState<Point>();
  const onClick = (event: MouseEvent<SVGElement>) => {
    const point = pointerAt(event);
    const bar = barAt(bars, point)?.bar;
    const ns = Math.max(0, axis.timeAt(point.x));
    onSeekTime(bar ? clamp(ns, bar.startNs, Math.max(bar.startNs, bar.endNs - 1)) : ns);
  };
  return {
    hovered: at && barAt(bars, at),
    handlers: {
      onClick,
      onPointerMove: (event: MouseEvent<SVGElement>) => setAt(pointerAt(event)),
      onPointerLeave: () => setAt(undefined),
    },
  };
}
