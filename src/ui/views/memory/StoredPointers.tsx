import type { Box } from '../parts/geometry';
import type { PlacedBuffer } from './pack-buffers';
import { layoutStoredPointers } from './stored-pointer-layout';

/** A dot under each cell that holds a pointer, and an arrow to its target. */
export function StoredPointers({
  buffers,
  bus,
}: {
  readonly buffers: readonly PlacedBuffer[];
  readonly bus?: Box;
}) {
  return layoutStoredPointers(buffers, bus).map(({ from, to, hue, dot, line, head, lit }, index) => (
    <g key={index} className={`hue-${hue} v-inert`} data-pointer={from} data-target={to}>
      <path className={lit || hue === 'hazard' ? 'v-arrow' : 'v-arrow v-arrow-detour'} d={line} />
      <path className="v-solid-text" d={head} />
      <circle className="v-solid-text" cx={dot.x} cy={dot.y} r={2.5} />
    </g>
  ));
}
