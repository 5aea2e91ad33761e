// What the program has promised about the order of GPU work, whatever order the modelled clock happened to give.
// Work is split into chains, each totally ordered, and a clock holds the latest work of each chain that came before.

export type Clock = readonly number[];

/** A piece of work, which may have ended, with everything that it follows and itself. */
export interface Mark {
  readonly work: number;
  readonly chain: number;
  readonly clock: Clock;
}

export const NO_MARK: Mark = { work: 0, chain: 0, clock: [] };

export function follows(clock: Clock, { work, chain }: Mark): boolean {
  return (clock[chain] ?? 0) >= work;
}

export function join(clock: Clock, marks: readonly Mark[]): number[] {
  const joined = [...clock];
  for (const mark of marks)
    mark.clock.forEach((work, chain) => (joined[chain] = Math.max(joined[chain] ?? 0, work)));
  return joined;
}

/** New work extends a chain whose end it follows, best that of its first predecessor, or else starts one. */
export function markWork(chainEnds: number[], known: Clock, work: number, after: readonly Mark[]): Mark {
  const joined = join(known, after);
  const extendable = (chain: number) => (joined[chain] ?? 0) >= (chainEnds[chain] ?? 0);
  let chain = after.at(0)?.chain ?? 0;
  if (!extendable(chain)) for (chain = 0; !extendable(chain); chain++);
  chainEnds[chain] = work;
  return { work, chain, clock: chainEnds.map((end, each) => (each === chain ? end : (joined[each] ?? 0))) };
}
