import type { SessionOptions } from '../../src/engine';
import { inspect, Search } from '../../src/engine/debug';
import type { SearchRequest } from '../../src/engine/debug/types';
import { finish, start } from '../support/run';

/** A program that has run to its end, and the debugger's questions about it. */
export function debug(text: string, options: SessionOptions = {}) {
  const session = finish(start(text, { gpu: 'toy', ...options }));
  const lineOf = (fragment: string) => text.split('\n').findIndex((line) => line.includes(fragment)) + 1;

  function search(step: number, goal: SearchRequest['goal'], more: Partial<SearchRequest> = {}) {
    const running = new Search(session, { step, goal, direction: 1, selection: {}, ...more });
    for (;;) {
      const { done, halt } = running.advance(20);
      if (done) return halt;
    }
  }

  return {
    session,
    lineOf,
    search,
    /** The first step of the line that holds this text. */
    reach: (fragment: string, condition?: string) =>
      search(0, 'breakpoint', { breakpoints: [{ file: 0, line: lineOf(fragment), condition }] })?.step ?? NaN,
    statementAt: (step = NaN) => session.seek(step).machine.find((event) => event.kind === 'step'),
    look: (step: number, more = {}) =>
      inspect(session, { step, selection: {}, frame: 0, open: {}, watches: [], ...more }),
  };
}
