import { compileProgram, type Diagnostic, Session, startSession } from '../engine';
import { type Moment, momentAt, stepOfMoment } from '../engine/moment';
import { buildScene, stepAtTime } from '../engine/scene/build';
import type { SceneRequest } from '../engine/scene/types';
import type { Project } from '../share';
import { archOf, optionsOf } from '../share/run-options';
import { createAssistApi } from './assist';
import { findChoices, knownChoices } from './choices';
import { createDebugApi } from './debug';
import { createFilesApi } from './files';
import { createHazardApi } from './hazards';
import { createCodeApi } from './code';
import { createLessonsApi } from './lessons';
import { createProfileApi } from './profile';
import { Run } from './run';

/** A run that is not the one on screen, made for its results alone. Without one, why not. */
export function launchAside(project: Project): Run | readonly Diagnostic[] {
  const { diagnostics, module } = compileProgram({ files: project.files, arch: archOf(project) });
  if (!module) return diagnostics;
  const started = startSession(module, {
    ...optionsOf(project),
    rewindable: false,
    choices: knownChoices(project),
  });
  return started instanceof Session ? new Run(started, project) : [started, ...diagnostics];
}

/** What the page can ask of the worker. Each call is short, so that the page decides what happens next. */
export function createEngineApi() {
  let current: Run | undefined;
  /** Even if it was too large to start. */
  let compiled: Session['module'] | undefined;

  function run(): Run {
    if (!current) throw new Error('No program is running.');
    return current;
  }

  return {
    ...createAssistApi(),
    ...createLessonsApi(),
    ...createCodeApi(),
    ...createDebugApi(
      () => run().session,
      () => compiled,
    ),
    ...createFilesApi(),
    ...createHazardApi(() => run().session, launchAside),
    ...createProfileApi(() => run().session, launchAside),

    /** Replaces the run. There is a new one unless a diagnostic is an error. */
    start(project: Project): readonly Diagnostic[] {
      current = undefined;
      const { diagnostics, module } = compileProgram({ files: project.files, arch: archOf(project) });
      compiled = module;
      if (!module) return diagnostics;
      const options = optionsOf(project);
      const started = startSession(module, options);
      if (!(started instanceof Session)) return [started, ...diagnostics];
      const choices = findChoices(module, options, project);
      current = new Run(choices.length > 0 ? new Session(module, { ...options, choices }) : started, project);
      return diagnostics;
    },

    advance: () => run().advance(),
    progress: () => run().progress(),
    type: (text: string) => run().type(text),
    momentAt: (step: number) => momentAt(run().session, step),
    stepOfMoment: (moment: Moment) => stepOfMoment(run().session, moment),
    stepAtTime: (ns: number) => stepAtTime(run().session, ns),

    /** All that is on screen at one step. */
    frame: (request: SceneRequest, allOutput: boolean) => ({
      scene: buildScene(run().session, request),
      console: run().consoleAt(allOutput ? Infinity : request.step),
    }),

    consoleAt: (step: number) => run().consoleAt(step),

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
