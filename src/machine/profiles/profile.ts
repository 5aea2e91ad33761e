import type { DeviceAttributes } from './attributes';

export type GpuName = 'h100' | 't4' | 'toy';

/** What bounds a launch, and how many of its blocks an SM holds. Sizes are in bytes. */
export interface GpuLimits {
  readonly sms: number;
  readonly blocksPerSm: number;
  readonly warpsPerSm: number;
  readonly registersPerSm: number;
  readonly sharedPerSm: number;
  readonly sharedPerBlock: number;
  readonly sharedPerBlockOptIn: number;
  /** The driver's own part of each block's shared memory. */
  readonly sharedReserved: number;
  readonly sharedGranule: number;
  readonly globalBytes: number;
  /** What a new context leaves free. */
  readonly freeBytes: number;
  readonly l2Bytes: number;
}

/** Rates are per nanosecond, so bytes per nanosecond are GB/s. */
export interface GpuSpeeds {
  readonly cyclesPerNs: number;
  /** An empty kernel, from start to end. */
  readonly emptyKernelNs: number;
  readonly blockDispatchNs: number;
  /** What a kernel's first loads wait for besides DRAM: address translation and its own code. */
  readonly coldStartNs: number;
  /** Warp instructions that one SM starts in a cycle: of all kinds, and in each narrower pipe. */
  readonly pipesPerCycle: {
    readonly all: number;
    readonly logic: number;
    readonly double: number;
    readonly special: number;
  };
  readonly latencyCycles: {
    readonly double: number;
    readonly shared: number;
    readonly l1: number;
    readonly l2: number;
    readonly dram: number;
    readonly host: number;
    /** A barrier costs this, and two cycles for each warp of the block. */
    readonly barrier: number;
    /** From the end of a block until the next runs in its place. */
    readonly nextBlock: number;
  };
  readonly dramBytesPerNs: number;
  readonly l2BytesPerNs: number;
  readonly l2WriteBytesPerNs: number;
  readonly l2BytesPerNsPerSm: number;
  /** Requests for a 128-byte line, however few of its sectors they want. */
  readonly l2LinesPerNs: { readonly read: number; readonly write: number };
  /** Between pinned host memory and the device. */
  readonly busBytesPerNs: { readonly toDevice: number; readonly toHost: number };
  /** Global atomics on one address; then their sectors, through one of L2's units and through all of them. */
  readonly atomicsPerNs: {
    readonly integer: number;
    readonly float: number;
    readonly unitSectors: number;
    readonly allSectors: number;
  };
  /** The loop that adds to a float in shared memory: a round, and what each rival lane adds to that. */
  readonly sharedFloatAtomicCycles: { readonly round: number; readonly perRival: number };
}

export interface GpuProfile {
  readonly id: GpuName;
  /** As `cudaDeviceProp` gives it. */
  readonly name: string;
  readonly basis: 'measured' | 'published' | 'invented';
  /** One sentence for whoever chooses a GPU. */
  readonly description: string;
  /** Compute capability, as in `sm_90`. */
  readonly capability: number;
  readonly limits: GpuLimits;
  readonly speeds: GpuSpeeds;
  /** Where it differs from `COMMON_ATTRIBUTES`, beyond what the figures above already say. */
  readonly attributes: Partial<DeviceAttributes>;
}
