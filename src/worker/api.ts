import {
  compileProgram,
  type Diagnostic,
  imageFor,
  PROFILES,
  Session,
  type SessionOptions,
  startSession,
} from '../engine';
import { findOtherAccess } from '../engine/other-access';
import { buildScene, stepAtTime } from '../engine/scene/build';
import type { SceneRequest } from '../engine/scene/types';
import { programName, type Project, splitArguments } from '../share';
import { createAssistApi } from './assist';
import { Run } from './run';
import { Trial } from './trial';

/** Device code is compiled as the image that this GPU would load. With none, launches fail. */
function archOf({ gpu, targets = [] }: Project): number {
  return imageFor({ codes: targets, profile: PROFILES[gpu] })?.version ?? PROFILES[gpu].capability;
}

function optionsOf(project: Project): SessionOptions {
  const { gpu, args, inputFiles, targets, secondProcess, seed } = project;
  return {
    gpu,
    seed,
    secondProcess,
    codes: targets?.length ? targets : undefined,
    programName: programName(project),
    args: splitArguments(args),
    files: inputFiles,
  };
}

/** What the page can ask of the worker. Each call is short, so that the page decides what happens next. */
export function createEngineApi() {
  let current: Run | undefined;
  let trial: Trial | undefined;

  function run(): Run {
    if (!current) throw new Error('No program is running.');
    return current;
  }

  return {
    ...createAssistApi(),

    /** Replaces the run. There is a new one unless a diagnostic is an error. */
    start(project: Project): readonly Diagnostic[] {
      current = trial = undefined;
      const { diagnostics, module } = compileProgram({ files: project.files, arch: archOf(project) });
      if (!module) return diagnostics;
      const started = startSession(module, optionsOf(project));
      if (!(started instanceof Session)) return [started, ...diagnostics];
      current = new Run(started, project);
      return diagnostics;
    },

    advance: () => run().advance(),
    progress: () => run().progress(),
    type: (text: string) => run().type(text),
    stepAtTime: (ns: number) => stepAtTime(run().session, ns),

    /** The step of the earlier of a race's two accesses. */
    firstAccess(hazard: number) {
      const { session } = run();
      return findOtherAccess(session, session.progress().hazards[hazard]);
    },

    /** Starts the running program once more, under another schedule. */
    startTrial(project: Project, seed: number): void {
      const session = new Session(run().session.module, { ...optionsOf(project), seed, rewindable: false });
      trial = new Trial(new Run(session, project), seed);
    },

    advanceTrial() {
      const result = trial?.advance();
      if (result) trial = undefined;
      return result;
    },

    /** All that is on screen at one step. */
    frame: (request: SceneRequest, allOutput: boolean) => ({
      scene: buildScene(run().session, request),
      console: run().consoleAt(allOutput ? Infinity : request.step),
    }),

    wholeOutput: () =>
      new Blob(
        run()
          .session.output()
          .map(({ text }) => text),
      ),
    writtenFile: (index: number) => new Blob([run().session.writtenFiles()[index].bytes.slice()]),
  };
}

export type EngineApi = ReturnType<typeof createEngineApi>;
