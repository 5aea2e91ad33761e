/** Things that happen once at one step. `launch` is the host's call. */
export const LANDMARKS = ['launch', 'kernel-start', 'kernel-end', 'copy', 'migration', 'hazard'] as const;
export type Landmark = (typeof LANDMARKS)[number];

export interface LineVisit {
  /** Index into the student's files. By default the first. */
  readonly file?: number;
  readonly line: number;
  /** Picks one statement of the line. Without it, each statement that begins there is a visit. */
  readonly column?: number;
  /** Counts from 1, which is the default. */
  readonly visit?: number;
  /** Which of the statement's steps, counting from 0; or the one that makes the access at `column`. By default its last. */
  readonly part?: number | 'access';
}

/** Without a block or a warp, it is the first to reach the line. Both are flat indexes. */
export interface DeviceMoment extends LineVisit {
  readonly kind: 'device';
  /** Counts from 1. By default the first launch of a kernel that can reach the line. */
  readonly launch?: number;
  readonly block?: number;
  readonly warp?: number;
}

export interface HostMoment extends LineVisit {
  readonly kind: 'host';
  readonly thread?: number;
  /** Visits are counted from the end of this launch. By default, from the start of the run. */
  readonly after?: number;
}

/** A place in a run that outlives an edit or a new compiler, as a step number would not. */
export type Moment =
  | { readonly kind: 'start' | 'end' }
  | { readonly kind: Landmark; readonly nth?: number }
  | DeviceMoment
  | HostMoment
  /** Too deep in a loop to count: a share of the way through a launch, or through what follows it. Launch 0 is the start. */
  | { readonly kind: 'during' | 'after'; readonly launch: number; readonly share: number };

export interface Arrival {
  readonly step: number;
  /** False if this is only the nearest step. */
  readonly exact: boolean;
  /** Running further ahead cannot change the answer. */
  readonly settled: boolean;
}
