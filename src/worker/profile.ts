// The Profile view's calls. What they need loads when the first is made.
import type { Diagnostic, Session } from '../engine';
import type { RunSnapshot, Sighting } from '../engine/profile';
import type { Project } from '../share';
import { Run } from './run';

/** Each has at most one run of its own beside the one on screen. */
export type AsidePurpose = 'comparison' | 'sweep';

const MOST_ASIDE_MS = 30_000;

const load = () => import('../engine/profile');

export function createProfileApi(
  session: () => Session,
  launchAside: (project: Project) => Run | readonly Diagnostic[],
) {
  const asides = new Map<AsidePurpose, { readonly run: Run; readonly deadline: number }>();

  /** The run is taken first, since another may have begun by the time that the module is there. */
  async function ask<Answer>(question: (profiler: Awaited<ReturnType<typeof load>>, of: Session) => Answer) {
    const asked = session();
    return question(await load(), asked);
  }

  return {
    snapshotRun: (label: string) => ask(({ snapshotRun }, of) => snapshotRun(of, label)),
    profileLaunch: (kernel: number, id: number) =>
      ask(({ profileLaunch }, of) => profileLaunch(of, kernel, id)),
    stepOfSighting: (sighting: Sighting) => ask(({ stepOfSighting }, of) => stepOfSighting(of, sighting)),
    chromeTrace: () => ask(({ chromeTrace }, of) => chromeTrace(of)),
    countsCsv: () => ask(({ countsCsv }, of) => countsCsv(of)),

    /** Gives the reason if the project cannot run. */
    startAside(purpose: AsidePurpose, project: Project): string | undefined {
      asides.delete(purpose);
      const run = launchAside(project);
      if (!(run instanceof Run))
        return run.find(({ severity }) => severity === 'error')?.message ?? 'It does not compile.';
      asides.set(purpose, { run, deadline: performance.now() + MOST_ASIDE_MS });
      return undefined;
    },

    /** Runs one slice. The snapshot comes with the last. */
    async advanceAside(purpose: AsidePurpose, label: string): Promise<RunSnapshot | undefined> {
      const aside = asides.get(purpose);
      if (!aside) throw new Error('The run was lost when the engine restarted.');
      if (aside.run.advance() && performance.now() < aside.deadline) return undefined;
      asides.delete(purpose);
      return (await load()).snapshotRun(aside.run.session, label);
    },

    dropAside: (purpose: AsidePurpose) => void asides.delete(purpose),
  };
}
