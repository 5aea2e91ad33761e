// Finds memory that two pieces of work, or the host and some work, both use with nothing to order them.
import type { Span } from '../../ir/span';
import { NO_SITE } from '../../machine/memory/allocations';
import type { System } from '../system';
import { type Child, createFamilies, forgetFamily, mayOverlap } from './child-order';
import { type Clock, follows, join, type Mark } from './happens-before';
import { createKnowledge, hasSeveralThreads, knownBy, noteWait } from './host-knowledge';
import { addRange, overlap, type Ranges } from './ranges';
import type { CudaState, Work } from './state';

export type AccessKind = 'load' | 'store' | 'atomic';

interface Access {
  readonly kind: AccessKind;
  /** The machine's site, which a copy or a memset lacks. */
  readonly site: number;
  readonly by: string;
  readonly span?: Span;
}

/** The bytes of one allocation that one line has used in one way. */
interface Touch extends Access {
  readonly step: number;
  readonly ranges: Ranges;
}

/** By allocation id. */
export type Footprint = Map<number, Touch[]>;

interface WorkFootprint {
  readonly mark: Mark;
  readonly touches: Footprint;
  /** It and the host have shared a flag, so the program orders them in a way of its own. */
  signalsHost: boolean;
}

/** What the host touched between two calls. Work from `before` on was queued later, and so follows it. */
interface HostFootprint {
  readonly known: Clock;
  readonly before: number;
  readonly touches: Footprint;
}

export function createOrdering() {
  return {
    chainEnds: [] as number[],
    /** The work that some host thread has seen end. */
    known: [] as Clock,
    knowledge: createKnowledge(),
    families: createFamilies(),
    /** The thread whose touches these are. */
    hostThread: 0,
    hostTouches: new Map() as Footprint,
    host: [] as HostFootprint[],
    ended: [] as WorkFootprint[],
  };
}

/** Older footprints and further allocations are forgotten, which can only hide a conflict. */
const MOST_FOOTPRINTS = 256;
const MOST_ALLOCATIONS = 256;
const HOST = 'the host';

/** The ranges of an access like this one, if there has been one. */
function rangesOf(footprint: Footprint, id: number, kind: AccessKind, site: number): Ranges | undefined {
  for (const touch of footprint.get(id) ?? [])
    if (touch.site === site && touch.kind === kind) return touch.ranges;
  return undefined;
}

export function addTouch({ machine }: System, footprint: Footprint, id: number, access: Access): Ranges {
  const touches = footprint.get(id) ?? [];
  if (footprint.size < MOST_ALLOCATIONS) footprint.set(id, touches);
  const ranges: Ranges = [];
  touches.push({ step: machine.state.step, ...access, ranges });
  return ranges;
}

export function footprintOf(work: Work): Footprint {
  return (work.touches ??= new Map());
}

/** With only the default stream, all work is in order, and just what the host can reach needs watching. */
export function isWatched(
  { nextStream, context, ordering }: CudaState,
  id: number,
  managed: boolean,
): boolean {
  const overlapping = nextStream > 1 || context.graphs.size > 0 || ordering.families.broods.size > 0;
  return managed || overlapping || context.pinnedFlags.has(id) || context.registered.size > 0;
}

/** Every use must come between a stream-ordered allocation and its free, so each counts as a write of the whole. */
export function noteLifetime(
  system: System,
  work: Work,
  id: number,
  by: 'the allocation' | 'the free',
): void {
  const allocation = system.machine.memory.describe(id);
  if (!allocation || !isWatched(system.state.cuda, id, false)) return;
  const access = { kind: 'store', site: NO_SITE, by, span: work.span } as const;
  addRange(
    addTouch(system, footprintOf(work), id, access),
    allocation.base,
    allocation.base + allocation.size,
  );
}

/** The machine calls this for each run of bytes that a kernel, or the host, uses in memory that others can reach. Gives the ranges that it went into. */
export function noteAccess(
  system: System,
  id: number,
  address: number,
  bytes: number,
  kind: AccessKind,
  site: number,
): Ranges | undefined {
  const { runner, hosts, cuda } = system.state;
  if (!runner) return undefined;
  const workId = 'work' in runner ? runner.work : hosts.get(runner.thread)?.work;
  const work = workId === undefined ? undefined : cuda.work.get(workId);
  if (!work && cuda.work.size === 0 && cuda.ordering.ended.length === 0) return undefined;
  if (!work && 'thread' in runner && runner.thread !== cuda.ordering.hostThread) {
    closeHostFootprint(system);
    cuda.ordering.hostThread = runner.thread;
  }
  const footprint = work ? footprintOf(work) : cuda.ordering.hostTouches;
  const ranges =
    rangesOf(footprint, id, kind, site) ??
    addTouch(system, footprint, id, describeAccess(system, work, kind, site));
  addRange(ranges, address, address + bytes);
  return ranges;
}

function describeAccess(
  { machine: { program } }: System,
  work: Work | undefined,
  kind: AccessKind,
  site: number,
): Access {
  const task = work?.task;
  const by = !task
    ? HOST
    : task.kind === 'kernel'
      ? program.functions[task.shape.kernel].name
      : 'the host function';
  return { kind, site, by, span: program.spanAt(site) ?? work?.span };
}

type Overlap = readonly [allocation: number, earlier: Touch, later: Touch];

function overlapsOf(earlier: Footprint, later: Footprint): Overlap[] {
  const found: Overlap[] = [];
  earlier.forEach((touches, id) => {
    for (const other of later.get(id) ?? []) {
      for (const touch of touches) {
        const onlyRead = touch.kind === 'load' && other.kind === 'load';
        if (!onlyRead && overlap(touch.ranges, other.ranges)) found.push([id, touch, other]);
      }
    }
  });
  return found;
}

/** Atomics and volatile accesses on the same bytes are how two sides signal each other. */
function isFlag([, earlier, later]: Overlap): boolean {
  return earlier.kind === 'atomic' && later.kind === 'atomic';
}

function sameTouches(left: Footprint, right: Footprint): boolean {
  const same = (a: Touch, b?: Touch) =>
    a.kind === b?.kind &&
    a.ranges.length === b.ranges.length &&
    a.ranges.every((bound, index) => bound === b.ranges[index]);
  return [...left].every(([id, touches]) =>
    touches.every((touch, index) => same(touch, right.get(id)?.[index])),
  );
}

/** One finding for each allocation, on the later access's line, which is what ought to have waited. */
function reportConflicts({ machine }: System, conflicts: readonly Overlap[]): void {
  const { findings } = machine.state;
  const counted = new Set<number>();
  for (const [id, a, b] of conflicts) {
    const allocation = machine.memory.describe(id);
    if (!allocation || counted.has(id)) continue;
    counted.add(id);
    const known = findings.find(
      ({ evidence, span }) =>
        evidence.type === 'unordered' &&
        (evidence.allocation.id === id || (span?.line === b.span?.line && span?.file === b.span?.file)),
    );
    if (known) {
      known.count++;
      continue;
    }
    const [first, second] = [a, b].map(({ by, kind, span, step }) => ({
      by,
      write: kind !== 'load',
      span,
      step,
    }));
    const evidence = { type: 'unordered', allocation, first, second } as const;
    findings.push({ kind: 'missing-sync', span: b.span, step: b.step, count: 1, evidence });
  }
}

function compareWithHost(system: System, work: WorkFootprint, stretches: readonly HostFootprint[]): void {
  const unordered = stretches.filter(
    ({ known, before }) => work.mark.work < before && !follows(known, work.mark),
  );
  const overlaps = unordered.flatMap(({ touches }) => overlapsOf(work.touches, touches));
  work.signalsHost ||= overlaps.some(isFlag);
  if (!work.signalsHost) reportConflicts(system, overlaps);
}

function keep<Item>(list: Item[], item: Item): void {
  if (list.push(item) > MOST_FOOTPRINTS) list.shift();
}

/** Judges what the host has touched so far. It must come before the host queues work or learns of its end. */
export function closeHostFootprint(system: System): void {
  const { ordering, nextWork, work } = system.state.cuda;
  if (ordering.hostTouches.size === 0) return;
  const stretch = {
    known: knownBy(system, ordering.hostThread),
    before: nextWork,
    touches: ordering.hostTouches,
  };
  ordering.hostTouches = new Map();
  for (const ended of ordering.ended) compareWithHost(system, ended, [stretch]);
  if (work.size > 0) keep(ordering.host, stretch);
}

/** Values are not kept, so one line's stores to a single word are taken to agree, as in `*changed = true`. */
function maySetSameFlag([, earlier, later]: Overlap): boolean {
  const { ranges } = later;
  return earlier.site === later.site && ranges[ranges.length - 1] - ranges[0] <= 4;
}

/** A child is judged against its siblings, and from then on counts as part of its parent. */
function closeChildFootprint(system: System, child: Child, touches: Footprint): void {
  const { work, ordering } = system.state.cuda;
  const siblings = ordering.families.broods.get(child.parent);
  for (const sibling of siblings ?? []) {
    const overlaps = mayOverlap(sibling.child, child) ? overlapsOf(sibling.touches, touches) : [];
    if (!overlaps.some(isFlag))
      reportConflicts(
        system,
        overlaps.filter((each) => !maySetSameFlag(each)),
      );
  }
  if (siblings) keep(siblings, { child, touches });
  const parent = work.get(child.parent);
  if (!parent) return;
  const footprint = footprintOf(parent);
  for (const [id, accesses] of touches) {
    for (const { ranges, ...access } of accesses) {
      const all =
        rangesOf(footprint, id, access.kind, access.site) ?? addTouch(system, footprint, id, access);
      for (let at = 0; at < ranges.length; at += 2) addRange(all, ranges[at], ranges[at + 1]);
    }
  }
}

export function closeWorkFootprint(system: System, { id, mark, touches }: Work): void {
  const { ordering } = system.state.cuda;
  const child = ordering.families.children.get(id);
  forgetFamily(system, id);
  if (!touches) return;
  if (child) return closeChildFootprint(system, child, touches);
  const footprint = { mark, touches, signalsHost: false };
  compareWithHost(system, footprint, ordering.host);
  for (const other of ordering.ended) {
    if (follows(mark.clock, other.mark)) continue;
    const overlaps =
      other.mark.work < mark.work ? overlapsOf(other.touches, touches) : overlapsOf(touches, other.touches);
    if (overlaps.length > 0 && !overlaps.some(isFlag)) reportConflicts(system, overlaps);
  }
  // In a loop, each launch stands for the like one before it.
  const previous = ordering.ended.findLastIndex((other) => other.mark.chain === mark.chain);
  if (previous >= 0 && sameTouches(ordering.ended[previous].touches, touches))
    ordering.ended.splice(previous, 1);
  keep(ordering.ended, footprint);
}

function mayStillConflict(unfinished: CudaState['work'], ended: Mark): boolean {
  for (const { id, root, mark } of unfinished.values())
    if (id === root && !follows(mark.clock, ended)) return true;
  return false;
}

/** The host now knows that this work, and all before it, has ended. */
export function learn(system: System, marks: readonly Mark[]): void {
  closeHostFootprint(system);
  const { ordering, work } = system.state.cuda;
  ordering.known = join(ordering.known, marks);
  noteWait(system, marks);
  const knownByAll = hasSeveralThreads(system) ? ordering.knowledge.common : ordering.known;
  ordering.ended = ordering.ended.filter(
    ({ mark }) => !follows(knownByAll, mark) || mayStillConflict(work, mark),
  );
  if (work.size === 0) ordering.host = [];
}
