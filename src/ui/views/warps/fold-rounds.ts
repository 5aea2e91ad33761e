import type { TraceColumn } from '../../../engine/scene/types';

export interface FoldedColumn extends TraceColumn {
  /** How many rounds of a loop this one column stands for. */
  readonly folded?: number;
}

const FEWEST_FOLDED = 2;

function foldOf(rounds: readonly (readonly TraceColumn[])[]): FoldedColumn[] {
  if (rounds.length < FEWEST_FOLDED) return rounds.flat();
  const mask = rounds[0].reduce((lanes, column) => lanes | column.mask, 0);
  return [{ ...rounds[0][0], mask, barrier: false, round: `×${rounds.length}`, folded: rounds.length }];
}

/** Of neighbouring rounds that run the same lines in the same lanes, keeps the first, the last and the present one. */
export function foldRounds(trace: readonly TraceColumn[], step: number): FoldedColumn[] {
  const rounds: TraceColumn[][] = [];
  for (const column of trace) {
    if (column.round !== undefined || rounds.length === 0) rounds.push([]);
    rounds[rounds.length - 1].push(column);
  }
  const patterns = rounds.map((round) =>
    round[0].round ? round.map(({ line, mask }) => `${line} ${mask}`).join() : undefined,
  );
  const present = rounds.findLastIndex(([first]) => first.step <= step);
  const columns: FoldedColumn[] = [];
  let hidden: TraceColumn[][] = [];
  rounds.forEach((round, index) => {
    const pattern = patterns[index];
    if (pattern && index !== present && pattern === patterns[index - 1] && pattern === patterns[index + 1])
      hidden.push(round);
    else {
      columns.push(...foldOf(hidden), ...round);
      hidden = [];
    }
  });
  return columns;
}
