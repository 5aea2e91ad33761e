// Where to look in a run that failed a check.
import type { Session } from '../../engine';
import { lastWrite } from '../../engine/debug/cell-history';
import { momentAt } from '../../engine/moment';
import type { Viewpoint } from '../../engine/viewpoint';
import type { Runner } from '../runner';
import type { WrongCell } from './buffers';
import type { Failure } from './verdict';

const MOST_COPIES_FOLLOWED = 4;

/** It has no moment if the program does not compile. */
export function locateFailure(runner: Runner, failure: Failure): Viewpoint {
  const { project, cell, about } = failure;
  if (about === 'source') return {};
  if (about === 'hazard') return { view: 'hazard', moment: { kind: 'hazard' } };
  if (about === 'budget') return { view: 'profile', moment: { kind: 'end' } };
  if (!cell) return { view: 'memory', moment: { kind: about === 'limit' ? 'kernel-start' : 'end' } };
  const { session } = runner.run(project, { rewindable: true });
  if (!session) return {};
  const writer = writerOf(session, cell);
  session.release();
  return { view: 'memory', ...writer };
}

/** A copy only carries a wrong value, so the search goes on in the buffer that it came from. */
function writerOf(session: Session, wrong: WrongCell): Viewpoint {
  const lastKernel = session.system.launchesInOrder().at(-1)?.endStep;
  let { buffer, allocation: id, offset } = wrong;
  let { steps: step } = session.progress();
  let touch = lastWrite(session, { id, offset, bytes: 1 }, step);
  for (let copies = 0; copies < MOST_COPIES_FOLLOWED; copies++) {
    const { from, fromOffset = 0, toOffset = 0, fromName } = touch?.transfer ?? {};
    if (!touch || from === undefined || fromName === undefined) break;
    [buffer, id, offset, step] = [fromName, from, offset - toOffset + fromOffset, touch.step - 1];
    touch = lastWrite(session, { id, offset, bytes: 1 }, step);
  }
  const cell = { buffer, index: Math.floor(offset / wrong.elementBytes) };
  const { actor, lanes = [] } = touch ?? {};
  const thread =
    actor?.side === 'device' ? { warp: { block: actor.block, warp: actor.warp }, lane: lanes.at(-1) } : {};
  const moment = momentAt(session, touch?.step ?? Math.min(lastKernel ?? step, step));
  return { moment, selection: { cell, ...thread } };
}
