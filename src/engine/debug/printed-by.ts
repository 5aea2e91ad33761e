// From a line of output to the step that printed it.
import { eventsOf } from '../../analysis/narrate/facts';
import { lanesOf } from '../../machine/lanes';
import type { CellChoice } from '../scene/types';
import type { Session } from '../session';
import { choiceOf, pauseAt } from './subject';

interface Print {
  readonly step: number;
  readonly lane?: number;
  /** The last element of an array that the statement read, which is likely what it printed. */
  readonly cell?: CellChoice;
}

/** What kernels have printed that has yet to reach the host, one character to a byte. */
function bufferedAt(session: Session, step: number): string {
  session.visit(step);
  const { context, work } = session.system.state.cuda;
  return context.printed + [...work.values()].map(({ run }) => run?.printed ?? '').join('');
}

function findPrint(session: Session, index: number, offset: number): Print {
  const [chunk] = session.output(index, index + 1);
  if (chunk.side === 'host' || chunk.stream !== 'stdout') return { step: chunk.step };

  // A kernel's output arrives all at once, so this looks for the step at which the buffer grew past the line's start.
  const bytes = new TextEncoder().encode(chunk.text.slice(0, offset)).length;
  const emptied = session
    .output(0, index)
    .findLast(({ side, step }) => side === 'device' && step < chunk.step);
  let [low, high] = [emptied?.step ?? 0, chunk.step - 1];
  if (bufferedAt(session, high).length <= bytes) return { step: chunk.step };
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (bufferedAt(session, middle).length > bytes) high = middle;
    else low = middle;
  }
  const before = bufferedAt(session, low).length;
  const after = bufferedAt(session, high);
  const linesIn = (end: number) => after.slice(before, end).split('\n').length - 1;
  const lanes = lanesOf(eventsOf(session.seek(high).machine, 'native').at(-1)?.mask ?? 0);
  const each = linesIn(Infinity) / lanes.length;
  return {
    step: high,
    lane: Number.isInteger(each) && each > 0 ? lanes[Math.floor(linesIn(bytes) / each)] : undefined,
  };
}

/** `offset` counts characters into chunk `index` of the output. Seek afterwards. */
export function printedBy(session: Session, index: number, offset: number): Print {
  const print = findPrint(session, index, offset);
  const { events, stores } = pauseAt(session, print.step, {});
  const cells = eventsOf(events, 'access').flatMap(({ operation, lanes }) => {
    const own = operation === 'load' ? lanes.find(({ lane }) => lane === (print.lane ?? 0)) : undefined;
    const store = own && stores.get(own.allocation);
    return store?.lengths.length && own ? choiceOf(store, own.offset) : [];
  });
  return { ...print, cell: cells.at(-1) };
}
