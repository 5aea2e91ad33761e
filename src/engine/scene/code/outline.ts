import type { CompileInput } from '../../../compiler/input';
import { outline } from '../../../compiler/outline';
import { headerLibrary } from '../../../headers';
import { type GpuName, PROFILES } from '../../../machine/profiles';
import { imageFor } from '../../../runtime/cuda/launch';
import type { LoadResult, ProgramOutline, TargetGrid } from './types';

const GPUS = { T4: 75, A100: 80, L4: 89, H100: 90, B200: 100 };

function load(codes: readonly string[], capability: number): { result: LoadResult; code?: string } {
  const image = imageFor({ codes, profile: { ...PROFILES.h100, capability } });
  if (!image) return { result: 'fails' };
  return image.compiled
    ? { result: 'compiles', code: `compute_${image.version}` }
    : { result: 'loads', code: `sm_${image.version}` };
}

function targetGrid(built: readonly string[], chosen: number): TargetGrid {
  const gpus = Object.entries(GPUS).map(([name, capability]) => ({
    name,
    capability,
    chosen: capability === chosen,
  }));
  const offered = ['sm', 'compute'].flatMap((kind) => gpus.map(({ capability }) => `${kind}_${capability}`));
  return {
    gpus,
    rows: [...new Set([...offered, ...built])].map((code) => ({
      code,
      built: built.includes(code),
      results: gpus.map(({ capability }) => load([code], capability).result),
    })),
    build: gpus.map(({ capability }) => load(built, capability)),
  };
}

/** With no `targets`, the build suits the GPU. */
export function programOutline(
  input: CompileInput,
  gpu: GpuName,
  targets: readonly string[] = [],
): ProgramOutline {
  const profile = PROFILES[gpu];
  const codes = targets.length > 0 ? targets : [`sm_${profile.capability}`, `compute_${profile.capability}`];
  const arch = imageFor({ codes, profile })?.version ?? profile.capability;
  return {
    ...outline({ ...input, arch }, headerLibrary),
    targets: targetGrid(codes, profile.capability),
    arch: arch * 10,
  };
}
