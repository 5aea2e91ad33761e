import {
  arrowhead,
  bottom,
  type Box,
  clamp,
  inset,
  MARGIN,
  middleY,
  type Point,
  right,
} from '../parts/geometry';
import type { Size } from '../parts/use-size';

/** Below this width the host goes above the device. */
const SIDE_BY_SIDE = 630;
const LEAST_PATH = 336;
const MOST_PATH = 430;
const LEAST_CLOSE_UP = 196;
const MOST_CLOSE_UP = 260;
const EDGE = 8;
const GAP = 12;
const PADDING = 12;
/** From a region's top to its first box, past the title and a heading. */
const HEAD = 58;
const HEADING = 38;
const NEXT = 22;
const MEAN_ADVANCE = 6.2;
export const PACKET_ROW = 22;

export interface Wire {
  readonly path: string;
  readonly head: string;
  readonly label?: Point;
}

/** The five stops of a launch, and the wires between them. */
export interface PathLayout {
  readonly stacked: boolean;
  readonly host: Box;
  readonly bus: Box;
  readonly device: Box;
  readonly executable: Box;
  readonly fatBinary: Box;
  readonly hostCode: Box;
  readonly module: Box;
  readonly code: Box;
  readonly packet: Box;
  readonly scheduler: Box;
  readonly sms: Box;
  readonly wires: Readonly<Record<'once' | 'launch' | 'toScheduler' | 'toSms', Wire>>;
}

export interface MachineLayout {
  readonly height: number;
  readonly path?: PathLayout;
  readonly sm?: Box;
  readonly caches?: Box;
}

function across(from: number, to: number, y: number, label?: Point): Wire {
  const direction = to > from ? 'right' : 'left';
  return {
    path: `M${from},${y}H${to - Math.sign(to - from) * 5}`,
    head: arrowhead({ x: to, y }, direction, 8),
    label,
  };
}

function down(x: number, from: number, to: number, label?: Point): Wire {
  return { path: `M${x},${from}V${to - 5}`, head: arrowhead({ x, y: to }, 'down', 8), label };
}

function sideBySide(area: Box, chipRows: number): PathLayout {
  const host = { ...area, width: clamp(area.width * 0.23, 152, 270) };
  const bus = { ...area, x: right(host) + 6, width: area.width < 740 ? 46 : 52 };
  const device = { ...area, x: right(bus) + 6, width: right(area) - right(bus) - 6 };
  const executable = { ...inset(host, PADDING), y: area.y + HEAD, height: area.height - HEAD - PADDING };
  const fatBinary = { ...inset(executable, 7), height: 36 + 28 * chipRows };
  const hostCode = {
    ...fatBinary,
    y: bottom(fatBinary) + 7,
    height: executable.height - fatBinary.height - 21,
  };
  const module = { ...inset(device, PADDING), y: area.y + HEAD, height: area.height > 380 ? 84 : 68 };
  const gap = module.width > 520 ? 26 : 12;
  const y = bottom(module) + HEADING;
  const height = bottom(executable) - y;
  const packet = { x: module.x, y, width: clamp(module.width * 0.35, 160, 290), height: height - NEXT };
  const scheduler = { x: right(packet) + gap, y, width: clamp(module.width * 0.24, 98, 210), height };
  const sms = { x: right(scheduler) + gap, y, width: right(module) - right(scheduler) - gap, height };
  const code = { ...inset(module, 8), width: packet.width - 12 };
  const busX = bus.x + bus.width / 2;
  const launchY = Math.max(y + 46, hostCode.y + 44);
  return {
    ...{
      stacked: false,
      host,
      bus,
      device,
      executable,
      fatBinary,
      hostCode,
      module,
      code,
      packet,
      scheduler,
      sms,
    },
    wires: {
      once: across(right(fatBinary), code.x, middleY(code), { x: busX, y: middleY(code) - 12 }),
      launch: across(right(hostCode), packet.x, launchY, { x: busX, y: launchY - 28 }),
      toScheduler: across(right(packet), scheduler.x, y + 46),
      toSms: across(right(scheduler), sms.x, middleY(scheduler)),
    },
  };
}

function stack(area: Box, chipRows: number): PathLayout {
  const inner = inset(area, 10, 0);
  const executable = { ...inner, y: area.y + HEAD, height: Math.max(140, 50 + 28 * chipRows) };
  const host = { ...area, height: HEAD + executable.height + PADDING };
  const fatBinary = { ...inset(executable, 7), width: Math.max(132, inner.width * 0.36) };
  const hostCode = { ...fatBinary, x: right(fatBinary) + 7, width: executable.width - fatBinary.width - 21 };
  const bus = { ...area, y: bottom(host) + 6, height: 32 };
  // The launch's wire passes down the right of device memory.
  const module = { ...inner, y: bottom(bus) + 6 + HEAD, width: inner.width - 26, height: 68 };
  const code = { ...inset(module, 8), width: fatBinary.width - 4 };
  const scheduler = { ...inner, y: bottom(module) + HEADING, width: inner.width * 0.36, height: 176 };
  const packet = {
    x: right(scheduler) + 16,
    y: scheduler.y,
    width: inner.width - scheduler.width - 16,
    height: 176 - NEXT,
  };
  const sms = { ...inner, y: bottom(scheduler) + HEADING, height: 168 };
  const device = { ...area, y: bottom(bus) + 6, height: bottom(sms) + PADDING - bottom(bus) - 6 };
  const [onceX, launchX] = [right(code) - 14, right(hostCode) - 8];
  return {
    ...{
      stacked: true,
      host,
      bus,
      device,
      executable,
      fatBinary,
      hostCode,
      module,
      code,
      packet,
      scheduler,
      sms,
    },
    wires: {
      once: down(onceX, bottom(fatBinary), code.y, { x: onceX - 24, y: middleY(bus) }),
      launch: down(launchX, bottom(hostCode), packet.y, { x: launchX - 48, y: middleY(bus) }),
      toScheduler: across(packet.x, right(scheduler), packet.y + 46),
      toSms: down(right(scheduler) - 14, bottom(scheduler), sms.y),
    },
  };
}

/** Where there is no room for both, a chosen close-up takes the path's place. */
export function layoutMachine(size: Size, images: number, closeUp?: 'sm' | 'caches'): MachineLayout {
  const stacked = size.width < SIDE_BY_SIDE;
  const area = inset({ x: 0, y: 0, ...size }, size.width < 760 ? 10 : MARGIN, EDGE);
  const both = area.height >= LEAST_PATH + GAP + LEAST_CLOSE_UP;
  if (closeUp && (stacked || !both)) {
    const box = { ...area, height: clamp(area.height, LEAST_CLOSE_UP + 20, MOST_PATH) };
    return { height: bottom(box) + EDGE, [closeUp]: box };
  }
  const chipRows = Math.min(3, Math.ceil(images / 2));
  if (stacked) {
    const path = stack(area, images > 2 ? Math.min(images, 5) : images);
    const sm = { ...area, y: bottom(path.device) + GAP, height: LEAST_CLOSE_UP };
    const caches = { ...sm, y: bottom(sm) + GAP, height: LEAST_CLOSE_UP + 20 };
    return { height: bottom(caches) + EDGE, path, sm, caches };
  }
  const under = both ? clamp(area.height * 0.36, LEAST_CLOSE_UP, MOST_CLOSE_UP) : 0;
  const height = clamp(area.height - (both ? under + GAP : 0), LEAST_PATH, both ? MOST_PATH + 80 : Infinity);
  const path = sideBySide({ ...area, height }, chipRows);
  if (!both) return { height: bottom(path.host) + EDGE, path };
  const sm = { ...area, y: bottom(path.host) + GAP, width: Math.round(area.width * 0.44), height: under };
  const caches = { ...sm, x: right(sm) + GAP, width: area.width - sm.width - GAP };
  return { height: bottom(sm) + EDGE, path, sm, caches };
}

/** The largest equal tiles of which `count` fit in the box, in reading order. */
export function tilesIn(box: Box, count: number, largest = Infinity): Box[] {
  let best = { columns: 1, pitch: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const pitch = Math.min(largest, box.width / columns, box.height / Math.ceil(count / columns));
    if (pitch >= best.pitch) best = { columns, pitch };
  }
  const { columns, pitch } = best;
  const side = pitch - (pitch > 9 ? 2.5 : 1.25);
  return Array.from({ length: count }, (_, index) => ({
    x: box.x + (index % columns) * pitch,
    y: box.y + Math.floor(index / columns) * pitch,
    width: side,
    height: side,
  }));
}

/** The same tiles, pulled out to the edges of the box that they were fitted in. */
export function stretched(tiles: readonly Box[], box: Box): Box[] {
  const wider = box.width / (Math.max(...tiles.map(right)) - box.x);
  const taller = box.height / (Math.max(...tiles.map(bottom)) - box.y);
  return tiles.map(({ x, y, width, height }) => ({
    x: box.x + (x - box.x) * wider,
    y: box.y + (y - box.y) * taller,
    width: width * wider,
    height: height * taller,
  }));
}

/** Fills lines of `room` characters with whole pieces where it can. What is left over becomes an ellipsis. */
export function flow<Piece extends { readonly text: string }>(
  pieces: readonly Piece[],
  room: number,
  most: number,
): Piece[][] {
  const lines: Piece[][] = [];
  let used = Infinity;
  for (const piece of pieces) {
    const length = piece.text.trimEnd().length;
    if (used + length > room) {
      if (lines.length === most) {
        const last = lines[most - 1];
        if (last[last.length - 1].text.endsWith('…')) return lines;
        const kept = last.length > 1 && used >= room ? last.slice(0, -1) : last;
        return lines.with(most - 1, [...kept, { ...piece, text: '…' }]);
      }
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(
      length > room ? { ...piece, text: `${piece.text.slice(0, room - 1)}…` } : piece,
    );
    used += piece.text.length;
  }
  return lines;
}

/** As many whole sentences as fit, each starting a line. */
export function wrapSentences(text: string, width: number, most: number): string[] {
  const lines: string[] = [];
  for (const sentence of text.split(/(?<=\.) /)) {
    const words = sentence.split(/(?<= )/).map((word) => ({ text: word }));
    const wrapped = flow(words, Math.floor(width / MEAN_ADVANCE), Infinity);
    if (lines.length + wrapped.length > most) break;
    lines.push(...wrapped.map((line) => line.map((word) => word.text).join('')));
  }
  return lines;
}

/** Breaks a launch between its arguments, and within one only if that is longer than a line of `room` characters. */
export function piecesOfCall(call: string, room: number): { text: string }[] {
  const pieces = [''];
  let depth = 0;
  for (const token of call
    .replace(/ ?<< ?< ?/, '<<<')
    .replace(/ ?>> ?> ?\(/, '>>>(')
    .split(/(<<<|>>>\(|, ?|[()])/)) {
    if (token === '<<<') pieces.push('');
    pieces[pieces.length - 1] += token;
    depth += Number(token === '(') - Number(token === ')');
    if (token === '>>>(' || (token.startsWith(',') && depth <= 0)) pieces.push('');
  }
  return pieces
    .flatMap((piece) => (piece.trimEnd().length > room ? piece.split(/(?<= |\w\(|::)/) : piece))
    .filter(Boolean)
    .map((text) => ({ text }));
}
