import type { WarpRow } from '../../../engine/scene/types';
import { bottom, inset, right, type Box } from './geometry';
import { asButton, isHeld, toggleWarp, type Selecting } from './interaction';
import { SmallLanes } from './Lanes';
import { firstFitting, wordsWidth } from './text';

/** What a warp is doing, from the fullest wording to the shortest. */
export function warpStatus({ state, line }: WarpRow): string[] {
  if (state === 'waiting') return ['not started'];
  if (state === 'exited' || line === undefined) return [state];
  const doing = { running: 'running', ready: 'ready,', barrier: 'barrier,' }[state];
  return [`${doing} line ${line}`, `line ${line}`];
}

interface Props extends Selecting {
  readonly warp: WarpRow;
  readonly name: string;
  readonly box: Box;
}

/** A warp in small. Pressing it holds the focus there. */
export function WarpTile({ warp, name, box, selection, onSelect }: Props) {
  const roomy = box.height > 40;
  const slim = box.height < 24;
  const inner = inset(box, roomy ? 12 : slim ? 4 : 6, roomy ? 9 : slim ? 2 : 4);
  const held = isHeld(selection, warp);
  const title = held && roomy ? `${name} · held` : name;
  const statuses = warpStatus(warp);
  const laneHeight = roomy ? 13 : 8;
  const lanes = slim
    ? { ...inset(inner, 0, 2), x: inner.x + 27, width: inner.width - 27 }
    : { ...inner, y: bottom(inner) - laneHeight, height: laneHeight };
  return (
    <g
      className="hue-device v-pressable"
      aria-pressed={held}
      {...asButton(`${name}, ${statuses[0]}`, () => onSelect(toggleWarp(selection, warp)))}
    >
      <rect className={warp.focused ? 'v-tile v-tile-focused' : 'v-tile'} {...box} rx={roomy ? 7 : 5} />
      <text className={warp.state === 'exited' ? 'v-bold' : 'v-bold v-hued'} x={inner.x} y={inner.y + 6}>
        {title}
      </text>
      <text className="v-end" x={right(inner)} y={inner.y + 6}>
        {!slim && firstFitting(statuses, inner.width - wordsWidth(title) - 6)}
      </text>
      <SmallLanes warp={warp} box={lanes} />
    </g>
  );
}
