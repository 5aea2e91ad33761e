import { type ReactNode, useMemo } from 'react';
import { opened, usePlayer } from './player';
import { SurroundingsContext } from './Text';

/** Gives the words inside it the open stage's values and terms. */
export function StageText({ children }: { readonly children: ReactNode }) {
  const player = usePlayer();
  const { values, computing } = player;
  const { terms, home } = opened(player);
  const course = home?.course.from;
  const surroundings = useMemo(
    () => ({ terms, course, values, computing }),
    [terms, course, values, computing],
  );
  return <SurroundingsContext value={surroundings}>{children}</SurroundingsContext>;
}
