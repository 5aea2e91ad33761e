// Where each memory goes. The host is always on the left, and the bus lies between it and the GPU.
import type { MemoryScene, RegionScene } from '../../../engine/scene/types';
import { bottom, columnsOf, isNarrow, middleX, right, type Box } from '../parts/geometry';
import { PILL, placeFrame, type PlacedFrame } from './frame-layout';
import { BUFFER_GAP, leastHeight, placeRegion, REGION_PADDING, type PlacedRegion } from './pack-buffers';

/** A piece of hardware: a frame around the memories that it holds, or a cache, which holds none of its own. */
export interface Hardware {
  readonly kind: 'frame' | 'cache';
  readonly title: string;
  readonly notes: readonly string[];
  readonly box: Box;
  /** The part of a cache that no arrow crosses, for its label. */
  readonly clear?: Box;
}

export interface MemoryLayout {
  readonly regions: readonly PlacedRegion[];
  readonly hardware: readonly Hardware[];
  readonly bus: Box;
  readonly stack?: PlacedFrame;
  readonly thread?: { readonly box: Box; readonly frame?: PlacedFrame };
  /** More than was offered, where the buffers need it. */
  readonly height: number;
}

const BUS = { width: 70, narrow: 26, height: 24, above: 18, below: 18 };
const GAP = 8;
const THREAD_WIDTH = PILL.width + 20;
const FRAME = { top: 26, side: 7 };
const CACHE = 22;
const SHARED_ON_CHIP = 150;
const LEAST_HEIGHT = 150;
const LEAST_BESIDE = 140;
const NARROW_PILLS = 4;
const ROOMY = 640;
const ROOMY_HOST = 340;
const WIDE_PILL = 108;

/** Regions in rows, of which the first gets most of any spare height. */
interface Stack {
  readonly least: number;
  readonly place: (box: Box) => PlacedRegion[];
}

function stackOf(rows: readonly (readonly RegionScene[])[], width: number): Stack {
  // The first of a row is as wide as the others together, if it is global memory.
  const boxesOf = (row: readonly RegionScene[], box: Box): Box[] => {
    if (row.length < 2 || row[0].hue !== 'global') return columnsOf(box, row.length, GAP);
    const rest = Math.max((row.length - 1) * LEAST_BESIDE, box.width * 0.4);
    const first = { ...box, width: box.width - rest - GAP };
    return [first, ...columnsOf({ ...box, x: right(box) - rest, width: rest }, row.length - 1, GAP)];
  };
  const heights = rows.map((row) =>
    Math.max(
      ...boxesOf(row, { x: 0, y: 0, width, height: 0 }).map((box, index) =>
        leastHeight(row[index], box.width),
      ),
    ),
  );
  const least = heights.reduce((sum, height) => sum + height + GAP, -GAP);
  const place = (box: Box) => {
    const spare = box.height - least;
    const shareOf = (index: number) =>
      rows.length === 1 ? 1 : index === 0 ? 0.55 : 0.45 / (rows.length - 1);
    let y = box.y;
    return rows.flatMap((row, index) => {
      const band = { ...box, y, height: heights[index] + spare * shareOf(index) };
      y += band.height + GAP;
      return boxesOf(row, band).map((each, column) => placeRegion(row[column], each));
    });
  };
  return { least, place };
}

/** The others go under global memory, two to a row where they fit, or beside it where height is short. */
function deviceStack(global: RegionScene, others: readonly RegionScene[], { width, height }: Box): Stack {
  const perRow = width >= 2 * LEAST_BESIDE ? 2 : 1;
  const rows = others.flatMap((_, index) =>
    index % perRow === 0 ? [others.slice(index, index + perRow)] : [],
  );
  const under = stackOf([[global], ...rows], width);
  const fitsBeside = width >= (others.length + 1) * (LEAST_BESIDE + GAP);
  return under.least > height && fitsBeside ? stackOf([[global, ...others]], width) : under;
}

interface DeviceSide {
  readonly least: number;
  readonly place: (height: number) => { regions: PlacedRegion[]; hardware: Hardware[]; thread?: Box };
}

function logicalSide({ global, others, hasKernels }: MemoryScene, box: Box, narrow: boolean): DeviceSide {
  const threaded = hasKernels && !narrow;
  const memories = { ...box, width: box.width - (threaded ? THREAD_WIDTH + GAP : 0) };
  const { least, place } = deviceStack(global, others, memories);
  return {
    least,
    place: (height) => ({
      regions: place({ ...memories, height }),
      hardware: [],
      thread: threaded ? { ...box, x: right(box) - THREAD_WIDTH, width: THREAD_WIDTH, height } : undefined,
    }),
  };
}

/** Global, constant and local memory are all in the DRAM beside the chip. Only registers and shared memory are in an SM. */
function physicalSide({ global, others, sm }: MemoryScene, box: Box): DeviceSide {
  const shared = others.find(({ hue }) => hue === 'shared');
  const smWidth = THREAD_WIDTH + (shared ? SHARED_ON_CHIP + GAP : 0) + 2 * FRAME.side;
  const within = ({ x, y, width, height }: Box, foot = 0): Box => ({
    x: x + FRAME.side,
    y: y + FRAME.top,
    width: width - 2 * FRAME.side,
    height: height - FRAME.top - FRAME.side - foot,
  });
  const dramBox = { ...box, width: box.width - smWidth - CACHE - 2 * GAP };
  const dram = deviceStack(
    global,
    others.filter((region) => region !== shared),
    within(dramBox),
  );
  const onChip = Math.max(LEAST_HEIGHT - 50, shared ? leastHeight(shared, SHARED_ON_CHIP) : 0) + CACHE + GAP;
  return {
    least: Math.max(dram.least, onChip) + FRAME.top + FRAME.side,
    place: (height) => {
      const smBox = { ...box, x: right(box) - smWidth, width: smWidth, height };
      const inside = within(smBox, CACHE + GAP);
      const sharedBox = { ...inside, x: right(inside) - SHARED_ON_CHIP, width: SHARED_ON_CHIP };
      const l1 = { ...inside, y: bottom(inside) + GAP, height: CACHE };
      return {
        regions: [
          ...dram.place(within({ ...dramBox, height })),
          ...(shared ? [placeRegion(shared, sharedBox)] : []),
        ],
        thread: { ...inside, width: THREAD_WIDTH },
        hardware: [
          {
            kind: 'frame',
            title: 'GPU DRAM',
            notes: ['off the chip: large and slow', 'off the chip'],
            box: { ...dramBox, height },
          },
          {
            kind: 'frame',
            title: sm === undefined ? 'An SM' : `SM ${sm}`,
            notes: ['on the chip: small and fast', 'on the chip'],
            box: smBox,
          },
          {
            kind: 'cache',
            title: 'L2 cache',
            notes: ['L2 cache, for all SMs'],
            box: { ...box, x: right(dramBox) + GAP, width: CACHE, height },
          },
          { kind: 'cache', title: 'L1 cache', notes: ['L1 cache and constant cache'], box: l1 },
        ],
      };
    },
  };
}

function hostShare({ hasKernels, global, host }: MemoryScene, physical: boolean, width: number): number {
  const narrow = isNarrow(width);
  if (!hasKernels && global.buffers.length === 0) return narrow ? 0.55 : 0.68;
  if (narrow) return host.buffers.length > 0 ? 0.42 : 0.36;
  if (host.buffers.length === 0 && global.buffers.length > 0) return physical ? 0.18 : 0.22;
  // Where the host's variables cannot go beside its buffers anyway, the GPU gets the width.
  return physical ? 0.29 : width < ROOMY ? 0.34 : 0.43;
}

/** With only variables to show, it needs no more than their width. */
function widestHost({ host, global }: MemoryScene): number {
  return host.buffers.length === 0 && global.buffers.length > 0 ? 2 * PILL.width + 20 : Infinity;
}

/** The host's variables go beside its buffers, or under them where it is narrow. */
function hostSide({ host, stack, hasKernels }: MemoryScene, width: number) {
  const beside = width >= 2 * PILL.width + 2 * REGION_PADDING + BUFFER_GAP.x;
  const arrays = host.buffers.length > 0;
  const besideWidth = !hasKernels ? 2 * PILL.width : width >= ROOMY_HOST ? WIDE_PILL : PILL.width;
  const pillWidth = arrays && beside ? besideWidth : Math.min(width - 20, 2 * PILL.width);
  const pills = Math.min(NARROW_PILLS, stack?.variables.length ?? 0);
  const reserved = {
    width: arrays && beside ? pillWidth + BUFFER_GAP.x - 6 : 0,
    height: arrays && !beside && pills > 0 ? NARROW_PILLS * PILL.pitch + GAP : 0,
  };
  return { pillWidth, reserved, least: leastHeight(host, width - reserved.width) + reserved.height };
}

/** As low as the bus can lie, with its totals and its name, clear of the host's arrows. */
function clearOfArrows(bus: Box, stack: PlacedFrame | undefined, highest: number): Box {
  const crossing = (stack?.variables ?? []).flatMap(({ arrow, box }) =>
    arrow?.level !== undefined && arrow.dot.x > middleX(box) ? [[arrow.dot.y, arrow.level]] : [],
  );
  const isClear = (y: number) =>
    crossing.every(
      (levels) => Math.max(...levels) < y - BUS.above || Math.min(...levels) > y + BUS.height + BUS.below,
    );
  for (let y = bus.y; y >= highest + BUS.above; y -= 4) if (isClear(y)) return { ...bus, y };
  return bus;
}

/** The longest stretch of an upright cache between the arrows that cross it. */
function clearStretch(box: Box, frame: PlacedFrame | undefined): Box {
  const crossings = (frame?.variables ?? [])
    .flatMap(({ arrow }) => (arrow ? [[arrow.dot.y, arrow.level ?? bottom(box)].sort((a, b) => a - b)] : []))
    .sort(([a], [b]) => a - b);
  let [longest, y] = [{ ...box, height: 0 }, box.y];
  for (const [top, foot] of [...crossings, [bottom(box), bottom(box)]]) {
    if (top - y > longest.height) longest = { ...box, y, height: top - y };
    y = Math.max(y, foot);
  }
  return longest;
}

/** A narrow picture has room for neither registers nor hardware. */
export function layoutMemory(memory: MemoryScene, box: Box, physical = false): MemoryLayout {
  const narrow = isNarrow(box.width);
  const chips = physical && box.width >= 700;
  const busWidth = narrow ? BUS.narrow : BUS.width;
  const hostWidth = Math.round(
    Math.min((box.width - busWidth) * hostShare(memory, chips, box.width), widestHost(memory)),
  );
  const deviceBox = { ...box, x: box.x + hostWidth + busWidth, width: box.width - hostWidth - busWidth };
  const device = chips ? physicalSide(memory, deviceBox) : logicalSide(memory, deviceBox, narrow);
  const { pillWidth, reserved, least } = hostSide(memory, hostWidth);
  const height = Math.max(box.height, LEAST_HEIGHT, least, device.least);

  const host = placeRegion(memory.host, { ...box, width: hostWidth, height }, reserved);
  const { regions, hardware, thread } = device.place(height);
  const buffers = [host, ...regions].flatMap((region) => region.buffers);
  const lowBus = {
    x: right(host.box),
    y: box.y + height - BUS.height - BUS.below,
    width: busWidth,
    height: BUS.height,
  };
  const surroundings = { buffers, bus: lowBus, footY: box.y + height - 4 };
  const under = { y: bottom(host.content) + GAP, height: reserved.height - GAP };
  const column = {
    ...host.content,
    x: right(host.box) - 10 - pillWidth,
    width: pillWidth,
    ...(reserved.height > 0 && under),
  };
  const stack = memory.stack && placeFrame(memory.stack, column, surroundings);
  const bus = clearOfArrows(lowBus, stack, box.y);
  const registers = thread && {
    x: thread.x + 10,
    y: thread.y + 48,
    width: PILL.width,
    height: thread.height - 56,
  };
  const frame =
    registers && memory.registers && placeFrame(memory.registers, registers, { ...surroundings, bus });
  return {
    regions: [host, ...regions],
    hardware: hardware.map((part) =>
      part.kind === 'cache' && part.box.height > part.box.width
        ? { ...part, clear: clearStretch(part.box, frame) }
        : part,
    ),
    bus,
    stack,
    thread: thread && { box: thread, frame },
    height,
  };
}
