import type { Hue } from '../../analysis/narrate/sentence';
import type { CloseUp } from './close-up-types';

/** A cell that the step touched. `unused` came along in a fetched sector. */
export interface CellMark {
  readonly cell: number;
  readonly touch: 'read' | 'write' | 'unused';
  readonly lanes: readonly number[];
}

export interface BufferScene {
  /** Tells it from every other buffer, at every step of its life. */
  readonly key: string;
  readonly name: string;
  /** `float[128]` */
  readonly type: string;
  readonly hue: Hue;
  /** Where it lives, if the region's title does not say: `heap`, `pinned`, `managed`. */
  readonly place: string;
  /** `32 of 128 written` */
  readonly note: string;
  readonly elements: number;
  /** Above 1 where the buffer is too large for a cell per element. */
  readonly elementsPerCell: number;
  /** The width of a matrix. */
  readonly columns?: number;
  /** For each cell: 0 if never written, 1 if partly, 2 if wholly. */
  readonly written: Uint8Array;
  /** For each cell, in a small buffer. */
  readonly values?: readonly string[];
  readonly marks: readonly CellMark[];
  /** The cells that this step's copy or fill went over. */
  readonly swept?: { readonly first: number; readonly last: number; readonly touch: 'read' | 'write' };
}

export interface VariableScene {
  readonly name: string;
  readonly type: string;
  /** Absent if never written. */
  readonly value?: string;
  /** Whether this step assigned it. */
  readonly changed?: boolean;
  /** For a pointer into a live buffer. */
  readonly target?: { readonly buffer: string; readonly index: number; readonly hue: Hue };
}

export interface RegionScene {
  readonly hue: Hue;
  readonly title: string;
  readonly note: string;
  readonly buffers: readonly BufferScene[];
}

export interface FrameScene {
  /** `main`, `Thread 37` */
  readonly title: string;
  readonly variables: readonly VariableScene[];
}

export interface BusScene {
  /** What has crossed so far, such as `1 KB`. */
  readonly toDevice?: string;
  readonly toHost?: string;
  /** The copy that this step made, between two buffers' keys. */
  readonly copy?: { readonly from: string; readonly to: string; readonly size: string };
}

export interface MemoryScene {
  readonly host: RegionScene;
  readonly stack?: FrameScene;
  readonly global: RegionScene;
  /** Shared, constant and local memory, where the program has any. */
  readonly others: readonly RegionScene[];
  readonly registers?: FrameScene;
  readonly ended: boolean;
  /** False keeps no room for registers. */
  readonly hasKernels: boolean;
  readonly bus: BusScene;
  readonly closeUp?: CloseUp;
  /** The answer to `Selection.probe`. */
  readonly probed?: { readonly buffer: string; readonly index: number; readonly value?: string };
}
