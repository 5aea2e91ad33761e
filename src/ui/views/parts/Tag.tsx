import { clamp, type Point } from './geometry';
import { codeWidth, fitCode } from './text';

interface Props {
  readonly text: string;
  /** What it points at. The tag sits above, or below where there is no room. */
  readonly at: Point;
  readonly clearance: number;
  readonly pictureWidth: number;
}

const HEIGHT = 22;

/** The label that follows the pointer. */
export function Tag({ text, at, clearance, pictureWidth }: Props) {
  const shown = fitCode(text, pictureWidth - 24);
  const width = codeWidth(shown) + 16;
  const x = clamp(at.x - width / 2, 4, pictureWidth - width - 4);
  const above = at.y - clearance - HEIGHT;
  const y = above < 2 ? at.y + clearance : above;
  return (
    <g className="v-tag" role="tooltip">
      <rect x={x} y={y} width={width} height={HEIGHT} rx={6} />
      <text x={x + 8} y={y + HEIGHT / 2} className="v-code">
        {shown}
      </text>
    </g>
  );
}
