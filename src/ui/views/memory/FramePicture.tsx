import { bottom, inset, middleX, middleY, right } from '../parts/geometry';
import { codeWidth, fitCode, fitName, fitValue } from '../parts/text';
import type { PlacedFrame, PlacedVariable } from './frame-layout';

function Pointer({ variable, box, arrow }: PlacedVariable & Required<Pick<PlacedVariable, 'arrow'>>) {
  const dotOnLeft = arrow.dot.x < middleX(box);
  // The arrow ends at the edge of the buffer, so how far in it points is written out.
  const offset = variable.target?.index ? ` [${variable.target.index}]` : '';
  const roomy = codeWidth(variable.name + offset) <= box.width - 23;
  return (
    <g className={`hue-${variable.target?.unreachable ? 'hazard' : (variable.target?.hue ?? 'ink')}`}>
      <text className="v-code v-hued" x={box.x + (dotOnLeft ? 18 : 9)} y={middleY(box)}>
        {fitName(variable.name, box.width - 23)}
        {roomy && <tspan className="v-muted">{offset}</tspan>}
      </text>
      {arrow.quiet && <path className="v-arrow" d={`M${arrow.dot.x},${arrow.dot.y}h-17m4,-3l-4,3l4,3`} />}
      <g className={arrow.quiet ? 'v-quiet' : undefined}>
        <path className={arrow.detour ? 'v-arrow v-arrow-detour' : 'v-arrow'} d={arrow.line} />
        <path className="v-solid-text" d={arrow.head} />
      </g>
      <circle className="v-solid-text" cx={arrow.dot.x} cy={arrow.dot.y} r={3} />
    </g>
  );
}

/** A whole number cannot be rounded like a fraction, so the name gives way to it, until it must be given roughly. */
function fitScalar(name: string, value: string, room: number): [string, string] {
  const whole = /^-?\d+$/.test(value);
  if (whole && codeWidth(name.slice(0, 3) + value) > room + 1)
    return fitScalar(name, `≈${Number(value).toExponential(1).replace('+', '')}`, room);
  const shownName = fitCode(name, Math.max(room * (whole ? 0.28 : 0.48), room - codeWidth(value)));
  return [shownName, fitValue(value, room - codeWidth(shownName) + 1)];
}

function Scalar({ variable: { name, value, handle }, box }: PlacedVariable) {
  const room = box.width - 16;
  const bare = handle && codeWidth(name + value) > room;
  const [shownName, shownValue] = bare ? [fitName(name, room), ''] : fitScalar(name, value ?? '???', room);
  return (
    <g className="v-code">
      <text className="v-hued" x={box.x + 6} y={middleY(box)}>
        {shownName}
      </text>
      {value === undefined ? (
        <rect className="v-hatched" {...inset({ ...box, x: right(box) - 30, width: 30 }, 6, 4)} />
      ) : (
        <text className={handle ? 'v-end' : 'v-end v-ink'} x={right(box) - 5} y={middleY(box)}>
          {shownValue}
        </text>
      )}
    </g>
  );
}

/** A function's variables as pills, with an arrow from each pointer. */
export function FramePicture({ frame: { variables, omitted, column } }: { readonly frame: PlacedFrame }) {
  return (
    <>
      {variables.map((placed, index) => {
        const { variable, box, arrow } = placed;
        return (
          <g key={index} data-variable={variable.name} data-value={variable.value}>
            <title>{`${variable.type} ${variable.name}: ${variable.value ?? 'never written'}`}</title>
            <rect
              className={variable.changed ? 'v-pill v-pill-changed' : 'v-pill'}
              {...box}
              rx={arrow ? box.height / 2 : 5}
            />
            {arrow ? <Pointer {...placed} arrow={arrow} /> : <Scalar {...placed} />}
          </g>
        );
      })}
      {omitted > 0 && (
        <text className="v-middle" x={middleX(column)} y={bottom(column) - 10}>
          and {omitted} more
        </text>
      )}
    </>
  );
}
