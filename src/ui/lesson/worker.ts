import { type Engine, EngineWorker } from '../../worker/client';

/** A worker of its own, so that stepping never waits for a lesson's other runs. */
const worker = new EngineWorker();

export function askLessons<T>(question: (engine: Engine) => Promise<T>): Promise<T> {
  return worker.call(question);
}

/** Ends whatever it is doing. Questions under way fail with `reason`. */
export function interruptLessons(reason: string): void {
  worker.discard(reason);
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
