// Which launch, warp and lane the views are about.
import { eventsOf } from '../../analysis/narrate/facts';
import type { IrFunction } from '../../ir/module';
import { findWarp } from '../../machine/inspect';
import { volume } from '../../machine/lanes';
import type { MachineEvent } from '../../machine/observer';
import { WARP_SIZE, type Dim3, type Grid, type Warp } from '../../machine/state';
import type { System } from '../../runtime/system';
import type { Selection } from './types';

export interface Launch {
  readonly gridId: number;
  readonly kernel: IrFunction;
  readonly gridDim: Dim3;
  readonly blockDim: Dim3;
  readonly warpsPerBlock: number;
  readonly startStep: number;
  /** Infinite until the run has been seen to get there. */
  readonly endStep: number;
  /** Only while it is on the machine. */
  readonly grid?: Grid;
}

export interface Focus {
  readonly launch: Launch;
  readonly block: number;
  readonly warpIndex: number;
  readonly lane: number;
  /** Absent before its block first runs, and once the block is done. */
  readonly warp?: Warp;
}

function nearestGridId({ launches, state, machine }: System): number | undefined {
  const { step } = machine.state;
  const queued = [...state.cuda.work.values()].some(
    ({ task, phase }) => task.kind === 'kernel' && phase === 'queued',
  );
  const last = launches.entries.findLast(({ startStep }) => startStep <= step);
  const next = launches.entries.find(({ startStep }) => startStep > step);
  return (last && (last.endStep >= step || !queued) ? last : (next ?? last))?.gridId;
}

function launchOf({ launches, state, machine }: System, gridId: number): Launch | undefined {
  const grid = machine.state.grids.find(({ id }) => id === gridId);
  const record = launches.entries.findLast((each) => each.gridId === gridId);
  const work = [...state.cuda.work.values()].find(({ run }) => run?.gridId === gridId);
  const shape =
    work?.task.kind === 'kernel'
      ? work.task.shape
      : record && { kernel: record.function, gridDim: record.grid, blockDim: record.block };
  if (!shape) return undefined;
  return {
    gridId,
    kernel: machine.program.functions[shape.kernel],
    gridDim: shape.gridDim,
    blockDim: shape.blockDim,
    warpsPerBlock: Math.ceil(volume(shape.blockDim) / WARP_SIZE),
    startStep: work?.startStep ?? record?.startStep ?? 0,
    endStep: record?.endStep ?? Infinity,
    grid,
  };
}

/** The held warp, or else the one that stepped, or else the first of the nearest launch. */
export function findFocus(
  system: System,
  events: readonly MachineEvent[],
  selection: Selection,
): Focus | undefined {
  const { machine } = system;
  const actor = eventsOf(events, 'step').at(0)?.actor;
  const stepped = actor?.side === 'device' ? actor : undefined;
  const gridId = stepped?.grid ?? machine.state.grids.at(-1)?.id ?? nearestGridId(system);
  const launch = gridId === undefined ? undefined : launchOf(system, gridId);
  if (!launch) return undefined;
  const held = selection.warp;
  const holds = held && held.block < volume(launch.gridDim) && held.warp < launch.warpsPerBlock;
  const first = { block: launch.grid?.resident.find(Boolean)?.index ?? 0, warp: 0 };
  const { block, warp } = holds ? held : (stepped ?? first);
  const lanes = Math.min(WARP_SIZE, volume(launch.blockDim) - warp * WARP_SIZE);
  return {
    launch,
    block,
    warpIndex: warp,
    lane: Math.min(selection.lane ?? 0, lanes - 1),
    warp: findWarp(machine, { side: 'device', grid: launch.gridId, block, warp }),
  };
}
