// Blocks on SMs, and what they take there.
import { roundUp } from '../../../ir/round-up';
import { volume } from '../../../machine/lanes';
import { occupancy } from '../../../machine/profiles/occupancy';
import type { GpuLimits } from '../../../machine/profiles/profile';
import { type Block, WARP_SIZE } from '../../../machine/state';
import type { Moment } from '../moment';
import { placeName, warpRow } from '../warp-rows';
import type { ShownLaunch } from './shown-launch';
import type { PlacedBlock, Resource, SmScene } from './types';

/** Up to this many, every SM is drawn with its blocks. */
const MOST_DETAILED_SMS = 8;
const MOST_WARPS_WITH_LANES = 4;
const REGISTER_GRANULE = 256;

export function idleResources(limits: GpuLimits): Resource[] {
  const capacities = [
    ['Blocks', limits.blocksPerSm],
    ['Warps', limits.warpsPerSm],
    ['Registers', limits.registersPerSm],
    ['Shared', limits.sharedPerSm],
  ] as const;
  return capacities.map(([name, capacity]) => ({ name, capacity, perBlock: 0, limiting: false }));
}

export function resourcesOf(
  limits: GpuLimits,
  launch: ShownLaunch,
): { blocksPerSm: number; resources: Resource[] } {
  const threads = volume(launch.blockDim);
  const warps = Math.ceil(threads / WARP_SIZE);
  const { registersPerThread } = launch;
  const sharedBytes = launch.staticSharedBytes + launch.dynamicSharedBytes;
  const { blocksPerSm, limitedBy } = occupancy(limits, { threads, registersPerThread, sharedBytes });
  const taken = {
    Blocks: 1,
    Warps: warps,
    Registers: warps * roundUp(WARP_SIZE * registersPerThread, REGISTER_GRANULE),
    Shared: roundUp(sharedBytes + limits.sharedReserved, limits.sharedGranule),
  };
  const resources = idleResources(limits).map(({ name, capacity }) => ({
    name,
    capacity,
    perBlock: taken[name],
    limiting: name.toLowerCase() === limitedBy,
  }));
  return { blocksPerSm, resources };
}

function placed(moment: Moment, { grid, index }: Block, withLanes: boolean): PlacedBlock {
  const count = Math.ceil(volume(grid.blockDim) / WARP_SIZE);
  const focus = moment.focus?.launch.grid === grid ? moment.focus : undefined;
  const rows = focus && Array.from({ length: count }, (_, warp) => warpRow(moment, focus, index, warp));
  return {
    index,
    name: placeName(index, grid.gridDim),
    warps: rows?.map(({ state }) => state) ?? Array<'ready'>(count).fill('ready'),
    lanes: withLanes && count <= MOST_WARPS_WITH_LANES ? rows?.map(({ lanes }) => lanes) : undefined,
    focused: focus?.block === index,
  };
}

/** Every SM, and the one for the close-up: the chosen one, or else the focused block's. */
export function smScenes(
  moment: Moment,
  launch: ShownLaunch | undefined,
  blocksPerSm: number,
): { sms: SmScene[]; sm: number } {
  const count = moment.system.profile.limits.sms;
  const resident = launch?.grid?.resident ?? [];
  const chosen = moment.selection.display?.sm;
  const focused = resident.find((block) => block && block.index === moment.focus?.block)?.sm ?? 0;
  const sm = chosen !== undefined && chosen < count ? chosen : focused;
  const small = count <= MOST_DETAILED_SMS;
  const sms = Array.from({ length: count }, (_, index): SmScene => {
    const blocks = Array.from(
      { length: blocksPerSm },
      (_, place) => resident.at(place * count + index) ?? null,
    );
    return {
      resident: blocks.filter(Boolean).length,
      places:
        small || index === sm ? blocks.map((block) => block && placed(moment, block, small)) : undefined,
    };
  });
  return { sms, sm };
}
