import type { Hue, Sentence } from '../../analysis/narrate/sentence';
import type { Progress } from '../progress';
import type { CodeScene } from './code/types';
import type { MachineScene } from './machine/types';
import type { MemoryScene } from './memory-types';
import type { Selection, ViewName } from './selection';
import type { TimelineScene } from './timeline-types';
import type { WarpRow, WarpsScene } from './warp-types';

export type { Hue, Part, Sentence } from '../../analysis/narrate/sentence';
export type * from './close-up-types';
export type * from './memory-types';
export type * from './selection';
export type * from './timeline-types';
export type * from './warp-types';

export interface SceneRequest {
  /** How many steps have run: 0 is before the first. */
  readonly step: number;
  readonly view: ViewName;
  readonly selection: Selection;
}

interface OnLine {
  /** Index into the student's files. */
  readonly file: number;
  readonly line: number;
}

/** Where the host or some warps are. There is at most one for a line and side. */
export interface GutterFlag extends OnLine {
  /** The statement's last line, for the tint. */
  readonly endLine: number;
  readonly side: 'host' | 'device';
  /** At most 7 characters: `host`, `b1 w0`, `w2 w3`, `6 warps`. */
  readonly label: string;
  /** `stepped` is solid; `barrier` is hollow with two bars; `exited` is a dot and muted text. */
  readonly state: 'stepped' | 'waiting' | 'barrier' | 'exited';
}

/** A pill at the end of a line: `8 sectors`, `4-way conflict`, `16 of 32 lanes`, `1 KB`. */
export interface Badge extends OnLine {
  readonly text: string;
  readonly hue: Hue;
  /** The useful share, from 0 to 1, drawn as a pie. */
  readonly fraction?: number;
  /** Which of a hazard's places this is. */
  readonly number?: number;
}

/** A variable of the focused thread at the line that declares it, or what the step read, wrote or tested. */
export interface InlineValue extends OnLine {
  readonly name: string;
  readonly value: string;
  readonly hue: Hue;
}

export interface EditorScene {
  /** Whose values these are: `block 1, thread 37` or `host`. Empty when nothing runs. */
  readonly focus: string;
  readonly flags: readonly GutterFlag[];
  readonly badges: readonly Badge[];
  readonly values: readonly InlineValue[];
}

export type ViewScene =
  | { readonly name: 'memory'; readonly memory: MemoryScene; readonly strip: readonly WarpRow[] }
  | { readonly name: 'warps'; readonly warps: WarpsScene }
  | { readonly name: 'machine'; readonly machine: MachineScene }
  | { readonly name: 'code'; readonly code: CodeScene }
  | { readonly name: 'timeline'; readonly timeline: TimelineScene };

/** What is on screen after one step, and nothing else. Plain data, so it survives structured cloning. */
export interface Scene {
  readonly step: number;
  readonly narration: Sentence;
  /** Until the run has ended, a view can say only what has not happened so far. */
  readonly runState: Progress['state'];
  readonly editor: EditorScene;
  readonly view: ViewScene;
  /** The whole run, for the strip along the bottom. */
  readonly overview: TimelineScene;
  /** Asking for the same scene again will give a fuller one. */
  readonly unfinished?: boolean;
}
