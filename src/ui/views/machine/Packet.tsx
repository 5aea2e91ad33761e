import type { MachineLaunch, MachineScene } from '../../../engine/scene/machine/types';
import type { Hue } from '../../../engine/scene/types';
import { formatSize } from '../../wording';
import { bottom, type Box, inset, middleX, right } from '../parts/geometry';
import { codeWidth, fitCode, fitWords } from '../parts/text';
import { flow, PACKET_ROW, type PathLayout, wrapSentences } from './machine-layout';

const ARGUMENT_LINE = 17;

interface Piece {
  readonly text: string;
  readonly hue?: Hue | 'ink';
}

function fieldsOf(
  { kernel, grid, block, dynamicSharedBytes, stream }: MachineLaunch,
  whole: boolean,
): [string, Piece][] {
  const fields: [string, Piece][] = [
    ['function', { text: kernel, hue: 'device' }],
    ['grid', { text: grid.join(', '), hue: 'ink' }],
    ['block', { text: block.join(', '), hue: 'ink' }],
  ];
  if (whole || dynamicSharedBytes > 0)
    fields.push([
      'shared',
      { text: formatSize(dynamicSharedBytes), hue: dynamicSharedBytes > 0 ? 'shared' : 'ink' },
    ]);
  if (whole || stream > 0)
    fields.push(['stream', { text: stream > 0 ? `${stream}` : 'default', hue: 'ink' }]);
  return fields;
}

/** From the function's name up to its code, which the packet only points at. */
function FunctionPointer({ x, y, code }: { readonly x: number; readonly y: number; readonly code: Box }) {
  const turn = right(code) - 10;
  return (
    <g className="hue-device">
      <circle className="v-solid" cx={Math.min(x, turn - 6)} cy={y} r={3} />
      <path
        className="v-arrow"
        d={`M${Math.min(x, turn - 6)},${y}H${turn - 6}q6,0 6,-6V${bottom(code) + 5}`}
      />
      <path className="v-solid" d={`M${turn},${bottom(code)}l4,7h-8z`} />
    </g>
  );
}

function Fields({ launch, layout }: { readonly launch: MachineLaunch; readonly layout: PathLayout }) {
  const box = inset(layout.packet, 9, 4);
  const fields = fieldsOf(launch, box.height >= 7 * PACKET_ROW && launch.args.length <= 4);
  const roomy = box.width > 176;
  const x = box.x + (roomy ? 70 : 54);
  const width = right(box) - x;
  const row = Math.min(PACKET_ROW + 14, box.height / (fields.length + (launch.args.length > 2 ? 2 : 1)));
  const top = box.y + fields.length * row;
  const pieces = launch.args.map(({ name, value, hue }, index): Piece => ({
    text: (value ?? name) + (index < launch.args.length - 1 ? ', ' : ''),
    hue: value === undefined ? undefined : hue,
  }));
  const most = Math.max(1, 1 + Math.floor((bottom(box) - top - row) / ARGUMENT_LINE));
  const lines = flow(
    pieces.length > 0 ? pieces : [{ text: 'none' }],
    Math.floor(width / codeWidth(' ')),
    most,
  );
  const exists = launch.phase === 'queued' || launch.phase === 'running';
  const kernel = fitCode(launch.kernel, width - (layout.stacked ? 0 : 18));
  return (
    <>
      {fields.map(([name, { text, hue }], index) => (
        <g key={name} data-field={name}>
          <text x={box.x} y={box.y + (index + 0.5) * row}>
            {name}
          </text>
          <text className={`v-code hue-${hue} v-hued`} x={x} y={box.y + (index + 0.5) * row}>
            {index === 0 ? kernel : fitCode(codeWidth(text) > width ? text.replaceAll(' ', '') : text, width)}
          </text>
          <path className="m-rule" d={`M${box.x},${box.y + (index + 1) * row}h${box.width}`} />
        </g>
      ))}
      <text x={box.x} y={top + row / 2}>
        {roomy ? 'arguments' : 'args'}
      </text>
      <g data-field="arguments">
        {lines.map((line, index) => (
          <text key={index} className="v-code v-spaced" x={x} y={top + row / 2 + index * ARGUMENT_LINE}>
            {line.map(({ text, hue }, position) => (
              <tspan key={position} className={hue && `hue-${hue} v-hued`}>
                {text}
              </tspan>
            ))}
          </text>
        ))}
      </g>
      {exists && !layout.stacked && (
        <FunctionPointer x={x + codeWidth(kernel) + 9} y={box.y + row / 2} code={layout.code} />
      )}
    </>
  );
}

function NoPacket({ refusal, box }: Pick<MachineScene, 'refusal'> & { readonly box: Box }) {
  const text = refusal ? `Refused: ${refusal.replaceAll('`', '')}.` : 'No launch, so no packet.';
  const lines = wrapSentences(text, box.width - 20, Math.floor((box.height - 12) / 17));
  return lines.map((line, index) => (
    <text
      key={index}
      className={refusal ? 'hue-hazard v-hued' : undefined}
      x={box.x + 10}
      y={box.y + 16 + index * 17}
    >
      {line}
    </text>
  ));
}

export function Packet({ machine, layout }: { readonly machine: MachineScene; readonly layout: PathLayout }) {
  const { launch, queue, refusal, part } = machine;
  const { packet } = layout;
  const exists = launch?.phase === 'queued' || launch?.phase === 'running';
  const next = { x: packet.x + 8, y: bottom(packet) - 8, width: packet.width - 16, height: 30 };
  const more = queue && queue.length > 1 ? ` +${queue.length - 1}` : '';
  return (
    <g className="hue-device" data-phase={launch?.phase}>
      <rect className={queue ? 'm-next' : 'v-placeholder'} {...next} rx={7} />
      <text className="v-middle" x={middleX(next)} y={bottom(next) - 11} data-queue={queue?.length ?? 0}>
        {queue ? fitWords(`next: ${queue.next}`, next.width - codeWidth(more)) + more : 'nothing behind it'}
      </text>
      <rect className={exists ? 'm-box' : 'm-empty'} data-lit={part === 'packet'} {...packet} rx={9} />
      {launch ? <Fields launch={launch} layout={layout} /> : <NoPacket refusal={refusal} box={packet} />}
    </g>
  );
}
