// What the page asks of the debugger, and what it gets back. All of it is plain data.
import type { Span } from '../../ir/span';
import type { CellChoice, Hue, Selection } from '../scene/types';
import type { ReadyWarp } from './choices';
import type { Direction } from './sweep';

export type { ChosenWarp, ReadyWarp } from './choices';
export type { Direction, SweepProgress } from './sweep';

export type StepUnit = 'statement' | 'line' | 'access' | 'barrier' | 'call' | 'launch';

/** `breakpoint` has no end of its own. */
export type Goal = StepUnit | 'into' | 'over' | 'out' | 'breakpoint';

export interface Breakpoint {
  readonly file: number;
  readonly line: number;
  /** A C expression, tried for each lane just before the statement runs. */
  readonly condition?: string;
}

export interface Watchpoint {
  readonly cell: CellChoice;
  /** Whether a read stops the run too. */
  readonly reads?: boolean;
}

export interface SearchRequest {
  readonly step: number;
  readonly direction: Direction;
  readonly goal: Goal;
  readonly selection: Selection;
  /** Only the focused warp's steps count, or the host's if it has the focus. */
  readonly alone?: boolean;
  readonly breakpoints?: readonly Breakpoint[];
  readonly watchpoints?: readonly Watchpoint[];
}

export interface Halt {
  readonly step: number;
  readonly cause: 'goal' | 'breakpoint' | 'watchpoint';
  /** The first lane that met the condition or touched the cell. */
  readonly lane?: number;
  /** Why a condition could not be worked out. */
  readonly problem?: string;
}

export interface SearchProgress {
  readonly share: number;
  readonly done: boolean;
  readonly halt?: Halt;
}

export interface InspectionRequest {
  readonly step: number;
  readonly selection: Selection;
  /** Index into `Inspection.frames`. */
  readonly frame: number;
  /** How many children each open row shows, by its path. */
  readonly open: Readonly<Record<string, number>>;
  readonly watches: readonly string[];
}

export interface Spelled {
  readonly text: string;
  /** The text says why there is no value. */
  readonly missing?: boolean;
}

export interface VariableRow extends Spelled {
  readonly path: string;
  readonly depth: number;
  readonly name: string;
  readonly type: string;
  /** Of the memory that holds it. A row that only gathers others has none. */
  readonly hue: Hue | 'ink';
  readonly children: number;
  readonly cell?: CellChoice;
}

export interface FrameRow {
  readonly name: string;
  readonly side: 'host' | 'device';
  readonly span: Span;
}

export interface WatchResult {
  readonly expression: string;
  /** For the focused thread, with whatever is open below it. */
  readonly rows: readonly VariableRow[];
  /** On the GPU, by lane. Null for one that has exited or does not exist. */
  readonly lanes?: readonly (Spelled | null)[];
}

export interface Inspection {
  readonly step: number;
  /** `block 1, thread 37` or `host`. */
  readonly thread: string;
  readonly lane: number;
  /** The focused thread's, innermost first, and then the host's. */
  readonly frames: readonly FrameRow[];
  readonly frame: number;
  /** Why the focused GPU thread has no frames. */
  readonly absent?: string;
  readonly variables: readonly VariableRow[];
  readonly watches: readonly WatchResult[];
  readonly ready: readonly ReadyWarp[];
  readonly cell?: Spelled & { readonly name: string; readonly hue: Hue; readonly choice: CellChoice };
  /** The selected thread, and a key that changes when the launch does. */
  readonly chosenThread?: { readonly name: string; readonly key: string };
}

/** One access in the history of a cell or a thread. */
export interface TouchRow {
  readonly step: number;
  readonly verb: 'read' | 'wrote' | 'updated';
  /** Who, in a cell's history, and what, in a thread's. */
  readonly subject: string;
  readonly hue: Hue;
  readonly value?: string;
  readonly line?: number;
  /** What to select on going there. */
  readonly lane?: number;
  /** The cell to follow the value to: what a thread touched, or what a copy came from. */
  readonly source?: { readonly name: string; readonly cell: CellChoice };
}
