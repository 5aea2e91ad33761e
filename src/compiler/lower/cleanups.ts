import type { BlockId, Unwind } from '../../ir/instruction';
import type { Builder } from './builder';

/** The ways out of a scope: falling or jumping out, returning, and an exception. */
export interface Exits {
  readonly leave?: boolean;
  readonly return?: boolean;
  readonly unwind?: boolean;
}

export const EVERY_EXIT: Exits = { leave: true, return: true, unwind: true };

export interface Action {
  readonly on: Exits;
  readonly emit: () => void;
  /** It outlives the full expression that pushed it. */
  readonly extended?: boolean;
  /** An exception stops here: `emit` ends the block. */
  readonly catches?: boolean;
}

/** A list that is never changed, so that a jump can remember what was pending where it stood. */
export type Mark = Pending | undefined;

interface Pending {
  readonly action: Action;
  readonly below: Mark;
  landing?: Unwind;
}

/** What must happen on the way out of the scopes and full expressions that are open. */
export class Cleanups {
  top: Mark;

  private readonly b: Builder;
  private readonly landings: [Pending, BlockId][] = [];

  constructor(builder: Builder) {
    this.b = builder;
  }

  push(action: Action): Action {
    this.top = { action, below: this.top };
    return action;
  }

  /** Forgets an action that may by now lie under others. */
  retire(action: Action): void {
    const above: Action[] = [];
    for (; this.top && this.top.action !== action; this.top = this.top.below) above.push(this.top.action);
    this.top = this.top?.below;
    for (const kept of above.toReversed()) this.push(kept);
  }

  /** Emits the actions above `mark` for one way out. They stay pending for the other ways. */
  run(mark: Mark, exit: 'leave' | 'return'): void {
    this.runWhere(mark, (action) => action.on[exit] === true);
  }

  close(mark: Mark): void {
    this.run(mark, 'leave');
    this.top = mark;
  }

  /** Ends a full expression. */
  closeTemporaries(mark: Mark): void {
    const extended: Action[] = [];
    this.runWhere(mark, (action) => {
      if (action.extended) extended.unshift(action);
      return !action.extended && action.on.leave === true;
    });
    this.top = mark;
    for (const action of extended) this.push({ ...action, extended: false });
  }

  /** Emits what a `goto` from here leaves behind, on its way to where `target` was pending. */
  runUntilShared(target: Mark): void {
    const kept = new Set<Action>();
    for (let it = target; it; it = it.below) kept.add(it.action);
    this.runWhere(undefined, (action) => action.on.leave === true && !kept.has(action));
  }

  /** Where an exception thrown here lands, if anything in this function waits for it. */
  unwind(): Unwind | undefined {
    return this.landingFor(this.top);
  }

  private landingFor(from: Mark): Unwind | undefined {
    let first = from;
    while (first && !first.action.on.unwind) first = first.below;
    if (!first) return undefined;
    if (!first.landing) {
      const catches = first.action.catches || (this.landingFor(first.below)?.catches ?? false);
      first.landing = { block: this.b.newBlock(), catches };
      this.landings.push([first, first.landing.block]);
    }
    return first.landing;
  }

  /** Sends the exception in flight to whatever is pending. */
  continueUnwinding(): void {
    this.b.end({ op: 'throw', unwind: this.unwind() });
  }

  /** Emits the landing blocks, after the rest of the function. */
  emitLandings(): void {
    for (const [{ action, below }, block] of this.landings) {
      this.b.place(block);
      this.top = below;
      action.emit();
      if (!action.catches) this.continueUnwinding();
    }
  }

  private runWhere(mark: Mark, wanted: (action: Action) => boolean): void {
    const { top } = this;
    for (let it = top; it && it !== mark; it = it.below) {
      if (!wanted(it.action)) continue;
      this.top = it.below;
      it.action.emit();
    }
    this.top = top;
  }
}
