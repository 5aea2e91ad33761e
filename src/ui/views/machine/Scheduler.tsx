import type { MachineLaunch } from '../../../engine/scene/machine/types';
import type { BlockState } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { bottom, type Box, inset } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import { tilesIn } from './machine-layout';

const ROWS: readonly (readonly [BlockState, string])[] = [
  ['done', 'done'],
  ['resident', 'running'],
  ['waiting', 'waiting'],
];
/** A larger grid is drawn as shares of a bar. */
const MOST_TILES = 64;
const MOST_IN_A_ROW = 12;

function Blocks({
  count,
  total,
  box,
}: {
  readonly count: number;
  readonly total: number;
  readonly box: Box;
}) {
  if (total <= MOST_TILES)
    return tilesIn(
      box,
      total,
      Math.min(20, box.width / (total <= MOST_IN_A_ROW ? Math.max(8, total) : 8) - 0.01),
    ).map((tile, index) => (
      <rect
        key={index}
        className={index < count ? 'm-block' : 'm-track'}
        {...tile}
        rx={Math.min(3, tile.width / 4)}
      />
    ));
  const bar = { ...box, height: Math.min(14, box.height) };
  return (
    <>
      <rect className="m-track" {...bar} rx={3} />
      {count > 0 && (
        <rect className="m-block" {...bar} width={Math.max(3, (bar.width * count) / total)} rx={3} />
      )}
    </>
  );
}

export function Scheduler({
  launch,
  lit,
  box,
}: {
  readonly launch?: MachineLaunch;
  readonly lit: boolean;
  readonly box: Box;
}) {
  const inner = inset(box, 9, 4);
  const counts = launch?.counts ?? { done: 0, resident: 0, waiting: 0 };
  const total = counts.done + counts.resident + counts.waiting;
  const row = (inner.height - 20) / ROWS.length;
  const waves = launch ? `${formatCount(launch.wave)} of ${formatCount(launch.waves)}` : '';
  return (
    <g className="hue-device">
      <rect className="m-outer m-plain" data-lit={lit} {...box} rx={9} />
      {ROWS.map(([state, word], index) => {
        const y = inner.y + index * row;
        const busy = state === 'resident' && counts[state] > 0;
        return (
          <g key={state} data-blocks={state} data-count={counts[state]}>
            <text className={busy ? 'v-bold v-hued' : undefined} x={inner.x} y={y + 10}>
              {formatCount(counts[state])} {word}
            </text>
            <Blocks count={counts[state]} total={total} box={{ ...inner, y: y + 20, height: row - 23 }} />
          </g>
        );
      })}
      {launch?.phase === 'running' && (
        <text className="v-bold v-ink" x={inner.x} y={bottom(inner) - 9} data-wave>
          {firstFitting([`wave ${waves}`, waves], inner.width + 8)}
        </text>
      )}
    </g>
  );
}
