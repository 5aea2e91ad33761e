import type { MachineLaunch, MachineScene, Resource } from '../../../engine/scene/machine/types';
import { formatCount, formatSize, plural } from '../../wording';

export const PHASES: Record<MachineLaunch['phase'], string> = {
  ahead: 'not sent yet',
  queued: 'in the queue',
  running: 'running',
  finished: 'finished',
};

export const LOADS: Record<MachineScene['load'], string> = {
  loads: 'loaded once, on first use',
  compiles: 'PTX, compiled on first use',
  fails: 'no image suits this GPU',
};

/** `sm_90 code` or `PTX 90`. */
export function imageName(code: string): string {
  return code.startsWith('sm_') ? `${code} code` : code.replace('compute_', 'PTX ');
}

export function amount({ name }: Resource, value: number): string {
  return name === 'Shared' ? formatSize(value) : formatCount(value);
}

/** The share of the SM's warp places that this kernel can fill. */
export function occupancyOf({ blocksPerSm, resources }: MachineLaunch): string {
  const warps = resources.find(({ name }) => name === 'Warps');
  return warps ? `${Math.round((100 * blocksPerSm * warps.perBlock) / warps.capacity)}%` : '';
}

/** What the launch has asked of the caches, leaving out what it has none of. */
export function trafficOf(launch: MachineLaunch | undefined): string[] {
  const { sectors = 0, instructions = 0, constantReads = 0 } = launch?.traffic ?? {};
  const counts = { sector: sectors, 'warp instruction': instructions, 'constant read': constantReads };
  const some = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? plural(count, name) : []));
  return some.length > 0 ? some : ['nothing'];
}
