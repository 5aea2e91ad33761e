import type { DeviceBuffer, MachineScene } from '../../../engine/scene/machine/types';
import { formatCount } from '../../wording';
import { bottom, type Box, columnsOf, middleY, right } from '../parts/geometry';
import { codeWidth, firstFitting, fitCode } from '../parts/text';
import type { PathLayout } from './machine-layout';

const STATES = ['unwritten', 'partly', 'written'];
const LEAST_BUFFER_WIDTH = 96;

function Buffer({
  buffer,
  box,
  others,
}: {
  readonly buffer: DeviceBuffer;
  readonly box: Box;
  readonly others: number;
}) {
  const name = fitCode(buffer.name, box.width - (others > 0 ? 30 : 0));
  const cells = { ...box, y: box.y + 23, height: box.height - 25 };
  const notes = others > 0 ? [`and ${formatCount(others)} more`, `+${others}`] : [buffer.size, buffer.bytes];
  return (
    <g data-device-buffer={buffer.name}>
      <text className="v-code v-bold v-hued" x={box.x} y={box.y + 10}>
        {name}
      </text>
      <text className="v-end" x={right(box)} y={box.y + 10}>
        {firstFitting(notes, box.width - codeWidth(name) - 2)}
      </text>
      {columnsOf(cells, buffer.written.length, box.width > 130 ? 1.5 : 0.75).map((cell, index) => (
        <rect key={index} className="m-part" data-state={STATES[buffer.written[index]]} {...cell} rx={1.5} />
      ))}
    </g>
  );
}

function Code({ machine: { kernels, load }, box }: { readonly machine: MachineScene; readonly box: Box }) {
  const first = kernels.at(0);
  const loaded = kernels.filter((kernel) => kernel.loaded).length;
  const several =
    kernels.length > 1
      ? [`${loaded} of ${kernels.length} kernels loaded`, `${loaded} of ${kernels.length} loaded`]
      : [];
  const state = first?.loaded
    ? [...several, 'machine code']
    : [load === 'fails' ? 'cannot load' : 'not loaded yet'];
  return (
    <g className="hue-device" data-loaded={first?.loaded ?? false}>
      <rect className={first?.loaded ? 'm-box' : 'm-empty'} {...box} rx={7} />
      <text
        className={first ? 'v-code v-bold v-hued' : undefined}
        x={box.x + 10}
        y={middleY(box) - (first ? 9 : 0)}
      >
        {first ? fitCode(first.name, box.width - 20) : 'No kernels'}
      </text>
      <text x={box.x + 10} y={middleY(box) + 10}>
        {first && firstFitting(state, box.width - 12)}
      </text>
    </g>
  );
}

export function DeviceMemory({
  machine,
  layout,
}: {
  readonly machine: MachineScene;
  readonly layout: PathLayout;
}) {
  const { module, code } = layout;
  const area = { ...code, x: right(code) + 14, width: right(module) - right(code) - 24 };
  const buffers = machine.buffers.slice(0, Math.max(1, Math.floor(area.width / LEAST_BUFFER_WIDTH)));
  const hidden = machine.bufferCount - buffers.length;
  return (
    <g className="hue-global">
      <rect className="m-outer m-tinted" data-lit={machine.part === 'module'} {...module} rx={9} />
      <Code machine={machine} box={code} />
      {columnsOf(area, buffers.length, 14).map((box, index) => (
        <Buffer
          key={index}
          buffer={buffers[index]}
          box={box}
          others={index === buffers.length - 1 ? hidden : 0}
        />
      ))}
      {buffers.length === 0 && (
        <text x={area.x} y={(area.y + bottom(area)) / 2}>
          {firstFitting(['No arrays are allocated here now', 'No arrays'], area.width)}
        </text>
      )}
    </g>
  );
}
