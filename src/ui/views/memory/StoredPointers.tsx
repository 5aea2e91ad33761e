import type { PlacedPointer } from './stored-pointer-layout';

/** A dot under each cell that holds a pointer, and an arrow to its target. The lit ones lie on top. */
export function StoredPointers({ pointers }: { readonly pointers: readonly PlacedPointer[] }) {
  return pointers
    .toSorted((a, b) => Number(a.lit) - Number(b.lit))
    .map(({ from, to, hue, dot, line, head, lit }, index) => (
      <g key={index} className={`hue-${hue} v-inert`} data-pointer={from} data-target={to}>
        <path className={lit || hue === 'hazard' ? 'v-arrow' : 'v-arrow v-arrow-resting'} d={line} />
        <path className="v-solid-text" d={head} />
        <circle className="v-solid-text" cx={dot.x} cy={dot.y} r={2.5} />
      </g>
    ));
}
