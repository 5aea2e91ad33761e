import type { LaneTable, LaneValues } from '../../../engine/scene/types';
import { inset, LANES, middleX, type Box } from './geometry';
import { fillRows, layoutLaneValues } from './lane-values-layout';
import { laneBoxes } from './Lanes';
import { fitCode } from './text';

export const VALUE_LINE = 17;

interface Props {
  /** As wide as the lanes, and as many lines high as may be used. Names go to its left. */
  readonly box: Box;
  readonly nameWidth: number;
  readonly chosen: number;
}

export function LaneValueRows({
  rows,
  box,
  nameWidth,
  chosen,
}: Props & { readonly rows: readonly LaneValues[] }) {
  const lanes = laneBoxes(box);
  const lineY = (line: number) => box.y + (line + 0.5) * VALUE_LINE;
  const placed = layoutLaneValues(rows, box.width / LANES, Math.floor(box.height / VALUE_LINE), chosen);
  return placed.map(({ name, hue, firstLine, values }, index) => (
    <g key={index} className={`hue-${hue} v-code`} data-variable={name}>
      <text className="v-end v-hued" x={box.x - 12} y={lineY(firstLine)}>
        {fitCode(name, nameWidth - 12)}
      </text>
      {values.map(({ lane, text, line }) => (
        <text
          key={lane}
          className={lane === chosen ? 'v-middle v-ink v-bold' : 'v-middle v-hued'}
          x={middleX(lanes[lane])}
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
  const used = { ...box, height: lines * VALUE_LINE };
  const y = box.y + (lines + 0.5) * VALUE_LINE;
  const text = rest.map(({ name, value }) => `${name} ${value.startsWith('→') ? '' : '= '}${value}`);
  return (
    <>
      {lines > 0 && <rect className="v-chosen-column" {...inset(laneBoxes(used)[chosen], -1, 0)} rx={4} />}
      <LaneValueRows rows={rows} {...props} box={used} />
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
