// What the student has picked in the views, and how they are drawn. Links and lessons store it, so it is plain data.

export const VIEW_NAMES = ['memory', 'warps', 'timeline', 'machine', 'code'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** `heat` shades each element by its value, and `image` draws the values as pixels. */
export const SHAPES = ['row', 'matrix', 'struct', 'heat', 'image'] as const;
export type Shape = (typeof SHAPES)[number];

/** `state` is written or not. The others cover the launch in focus, up to the step shown. */
export const COLOURINGS = ['state', 'owner', 'reads', 'writes'] as const;
export type Colouring = (typeof COLOURINGS)[number];

/** `logical` groups memory by who can see it, and `physical` by the chip that holds it. */
export const MAPS = ['logical', 'physical'] as const;
export type MapName = (typeof MAPS)[number];

/** `thread` is the index formula, and `registers` each lane's variables. `auto` follows the step. */
export const CLOSE_UPS = ['auto', 'thread', 'registers', 'none'] as const;
export type CloseUpChoice = (typeof CLOSE_UPS)[number];

export const CODE_PANES = ['calls', 'sides', 'launch', 'targets', 'instructions'] as const;
export type CodePaneName = (typeof CODE_PANES)[number];

/** The first five are the stops of a launch's path. `sm` and `caches` are close-ups. */
export const MACHINE_PARTS = ['executable', 'module', 'packet', 'scheduler', 'sms', 'sm', 'caches'] as const;
export type MachinePart = (typeof MACHINE_PARTS)[number];

/** Anything left out is chosen from the buffer's type and the program's launches. */
export interface BufferDisplay {
  readonly shape?: Shape;
  /** Elements in a row of a matrix or heat map, or pixels in a row of an image. */
  readonly columns?: number;
  readonly colour?: Colouring;
}

export interface Display {
  readonly map?: MapName;
  /** For every buffer that has no colouring of its own. */
  readonly colour?: Colouring;
  /** By the buffer's name in the source, such as `d_in` or `tile`. */
  readonly buffers?: Readonly<Record<string, BufferDisplay>>;
  /** The Memory view draws only the buffers with these names. */
  readonly only?: readonly string[];
  /** The buffer that is drawn large, in place of the map: its name, or its key where several have that name. */
  readonly open?: string;
  /** Each level shows a sixteenth as much of the open buffer, around the chosen cell. */
  readonly zoom?: number;
  readonly closeUp?: CloseUpChoice;
  /** The view as tables and sentences, in place of the picture. */
  readonly text?: boolean;
  /** The Code view's pane, and the function that it shows in place of the running one. */
  readonly pane?: CodePaneName;
  readonly function?: string;
  /** The part of the Machine view that is lit, and the SM in its close-up. */
  readonly part?: MachinePart;
  readonly sm?: number;
}

export interface CellChoice {
  /** A `BufferScene.key`, which holds within one run, or the buffer's name in the source. */
  readonly buffer: string;
  /** The name that goes with a key. It is what should be stored. */
  readonly name?: string;
  readonly index: number;
}

/** From and to, in modelled nanoseconds. */
export type Period = readonly [number, number];

/** `{}` follows the run, and a choice that names nothing is ignored. */
export interface Selection {
  readonly lane?: number;
  /** Holds the focus on one warp, where otherwise it follows the warp that stepped. */
  readonly warp?: { readonly block: number; readonly warp: number };
  readonly cell?: CellChoice;
  /** The cell under the pointer, in a buffer too large to send every value of. Not worth storing. */
  readonly probe?: CellChoice;
  /** The Timeline view's zoom. `gpu` is from the first queued work to the end of the last. */
  readonly period?: Period | 'gpu';
  readonly display?: Display;
}
