// All that the page may import from below: the engine in its worker, and the stored formats.
import { type Remote, wrap } from 'comlink';
import type { EngineApi } from './api';

export {
  createProject,
  decodeRoute,
  encodeRoute,
  GPUS,
  isLink,
  LinkError,
  nextSaved,
  programName,
  readSaved,
  shortLink,
} from '../share';
export { findTerm } from '../lessons/glossary';
export { MOST_LESSON_CHARACTERS } from '../lessons/parse/saved-text';
export { findConstant, knobValue, projectOf, solutionOf, turned } from '../lessons/program';
export { findRegions, regionTexts, withRegionTexts } from '../lessons/regions';
export { plainProse, plainWords } from '../lessons/walk';
export { SPACE_HUES } from '../engine/scene/space-hues';
export { STANDING_TABS } from '../engine/tab-names';
export { storedSelection } from '../engine/scene/selection-schema';
export {
  describeLeftOut,
  describeTooLarge,
  INTAKE_LIMITS,
  isClutter,
  isSourceName,
} from '../share/file-kinds';

/** A call that is still unanswered after this long is not worth queueing behind. */
const STUCK_MS = 10_000;

export type Engine = Remote<EngineApi>;

interface Call {
  readonly since: number;
  readonly reject: (reason: Error) => void;
}

/** The engine's worker. It starts when first called, and again after a crash. */
export class EngineWorker {
  private running?: { readonly worker: Worker; readonly engine: Engine };
  private readonly calls = new Set<Call>();

  constructor(private readonly onCrash?: (error: Error) => void) {}

  /** Rejects, where comlink alone would wait for ever, if the worker dies first. */
  call<T>(request: (engine: Engine) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const { engine } = (this.running ??= this.start());
      const call = { since: performance.now(), reject };
      const answer = request(engine);
      this.calls.add(call);
      answer.then(resolve, reject).finally(() => this.calls.delete(call));
    });
  }

  discardIfStuck(): void {
    const now = performance.now();
    if ([...this.calls].some(({ since }) => now - since > STUCK_MS)) this.discard('It stopped answering.');
  }

  discard(reason: string): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const { reject } of this.calls) reject(new Error(reason));
    this.calls.clear();
  }

  private start() {
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const reason = event.message || 'The engine could not be loaded.';
      this.discard(reason);
      this.onCrash?.(new Error(reason));
    });
    return { worker, engine: wrap<EngineApi>(worker) };
  }
}
