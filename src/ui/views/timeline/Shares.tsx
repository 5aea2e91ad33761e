import { scaleLinear } from 'd3-scale';
import type { Hue, TimeShare } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { right, type Box } from '../parts/geometry';
import { fitWords } from '../parts/text';
import { formatTime } from './time-scale';
import { BAR_HUES } from './timeline-layout';

export const SHARE_ROW = 23;
export const SHARES_HEADER = 28;

interface Props {
  readonly title: string;
  readonly hue: Hue;
  readonly shares: readonly TimeShare[];
  /** The length of a full bar, which both sides share. */
  readonly longestNs: number;
  readonly whenEmpty: string;
  readonly box: Box;
}

/** Those that have no row are added up in the last. */
function fitted(shares: readonly TimeShare[], rows: number): readonly TimeShare[] {
  if (shares.length <= rows) return shares;
  const rest = shares.slice(rows - 1);
  return [
    ...shares.slice(0, rows - 1),
    { ...rest[0], label: 'everything else', count: 1, ns: rest.reduce((sum, { ns }) => sum + ns, 0) },
  ];
}

/** Where one side's time went, as a ranked list. */
export function Shares({ title, hue, shares, longestNs, whenEmpty, box }: Props) {
  const nameWidth = box.width * 0.5;
  const length = scaleLinear([0, longestNs], [0, box.width - nameWidth - 64]).clamp(true);
  const total = shares.reduce((sum, { ns }) => sum + ns, 0);
  const shown = fitted(shares, Math.floor((box.height - SHARES_HEADER) / SHARE_ROW));
  return (
    <g className={`hue-${hue}`} role="group" aria-label={title} data-time="past">
      <text className="v-heading v-hued" x={box.x} y={box.y + 9}>
        {title}
      </text>
      {shares.length === 0 ? (
        <text x={box.x} y={box.y + SHARES_HEADER + 9}>
          {whenEmpty}
        </text>
      ) : (
        <text className="v-end" x={right(box)} y={box.y + 9}>
          <tspan className="v-bold v-ink">{formatTime(total)}</tspan> · modelled
        </text>
      )}
      {shown.map(({ label, kind, count, ns }, row) => {
        const y = box.y + SHARES_HEADER + row * SHARE_ROW + 9;
        const times = count > 1 ? ` × ${formatCount(count)}` : '';
        return (
          <g key={`${kind} ${label}`}>
            <text x={box.x} y={y}>
              <tspan className="v-ink">{fitWords(label, nameWidth - 10 - times.length * 7)}</tspan>
              {times}
            </text>
            <g className={`v-bar hue-${BAR_HUES[kind]}`} data-share={kind}>
              <rect x={box.x + nameWidth} y={y - 7} width={Math.max(2, length(ns))} height={14} rx={2} />
            </g>
            <text className="v-end" x={right(box)} y={y}>
              {formatTime(ns)}
            </text>
          </g>
        );
      })}
    </g>
  );
}
