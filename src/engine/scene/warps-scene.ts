import { volume } from '../../machine/lanes';
import type { Dim3 } from '../../machine/state';
import type { Launch } from './focus';
import type { Moment } from './moment';
import type { BlockState, GridScene, LaunchScene, TraceColumn, WarpsScene } from './types';
import { chosenCloseUp, threadCloseUp, warpCloseUp } from './warp-close-up';
import { laneTable, placeName, residentBlock, warpRow } from './warp-rows';

const MOST_BLOCKS_LISTED = 256;

function gridScene({ grid, gridDim }: Launch, phase: LaunchScene['phase']): GridScene {
  const total = volume(gridDim);
  const started = grid?.nextBlock ?? (phase === 'ahead' ? 0 : total);
  const places = new Map(grid?.resident.flatMap((block) => (block ? [[block.index, block.sm]] : [])));
  const stateOf = (index: number): BlockState =>
    places.has(index) ? 'resident' : index < started ? 'done' : 'waiting';
  return {
    shape: gridDim,
    counts: { done: started - places.size, resident: places.size, waiting: total - started },
    resident: [...places.keys()],
    blocks:
      total <= MOST_BLOCKS_LISTED
        ? Array.from({ length: total }, (_, index) => ({ state: stateOf(index), sm: places.get(index) }))
        : undefined,
  };
}

function spellShape(shape: Dim3): string {
  return shape[1] * shape[2] === 1 ? `${shape[0]}` : `(${shape.slice(0, shape[2] > 1 ? 3 : 2).join(', ')})`;
}

export function launchConfiguration(grid: Dim3, block: Dim3): string {
  return `<<<${spellShape(grid)}, ${spellShape(block)}>>>`;
}

export function warpsScene(moment: Moment, trace: readonly TraceColumn[]): WarpsScene {
  const { focus, step } = moment;
  if (!focus) return {};
  const { launch, block } = focus;
  const phase = launch.grid ? 'running' : step < launch.startStep ? 'ahead' : 'finished';
  return {
    launch: {
      kernel: launch.kernel.name,
      library: launch.kernel.library,
      configuration: launchConfiguration(launch.gridDim, launch.blockDim),
      phase,
      firstStep: launch.startStep + 1,
      grid: gridScene(launch, phase),
      block,
      blockName: placeName(block, launch.gridDim),
      blockShape: launch.blockDim,
      blockSm: residentBlock(launch, block)?.sm,
      warps: Array.from({ length: launch.warpsPerBlock }, (_, index) => warpRow(moment, focus, block, index)),
      table: laneTable(moment, focus),
      valueRows:
        launch.kernel.variables.filter(({ parameter, home }) => !parameter && home.kind !== 'global').length +
        1,
      trace,
      closeUp: chosenCloseUp(moment, focus) ?? warpCloseUp(moment, focus) ?? threadCloseUp(focus),
    },
  };
}
