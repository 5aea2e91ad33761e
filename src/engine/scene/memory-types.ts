import type { Hue } from '../../analysis/narrate/sentence';
import type { Dim3 } from '../../machine/state';
import type { CloseUp, PageHome } from './close-up-types';
import type { Colouring, Shape } from './selection';

/** A cell that the step touched. `unused` came along in a fetched sector. */
export interface CellMark {
  readonly cell: number;
  readonly touch: 'read' | 'write' | 'unused';
  readonly lanes: readonly number[];
}

/** The rectangle of elements that is drawn, and how many of them make one cell. A flat buffer is one long row. */
export interface Binning {
  readonly rowLength: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly across: number;
  readonly down: number;
}

/** A number for each cell, or NaN: its value, the share of it that is written, or a count of accesses. */
export interface LevelPaint {
  readonly kind: 'value' | 'share' | 'reads' | 'writes';
  readonly figures: Float64Array;
  readonly low: number;
  readonly high: number;
}

/** For each cell a thread, counted over the whole grid; -1 if several read it; NaN if none has touched it. */
export interface OwnerPaint {
  readonly kind: 'owner';
  readonly figures: Float64Array;
  readonly gridDim: Dim3;
  readonly blockDim: Dim3;
}

/** `low` is black and `high` is white. */
export interface ImagePaint {
  readonly kind: 'image';
  readonly rgba: Uint8ClampedArray;
  readonly low: number;
  readonly high: number;
}

export type Paint = LevelPaint | OwnerPaint | ImagePaint;

export interface BufferScene {
  /** Tells it from every other buffer, at every step of its life. */
  readonly key: string;
  readonly name: string;
  /** `float[128]` */
  readonly type: string;
  readonly hue: Hue;
  /** Where it lives, if the region's title does not say: `heap`, `pinned`, `on the GPU now`. */
  readonly place: string;
  /** `32 of 128 written` */
  readonly note: string;
  /** `1 cell = 64 floats`. Empty where nothing is binned. */
  readonly scale: string;
  readonly elements: number;
  readonly elementsPerCell: number;
  readonly shape: Shape;
  /** The shapes that its type allows. */
  readonly shapes: readonly Shape[];
  readonly colour: Colouring;
  readonly binning: Binning;
  /** The cells in a row, if it has rows. */
  readonly columns?: number;
  /** Given where each member of each element has a cell. */
  readonly members?: readonly string[];
  /** For each cell: 0 if never written, 1 if partly, 2 if wholly. */
  readonly written: Uint8Array;
  /** For each cell, in a small buffer. */
  readonly values?: readonly string[];
  readonly paint?: Paint;
  readonly marks: readonly CellMark[];
  /** The cells that this step's copy or fill went over. */
  readonly swept?: { readonly first: number; readonly last: number; readonly touch: 'read' | 'write' };
  /** The cells that the chosen thread has read and written. */
  readonly trail?: { readonly read: readonly number[]; readonly written: readonly number[] };
  /** The pointers that a small buffer holds. */
  readonly pointers?: readonly StoredPointer[];
  /** For managed and pinned memory. */
  readonly pages?: readonly PageHome[];
  /** The cell that holds `Selection.cell`, and the answer to `Selection.probe`. */
  readonly chosen?: number;
  readonly probed?: { readonly index: number; readonly value?: string };
}

export interface PointerTarget {
  readonly buffer: string;
  readonly index: number;
  /** Absent if the buffer is not drawn. */
  readonly cell?: number;
  readonly hue: Hue;
  /** A thread holds it, but it points into the host's own memory. */
  readonly unreachable: boolean;
}

export interface StoredPointer {
  readonly cell: number;
  readonly target: PointerTarget;
}

export interface VariableScene {
  readonly name: string;
  readonly type: string;
  /** Absent if never written. */
  readonly value?: string;
  /** It is a stream, an event or the like, and `value` says which. */
  readonly handle?: boolean;
  /** Whether this step assigned it. */
  readonly changed?: boolean;
  /** For a pointer into a live buffer. */
  readonly target?: PointerTarget;
}

export interface RegionScene {
  readonly hue: Hue;
  readonly title: string;
  /** Whose it is and how long it lasts, from the fullest wording to the shortest. */
  readonly notes: readonly string[];
  /** `5 more`, where it holds more buffers than are drawn. */
  readonly omitted?: string;
  /** Whether `Display.only` hides some of its buffers. */
  readonly hidden: boolean;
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
  /** How this step uses it: a copy through the driver's buffer or straight from pinned memory, managed pages, or a kernel's own access. */
  readonly crossing?: 'staged' | 'direct' | 'pages' | 'access';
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
  /** Where the focused block is resident. */
  readonly sm?: number;
  /** The answer to `Display.open`. */
  readonly open?: BufferScene;
  /** `thread 37 of block 1` */
  readonly thread?: string;
  /** What the owners, the counts and the trail were gathered from. */
  readonly coverage?: { readonly whole: boolean; readonly text: string; readonly growing?: boolean };
  readonly ended: boolean;
  /** At the end of a run: the earlier step whose buffers and variables these are. */
  readonly rememberedStep?: number;
  /** False keeps no room for registers. */
  readonly hasKernels: boolean;
  readonly bus: BusScene;
  readonly closeUp?: CloseUp;
}
