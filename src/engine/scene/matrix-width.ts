// A flat allocation does not say that it is a matrix. Its width is seen in its accesses, or else guessed.
import type { Dim3 } from '../../machine/state';
import type { System } from '../../runtime/system';
import type { Moment } from './moment';
import { rowLengthOf } from './row-lengths';
import type { Store } from './stores';

export interface Plane {
  /** In pixels, which are `channels` elements each. */
  readonly width: number;
  readonly channels: number;
  /** For pitched rows that are mostly padding: the columns that the launches reach. */
  readonly reached?: number;
}

interface Clues {
  readonly launchesSeen: number;
  readonly planar: readonly { readonly grid: Dim3; readonly block: Dim3 }[];
  readonly numbers: ReadonlySet<number>;
  /** The numbers given to names such as `WIDTH` and `cols`. */
  readonly widths: ReadonlySet<number>;
  readonly planes: Map<string, Plane | undefined>;
}

const MOST_LAUNCHES = 64;
const WIDTH_DEFINITION = /\b(?:\w*(?:width|cols|columns)|w|nx)\s*[=\s]\s*(\d+)/gi;

const cluesOf = new WeakMap<System, Clues>();

function gatherClues(system: System): Clues {
  const launches = system.launches.entries.slice(0, MOST_LAUNCHES);
  const known = cluesOf.get(system);
  if (known?.launchesSeen === launches.length) return known;
  const planar = launches.filter(({ grid, block }) => grid[1] * block[1] > 1);
  const { files } = system.machine.program.module;
  const source = [...new Set(launches.flatMap(({ span }) => span?.file ?? []))]
    .map((file) => files[file].text)
    .join('\n');
  const clues = {
    launchesSeen: launches.length,
    planar,
    numbers: new Set(source.match(/\b\d+\b/g)?.map(Number)),
    widths: new Set([...source.matchAll(WIDTH_DEFINITION)].map(([, digits]) => Number(digits))),
    planes: new Map(),
  };
  cluesOf.set(system, clues);
  return clues;
}

/** Higher is likelier, and 0 is no reason to think so. */
function likelihood({ planar, numbers, widths }: Clues, width: number, height: number): number {
  const covers = (axis: number, length: number) =>
    planar.some(
      ({ grid, block }) => (grid[axis] - 1) * block[axis] < length && length <= grid[axis] * block[axis],
    );
  const covered = Number(covers(0, width)) + Number(covers(1, height));
  const written = Number(numbers.has(width)) + Number(numbers.has(height));
  const square = width === height && covered + written > 0;
  const swapped = covers(0, height) && covers(1, width);
  if (!square && covered < 2 && !(written === 2 && (covered === 1 || swapped || widths.has(width)))) return 0;
  return 2 * covered + 1.5 * written + 3 * Number(widths.has(width)) + 2 * Number(square);
}

function likeliestPlane(clues: Clues, count: number, channelCounts: readonly number[]): Plane | undefined {
  let best: { plane?: Plane; score: number } = { score: 0 };
  for (const channels of channelCounts) {
    const pixels = count / channels;
    for (let short = 2; Number.isInteger(pixels) && short * short <= pixels; short++) {
      if (pixels % short !== 0) continue;
      for (const width of [pixels / short, short]) {
        const score = likelihood(clues, width, pixels / width);
        if (score > best.score) best = { plane: { width, channels }, score };
      }
    }
  }
  return best.plane;
}

/** The pitch that `cudaMallocPitch` gave, while the variable that took it is in scope. */
function pitchOf(moment: Moment, { allocation: { span, size } }: Store): number | undefined {
  const name = span && /cudaMallocPitch\s*\([^,]*,\s*&\s*(\w+)/.exec(moment.quote(span))?.[1];
  const held = moment.hostFrames
    .flatMap(({ variables }) => variables)
    .find(({ variable }) => variable.name === name);
  const pitch = held && Number(moment.speller.variable(held.location, held.type));
  return pitch && size % pitch === 0 ? pitch : undefined;
}

/** Nothing, for a buffer that seems to have one dimension. */
export function planeOf(moment: Moment, store: Store): Plane | undefined {
  const { lengths, count, elementBytes, type } = store;
  if (lengths.length > 1) return { width: lengths[lengths.length - 1], channels: 1 };
  const pitch = pitchOf(moment, store);
  const clues = gatherClues(moment.system);
  if (pitch && pitch % elementBytes === 0) {
    const width = pitch / elementBytes;
    const reached = Math.max(0, ...clues.planar.map(({ grid, block }) => grid[0] * block[0]));
    return { width, channels: 1, reached: reached > 0 && reached <= width / 2 ? reached : undefined };
  }
  const bytes = elementBytes === 1 && 'signed' in type && !type.signed;
  const seen = rowLengthOf(moment.system, store);
  if (seen) return { width: seen, channels: 1 };
  const [width, height] = store.statedSize ?? [0, 0];
  const channels = count / (width * height);
  if (width > 1 && height > 1 && (bytes ? [1, 3, 4] : [1]).includes(channels)) return { width, channels };
  if (clues.planar.length === 0) return undefined;
  const key = `${count} ${bytes}`;
  if (!clues.planes.has(key)) clues.planes.set(key, likeliestPlane(clues, count, bytes ? [1, 3, 4] : [1]));
  return clues.planes.get(key);
}
