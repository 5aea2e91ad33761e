/** One part of a view, in words. The first cell of each row of its table names that row. */
export interface Passage {
  readonly heading: string;
  readonly text?: string;
  readonly table?: { readonly columns: readonly string[]; readonly rows: readonly (readonly string[])[] };
}

/** `0 to 3, 8` from ascending numbers. */
export function spellRuns(numbers: readonly number[]): string {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return starts
    .map((start, index) => (start === ends[index] ? `${start}` : `${start} to ${ends[index]}`))
    .join(', ');
}
