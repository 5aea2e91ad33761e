import { useState } from 'react';
import { asSlider } from '../parts/interaction';
import type { PlacedBar } from './timeline-layout';
import { describeBar } from './Tracks';

function nearest(row: readonly PlacedBar[], ns: number): PlacedBar {
  const distance = ({ bar }: PlacedBar) => Math.max(0, bar.startNs - ns, ns - bar.endNs);
  return row.reduce((best, next) => (distance(next) < distance(best) ? next : best));
}

/** Left and right walk along a track, up and down go to the nearest bar of the next one, and Enter goes there. */
export function useBarKeys(
  tracks: readonly (readonly PlacedBar[])[],
  nowNs: number,
  onSeekTime: (ns: number) => void,
) {
  const [position, setPosition] = useState<number>();
  const rows = tracks.filter((row) => row.length > 0);
  const bars = rows.flat();
  const walked = position === undefined ? undefined : bars.at(position);
  const current = walked ?? (rows.length > 0 ? nearest(rows[0], nowNs) : undefined);
  if (!current) return { slider: { role: 'img', 'aria-label': 'Nothing happens in this period' } };
  const middleNs = (current.bar.startNs + current.bar.endNs) / 2;
  const value = bars.indexOf(current);
  const own = rows.findIndex((row) => row.includes(current));
  const distanceTo = (row?: readonly PlacedBar[]) =>
    row ? Math.abs(bars.indexOf(nearest(row, middleNs)) - value) : 0;
  const slider = asSlider({
    label: 'Host calls, copies and kernels',
    value,
    count: bars.length,
    text: describeBar(current.bar),
    up: distanceTo(rows[own - 1]),
    down: distanceTo(rows[own + 1]),
    onMove: setPosition,
    onPress: () => onSeekTime(middleNs),
  });
  return { walked, slider: { ...slider, onBlur: () => setPosition(undefined) } };
}
