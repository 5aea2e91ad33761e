import type { Diagnostic, Session } from '../engine';
import type { Project } from '../share';
import { Run } from './run';
import type { Trial } from './trial';

function launchOf(session: Session, index: number): number | undefined {
  const { step = 0, thread } = session.progress().hazards.at(index) ?? {};
  const name = thread?.side === 'device' && thread.kernel;
  // The journal holds the whole run, whatever step is shown.
  return session.system.launches.entries.find(
    ({ kernel, startStep, endStep }) => kernel === name && startStep <= step && step <= endStep,
  )?.id;
}

/** `launchAside` compiles a project and starts it beside the run on screen. */
export function createHazardApi(
  shown: () => Session,
  launchAside: (project: Project) => Run | readonly Diagnostic[],
) {
  let trial: Trial | undefined;
  return {
    async traceHazard(index: number) {
      const session = shown();
      const { traceHazard } = await import('../engine/hazard-trace');
      const hazard = session.progress().hazards.at(index);
      return hazard ? traceHazard(session, hazard) : [];
    },

    /** Gives false if the project does not run. It keeps the results of the launch that has this hazard. */
    async startTrial(project: Project, index: number): Promise<boolean> {
      const { Trial } = await import('./trial');
      const run = launchAside(project);
      trial = run instanceof Run ? new Trial(run, launchOf(shown(), index)) : undefined;
      return trial !== undefined;
    },

    advanceTrial() {
      const result = trial?.advance();
      if (result) trial = undefined;
      return result;
    },
  };
}
