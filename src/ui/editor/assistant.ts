import { type Engine, EngineWorker } from '../../worker/client';

/** A worker of its own, so that typing never waits for a run. */
const worker = new EngineWorker();

/** Asks about the source text. A failure costs only this one answer. */
export function ask<T>(question: (engine: Engine) => Promise<T>): Promise<T | undefined> {
  worker.discardIfStuck();
  return worker.call(question).catch(() => undefined);
}
