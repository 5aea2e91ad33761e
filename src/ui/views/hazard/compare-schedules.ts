import type { TrialResult } from '../../../worker/trial';
import { formatCount } from '../../wording';

export interface ScheduleTrial extends TrialResult {
  readonly seed: number;
}

export interface ScheduleRow {
  readonly seed: number;
  /** The first line of output on which the schedules disagree, or else the last. */
  readonly line: string;
  /** For each part of the array, whether it differs from the reference. */
  readonly cells: readonly boolean[];
  readonly verdict: string;
  readonly differs: boolean;
}

export interface Comparison {
  /** Such as `a[0…63]`. Absent if there are no cells to show. */
  readonly array?: string;
  /** Whether the reference is the fixed program, so that a difference is known to be wrong. */
  readonly judged: boolean;
  readonly rows: readonly ScheduleRow[];
}

function tellingLines(trials: readonly TrialResult[]): string[] {
  const outputs = trials.map(({ output }) => output.trimEnd().split('\n'));
  const longest = outputs.reduce((a, b) => (b.length > a.length ? b : a), []);
  const differing = longest.findIndex((line, index) => outputs.some((lines) => lines[index] !== line));
  return outputs.map((lines) => lines.at(differing) ?? '');
}

/** Compares schedules with the fixed program if that ran clean, and otherwise with the first of them. */
export function compareSchedules(trials: readonly ScheduleTrial[], fixed?: TrialResult): Comparison {
  const judged = Boolean(fixed?.finished && fixed.hazards === 0 && fixed.arrays.length > 0);
  const reference = judged ? fixed : trials.at(0);
  const arrays = reference?.arrays ?? [];
  const differences = (trial: TrialResult, index: number) =>
    trial.arrays.at(index)?.parts.map((part, at) => part !== arrays.at(index)?.parts[at]) ?? [];
  const disputed = arrays.findIndex((_, index) =>
    trials.some((trial) => differences(trial, index).includes(true)),
  );
  // With no dispute, the array made last is the likeliest result.
  const array = arrays.at(disputed);
  const lines = tellingLines(trials);

  const rows = trials.map((trial, index): ScheduleRow => {
    const cells = differences(trial, disputed);
    const bad = cells.filter(Boolean).length;
    const row = { seed: trial.seed, line: lines[index], cells, differs: bad > 0 };
    if (!trial.finished) return { ...row, verdict: 'did not finish' };
    if (bad > 0) {
      const share = `${bad} of ${cells.length}${cells.length === array?.length ? '' : ' parts'}`;
      return { ...row, verdict: `${share} ${judged ? 'wrong' : 'differ'}` };
    }
    if (judged && cells.length > 0) return { ...row, verdict: 'right, by luck' };
    if (trial === reference || !reference?.finished) return { ...row, verdict: '' };
    const differs = trial.output !== reference.output;
    return { ...row, differs, verdict: differs ? 'different output' : 'same output' };
  });
  return {
    array: array && `${array.name}[0${array.length > 1 ? `…${formatCount(array.length - 1)}` : ''}]`,
    judged,
    rows,
  };
}
