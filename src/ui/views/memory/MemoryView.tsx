import { useMemo } from 'react';
import type { CloseUp, MemoryScene, WarpRow } from '../../../engine/scene/types';
import { CloseUpPicture } from '../close-up/CloseUpPicture';
import { fitElements } from '../close-up/elements-layout';

import { bottom, clamp, columnsOf, isNarrow, MARGIN, middleX, right, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { fitWords, wordsWidth } from '../parts/text';
import type { Size } from '../parts/use-size';
import { WarpTile } from '../parts/WarpTile';
import { BufferTools } from './BufferTools';
import { KEY_LINE, KeyLine, RememberedLine } from './KeyLine';
import { layoutMemory, type MemoryLayout } from './memory-layout';
import { MemoryMap } from './MemoryMap';
import { OpenBuffer } from './OpenBuffer';

const TOP = 12;
const FUNNEL = 24;
const CLOSE_UP = { full: 186, tall: 250, low: 140, narrow: 214 };
const TOOLS = 38;
const LEAST_OPEN = 160;
const SMALL_BUFFER = 1100;
const STRIP = 64;

function magnified(closeUp: CloseUp, width: number): { buffer: string; caption: string } | undefined {
  switch (closeUp.kind) {
    case 'sectors':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, in 32-byte sectors` };
    case 'constant':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, by address` };
    case 'banks':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, in 32 banks` };
    case 'atomics':
      return { buffer: closeUp.access.buffer, caption: 'the queue at each cell' };
    case 'pages':
      return { buffer: closeUp.buffer, caption: `the pages of ${closeUp.name}` };
    case 'elements':
      return {
        buffer: closeUp.rows[closeUp.rows.length - 1].buffer,
        caption: fitElements(closeUp, width).caption,
      };
    default:
      return undefined;
  }
}

/** Widens from the thing that is magnified to its close-up. */
function Funnel({ closeUp, layout, box }: { closeUp: CloseUp; layout: MemoryLayout; box: Box }) {
  const subject = magnified(closeUp, box.width);
  const region = layout.regions.find(({ buffers }) =>
    buffers.some(({ buffer }) => buffer.key === subject?.buffer),
  );
  const source = region?.box ?? layout.thread?.box;
  if (!source || ['summary', 'thread', 'barrier'].includes(closeUp.kind)) return null;
  const [left, end] = [source.x + 12, right(source) - 12];
  const [top, base] = [box.y - FUNNEL, box.y + 8];
  const text = fitWords(`Close-up: ${subject?.caption ?? 'the whole warp'}`, Math.max(box.width * 0.6, 300));
  const half = wordsWidth(text) / 2 + 24;

  // Under a region that is not the lowest, it would cover the others.
  const neck = top - bottom(source) > 12 ? top : bottom(source);
  const leftSide = `M${left},${neck}V${top}C${left},${box.y - 6} ${box.x},${top + 8} ${box.x},${base}`;
  const rightSide = `H${right(box)}C${right(box)},${top + 8} ${end},${box.y - 6} ${end},${top}V${neck}z`;
  return (
    <g className={`hue-${region?.region.hue ?? 'local'}`}>
      <path className="v-funnel" d={leftSide + rightSide} />
      <text
        className="v-middle v-hued"
        x={clamp(middleX(source), box.x + half, right(box) - half)}
        y={box.y - 11}
      >
        {text}
      </text>
    </g>
  );
}

function WarpStrip({ strip, box, ...selecting }: { strip: readonly WarpRow[]; box: Box } & Selecting) {
  const tiles = columnsOf({ ...box, y: box.y + 9, height: 46 }, strip.length, 8);
  return (
    <g role="group" aria-label="Warps">
      <path className="v-rule" d={`M0,${box.y + 0.5}H${right(box) + MARGIN}`} />
      {strip.map((warp, index) => (
        <WarpTile
          key={index}
          warp={warp}
          name={`b${warp.block} w${warp.warp}`}
          box={tiles[index]}
          {...selecting}
        />
      ))}
    </g>
  );
}

interface Props extends Selecting {
  readonly memory: MemoryScene;
  readonly strip: readonly WarpRow[];
  readonly step: number;
  readonly size: Size;
  readonly onSeek: (step: number) => void;
}

/** As height runs short the strip of warps goes, and then the close-up takes its lower form. */
function partsBelow({ closeUp, open, sm }: MemoryScene, warps: number, { width, height }: Size) {
  const compact = height < 470 || open !== undefined;
  const closeUpHeight = compact
    ? CLOSE_UP.low
    : isNarrow(width)
      ? CLOSE_UP.narrow
      : clamp(Math.round(height * 0.305), CLOSE_UP.full, CLOSE_UP.tall);
  // An open buffer takes the whole view, unless it is small, the view is tall and a kernel is at work.
  const reserved =
    closeUp !== undefined &&
    (!open || (open.written.length <= SMALL_BUFFER && height >= 540 && sm !== undefined));
  return {
    closeUp: reserved ? closeUp : undefined,
    compact,
    closeUpHeight: reserved ? closeUpHeight : 0,
    stripRoom: warps > 1 && height >= 540 && !open && !isNarrow(width) ? STRIP : 0,
  };
}

export function MemoryView({ memory, strip, step, size, selection, onSelect, onSeek }: Props) {
  const { open, rememberedStep } = memory;
  const remembered = rememberedStep !== undefined;
  const selecting: Selecting = {
    selection,
    onSelect: (next) => {
      // Who wrote a cell can be asked only while it exists.
      if (remembered && next.cell && next.cell !== selection.cell) onSeek(rememberedStep);
      onSelect(next);
    },
  };
  const width = size.width - 2 * MARGIN;
  const room = size.height - (open ? TOOLS * (size.width < 800 ? 2 : 1) : 0);
  const { closeUp, compact, closeUpHeight, stripRoom } = partsBelow(memory, remembered ? 0 : strip.length, {
    width,
    height: room,
  });
  const keyed = memory.coverage !== undefined || selection.warp !== undefined;
  const top = (open ? 4 : TOP) + (Number(keyed) + Number(remembered)) * KEY_LINE;
  const gap = open ? 10 : FUNNEL;
  const below = (closeUp ? gap + closeUpHeight : 0) + 10;
  const offered = room - top - below;
  const physical = selection.display?.map === 'physical';
  const layout = useMemo(() => {
    if (memory.open) return undefined;
    const layOut = (height: number) => layoutMemory(memory, { x: MARGIN, y: top, width, height }, physical);
    const aboveStrip = layOut(offered - stripRoom);
    return aboveStrip.height > offered - stripRoom ? layOut(offered) : aboveStrip;
  }, [memory, top, width, offered, stripRoom, physical]);
  const main = { x: MARGIN, y: top, width, height: layout?.height ?? Math.max(LEAST_OPEN, offered) };
  const stripHeight = Math.max(0, offered - main.height);
  const height = bottom(main) + below + stripHeight;
  const closeUpBox = { ...main, y: bottom(main) + gap, height: closeUpHeight };
  const lane =
    memory.closeUp && 'warp' in memory.closeUp ? selectedLane(selection, memory.closeUp.warp) : undefined;
  return (
    <>
      {open && <BufferTools buffer={open} {...selecting} />}
      <svg className="v-picture" width={size.width} height={height} role="group" aria-label="Memory">
        {remembered && (
          <RememberedLine step={rememberedStep} box={{ ...main, y: open ? 4 : TOP }} onSeek={onSeek} />
        )}
        {keyed && <KeyLine memory={memory} box={{ ...main, y: top - KEY_LINE }} {...selecting} />}
        {closeUp && layout && <Funnel closeUp={closeUp} layout={layout} box={closeUpBox} />}
        <g className={remembered ? 'v-remembered' : undefined}>
          {layout && (
            <MemoryMap
              memory={memory}
              layout={layout}
              step={step}
              width={size.width}
              lane={lane}
              {...selecting}
            />
          )}
          {open && (
            <OpenBuffer buffer={open} box={main} lane={lane} pictureWidth={size.width} {...selecting} />
          )}
        </g>
        {closeUp && (
          <CloseUpPicture closeUp={closeUp} box={closeUpBox} step={step} compact={compact} {...selecting} />
        )}
        {stripHeight > 0 && (
          <WarpStrip strip={strip} box={{ ...main, y: height - STRIP, height: STRIP }} {...selecting} />
        )}
      </svg>
    </>
  );
}
