import type { MachinePart } from '../../../engine/scene/types';
import type { Box } from '../parts/geometry';
import { asButton, withDisplay, type Selecting } from '../parts/interaction';
import { firstFitting, wordsWidth } from '../parts/text';
import type { Wire } from './machine-layout';

export function choosePart({ selection, onSelect }: Selecting, part: MachinePart | undefined): void {
  onSelect(withDisplay(selection, { part }));
}

interface HeadingProps extends Selecting {
  readonly number: number;
  readonly part: MachinePart;
  readonly lit: MachinePart;
  /** Each from the fullest wording to the shortest. */
  readonly titles: readonly string[];
  readonly notes?: readonly string[];
  /** What it stands above. */
  readonly box: Box;
}

/** A numbered stop. Pressing it keeps it lit. */
export function Heading({ number, part, lit, titles, notes = [], box, ...selecting }: HeadingProps) {
  const held = selecting.selection.display?.part === part;
  const y = box.y - 16;
  const title = firstFitting(titles, (box.width - 14) / 1.12) || titles[titles.length - 1];
  return (
    <g
      className="m-heading v-pressable"
      data-part={part}
      data-lit={lit === part}
      aria-pressed={held}
      {...asButton(`${number} ${titles[0]}`, () => choosePart(selecting, held ? undefined : part))}
    >
      <circle cx={box.x + 10} cy={y} r={9.5} />
      <text className="m-number v-middle" x={box.x + 10} y={y}>
        {number}
      </text>
      <text x={box.x + 26} y={y}>
        <tspan className="v-heading v-ink">{title}</tspan>
        <tspan dx={8}>{firstFitting(notes, box.width - 28 - wordsWidth(title) * 1.15)}</tspan>
      </text>
    </g>
  );
}

interface ArrowProps {
  readonly wire: Wire;
  readonly kind: 'once' | 'launch' | 'plain';
  /** Something goes along it in this step. */
  readonly carrying?: boolean;
}

export function Arrow({ wire, kind, carrying = false }: ArrowProps) {
  return (
    <g className="m-arrow" data-kind={kind} data-carrying={carrying}>
      <path className="m-shaft" d={wire.path} />
      <path className="m-head" d={wire.head} />
      {carrying && (
        <rect
          className="m-parcel"
          x={-9}
          y={-6}
          width={18}
          height={12}
          rx={3}
          style={{ offsetPath: `path('${wire.path}')` }}
        />
      )}
    </g>
  );
}
