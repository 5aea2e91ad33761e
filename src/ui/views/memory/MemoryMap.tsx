import type { Hue, MemoryScene, RegionScene } from '../../../engine/scene/types';
import { middleX, middleY, right, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { firstFitting, wordsWidth } from '../parts/text';
import { Buffers } from './Buffers';
import { Bus, BusWords, Crossing } from './Bus';
import { headingOf } from './cell-words';
import { FramePicture } from './FramePicture';
import type { Hardware, MemoryLayout } from './memory-layout';
import { OPEN_ICON, REGION_PADDING, type PlacedRegion } from './pack-buffers';

const HEADING_SCALE = 1.17;
/** Said in place of a region's owner, where the physical map is asked for but there is no room for its frames. */
const PLACES: Partial<Record<Hue, string>> = {
  global: 'DRAM',
  constant: 'DRAM',
  local: 'DRAM',
  shared: 'on the SM',
};

function whenEmpty({ ended, stack, hasKernels }: MemoryScene, { hue, hidden }: RegionScene): string[][] {
  if (hidden && (hue !== 'host' || !stack?.variables.length))
    return [['Its buffers are not shown.', 'Not shown.']];
  if (hue !== 'host') {
    if (ended && hasKernels) return [['Nothing is left allocated here.', 'Nothing is left.']];
    return [['Nothing is allocated here.', 'Nothing yet.'], ['cudaMalloc reserves device memory.']];
  }
  if (ended && !stack?.variables.length)
    return [['The program has ended,', 'All gone.'], ['and its variables are gone.']];
  // A few variables stay at the top, unless they are pointers, which line up with their targets.
  if (stack?.variables.length)
    return stack.variables.length < 4 && !stack.variables.some(({ target }) => target)
      ? [['It holds no array now.', 'No array.']]
      : [];
  return [['Variables and arrays', 'Nothing yet.'], ['appear as they are made.']];
}

/** Buffers that are left out, and a scale that no heading has room for, must be said before anything else. */
function notesOf({ region: { notes, omitted }, buffers }: PlacedRegion): readonly string[] {
  const unsaid = buffers.some(({ buffer, slot }) => !headingOf(buffer, slot.width - OPEN_ICON).scaleSaid);
  if (omitted)
    return [...(unsaid ? [`condensed · ${omitted} not shown`] : []), `${omitted} not shown`, omitted];
  if (!unsaid) return notes;
  const scales = new Set(buffers.map(({ buffer }) => buffer.scale));
  return [...(scales.size === 1 ? scales : []), 'not every element has a cell', 'condensed'];
}

interface RegionProps extends PlacedRegion {
  readonly notes: readonly string[];
  readonly whenEmpty: readonly (readonly string[])[];
}

function RegionFrame({ region, box, content, notes, whenEmpty: lines }: RegionProps) {
  const room = box.width - 2 * REGION_PADDING;
  const fits = wordsWidth(region.title) * HEADING_SCALE + wordsWidth(notes.at(-1) ?? '') + 16 <= room;
  const title = fits ? region.title : region.title.split(' ')[0];
  return (
    <g className={`hue-${region.hue}`}>
      <rect className="v-region" {...box} rx={10} />
      <text className="v-heading v-hued" x={box.x + REGION_PADDING} y={box.y + 18}>
        {title}
      </text>
      <text className="v-end" x={right(box) - REGION_PADDING} y={box.y + 18}>
        {firstFitting(notes, room - wordsWidth(title) * HEADING_SCALE - 8)}
      </text>
      {region.buffers.length === 0 &&
        lines.map((wordings, line) => (
          <text key={line} className="v-middle" x={middleX(content)} y={middleY(content) - 18 + line * 18}>
            {firstFitting(wordings, content.width)}
          </text>
        ))}
    </g>
  );
}

function HardwareFrame({ kind, title, notes, box, clear = box }: Hardware) {
  const [x, y] = [middleX(clear), middleY(clear)];
  const upright = box.height > box.width;
  return kind === 'cache' ? (
    <g>
      <rect className="v-tile" {...box} rx={7} />
      <text className="v-middle" x={x} y={y} transform={upright ? `rotate(-90 ${x} ${y})` : undefined}>
        {firstFitting([...notes, title], Math.max(clear.width, clear.height) - 8)}
      </text>
    </g>
  ) : (
    <g data-hardware={title}>
      <rect className="v-hardware" {...box} rx={14} />
      <text className="v-bold v-ink" x={box.x + 12} y={box.y + 14}>
        {title}
      </text>
      <text className="v-end" x={right(box) - 12} y={box.y + 14}>
        {firstFitting(notes, box.width - wordsWidth(title) - 30)}
      </text>
    </g>
  );
}

function ThreadFrame({ box, title }: { readonly box: Box; readonly title?: string }) {
  return (
    <>
      <rect className="v-region" {...box} rx={10} />
      <text className="v-heading v-hued" x={box.x + 10} y={box.y + 18}>
        Registers
      </text>
      {title ? (
        <text x={box.x + 10} y={box.y + 35}>
          {title}
        </text>
      ) : (
        ['No thread', 'to show.'].map((text, line) => (
          <text key={line} className="v-middle" x={middleX(box)} y={middleY(box) - 6 + line * 18}>
            {text}
          </text>
        ))
      )}
    </>
  );
}

interface Props extends Selecting {
  readonly memory: MemoryScene;
  readonly layout: MemoryLayout;
  readonly step: number;
  readonly width: number;
  /** The chosen lane of the warp that stepped. */
  readonly lane?: number;
}

/** Every memory space with its buffers, the variables that point into them, and the bus. */
export function MemoryMap({ memory, layout, step, width, lane, selection, onSelect }: Props) {
  const buffers = layout.regions.flatMap((region) => region.buffers);
  const { copy } = memory.bus;
  const [from, to] = [copy?.from, copy?.to].map((key) => buffers.find(({ buffer }) => buffer.key === key));
  const placesInWords = selection.display?.map === 'physical' && layout.hardware.length === 0;
  return (
    <>
      {layout.hardware.map((hardware) => (
        <HardwareFrame key={hardware.kind + hardware.notes[0]} {...hardware} />
      ))}
      {layout.regions.map((placed) => {
        const { hue } = placed.region;
        const place = placesInWords && PLACES[hue];
        return (
          <RegionFrame
            key={hue}
            {...placed}
            notes={place ? [place] : notesOf(placed)}
            whenEmpty={whenEmpty(memory, placed.region)}
          />
        );
      })}
      <Bus bus={memory.bus} box={layout.bus} />
      {layout.thread && (
        <g className="hue-local" role="group" aria-label="Registers">
          <ThreadFrame box={layout.thread.box} title={memory.registers?.title} />
          {layout.thread.frame && <FramePicture frame={layout.thread.frame} />}
        </g>
      )}
      {layout.stack && (
        <g className="hue-host" role="group" aria-label={`Variables of ${memory.stack?.title}`}>
          <FramePicture frame={layout.stack} />
        </g>
      )}

      <Buffers
        buffers={buffers}
        lane={lane}
        pictureWidth={width}
        headed
        bus={layout.bus}
        selection={selection}
        onSelect={onSelect}
      >
        <BusWords bus={memory.bus} box={layout.bus} />
        {copy && from && to && <Crossing key={step} from={from} to={to} size={copy.size} bus={layout.bus} />}
      </Buffers>
    </>
  );
}
