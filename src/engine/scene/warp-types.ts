import type { Hue } from '../../analysis/narrate/sentence';
import type { CloseUp } from './close-up-types';

/** `faulted` made a bad access in this step. `absent` pads the last warp of a block whose size is not a multiple of 32. */
export type LaneState =
  'active' | 'ready' | 'masked' | 'barrier' | 'exited' | 'faulted' | 'unborn' | 'absent';

export interface WarpRow {
  readonly block: number;
  readonly warp: number;
  /** Always 32, lane 0 first. */
  readonly lanes: readonly LaneState[];
  readonly state: 'running' | 'ready' | 'barrier' | 'exited' | 'waiting';
  readonly line?: number;
  readonly focused: boolean;
}

/** One variable, or one accessed expression, across a warp. An empty string is a lane without a value. */
export interface LaneValues {
  readonly name: string;
  readonly hue: Hue;
  readonly values: readonly string[];
}

export interface LaneTable {
  readonly varying: readonly LaneValues[];
  /** Variables that every lane agrees on. */
  readonly uniform: readonly (LaneValues & { readonly value: string })[];
}

export type BlockState = 'waiting' | 'resident' | 'done';

export interface GridScene {
  readonly shape: readonly [number, number, number];
  readonly counts: Readonly<Record<BlockState, number>>;
  /** Blocks start in linear order, so this and the counts give the state of each. */
  readonly resident: readonly number[];
  /** Every block in linear order, in a grid small enough to number them. */
  readonly blocks?: readonly { readonly state: BlockState; readonly sm?: number }[];
}

/** One statement that a warp ran. */
export interface TraceColumn {
  /** The first step that it took. */
  readonly step: number;
  readonly line: number;
  /** Its source, in a trace short enough to show it. */
  readonly text: string;
  readonly mask: number;
  readonly barrier: boolean;
  /** Names the loop round that begins here, such as `d = 4`. Empty where the loop ends. */
  readonly round?: string;
}

export interface LaunchScene {
  readonly kernel: string;
  /** From one of our headers, so each warp runs it in one step. */
  readonly library: boolean;
  /** `<<<24, 128>>>` */
  readonly configuration: string;
  readonly phase: 'ahead' | 'running' | 'finished';
  readonly firstStep: number;
  readonly grid: GridScene;
  readonly block: number;
  /** `10`, or `(2, 1)` in a grid of more dimensions. */
  readonly blockName: string;
  readonly blockShape: readonly [number, number, number];
  readonly blockSm?: number;
  /** The warps of that block. */
  readonly warps: readonly WarpRow[];
  readonly table: LaneTable;
  /** How many rows of values the kernel's own variables can need. */
  readonly valueRows: number;
  /** The focused warp's statements around this step. */
  readonly trace: readonly TraceColumn[];
  readonly closeUp: CloseUp;
}

export interface WarpsScene {
  /** The running launch, or else the nearest. Absent if the run has none. */
  readonly launch?: LaunchScene;
}
