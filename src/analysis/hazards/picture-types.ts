// What each family's picture shows. Names are plain text, without backticks.
import type { Race, RacingAccess } from '../../machine/finding';
import type { Space } from '../../machine/memory/allocations';
import type { LaneMask } from '../../machine/state';

/** A piece of the student's code. */
export interface Quote {
  readonly code: string;
  readonly line?: number;
}

export interface Place {
  readonly name: string;
  readonly space: Space;
  /** The space in words. */
  readonly where: string;
}

export interface Racer extends Quote {
  /** `Thread 58` */
  readonly thread: string;
  /** `warp 1, lane 26` */
  readonly position: string;
  readonly side: 'host' | 'device';
  readonly action: RacingAccess['action'];
}

/** Two threads and one cell. */
export interface RacePicture {
  readonly family: 'race';
  readonly cell: Place;
  /** The elements that race, in order, of which `shown` is the cell. If not `complete`, more race than are listed. */
  readonly array: {
    readonly name: string;
    readonly length: number;
    readonly racing: readonly number[];
    readonly shown: number;
    readonly complete: boolean;
  };
  readonly first: Racer;
  readonly second: Racer;
  readonly between: Race['between'];
  /** Of a barrier that both have passed. */
  readonly barrierLine?: number;
}

/** An access that misses its array. `index`, `count` and `length` are in `unit`s. */
export interface BoundsPicture {
  readonly family: 'bounds';
  readonly actor: string;
  readonly access: Quote;
  readonly problem: 'outside' | 'misaligned' | 'read-only' | 'null' | 'wild';
  readonly array?: Place & {
    readonly unit: 'element' | 'byte';
    readonly length: number;
    /** Absent if the address overflowed. */
    readonly index?: number;
    readonly count: number;
  };
}

/** A pointer stopped at the bus. */
export interface BusPicture {
  readonly family: 'bus';
  readonly from: 'host' | 'device';
  readonly actor: string;
  readonly access: Quote;
  readonly target: Place;
}

export interface Gate extends Quote {
  readonly who: string;
  /** Absent where it is not known. */
  readonly threads?: number;
  readonly state: 'waiting' | 'spinning' | 'not-started';
}

/** Threads parked at different gates. */
export interface GatesPicture {
  readonly family: 'gates';
  readonly gates: readonly Gate[];
}

/** A warp's lanes against the mask that they were given. */
export interface MaskPicture {
  readonly family: 'mask';
  readonly call: Quote;
  readonly mask: LaneMask;
  readonly wrong: LaneMask;
  /** What is wrong with those lanes. */
  readonly problem: string;
}

export interface Party extends Quote {
  readonly name: string;
  readonly side: 'host' | 'device';
  readonly does: string;
}

/** One party running ahead of queued work, or of a call that failed. */
export interface QueuePicture {
  readonly family: 'queue';
  readonly ahead: Party;
  readonly behind: Party;
  readonly failed: boolean;
}

export interface LifeEvent extends Quote {
  readonly label: string;
  readonly wrong: boolean;
  /** The memory's state from here on. */
  readonly then: 'live' | 'unwritten' | 'ended';
}

/** The life of one piece of memory. */
export interface LifetimePicture {
  readonly family: 'lifetime';
  readonly memory: Place;
  readonly events: readonly LifeEvent[];
}

export type Picture =
  RacePicture | BoundsPicture | BusPicture | GatesPicture | MaskPicture | QueuePicture | LifetimePicture;
