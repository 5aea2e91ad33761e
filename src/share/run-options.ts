// How a project is compiled and run. It pulls in the engine, so the page must not import it.
import { imageFor, PROFILES, type SessionOptions } from '../engine';
import { programName, type Project, splitArguments } from './project';

/** Device code is compiled as the image that this GPU would load. With none, launches fail. */
export function archOf({ gpu, targets = [] }: Project): number {
  return imageFor({ codes: targets, profile: PROFILES[gpu] })?.version ?? PROFILES[gpu].capability;
}

export function optionsOf(project: Project): SessionOptions {
  const { gpu, args, inputFiles, targets, secondProcess, seed, registers } = project;
  return {
    gpu,
    seed,
    secondProcess,
    registers,
    codes: targets?.length ? targets : undefined,
    programName: programName(project),
    args: splitArguments(args),
    files: inputFiles,
  };
}
