import { compileProgram, type Diagnostic, imageFor, PROFILES, Session, startSession } from '../engine';
import { buildScene, stepAtTime } from '../engine/scene/build';
import type { SceneRequest } from '../engine/scene/types';
import { programName, type Project, splitArguments } from '../share';
import { createAssistApi } from './assist';
import { Run } from './run';

/** What the page can ask of the worker. Each call is short, so that the page decides what happens next. */
export function createEngineApi() {
  let current: Run | undefined;

  function run(): Run {
    if (!current) throw new Error('No program is running.');
    return current;
  }

  return {
    ...createAssistApi(),

    /** Replaces the run. There is a new one unless a diagnostic is an error. */
    start(project: Project): readonly Diagnostic[] {
      current = undefined;
      const { files, gpu, args, inputFiles, targets, secondProcess } = project;
      const profile = PROFILES[gpu];
      const codes = targets?.length ? targets : undefined;
      // Device code is compiled as the image that this GPU would load. With none, launches fail.
      const arch = (codes && imageFor({ codes, profile })?.version) ?? profile.capability;
      const { diagnostics, module } = compileProgram({ files, arch });
      if (!module) return diagnostics;
      const options = {
        gpu,
        codes,
        secondProcess,
        programName: programName(project),
        args: splitArguments(args),
        files: inputFiles,
      };
      const started = startSession(module, options);
      if (!(started instanceof Session)) return [started, ...diagnostics];
      current = new Run(started, project);
      return diagnostics;
    },

    advance: () => run().advance(),
    progress: () => run().progress(),
    type: (text: string) => run().type(text),
    stepAtTime: (ns: number) => stepAtTime(run().session, ns),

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
