import type { Span } from '../ir/span';

/** What ends a host program or a kernel on the spot. `limit` and `unsupported` are ours, not the program's. */
export type FaultKind =
  'illegal-address' | 'misaligned' | 'stack-overflow' | 'divide-by-zero' | 'trap' | 'limit' | 'unsupported';

export interface Fault {
  readonly kind: FaultKind;
  readonly reason: string;
  /** In the student's code, where it had a frame. */
  readonly span?: Span;
}

/** Thrown anywhere below the interpreter, natives included. The run then stops with `fault`. */
export class FaultSignal extends Error {
  constructor(
    readonly kind: FaultKind,
    reason: string,
  ) {
    super(reason);
  }
}
