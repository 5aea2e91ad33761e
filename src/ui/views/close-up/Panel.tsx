import type { ReactNode } from 'react';
import type { Hue } from '../../../engine/scene/types';
import { right, type Box } from '../parts/geometry';
import { firstFitting, fitWords, wordsWidth } from '../parts/text';

export const PANEL_HEADER = 34;
export const PANEL_PADDING = 14;

interface Props {
  readonly box: Box;
  readonly hue: Hue | 'ink';
  readonly title: string;
  readonly explanation: string;
  readonly verdict?: string;
  /** How the verdict is known. */
  readonly basis?: 'counted';
  readonly children: ReactNode;
}

/** A tinted frame with a heading, around one close-up. */
export function Panel({ box, hue, title, explanation, verdict = '', basis, children }: Props) {
  const y = box.y + 19;
  const suffix = basis ? ` · ${basis}` : '';
  const room = box.width - 2 * PANEL_PADDING - wordsWidth(title + verdict) * 1.2 - wordsWidth(suffix) - 28;
  return (
    <g className={`hue-${hue}`} role="group" aria-label={`${title}: ${explanation} ${verdict}`}>
      <rect className="v-region" {...box} rx={10} />
      <text x={box.x + PANEL_PADDING} y={y}>
        <tspan className="v-heading v-hued">{title}</tspan>
        <tspan dx={12}>
          {firstFitting([explanation, explanation.replace(/\. .*/, '.')], room) ||
            (room > 260 && fitWords(explanation, room))}
        </tspan>
      </text>
      <text className="v-end v-larger" x={right(box) - PANEL_PADDING} y={y}>
        <tspan className="v-bold v-hued">{verdict}</tspan>
        {suffix}
      </text>
      {children}
    </g>
  );
}
