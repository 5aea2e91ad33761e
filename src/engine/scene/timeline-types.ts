import type { Period } from './selection';

export type BarKind =
  'work' | 'call' | 'setup' | 'spin' | 'sleep' | 'copy' | 'kernel' | 'event' | 'other' | 'range';
/** `stream` holds what takes its turn in a stream but uses no engine, and `other` a second process's time slices. */
export type TrackName = 'host' | 'copy-in' | 'kernel' | 'copy-out' | 'stream' | 'other' | 'range';

export interface Bar {
  readonly kind: BarKind;
  readonly track: TrackName;
  readonly label: string;
  /** What to show where `label` does not fit. */
  readonly short: string;
  readonly startNs: number;
  readonly endNs: number;
  /** The host thread that did or queued this, unless it was the main one. */
  readonly thread?: string;
  /** For GPU work: its stream, and when the host's call had queued it. */
  readonly stream?: number;
  readonly queuedNs?: number;
  /** Above 1 where bars too thin to tell apart have merged. */
  readonly count: number;
  /** For merged GPU work: the share of its length in which any ran. */
  readonly busy?: number;
  /** For a kernel: its blocks, and how many fit on one SM. */
  readonly blocks?: { readonly count: number; readonly perSm: number };
  /** For a host call: what stands for it where no word fits. */
  readonly glyph?: 'launch' | 'in' | 'out' | 'sync' | 'alloc' | 'free';
}

/** From an event's record to the work in another stream that waits for it. */
export interface EventLink {
  readonly fromStream: number;
  readonly fromNs: number;
  readonly toStream: number;
  readonly toNs: number;
}

export interface TimeShare {
  readonly label: string;
  readonly kind: BarKind;
  readonly count: number;
  readonly ns: number;
}

export interface TimelineScene {
  readonly nowNs: number;
  readonly totalNs: number;
  /** From when to when CUDA sets itself up, in order. These are drawn short, or they would dwarf the rest. */
  readonly folds: readonly (readonly [number, number])[];
  /** From the first call that queues GPU work to the end of the last such work. */
  readonly gpuNs?: readonly [number, number];
  /** In order of their start. */
  readonly bars: readonly Bar[];
  /** The stretch that `bars` covers, unless it is the whole run. */
  readonly period?: Period;
  readonly links: readonly EventLink[];
  /** From one timing event to the next. */
  readonly brackets: readonly Period[];
  /** Pairs of a time and how much work waits in the queue from then on. */
  readonly depths: readonly (readonly [number, number])[];
  readonly queuedNow: number;
  readonly smCount: number;
  readonly streams: readonly number[];
  /** The host's threads other than the main one. */
  readonly threads: readonly string[];
  /** The tracks that hold a bar somewhere in the run. */
  readonly tracks: readonly TrackName[];
  /** Where the host's time and the GPU's went over the whole run, largest first. */
  readonly hostShares: readonly TimeShare[];
  readonly gpuShares: readonly TimeShare[];
}
