import type { MachineScene } from '../../../engine/scene/machine/types';
import { plural } from '../../wording';
import { bottom, type Box, middleX, middleY, volume } from '../parts/geometry';
import { codeWidth, wordsWidth } from '../parts/text';
import { flow, piecesOfCall, wrapSentences, type PathLayout } from './machine-layout';
import { imageName } from './words';

const CHIP = 22;
const CODE_LINE = 19;

function FatBinary({ images, box }: Pick<MachineScene, 'images'> & { readonly box: Box }) {
  const columns = box.height < 36 + 28 * images.length ? 2 : 1;
  const room = columns * Math.floor((box.height - 34) / 28);
  const ordered = images.length > room ? images.toSorted((a, b) => Number(b.used) - Number(a.used)) : images;
  const width = (box.width - 16 - 5 * (columns - 1)) / columns;
  // The usual pair is machine code and then PTX, whose name is shorter.
  const lead =
    columns === 2 && images.length === 2 && images[1].code.startsWith('compute') && width > 66 ? 8 : 0;
  return (
    <g className="hue-device">
      <rect className="m-box" {...box} rx={7} />
      <text className="v-larger v-bold v-hued" x={box.x + 9} y={box.y + 17}>
        Fat binary
      </text>
      {ordered.slice(0, room).map(({ code, used }, index) => {
        const chip = {
          x: box.x + 8 + (index % columns) * (width + 5 + lead),
          y: box.y + 33 + Math.floor(index / columns) * 28,
          width: width + (index === 0 ? lead : -lead),
          height: CHIP,
        };
        const rest = index === room - 1 && images.length > room;
        const name = rest ? `${images.length - index} more` : imageName(code);
        return (
          <g key={code} className="m-chip" data-image={code} data-used={used}>
            <rect {...chip} rx={5} />
            <text className="v-middle v-bold" x={middleX(chip)} y={middleY(chip)}>
              {wordsWidth(name) + 6 < chip.width ? name : name.replace(' code', '')}
            </text>
          </g>
        );
      })}
    </g>
  );
}

function noteOf({ launch, refusal }: MachineScene): string {
  if (refusal) return 'The launch failed, and only an error code says so.';
  if (!launch) return 'It has launched no kernel.';
  if (launch.phase === 'ahead') return 'The host has not reached this line yet.';
  if (launch.library) return 'The library makes this launch for you.';
  const threads = volume([...launch.grid, ...launch.block]);
  return `Returns at once, so the host runs on. One call starts ${plural(threads, 'thread')}.`;
}

function HostCode({ machine, box }: { readonly machine: MachineScene; readonly box: Box }) {
  const { launch } = machine;
  const noted = box.height >= 124;
  const most = Math.max(1, Math.floor((box.height - 42 - (noted ? 42 : 0)) / CODE_LINE));
  const hues = new Map(launch?.args.map(({ value, hue }) => [value, hue]));
  const room = Math.floor((box.width - 20) / codeWidth(' '));
  const lines = flow(piecesOfCall(launch?.call ?? '', room), room, most);
  const band = { ...box, y: box.y + 30, height: lines.length * CODE_LINE + 8 };
  const noteTop = lines.length > 0 ? bottom(band) + 5 : band.y;
  return (
    <g className="hue-host">
      <rect className="m-host-code" {...box} rx={7} />
      <text className="v-larger v-bold v-hued" x={box.x + 9} y={box.y + 17}>
        Host code
      </text>
      {lines.length > 0 && <rect className="m-line" {...band} />}
      {lines.length > 0 && <rect className="v-solid" {...band} width={2.5} />}
      {lines.map((line, row) => (
        <text
          key={row}
          className="v-code v-spaced v-ink"
          x={box.x + 9}
          y={band.y + 4 + (row + 0.5) * CODE_LINE}
        >
          {line
            .flatMap(({ text }) => text.split(/(\w+)/))
            .map((text, index) => (
              <tspan key={index} className={`hue-${hues.get(text) ?? 'ink'} v-hued`}>
                {text}
              </tspan>
            ))}
        </text>
      ))}
      {wrapSentences(noteOf(machine), box.width - 16, Math.floor((bottom(box) - noteTop) / 17)).map(
        (text, row) => (
          <text key={row} x={box.x + 9} y={noteTop + 10 + row * 17}>
            {text}
          </text>
        ),
      )}
    </g>
  );
}

export function HostSide({
  machine,
  layout,
}: {
  readonly machine: MachineScene;
  readonly layout: PathLayout;
}) {
  return (
    <>
      <rect
        className="hue-host m-outer"
        data-lit={machine.part === 'executable'}
        {...layout.executable}
        rx={9}
      />
      <FatBinary images={machine.images} box={layout.fatBinary} />
      <HostCode machine={machine} box={layout.hostCode} />
    </>
  );
}
