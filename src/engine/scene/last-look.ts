// A program that has ended holds no memory, so the Memory view shows what it held last.
import type { Session } from '../session';
import type { MemoryScene } from './types';

/** Without GPU work, `main` still has its variables a step or two before the end. */
const STEPS_BACK = [1, 2, 3];

/** The steps to look at in place of the last one, likeliest first. None, unless `step` ends a run that exited. */
export function stepsToRemember(session: Session, step: number): number[] {
  const { outcome, steps } = session.progress();
  if (outcome?.status !== 'ok' || step < steps) return [];
  const work = session.system.timeline.entries.filter(({ kind }) => kind === 'kernel' || kind === 'copy');
  const lastWork = work.reduce((last, { endStep }) => Math.max(last, endStep), 0);
  return (lastWork > 0 ? [lastWork] : STEPS_BACK.map((back) => steps - back)).filter(
    (earlier) => earlier > 0 && earlier < steps,
  );
}

export function holdsArrays({ host, global }: MemoryScene): boolean {
  return host.buffers.length + global.buffers.length > 0;
}

/** The memory of `step`, beside the bus and the close-up of the end. */
export function remembered(end: MemoryScene, earlier: MemoryScene, step: number): MemoryScene {
  return { ...earlier, bus: end.bus, closeUp: end.closeUp, ended: true, rememberedStep: step };
}
