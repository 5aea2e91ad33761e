import type { Span } from '../../ir/span';
import type { Pointer } from '../../machine/memory/pointer';
import type { Dim3, LaunchShape } from '../../machine/state';
import type { CopyDirection, Migrated, TimelineEntry } from '../records';
import type { ErrorName } from './error-codes';
import type { OpenRange } from './nvtx';
import { type Mark, NO_MARK } from './happens-before';
import type { KernelTime } from './kernel-time';
import type { Workload } from './timing/workload';
import type { ManagedPages } from './migration';
import { createOrdering, type Footprint } from './missing-sync';

/** Where a box of bytes lies: its first byte, and the steps to the next row and the next slice. */
export interface Region {
  readonly pointer: Pointer;
  readonly pitch: number;
  readonly slicePitch: number;
}

/** Bytes in a row, rows and slices. */
export type Extent = Dim3;

export interface KernelTask {
  readonly kind: 'kernel';
  readonly shape: LaunchShape;
  /** The copied arguments. */
  readonly packet: Pointer;
}

export interface CopyTask {
  readonly kind: 'copy';
  readonly direction: CopyDirection;
  readonly to: Region;
  readonly from: Region;
  readonly extent: Extent;
  /** Whether ordinary host memory must go through the driver's buffers as the copy runs. */
  readonly pageable: boolean;
  /** If the source was staged at the call, `from` is the driver's buffer and this is the real source. */
  readonly stagedFrom?: Region;
}

export interface MemsetTask {
  readonly kind: 'memset';
  readonly to: Region;
  readonly extent: Extent;
  /** Repeated along each row. */
  readonly pattern: readonly number[];
}

export interface HostFunctionTask {
  readonly kind: 'host-function';
  readonly function: number;
  readonly data: Pointer;
  /** Set for a stream callback, which is told its stream and the status, and runs even after a fault. */
  readonly stream?: Pointer;
}

export type Task =
  | KernelTask
  | CopyTask
  | MemsetTask
  | { readonly kind: 'event'; readonly event: number }
  | HostFunctionTask
  | { readonly kind: 'free'; readonly allocation: number }
  | {
      readonly kind: 'prefetch';
      readonly pointer: Pointer;
      readonly bytes: number;
      readonly toDevice: boolean;
    }
  /** Does nothing but hold its place in the order. `awaits` is the record of an event that it waits for. */
  | { readonly kind: 'order'; readonly standsFor?: 'allocation' | 'release'; readonly awaits?: number };

/** Work that a kernel's thread asked for. `order` names the queue, within that grid, that it goes in. */
export interface ChildTask {
  readonly task: Task;
  readonly span?: Span;
  readonly order: string;
}

/** A kernel from its start to its modelled end. */
export interface KernelRun {
  readonly gridId: number;
  /** The size of all the allocations that it can reach. */
  readonly arrayBytes: number;
  /** By site. */
  readonly migrated: Map<number, Migrated>;
  /** How far it has got in modelled time, and how much of that it spent parked or waiting for pages. */
  reachedNs: number;
  stalledNs: number;
  parked: boolean;
  printed: string;
  readonly children: ChildTask[];
  /** Set when a thread orders its streams by events: the children then run one after another. */
  serialChildren: boolean;
  /** The time that each thread has asked `__nanosleep` for, by thread key. */
  readonly sleptNs: Map<number, number>;
  result?: { readonly workload: Workload; readonly time: KernelTime };
  failure?: Failure;
  /** A failed assertion's message. */
  assertion?: string;
}

export interface Work {
  readonly id: number;
  /** For a kernel's child, the launch that the host made; otherwise `id`. */
  readonly root: number;
  readonly mark: Mark;
  touches?: Footprint;
  task: Task;
  /** The stream's number, or `CHILD_STREAM`. */
  readonly stream: number;
  readonly priority: number;
  readonly span?: Span;
  /** `running` work is on the machine; `ending` work has had its effects and only waits for its modelled end. */
  phase: 'queued' | 'running' | 'ending';
  /** How much unfinished work must end first, and the work that waits for this. */
  blockers: number;
  readonly dependents: number[];
  readyNs: number;
  startNs: number;
  endNs: number;
  startStep: number;
  run?: KernelRun;
}

/** Stands for the streams that kernels launch into. */
export const CHILD_STREAM = -1;

/** A place in a capture: the graph, and the nodes that whatever comes next must follow. */
export interface CapturePoint {
  readonly graph: number;
  readonly nodes: readonly number[];
}

export interface Stream {
  /** 0 for the default stream, and then in order of creation. */
  readonly number: number;
  readonly nonBlocking: boolean;
  readonly priority: number;
  last: Mark;
  capture: CapturePoint | null;
}

export interface CudaEvent {
  readonly timed: boolean;
  readonly blocking: boolean;
  /** Its latest record, or `NO_MARK`. */
  mark: Mark;
  timeNs: number;
  capture: CapturePoint | null;
}

export interface Graph {
  readonly nodes: { readonly task: Task; readonly after: readonly number[]; readonly span?: Span }[];
  /** Until the capture ends: the stream that began it. */
  capture: { readonly stream: number; readonly relaxed: boolean; invalid: boolean } | null;
}

export interface Pool {
  /** Of its allocations, by id. */
  readonly sizes: Map<number, number>;
  mostUsedBytes: number;
  releaseThreshold: bigint;
  readonly switchedOff: Set<number>;
}

export const DEFAULT_POOL = 0x900;

export function createPool(): Pool {
  return { sizes: new Map(), mostUsedBytes: 0, releaseThreshold: 0n, switchedOff: new Set() };
}

/** What a driver module defines, by name. */
export interface DriverModule {
  readonly kernels: Map<string, number>;
  readonly variables: Map<string, { readonly pointer: Pointer; readonly size: number }>;
}

export interface ChannelFormat {
  readonly channels: number;
  readonly channelBytes: number;
  readonly kind: 'signed' | 'unsigned' | 'float';
}

/** Texels in memory. `size` counts elements. */
export interface Image {
  readonly region: Region;
  readonly size: Dim3;
  readonly format: ChannelFormat;
}

export interface CudaArray extends Image {
  /** As it was asked for, with 0 for a dimension that it lacks. */
  readonly extent: Dim3;
  readonly flags: number;
}

export interface Texture extends Image {
  readonly addressModes: readonly ('wrap' | 'clamp' | 'mirror' | 'border')[];
  readonly blends: boolean;
  readonly normalisedCoordinates: boolean;
  readonly normalisedValues: boolean;
  readonly border: readonly number[];
}

export interface Failure {
  readonly error: ErrorName;
  readonly why: string;
  /** What to change, where the cause makes that clear. */
  readonly cure?: string;
}

/** A failure that the program has not looked at yet. */
export interface UnseenFailure extends Failure {
  readonly call: string;
  readonly span?: Span;
  readonly step: number;
  /** Who could still find it with `cudaGetLastError`: a thread's key, or anyone. */
  readonly thread: number | 'any';
  count: number;
}

export interface LaunchConfiguration {
  readonly grid: Dim3;
  readonly block: Dim3;
  readonly sharedBytes: number;
  readonly stream: number;
}

/** The values of `cudaLimit` that the runtime acts on. */
export const Limit = { Stack: 0, PrintfBuffer: 1, Heap: 2, SyncDepth: 3 } as const;

/** What `cudaDeviceReset` throws away. Maps of streams, events and the like are keyed by handle. */
export function createContextState() {
  return {
    streams: new Map<number, Stream>([
      [0, { number: 0, nonBlocking: false, priority: 0, last: NO_MARK, capture: null }],
    ]),
    /** Destroyed, but with work that the host has not seen end. */
    drainingStreams: [] as Stream[],
    /** Each host thread's `cudaStreamPerThread`. */
    threadStreams: new Map<number, number>(),
    events: new Map<number, CudaEvent>(),
    graphs: new Map<number, Graph>(),
    executables: new Map<number, Graph>(),
    /** Graphs being captured. */
    captures: [] as number[],
    /** By allocation id. */
    arrays: new Map<number, CudaArray>(),
    managed: new Map<number, ManagedPages>(),
    pinnedFlags: new Map<number, number>(),
    /** What `cudaHostRegister` was given: allocation ids by address. */
    registered: new Map<number, number>(),
    /** Allocations that `cudaFreeAsync` has been given, and that are still live. */
    freeing: new Set<number>(),
    textures: new Map<number, Texture>(),
    pools: new Map([[DEFAULT_POOL, createPool()]]),
    modules: new Map<number, DriverModule>(),
    /** By kernel: a module's `.shared` variables, which lie at the start of the block's dynamic shared memory. */
    moduleSharedBytes: new Map<number, number>(),
    loadedKernels: new Set<number>(),
    /** By kernel. */
    sharedOptIn: new Map<number, number>(),
    carveouts: new Map<number, number>(),
    /** By `cudaLimit`. */
    limits: [1024, 8650752, 8388608, 2, 2048, 64, 0],
    /** The limits that a kernel has used, which can no longer change. */
    fixedLimits: new Set<number>(),
    cachePreference: 0,
    allocatedBytes: 0,
    hasAllocated: false,
    /** A kernel's fault, which every later call returns. The host knows of it once one has. */
    sticky: null as (Failure & { known: boolean }) | null,
    /** What ended kernels have printed, until a call flushes it. */
    printed: '',
    assertion: '',
  };
}

export function createCudaState() {
  return {
    driverStarted: false,
    /** When the latest cost that is paid only once ends. Other threads' calls wait for it. */
    setUpEndNs: 0,
    contextCreated: false,
    /** A context that a kernel's fault ruined has been reset, and the process gets no other. */
    deviceLost: false,
    deviceFlags: 0,
    context: createContextState(),
    nextHandle: 0x1000,
    nextStream: 1,
    nextWork: 1,
    /** All unfinished work, in order of submission, and the part of it that nothing blocks. */
    work: new Map<number, Work>(),
    unblocked: [] as Work[],
    ordering: createOrdering(),
    /** When each copy engine comes free, when the SMs have room, and when they have done the work given so far. */
    freeNs: { toDevice: 0, toHost: 0, room: 0, sms: 0 },
    /** The rounds of time slices up to this one are on the timeline. */
    recordedRounds: 0,
    /** How many things the run has added to its `Totals`, and how often each kernel has ended. */
    totalled: 0,
    launchCounts: new Map<number, number>(),
    /** Runs of page faults that may still grow, by direction and allocation. */
    migrations: new Map<string, TimelineEntry>(),
    /** NVTX's, oldest first. */
    ranges: [] as OpenRange[],
    rangesOpened: 0,
    /** By thread key. */
    lastErrors: new Map<number, ErrorName>(),
    configured: new Map<number, LaunchConfiguration>(),
    unseen: [] as UnseenFailure[],
    /** Error texts that kernels have asked for. */
    deviceStrings: new Map<string, Pointer>(),
    /** The driver API's view: references by context, and each thread's stack of current ones. */
    driver: {
      runtimeHoldsPrimary: false,
      contexts: new Map<number, number>(),
      stacks: new Map<number, number[]>(),
    },
  };
}

export type CudaState = ReturnType<typeof createCudaState>;
