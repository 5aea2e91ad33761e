import type { ProgramFile } from '../compiler/input';
import { type BuildPlan, buildPlan } from '../compiler/outline/build-plan';
import { headerLibrary } from '../headers';

export { HELPER_FOLDER, plainPath } from '../compiler/outline/build-plan';

export function planBuild(files: readonly ProgramFile[]): BuildPlan {
  return buildPlan({ files }, headerLibrary);
}
