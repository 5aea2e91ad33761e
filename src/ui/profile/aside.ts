import type { RunSnapshot } from '../../engine/profile';
import type { Project } from '../../share';
import type { AsidePurpose } from '../../worker/profile';
import { askEngine } from '../store/run';

const tickets: Record<AsidePurpose, number> = { comparison: 0, sweep: 0 };

export function cancelAside(purpose: AsidePurpose): void {
  tickets[purpose]++;
  askEngine((engine) => engine.dropAside(purpose)).catch(console.error);
}

/** Runs a project beside the one on screen. Gives why it cannot run, or nothing if it was cancelled or replaced. */
export async function runAside(
  purpose: AsidePurpose,
  project: Project,
  label: string,
): Promise<RunSnapshot | string | undefined> {
  const ticket = ++tickets[purpose];
  let result: RunSnapshot | string | undefined;
  try {
    result = await askEngine((engine) => engine.startAside(purpose, project));
    while (result === undefined && ticket === tickets[purpose])
      result = await askEngine((engine) => engine.advanceAside(purpose, label));
  } catch (error) {
    result = error instanceof Error ? error.message : String(error);
  }
  return ticket === tickets[purpose] ? result : undefined;
}
