import type { Problem } from '../../worker/run';
import type { State } from './state';

/** Errors, then what the run found, then warnings. */
export function problemsOf({
  diagnostics,
  run,
  stale,
}: Pick<State, 'diagnostics' | 'run' | 'stale'>): Problem[] {
  return [
    ...diagnostics.filter(({ severity }) => severity === 'error'),
    ...(run && !stale ? run.problems : []),
    ...diagnostics.filter(({ severity }) => severity !== 'error'),
  ];
}
