import type { Diagnostic, Session } from '../engine';
import type { Project } from '../share';
import type { Run } from './run';

export function createProfileApi(
  _session: () => Session,
  _launchAside: (project: Project) => Run | readonly Diagnostic[],
) {
  return {};
}
