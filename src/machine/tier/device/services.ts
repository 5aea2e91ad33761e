// What a compiled kernel asks of the machine, and the handing over of what it has counted.
import { IndexKind } from '../../code/op';
import { Cost, COST_WORDS, type Route } from '../../counters';
import { FaultSignal } from '../../fault';
import { measureAccess } from '../../interpret/access-cost';
import { eachRun, ROUTES } from '../../interpret/request';
import { volume } from '../../lanes';
import type { Machine } from '../../machine';
import { Entry, MANAGED, Permit, SPACE_BITS } from '../../memory/allocations';
import { mostIndex } from '../../memory/pointer';
import { findPlane, makePlane, PLANES, touchPlane } from '../../races/shadow';
import { makeStamp, Touch } from '../../races/touch';
import { type Grid, WARP_SIZE } from '../../state';
import { tallyAddress, tallyRequests } from '../../tally';
import { CONTROL, inWords, type Records } from '../area';
import { type Block, isUniform, type NodeThat, opAt, type Point, type Region } from '../region/graph';
import type { ModuleBuilder } from '../wasm/module';
import type { Address } from './addresses';
import { Conflicts } from './conflicts';
import { shapeOfAccess } from './emit-memory';
import type { Services } from './patterns';
import { cachedPage, GENERATION_SHIFT } from './races';
import { AccessRecord, Measured, Pattern, PATTERNS } from './records';
import { Wholeness } from '../wholeness';

interface Access {
  readonly node: NodeThat<'access'>;
  readonly block: Block;
  /** A word index. */
  readonly record: number;
  readonly site: number;
  readonly touch: Touch;
  route?: Route;
  follower?: (address: number, bytes: number) => void;
  /** The runs of bytes in a version of one of its patterns: an offset from the first lane, a length, and so on. */
  readonly runs: number[];
  runsOf: number;
  runsVersion: number;
  /** Whether it needs the shadow, by allocation id, in the launch `judgedFor`. */
  readonly shadowed: Map<number, boolean>;
  judgedFor: number;
}

/** A small launch on a large array would not win back the time to see whether it is all written. */
const MOST_BYTES_PER_THREAD = 1024;
const FIELDS = inWords(AccessRecord);
const ALL_ALIKE = new Int32Array(WARP_SIZE);

export function studentSiteAt({ program }: Machine, at: Point): number {
  const { instruction, site } = opAt(at);
  return program.isLibrary(instruction.span) ? at.context.caller : site;
}

function measuredFor({ bytes, piece }: NodeThat<'access'>, route: Route | undefined): number {
  if (bytes !== piece || route === undefined || route === 'constant') return Measured.ByMachine;
  if (route === 'shared') return bytes <= 4 ? Measured.AsShared : Measured.ByMachine;
  return Measured.AsGlobal;
}

export class AccessServices {
  /** The launch that is running, and the address of its running block's shared memory. */
  grid!: Grid;
  shared = 0;
  private readonly wholeness: Wholeness;
  private readonly accesses = new Map<number, Access>();
  private readonly conflicts: Conflicts;
  private readonly addresses = new Int32Array(WARP_SIZE);
  private readonly cost = new Int32Array(COST_WORDS);

  constructor(
    private readonly machine: Machine,
    private readonly records: Records,
    region: Region,
  ) {
    this.conflicts = new Conflicts(region);
    this.wholeness = new Wholeness(machine.arena);
  }

  /** Gives the address of its record. */
  add(node: NodeThat<'access'>, block: Block, { indexing }: Address): number {
    const address = this.records.take(AccessRecord.end);
    const record = address >> 2;
    const { i32 } = this.machine.arena;
    const most = mostIndex(indexing?.immediate ?? 1);
    i32[record + FIELDS.scale] = indexing?.immediate ?? 1;
    i32[record + FIELDS.leastIndex] = indexing?.flags === IndexKind.Signed32 ? -most : 0;
    i32[record + FIELDS.mostIndex] = most;
    i32[record + FIELDS.lowest] = -1;
    const { touch } = shapeOfAccess(node);
    const site = studentSiteAt(this.machine, node.at);
    this.accesses.set(address, {
      node,
      block,
      record,
      site,
      touch,
      runs: [],
      runsOf: 0,
      runsVersion: 0,
      shadowed: new Map(),
      judgedFor: -1,
    });
    return address;
  }

  offerTo(module: ModuleBuilder): Services {
    const on =
      (serve: (access: Access, argument: number) => unknown) => (record: number, argument: number) => {
        const access = this.accesses.get(record);
        return access && serve(access, argument);
      };
    return {
      lookUp: module.callback(
        'look up',
        ['i32', 'i32'],
        'i32',
        on((access, id) => this.lookUp(access, id)),
      ),
      measure: module.callback(
        'measure',
        ['i32'],
        undefined,
        on((access) => this.measure(access)),
      ),
      announce: module.callback(
        'announce',
        ['i32', 'i32'],
        undefined,
        on((access, steps) => this.announce(access, steps)),
      ),
      findPlanes: module.callback('planes', ['i32', 'i32'], 'i32', (page, plane) =>
        this.findPlanes(page, plane),
      ),
    };
  }

  handOverCounts(): void {
    for (const access of this.accesses.values()) this.handOver(access);
  }

  private handOver({ node, record, route, site }: Access): void {
    const { i32 } = this.machine.arena;
    const { cost, grid } = this;
    if (route && i32[record + FIELDS.totals + Cost.Requests] > 0) {
      for (let word = 0; word < COST_WORDS; word++) cost[word] = i32[record + FIELDS.totals + word];
      tallyRequests(grid, site, route, node.kind, node.type === 'f32' || node.type === 'f64', cost);
      if (route === 'global' || route === 'pinned')
        for (const end of ['lowest', 'highest'] as const) tallyAddress(grid, site, i32[record + FIELDS[end]]);
    }
    for (let word = 0; word < COST_WORDS; word++) i32[record + FIELDS.totals + word] = 0;
    i32[record + FIELDS.lowest] = -1;
    i32[record + FIELDS.highest] = 0;
  }

  private lookUp(access: Access, id: number): boolean {
    const { machine, grid } = this;
    const { i32 } = machine.arena;
    const { node, record, touch, site } = access;
    const entry = machine.memory.table.entryOf(id);
    const flags = i32[entry + Entry.Flags];
    const permitted = flags & (node.kind === 'load' ? Permit.DeviceRead : Permit.DeviceWrite);
    // Once some thread has released a flag, an atomic or a volatile access may acquire it.
    const mayAcquire = touch > Touch.Write && grid.order.flags.size > 0;
    if (i32[entry + Entry.Id] !== id || !permitted || i32[entry + Entry.Stride] !== 0 || mayAcquire)
      return false;
    const route = ROUTES.find(({ spaces }) => (spaces >>> (flags & SPACE_BITS)) & 1)?.route;
    const layout = machine.program.kernelLayout(grid.kernel);
    const offset = route === 'shared' ? layout.sharedOffsets.get(id) : 0;
    if (offset === undefined) return false;
    if (route !== access.route) this.reroute(access, route);

    const first = i32[entry + Entry.Base];
    const size = id === layout.dynamicSharedId ? grid.dynamicSharedBytes : i32[entry + Entry.Size];
    const shadowed = route !== undefined && route !== 'constant' && this.needsShadow(access, id);
    const worthLooking =
      route !== 'shared' && size <= MOST_BYTES_PER_THREAD * grid.blockCount * volume(grid.blockDim);
    const storesOneValue = node.kind === 'store' && node.type !== undefined && isUniform(node.inputs[1]);
    const reachable = route === 'global' || route === 'pinned';
    const told = touch > Touch.Write ? 'atomic' : node.kind;
    access.follower = reachable
      ? machine.watcher?.follow(id, told, site, (flags & SPACE_BITS) === MANAGED)
      : undefined;
    i32[record + FIELDS.id] = id;
    i32[record + FIELDS.generation] = i32[CONTROL.generation];
    i32[record + FIELDS.first] = first;
    i32[record + FIELDS.last] = first + size - node.bytes;
    i32[record + FIELDS.shift] = route === 'shared' ? this.shared + offset - first : 0;
    i32[record + FIELDS.whole] = +(worthLooking && this.wholeness.isWritten(id, first, size, grid.id));
    this.forgetPatterns(access, Pattern.id);
    i32[record + FIELDS.shadowed] = +shadowed;
    i32[record + FIELDS.stamp] = shadowed ? makeStamp(0, grid.order.sites, site, touch) : 0;
    i32[record + FIELDS.mayAgree] = +(storesOneValue && machine.state.sameValueStores.has(site));
    i32[record + FIELDS.watched] = +(access.follower !== undefined);
    return true;
  }

  /** Costs are for one kind of memory. */
  private reroute(access: Access, route: Route | undefined): void {
    const { i32 } = this.machine.arena;
    const { record, node } = access;
    this.handOver(access);
    access.route = route;
    i32[record + FIELDS.measured] = measuredFor(node, route);
    this.forgetPatterns(access, Pattern.mask);
    if (route) measureAccess(this.cost, ALL_ALIKE, -1, route, node.kind, node.bytes, node.piece);
    i32.set(this.cost, record + FIELDS.broadcastCost);
  }

  private forgetPatterns({ record }: Access, offset: number): void {
    const { i32 } = this.machine.arena;
    for (let pattern = 0; pattern < PATTERNS; pattern++)
      i32[record + ((AccessRecord.patterns + pattern * Pattern.end + offset) >> 2)] = 0;
  }

  private needsShadow(access: Access, id: number): boolean {
    const { machine, grid } = this;
    // After a barrier that threads met in different places, warps need not be between the same two barriers.
    const inStep = !machine.state.findings.some(({ kind }) => kind === 'divergent-barrier');
    if (access.judgedFor !== grid.id || !inStep) access.shadowed.clear();
    access.judgedFor = grid.id;
    const idOfParameter = (offset: number) =>
      machine.arena.view.getInt32(grid.packet.address + offset + 4, true);
    const within = access.route === 'shared' && inStep ? access.block : undefined;
    const needed = access.shadowed.get(id) ?? this.conflicts.arePossible(id, idOfParameter, within);
    access.shadowed.set(id, needed);
    return needed;
  }

  /** Fills `addresses` for the latest access, and gives its mask. */
  private spellOut({ record }: Access): number {
    const { i32 } = this.machine.arena;
    const pattern = i32[record + FIELDS.pattern];
    const offsets = (pattern + Pattern.offsets) >> 2;
    const first = i32[record + FIELDS.address];
    for (let lane = 0; lane < WARP_SIZE; lane++) this.addresses[lane] = first + i32[offsets + lane];
    return i32[(pattern + Pattern.mask) >> 2];
  }

  private measure(access: Access): void {
    const { node, route, record } = access;
    const { i32 } = this.machine.arena;
    if (route)
      measureAccess(
        this.cost,
        this.addresses,
        this.spellOut(access),
        route,
        node.kind,
        node.bytes,
        node.piece,
      );
    const at = i32[record + FIELDS.cost] >> 2;
    for (let word = 0; word < COST_WORDS; word++) i32[at + word] = this.cost[word];
  }

  private announce(access: Access, steps: number): void {
    const { state, arena } = this.machine;
    const { i32 } = arena;
    const { record, runs, follower } = access;
    const first = i32[record + FIELDS.address];
    const pattern = i32[record + FIELDS.pattern];
    const version = i32[(pattern + Pattern.version) >> 2];
    if (access.runsOf !== pattern || access.runsVersion !== version) this.findRuns(access, first);
    access.runsOf = pattern;
    access.runsVersion = version;
    const { step } = state;
    state.step += i32[CONTROL.steps] + steps;
    for (let at = 0; at < runs.length; at += 2) follower?.(first + runs[at], runs[at + 1]);
    state.step = step;
  }

  private findRuns(access: Access, first: number): void {
    const { addresses } = this;
    const { runs, node } = access;
    runs.length = 0;
    eachRun({ addresses, ids: ALL_ALIKE }, this.spellOut(access), node.bytes, (lane, bytes) =>
      runs.push(addresses[lane] - first, bytes),
    );
  }

  private findPlanes(page: number, wanted: number): boolean {
    const { memory, arena } = this.machine;
    const { order } = this.grid;
    try {
      for (const plane of PLANES) if (plane === wanted) makePlane(memory, order, page, plane);
    } catch (error) {
      if (error instanceof FaultSignal) return false;
      throw error;
    }
    const cached = cachedPage(page) >> 2;
    arena.i32[cached] = page | (arena.i32[CONTROL.generation] << GENERATION_SHIFT);
    for (const plane of PLANES) {
      const found = findPlane(order, page, plane);
      touchPlane(memory, found);
      arena.i32[cached + 1 + plane] = 4 * found;
    }
    return true;
  }
}
