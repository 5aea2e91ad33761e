import type { Hue } from '../../analysis/narrate/sentence';
import type { LaneTable, WarpRow } from './warp-types';

export type AccessKind = 'load' | 'store' | 'atomic';

export interface LaneAccess {
  readonly lane: number;
  /** `in[202]`, `p[3].x` */
  readonly element: string;
  readonly value: string;
}

export interface AccessScene {
  readonly kind: AccessKind;
  readonly hue: Hue;
  /** As the student wrote it: `s[k + d]`. */
  readonly expression: string;
  /** Absent in a kernel from one of our headers. */
  readonly line?: number;
  /** The key of the buffer that the first lane touched. */
  readonly buffer: string;
  readonly lanes: readonly LaneAccess[];
}

/** What memory serves in one go: a 32-byte sector, or one address of constant memory. */
export interface Fetch {
  readonly title: string;
  /** `in[192…199]` */
  readonly range: string;
  /** Its equal pieces in address order, each with the lanes that asked for it. */
  readonly pieces: readonly (readonly number[])[];
}

export interface BankWord {
  readonly bank: number;
  /** From 0. */
  readonly pass: number;
  /** Counted in 4-byte words from the start of the array. */
  readonly word: number;
  readonly lanes: readonly number[];
}

export interface ElementRow {
  readonly buffer: string;
  /** The buffer's name, where `name` may be a member's. */
  readonly bufferName: string;
  readonly name: string;
  readonly hue: Hue;
  readonly cells: readonly {
    readonly index: number;
    readonly value?: string;
    readonly touch?: 'read' | 'write';
    readonly chosen?: boolean;
  }[];
}

interface OfWarp {
  readonly warp: WarpRow;
}

export interface FetchCloseUp extends OfWarp {
  readonly kind: 'sectors' | 'constant';
  readonly access: AccessScene;
  readonly fetches: readonly Fetch[];
  readonly usedBytes: number;
}

export interface BankCloseUp extends OfWarp {
  readonly kind: 'banks';
  readonly access: AccessScene;
  readonly words: readonly BankWord[];
  readonly passes: number;
  /** `4-way conflict`, `no bank conflict` */
  readonly verdict: string;
}

/** The lanes that want one cell, in the order of their turns. */
export interface AtomicQueue {
  readonly element: string;
  readonly before: string;
  readonly after: string;
  readonly lanes: readonly number[];
}

export interface AtomicsCloseUp extends OfWarp {
  readonly kind: 'atomics';
  readonly access: AccessScene;
  readonly queues: readonly AtomicQueue[];
}

/** `nowhere` has never been touched. */
export type PageHome = 'nowhere' | 'host' | 'device' | 'both';

export interface PagesCloseUp {
  readonly kind: 'pages';
  readonly buffer: string;
  readonly name: string;
  readonly homes: readonly PageHome[];
  /** Indexes into `homes`: what this step moved. */
  readonly moved: readonly number[];
  /** What each of `homes` stands for: `64 KB`. */
  readonly markSize: string;
  readonly to: 'host' | 'device';
  /** False for a prefetch. */
  readonly fault: boolean;
}

export interface ExchangeCloseUp extends OfWarp {
  readonly kind: 'exchange';
  readonly title: string;
  readonly expression: string;
  /** For a shuffle, the lane that each lane reads. A vote pools all of them. */
  readonly sources?: readonly number[];
  readonly given: readonly string[];
  readonly received: readonly string[];
}

export interface BarrierCloseUp {
  readonly kind: 'barrier';
  /** A barrier inside one of our headers is on no line of the program. */
  readonly line?: number;
  readonly open: boolean;
  readonly warps: readonly ('arrived' | 'coming' | 'exited')[];
}

export interface RegistersCloseUp extends OfWarp {
  readonly kind: 'registers';
  readonly table: LaneTable;
}

/** Who a thread is: its place in the launch. */
export interface ThreadCloseUp {
  readonly kind: 'thread';
  readonly thread: number;
  readonly axes: readonly {
    readonly axis: 'x' | 'y' | 'z';
    readonly gridDim: number;
    readonly blockIdx: number;
    readonly blockDim: number;
    readonly threadIdx: number;
  }[];
}

/** A few neighbouring elements with their values: a row for each field, or the two ends of a copy. */
export interface ElementsCloseUp {
  readonly kind: 'elements';
  /** Whose elements they are, or which copy. */
  readonly subject: string;
  /** How many elements that has in all. */
  readonly count: number;
  readonly elementBytes: number;
  readonly rows: readonly ElementRow[];
  /** For a copy: the way that its bytes go. */
  readonly route?: string;
}

export interface SummaryCloseUp {
  readonly kind: 'summary';
  readonly title: string;
  readonly figures: readonly { readonly figure: string; readonly label: string; readonly hue: Hue }[];
}

/** The one thing that a step is about, magnified. */
export type CloseUp =
  | FetchCloseUp
  | BankCloseUp
  | AtomicsCloseUp
  | PagesCloseUp
  | ExchangeCloseUp
  | BarrierCloseUp
  | RegistersCloseUp
  | ThreadCloseUp
  | ElementsCloseUp
  | SummaryCloseUp;
