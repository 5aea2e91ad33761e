// How long a flat allocation's rows are, as the first threads of each two-dimensional launch show by their accesses.
import type { EventOf } from '../../analysis/narrate/facts';
import { countLanes, volume } from '../../machine/lanes';
import type { MachineObserver } from '../../machine/observer';
import { WARP_SIZE } from '../../machine/state';
import type { LaunchRecord } from '../../runtime/records';
import type { System } from '../../runtime/system';
import type { Session } from '../session';
import type { Store } from './stores';

const MOST_LAUNCHES = 64;
const MOST_REPLAYS = 6;
const MOST_STEPS = 700;
const MOST_INSTRUCTIONS = 12_000;

/** In bytes: how far an access moves from one thread to the next along x and along y, and from one round to the next. */
interface Strides {
  readonly x: number;
  readonly y?: number;
  readonly round?: number;
}

interface Learnt {
  launchesSeen: number;
  /** The launches that were replayed, by kernel and line. */
  readonly replayed: Set<string>;
  readonly buffers: Map<number, { readonly size?: number; readonly strides: Strides[] }>;
  /** For each host buffer, the GPU's that it is first copied to or from. */
  readonly twins: Map<number, number>;
}

const learnt = new WeakMap<System, Learnt>();

/** Each thread's first two offsets at one place in the source. */
type Visits = Map<number, number[]>;

function stridesOf(visits: Visits, blockWidth: number): Strides | undefined {
  const between = (gap: number) => {
    for (const [thread, [offset]] of visits) {
      const next = gap === 1 && (thread + 1) % blockWidth === 0 ? undefined : visits.get(thread + gap);
      if (next) return Math.abs(next[0] - offset);
    }
    return undefined;
  };
  const x = between(1);
  const again = [...visits.values()].find(({ length }) => length > 1);
  return x === undefined
    ? undefined
    : { x, y: between(blockWidth), round: again && Math.abs(again[1] - again[0]) };
}

function replay(session: Session, { gridId, block, startStep, endStep }: LaunchRecord, into: Learnt): void {
  const places = new Map<string, { readonly allocation: number; readonly visits: Visits }>();
  const note = ({ span, lanes }: EventOf<'access'>, warp: number) => {
    for (const { lane, allocation, offset } of lanes) {
      const key = `${allocation} ${span.line} ${span.column}`;
      const place = places.get(key) ?? { allocation, visits: new Map<number, number[]>() };
      if (!into.buffers.has(allocation))
        into.buffers.set(allocation, {
          size: session.system.machine.memory.describe(allocation)?.size,
          strides: [],
        });
      const thread = warp * WARP_SIZE + lane;
      place.visits.set(thread, [...(place.visits.get(thread) ?? []), offset].slice(0, 2));
      places.set(key, place);
    }
  };
  // The warps that hold the first block's first three rows of threads.
  const warps = Math.ceil((Math.min(3, block[1]) * block[0]) / WARP_SIZE);
  let live = Math.min(warps * WARP_SIZE, volume(block));
  const machine: MachineObserver = (event) => {
    const { actor } = event;
    if (actor.side !== 'device' || actor.grid !== gridId || actor.block !== 0 || actor.warp >= warps) return;
    if (event.kind === 'access' && !['local', 'packet', 'shared'].includes(event.space))
      note(event, actor.warp);
    if (event.kind === 'exit') live -= countLanes(event.mask);
    if (live === 0) session.system.machine.stepLimit = session.system.machine.state.step;
  };
  session.scan(startStep + 1, Math.min(endStep, startStep + MOST_STEPS), { machine }, MOST_INSTRUCTIONS);
  for (const { allocation, visits } of places.values()) {
    const strides = stridesOf(visits, block[0]);
    if (strides) into.buffers.get(allocation)?.strides.push(strides);
  }
}

/** Replays a little, once, when the run has come to rest. Seek afterwards. */
export function learnRowLengths(session: Session): void {
  const { system } = session;
  const known = learnt.get(system) ?? {
    launchesSeen: 0,
    replayed: new Set(),
    buffers: new Map(),
    twins: new Map(),
  };
  learnt.set(system, known);
  if (session.progress().state === 'running') return;
  const replays = known.replayed.size;
  for (const launch of system.launches.entries.slice(known.launchesSeen, MOST_LAUNCHES)) {
    known.launchesSeen++;
    const key = `${launch.function} ${launch.span?.line}`;
    if (launch.block[1] === 1 || known.replayed.has(key) || known.replayed.size === MOST_REPLAYS) continue;
    known.replayed.add(key);
    replay(session, launch, known);
  }
  if (known.replayed.size === replays) return;
  for (const { direction, from, to } of system.timeline.entries.toReversed()) {
    if (from === undefined || to === undefined) continue;
    if (direction === 'host-to-device') known.twins.set(from, to);
    if (direction === 'device-to-host') known.twins.set(to, from);
  }
}

/** In elements. One stride must be an element at most, while another spans a row. */
function lengthFrom(all: readonly Strides[], { count, elementBytes }: Store): number | undefined {
  const ofThreads = all.map(({ x, y = 0 }) => [Math.min(x, y), Math.max(x, y)]);
  const ofRounds = all.flatMap(({ x, y, round = 0 }) => (x === elementBytes && y === 0 ? [[x, round]] : []));
  const found = [...ofThreads, ...ofRounds].find(([short, long]) => {
    const length = long / elementBytes;
    const whole = Number.isInteger(length) && length > 1 && length < count && count % length === 0;
    return whole && short <= elementBytes;
  });
  return found && found[1] / elementBytes;
}

/** As its own accesses show, or else those of a buffer that it is copied to or from, or of all that have its size. */
export function rowLengthOf(system: System, store: Store): number | undefined {
  const known = learnt.get(system);
  if (!known) return undefined;
  const { id, size } = store.allocation;
  const alike = [...known.buffers].filter(([, buffer]) => buffer.size === size);
  const lengths = new Map(alike.map(([other, { strides }]) => [other, lengthFrom(strides, store)]));
  const distinct = new Set([...lengths.values()].filter(Boolean));
  if (distinct.size <= 1) return [...distinct].at(0);
  return lengths.get(id) ?? lengths.get(known.twins.get(id) ?? id);
}
