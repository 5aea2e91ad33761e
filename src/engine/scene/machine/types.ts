import type { Hue } from '../../../analysis/narrate/sentence';
import type { Dim3 } from '../../../machine/state';
import type { MachinePart } from '../selection';
import type { BlockState, LaneState, WarpRow } from '../warp-types';

export interface PacketArgument {
  readonly name: string;
  /** Absent when the packet does not exist. A pointer is the name of what it points at. */
  readonly value?: string;
  readonly hue: Hue | 'ink';
}

export interface PlacedBlock {
  readonly index: number;
  /** `10`, or `(2, 1)` in a grid of more dimensions. */
  readonly name: string;
  readonly warps: readonly WarpRow['state'][];
  /** Each warp's lanes, on a GPU small enough to draw them. */
  readonly lanes?: readonly (readonly LaneState[])[];
  readonly focused: boolean;
}

export interface SmScene {
  readonly resident: number;
  /** One for each place, free ones being null. Given for every SM of a small GPU, and else for the focused one. */
  readonly places?: readonly (PlacedBlock | null)[];
}

export interface Resource {
  readonly name: 'Blocks' | 'Warps' | 'Registers' | 'Shared';
  /** What a block is given, after rounding, and what the SM has. */
  readonly perBlock: number;
  readonly capacity: number;
  /** It is what keeps another block out. */
  readonly limiting: boolean;
}

export interface MachineLaunch {
  readonly kernel: string;
  /** The line that makes it. */
  readonly call: string;
  /** The kernel is from one of our headers, such as Thrust's. */
  readonly library: boolean;
  readonly phase: 'ahead' | 'queued' | 'running' | 'finished';
  readonly grid: Dim3;
  readonly block: Dim3;
  readonly dynamicSharedBytes: number;
  readonly stream: number;
  readonly args: readonly PacketArgument[];
  readonly packetBytes: number;
  readonly counts: Readonly<Record<BlockState, number>>;
  readonly wave: number;
  readonly waves: number;
  readonly warpsPerBlock: number;
  readonly blocksPerSm: number;
  readonly resources: readonly Resource[];
  /** Counted up to this step. */
  readonly traffic: {
    readonly sectors: number;
    readonly constantReads: number;
    readonly instructions: number;
  };
}

export interface DeviceBuffer {
  readonly name: string;
  /** `3,072 × float`, and `12 KB`. */
  readonly size: string;
  readonly bytes: string;
  /** For each equal part of it: 0 if never written, 1 if partly, 2 if wholly. */
  readonly written: readonly number[];
}

export interface CacheLevel {
  /** Absent where the maker publishes none. */
  readonly size?: string;
  readonly cycles?: number;
}

export interface MachineScene {
  readonly gpu: string;
  /** Where its sizes and speeds come from. */
  readonly basis: 'measured' | 'published' | 'invented';
  /** The fat binary's contents. At most one is `used`. */
  readonly images: readonly { readonly code: string; readonly used: boolean }[];
  readonly load: 'loads' | 'compiles' | 'fails';
  readonly kernels: readonly { readonly name: string; readonly loaded: boolean }[];
  readonly buffers: readonly DeviceBuffer[];
  readonly bufferCount: number;
  /** `24 KB of 2 GB` */
  readonly memoryUse: string;
  readonly fitsInL2: boolean;
  readonly launch?: MachineLaunch;
  /** Why the latest launch never reached the GPU. */
  readonly refusal?: string;
  /** What waits behind it, and how much. */
  readonly queue?: { readonly next: string; readonly length: number };
  readonly sms: readonly SmScene[];
  readonly sm: number;
  /** Any one SM's, as the launch uses them. */
  readonly resources: readonly Resource[];
  readonly caches: Readonly<Record<'dram' | 'l2' | 'l1' | 'constant', CacheLevel>>;
  /** The part that is lit. */
  readonly part: MachinePart;
  /** What this step sent over the bus. */
  readonly sent: { readonly module: boolean; readonly packet: boolean };
  /** What the warp that stepped drew on. Absent if none did. */
  readonly fetched?: 'instructions' | 'global' | 'shared' | 'constant';
}
