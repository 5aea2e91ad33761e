import type { LaneTable, LaneValues } from '../../../engine/scene/types';
import { clamp, inset, LANES, middleX, right, type Box } from './geometry';
import { apart, fillRows, layoutLaneValues, type PlacedValue } from './lane-values-layout';
import { laneBoxes } from './Lanes';
import { codeWidth, fitCode } from './text';

export const VALUE_LINE = 17;
const ROOMIEST_LINE = 25;

interface Props {
  /** As wide as the lanes, and as many lines high as may be used. Names go to its left. */
  readonly box: Box;
  readonly nameWidth: number;
  readonly chosen: number;
  readonly lineHeight?: number;
}

export function LaneValueRows({
  rows,
  box,
  nameWidth,
  chosen,
  lineHeight = VALUE_LINE,
}: Props & { readonly rows: readonly LaneValues[] }) {
  const lanes = laneBoxes(box);
  const lineY = (line: number) => box.y + (line + 0.5) * lineHeight;
  const centreOf = ({ lane, text }: PlacedValue) =>
    clamp(middleX(lanes[lane]), box.x - 5 + codeWidth(text) / 2, right(box) + 10 - codeWidth(text) / 2);
  const placed = layoutLaneValues(rows, box.width / LANES, Math.round(box.height / lineHeight), chosen);
  return placed.map(({ name, hue, firstLine, values }, index) => (
    <g key={index} className={`hue-${hue} v-code`} data-variable={name}>
      <text className="v-end v-hued" x={box.x - 12} y={lineY(firstLine)}>
        {fitCode(name, nameWidth - 12)}
      </text>
      {apart(
        values.map((value) => ({ ...value, x: centreOf(value) })),
        chosen,
      ).map(({ lane, text, line, x }) => (
        <text
          key={lane}
          className={`v-middle v-snug ${lane === chosen ? 'v-ink v-bold' : 'value' in rows[index] ? '' : 'v-hued'}`}
          x={x}
          y={lineY(firstLine + line)}
          data-of-lane={lane}
          data-value={rows[index].values[lane]}
        >
          {text}
        </text>
      ))}
    </g>
  ));
}

/** A row for each variable. Those that all lanes agree on share the last line where they do not fit as rows. */
export function LaneTableRows({ table, ...props }: Props & { readonly table: LaneTable }) {
  const { box, nameWidth, chosen } = props;
  const { rows, rest, lines } = fillRows(table, box.width / LANES, Math.floor(box.height / VALUE_LINE));
  const lineHeight = Math.min(ROOMIEST_LINE, box.height / Math.max(1, lines + Math.sign(rest.length)));
  const used = { ...box, height: lines * lineHeight };
  const y = box.y + (lines + 0.5) * lineHeight;
  const text = rest.map(({ name, value }) => `${name} ${value.startsWith('→') ? '' : '= '}${value}`);
  return (
    <>
      {lines > 0 && <rect className="v-chosen-band" {...inset(laneBoxes(used)[chosen], -1, 0)} rx={4} />}
      <LaneValueRows rows={rows} {...props} box={used} lineHeight={lineHeight} />
      {rest.length > 0 && (
        <g className="hue-local">
          <text className="v-end" x={box.x - 12} y={y}>
            {nameWidth > 90 ? 'in every lane' : 'all'}
          </text>
          <text className="v-code v-hued v-spaced" x={box.x + 2} y={y}>
            {fitCode(text.join('   '), box.width)}
          </text>
        </g>
      )}
    </>
  );
}
