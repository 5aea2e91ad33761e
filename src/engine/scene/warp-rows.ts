// Warps as rows of 32 lane states, and the values in their lanes.
import { eventsOf } from '../../analysis/narrate/facts';
import { soleTest } from '../../analysis/narrate/statements';
import type { Span } from '../../ir/span';
import type { IrFunction, Variable } from '../../ir/module';
import { callStack } from '../../machine/inspect';
import { coordinates, volume } from '../../machine/lanes';
import type { Machine } from '../../machine/machine';
import { WARP_SIZE, type Block, type Dim3, type LaneGroup, type Warp } from '../../machine/state';
import type { Focus, Launch } from './focus';
import type { Moment } from './moment';
import type { LaneState, LaneTable, LaneValues, WarpRow } from './types';
import { isLibraryObject } from './values';

const LANES = Array.from({ length: WARP_SIZE }, (_, lane) => lane);
const STRIP_WARPS = 6;

export function isAtBarrier({ wait }: LaneGroup): boolean {
  return wait === 'barrier' || wait === 'grid-barrier';
}

/** The lanes that go next, or if all wait, the first of those. */
export function leadingGroup({ active, groups }: Warp): LaneGroup | undefined {
  if (active?.wait === 'none' && groups.includes(active)) return active;
  const ordered = groups.toSorted((a, b) => a.pc - b.pc);
  return ordered.find(({ wait }) => wait === 'none') ?? ordered.at(0);
}

export function firstStatement({ blocks }: IrFunction): Span | undefined {
  for (const { instructions } of blocks) {
    const first = instructions.find(({ op }) => op === 'statement');
    if (first) return first.span;
  }
  return undefined;
}

export function spanOfGroup(machine: Machine, group: LaneGroup | undefined): Span | undefined {
  const frame = group && callStack(machine, group, 1).at(0);
  // A warp that has not begun is still in the kernel's prologue.
  const entry = frame?.function.kernel ? firstStatement(frame.function) : undefined;
  return entry && frame && frame.span.line < entry.line ? entry : frame?.span;
}

/** `5`, or `(1, 2)` where there is more than one dimension. */
export function placeName(index: number, shape: Dim3): string {
  const dimensions = shape.findLastIndex((length) => length > 1) + 1;
  return dimensions > 1 ? `(${coordinates(index, shape).slice(0, dimensions).join(', ')})` : `${index}`;
}

export function residentBlock({ grid }: Launch, index: number): Block | undefined {
  return grid?.resident.find((block) => block?.index === index) ?? undefined;
}

function restingState({ step }: Moment, launch: Launch, index: number): LaneState {
  if (!launch.grid) return step < launch.startStep ? 'unborn' : 'exited';
  if (residentBlock(launch, index)) return 'ready';
  return index >= launch.grid.nextBlock ? 'unborn' : 'exited';
}

export function warpRow(moment: Moment, focus: Focus, block: number, index: number): WarpRow {
  const { launch } = focus;
  const present = volume(launch.blockDim) - index * WARP_SIZE;
  const warp = residentBlock(launch, block)?.warps.at(index);
  const identity = { block, warp: index, focused: block === focus.block && index === focus.warpIndex };
  // A kernel from one of our headers is a single step, after which its lanes have already gone.
  const actor = moment.statement?.role === 'library' ? moment.statement.actor : undefined;
  if (actor?.side === 'device' && actor.block === block && actor.warp === index && !warp?.live) {
    return {
      ...identity,
      state: 'running',
      lanes: LANES.map((lane) => (lane < present ? 'active' : 'absent')),
    };
  }
  if (!warp) {
    const resting = restingState(moment, launch, block);
    const state = resting === 'ready' || resting === 'exited' ? resting : 'waiting';
    return { ...identity, state, lanes: LANES.map((lane) => (lane < present ? resting : 'absent')) };
  }
  const stepped = warp === moment.steppedWarp ? moment.statement : undefined;
  const leader = leadingGroup(warp);
  const faulted = eventsOf(stepped ? moment.events : [], 'access').reduce(
    (all, { mask, lanes: valid }) => all | valid.reduce((rest, { lane }) => rest & ~(1 << lane), mask),
    0,
  );
  const lanes = LANES.map((lane): LaneState => {
    if ((faulted >>> lane) & 1) return 'faulted';
    const group = warp.groups.find(({ mask }) => (mask >>> lane) & 1);
    if (!group) return lane < present ? 'exited' : 'absent';
    if (isAtBarrier(group)) return 'barrier';
    if (stepped) return (stepped.mask >>> lane) & 1 ? 'active' : 'masked';
    return group.pc === leader?.pc && group.frame === leader.frame ? 'ready' : 'masked';
  });
  const state = !leader ? 'exited' : isAtBarrier(leader) ? 'barrier' : stepped ? 'running' : 'ready';
  const span = stepped && stepped.role !== 'library' ? stepped.span : spanOfGroup(moment.machine, leader);
  return { ...identity, state, lanes, line: span?.line };
}

export function focusedRow(moment: Moment, focus: Focus): WarpRow {
  return warpRow(moment, focus, focus.block, focus.warpIndex);
}

/** The few warps around the focused one, in launch order. */
export function warpStrip(moment: Moment): WarpRow[] {
  const { focus } = moment;
  if (!focus) return [];
  const { warpsPerBlock, gridDim } = focus.launch;
  const total = warpsPerBlock * volume(gridDim);
  const page = total <= STRIP_WARPS ? total : 4;
  const first = Math.min(
    total - page,
    Math.floor((focus.block * warpsPerBlock + focus.warpIndex) / page) * page,
  );
  return Array.from({ length: page }, (_, offset) =>
    warpRow(moment, focus, Math.floor((first + offset) / warpsPerBlock), (first + offset) % warpsPerBlock),
  );
}

function accessRow(moment: Moment): LaneValues[] {
  const { access } = moment;
  const store = access && moment.stores.get(access.lanes[0].allocation);
  if (!access || !store || !moment.focusStepped || access.library) return [];
  const values = LANES.map(() => '');
  access.lanes.forEach(({ lane }, position) => (values[lane] = moment.accessedValue(access, position) ?? ''));
  // An atomic call returns the old value, and these are the new ones.
  const plain = access.operation === 'load' || access.operation === 'store';
  const name = plain ? moment.quoteAccess(access) : 'cell after';
  return values.some(Boolean) ? [{ name, hue: store.hue, values }] : [];
}

/** How the step's test came out in each lane. */
function testRow(moment: Moment): LaneValues[] {
  const test = moment.focusStepped
    ? soleTest({ events: moment.events, quote: (span) => moment.quote(span) })
    : undefined;
  if (!test) return [];
  const values = LANES.map((lane) =>
    (test.mask >>> lane) & 1 ? ((test.taken >>> lane) & 1 ? 'T' : 'F') : '',
  );
  return [{ name: moment.quote(test.span), hue: 'device', values }];
}

/** What the focused warp holds: the accessed values, then its variables from the newest. */
export function laneTable(moment: Moment, { warp }: Focus): LaneTable {
  if (!warp) return { varying: [], uniform: [] };
  const rows = new Map<Variable, string[]>();
  for (const lane of LANES) {
    for (const { variable, type, location } of moment.laneVariables(warp, lane)) {
      const value =
        type.kind === 'array' || isLibraryObject(type) ? undefined : moment.speller.variable(location, type);
      if (value === undefined) continue;
      const row = rows.get(variable) ?? LANES.map(() => '');
      rows.set(variable, row);
      row[lane] = value;
    }
  }
  const live = LANES.filter((lane) => (warp.live >>> lane) & 1);
  const newestFirst = [...rows].sort(
    ([a], [b]) => b.span.line - a.span.line || b.span.column - a.span.column,
  );
  const agrees = (values: readonly string[]) => live.every((lane) => values[lane] === values[live[0]]);
  const varying = newestFirst.filter(([, values]) => !agrees(values));
  const uniform = newestFirst.filter(([, values]) => agrees(values));
  return {
    varying: [
      ...accessRow(moment),
      // A test of a variable alone would repeat that variable's row.
      ...testRow(moment).filter(
        (test) => !varying.some(([{ name }, values]) => name === test.name && values.includes('true')),
      ),
      ...varying.map(([{ name }, values]): LaneValues => ({ name, hue: 'local', values })),
    ],
    uniform: uniform
      .map(([{ name }, values]) => ({ name, hue: 'local' as const, values, value: values[live[0]] }))
      .filter(({ name, value }) => value !== `→ ${name}`),
  };
}
