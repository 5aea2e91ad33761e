import { bottom, inset, middleX, middleY, right } from '../parts/geometry';
import { codeWidth, fitName } from '../parts/text';
import { fitVariable } from './fit-variable';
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
      {arrow.quiet && (
        <path
          className="v-arrow"
          strokeDasharray="9 3 2 3 2 3 2 9"
          d={`M${arrow.dot.x},${arrow.dot.y}h-24`}
        />
      )}
      <g className={arrow.quiet ? 'v-quiet' : undefined}>
        <path className={arrow.detour ? 'v-arrow v-arrow-detour' : 'v-arrow'} d={arrow.line} />
        <path className="v-solid-text" d={arrow.head} />
      </g>
      <circle className="v-solid-text" cx={arrow.dot.x} cy={arrow.dot.y} r={3} />
    </g>
  );
}

function Scalar({ variable: { name, value, handle }, box }: PlacedVariable) {
  const { snug, ...shown } = fitVariable(name, value ?? '???', box.width - 15, handle);
  return (
    <g className={snug ? 'v-code v-snug' : 'v-code'}>
      <text className="v-hued" x={box.x + 6} y={middleY(box)}>
        {shown.name}
      </text>
      {value === undefined ? (
        <rect className="v-hatched" {...inset({ ...box, x: right(box) - 30, width: 30 }, 6, 4)} />
      ) : (
        <text className={handle ? 'v-end' : 'v-end v-ink'} x={right(box) - 5} y={middleY(box)}>
          {shown.value}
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
