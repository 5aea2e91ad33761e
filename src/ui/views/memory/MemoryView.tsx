import { useMemo } from 'react';
import type { CloseUp, MemoryScene, WarpRow } from '../../../engine/scene/types';
import { CloseUpPicture } from '../close-up/CloseUpPicture';
import { fetchesBox } from '../close-up/fetch-layout';
import { bottom, clamp, columnsOf, MARGIN, middleX, right, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { fitWords, wordsWidth } from '../parts/text';
import type { Size } from '../parts/use-size';
import { WarpTile } from '../parts/WarpTile';
import { layoutMemory, leastMapHeight, type MemoryLayout } from './memory-layout';
import { MemoryMap } from './MemoryMap';

const TOP = 12;
const FUNNEL = 24;
const CLOSE_UP = 186;
const STRIP = 64;

function magnified(closeUp: CloseUp): { buffer: string; caption: string } | undefined {
  switch (closeUp.kind) {
    case 'sectors':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, in 32-byte sectors` };
    case 'constant':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, by address` };
    case 'banks':
      return { buffer: closeUp.access.buffer, caption: `${closeUp.access.expression}, in 32 banks` };
    case 'elements':
      return { buffer: closeUp.rows[closeUp.rows.length - 1].buffer, caption: closeUp.caption };
    default:
      return undefined;
  }
}

/** Widens from the thing that is magnified to its close-up. */
function Funnel({ closeUp, layout, box }: { closeUp: CloseUp; layout: MemoryLayout; box: Box }) {
  const subject = magnified(closeUp);
  const region = layout.regions.find(({ buffers }) =>
    buffers.some(({ buffer }) => buffer.key === subject?.buffer),
  );
  const source = region?.box ?? layout.thread?.box;
  if (!source || closeUp.kind === 'summary' || closeUp.kind === 'thread') return null;
  const [left, end] = [source.x + 12, right(source) - 12];
  const [top, base] = [box.y - FUNNEL, box.y + 8];
  const text = fitWords(`Close-up: ${subject?.caption ?? 'the whole warp'}`, box.width * 0.6);
  const half = wordsWidth(text) / 2 + 24;
  const mouth = 'fetches' in closeUp ? fetchesBox(box, closeUp.fetches.length) : box;
  const leftSide = `M${left},${bottom(source)}V${top}C${left},${box.y - 6} ${mouth.x},${top + 8} ${mouth.x},${base}`;
  const rightSide = `H${right(mouth)}C${right(mouth)},${top + 8} ${end},${box.y - 6} ${end},${top}V${bottom(source)}z`;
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
  const tiles = columnsOf({ ...box, y: box.y + 9, height: 46 }, Math.max(4, strip.length), 8);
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
}

export function MemoryView({ memory, strip, step, size, ...selecting }: Props) {
  const { closeUp } = memory;
  const width = size.width - 2 * MARGIN;
  const stripHeight = strip.length > 0 ? STRIP : 0;
  const below = (closeUp ? FUNNEL + CLOSE_UP : 0) + 10 + stripHeight;
  const mapHeight = Math.max(leastMapHeight(memory, width), size.height - TOP - below);
  const height = TOP + mapHeight + below;
  const layout = useMemo(
    () => layoutMemory(memory, { x: MARGIN, y: TOP, width, height: mapHeight }),
    [memory, width, mapHeight],
  );
  const closeUpBox = { x: MARGIN, y: TOP + mapHeight + FUNNEL, width, height: CLOSE_UP };
  const lane = closeUp && 'warp' in closeUp ? selectedLane(selecting.selection, closeUp.warp) : undefined;
  return (
    <svg className="v-picture" width={size.width} height={height} role="group" aria-label="Memory">
      {closeUp && (
        <>
          <Funnel closeUp={closeUp} layout={layout} box={closeUpBox} />
          <CloseUpPicture closeUp={closeUp} box={closeUpBox} step={step} compact={false} {...selecting} />
        </>
      )}
      {strip.length > 0 && (
        <WarpStrip
          strip={strip}
          box={{ x: MARGIN, y: height - STRIP, width, height: STRIP }}
          {...selecting}
        />
      )}
      <MemoryMap memory={memory} layout={layout} step={step} width={size.width} lane={lane} {...selecting} />
    </svg>
  );
}
