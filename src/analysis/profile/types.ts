// A run's profile, as plain data.
import type { Span } from '../../ir/span';
import type { Counters } from '../../machine/counters';
import type { GpuProfile } from '../../machine/profiles';
import type { Occupancy } from '../../machine/profiles/occupancy';
import type { Dim3 } from '../../machine/state';
import type { KernelBound } from '../../runtime/records';
import type { Hue, Sentence } from '../narrate/sentence';

/** `counted` in this run; `modelled` from those counts; `measured` on a real card. */
export type Basis = 'counted' | 'modelled' | 'measured';

/** The machine's counters, and what the runtime counts beside them. */
export interface Counts extends Counters {
  copiedBytes: number;
  migratedBytes: number;
  migratedPages: number;
}

export type MetricGroup =
  'Time' | 'Launch' | 'Global' | 'Shared' | 'Constant' | 'Atomics' | 'Lanes' | 'Arithmetic' | 'Bus';

export interface MetricInfo {
  readonly label: string;
  readonly group: MetricGroup;
  readonly basis: Basis;
  /** A `mean` or a `share` is worked out from sums, and is never itself summed. */
  readonly unit: 'count' | 'bytes' | 'ns' | 'mean' | 'share';
  /** Nsight Compute's metric, or its name for the figure. */
  readonly nsight?: string;
  /** Only of use to the time model or to a lesson, and so left out of the tables. */
  readonly minor?: boolean;
}

export interface Figure {
  readonly value: number;
  readonly text: string;
}

/** By metric. One that does not apply, such as a mean of nothing, is absent. */
export type Figures = Readonly<Partial<Record<string, Figure>>>;

export interface LineBadge {
  readonly text: string;
  readonly hue: Hue;
  /** The useful part, from 0 to 1. */
  readonly fraction?: number;
}

export interface LineProfile {
  readonly file: number;
  readonly fileName: string;
  readonly line: number;
  readonly text: string;
  /** The modelled time that is put down to this line, and the same from 0 to 1 for the costliest. */
  readonly ns: number;
  readonly heat: number;
  readonly figures: Figures;
  readonly badges: readonly LineBadge[];
}

export interface OccupancyProfile extends Occupancy {
  readonly warpsPerBlock: number;
  readonly mostWarps: number;
  readonly registers: number;
  readonly registersGiven: boolean;
  readonly sharedBytes: number;
  /** The blocks that each limit alone would allow. Shared memory is left out if the kernel uses none. */
  readonly bounds: readonly Occupancy[];
  /** How many of this launch's blocks the busiest SM really holds at once. */
  readonly residentBlocks: number;
  readonly waves: number;
}

export interface Flow {
  readonly bytes: number;
  readonly text: string;
  readonly basis: Basis;
}

/** The bytes that pass into and out of each level, from the registers' side. */
export type Traffic = Readonly<Record<'used' | 'l1' | 'shared' | 'l2' | 'dram' | 'bus', Flow>>;

/** Operations per byte of DRAM, and per nanosecond. */
export interface RooflinePoint {
  readonly precision: 'float' | 'double';
  readonly intensity: number;
  readonly rate: number;
}

export interface TimePart {
  readonly part: KernelBound;
  readonly label: string;
  readonly hue: Hue;
  readonly ns: number;
}

export interface LaunchSummary {
  readonly id: number;
  readonly durationNs: number;
  readonly configuration: string;
}

/** Every launch of one kernel, or just one. The shape and the occupancy are those of the longest. */
export interface KernelProfile {
  /** Its index among the program's functions. */
  readonly id: number;
  /** A further instance of a template has a number after its name. */
  readonly name: string;
  readonly sourceName: string;
  readonly grid: Dim3;
  readonly block: Dim3;
  readonly configuration: string;
  readonly launches: number;
  /** Those that can be looked at one by one. */
  readonly listed: readonly LaunchSummary[];
  readonly durationNs: number;
  readonly bound: KernelBound;
  readonly verdict: Sentence;
  readonly parts: readonly TimePart[];
  readonly occupancy: OccupancyProfile;
  readonly traffic: Traffic;
  readonly roofline?: RooflinePoint;
  readonly figures: Figures;
  readonly lines: readonly LineProfile[];
}

export type ProgramPart = 'host' | 'copies' | 'launches' | 'kernels' | 'calls' | 'handover';

export interface ProgramShare {
  readonly part: ProgramPart;
  readonly label: string;
  readonly ns: number;
  readonly count?: number;
}

export interface ProgramTime {
  /** Without `setupNs`, which CUDA takes once. */
  readonly totalNs: number;
  readonly setupNs: number;
  /** They add up to more than the total where they overlap. */
  readonly shares: readonly ProgramShare[];
  readonly gpuSpanNs: number;
  readonly waitNs: number;
  readonly copies: number;
  readonly bytesToDevice: number;
  readonly bytesToHost: number;
}

/** Where a finding can be seen: at a step, or at the first step of a launch in which `span` costs at least `cost`. */
export interface Sighting {
  readonly step: number;
  readonly search?: {
    readonly lastStep: number;
    readonly span: Span;
    readonly event: 'load' | 'store' | 'atomic' | 'branch';
    readonly cost: number;
  };
  readonly view: 'memory' | 'warps' | 'timeline' | 'machine';
}

/** What is wasted, with the figures that its words need. */
export type Waste =
  | {
      readonly kind: 'uncoalesced';
      readonly verb: 'load' | 'store';
      readonly sectors: number;
      readonly needed: number;
      readonly used: number;
    }
  | { readonly kind: 'bank-conflict'; readonly ways: number }
  | { readonly kind: 'constant-serialised'; readonly addresses: number }
  | {
      readonly kind: 'atomic-contention';
      readonly space: 'global' | 'shared';
      readonly lanes: number;
      readonly together: number;
    }
  | { readonly kind: 'divergence'; readonly activeLanes: number; readonly divergent: number }
  | { readonly kind: 'accidental-double' }
  | { readonly kind: 'partial-warps' | 'small-blocks'; readonly threads: number; readonly blocks: number }
  | { readonly kind: 'too-few-blocks'; readonly blocks: number; readonly sms: number }
  | { readonly kind: 'low-occupancy'; readonly share: number; readonly limitedBy: Occupancy['limitedBy'] }
  | { readonly kind: 'uneven-work'; readonly times: number }
  | { readonly kind: 'zero-copy' | 'pageable-copy' | 'page-faults'; readonly bytes: number }
  | {
      readonly kind: 'copy-in-loop';
      readonly count: number;
      readonly bytes: number;
      readonly sameData: boolean;
    }
  | { readonly kind: 'allocation-in-loop' | 'sync-in-loop'; readonly call: string; readonly count: number }
  | { readonly kind: 'tiny-launches'; readonly count: number; readonly eachNs: number }
  | { readonly kind: 'fusable'; readonly next: string };

export interface Observation {
  readonly waste: Waste;
  /** The modelled time that doing without it could save. */
  readonly savingNs: number;
  readonly span?: Span;
  readonly kernel?: { readonly id: number; readonly name: string };
  readonly sighting: Sighting;
}

export interface Finding extends Omit<Observation, 'waste'> {
  readonly kind: Waste['kind'];
  readonly hue: Hue;
  readonly title: string;
  /** Names from the program are in backticks. */
  readonly detail: string;
  readonly advice: string;
}

export interface RunProfile {
  readonly gpu: Pick<GpuProfile, 'name' | 'basis'> & {
    readonly sms: number;
    readonly dramBytesPerNs: number;
    /** Operations in a nanosecond, with a multiply-add as two. */
    readonly peaks: Readonly<Record<RooflinePoint['precision'], number>>;
  };
  readonly metrics: Readonly<Record<string, MetricInfo>>;
  readonly program: ProgramTime;
  readonly verdict: Sentence;
  readonly figures: Figures;
  /** Longest first. */
  readonly kernels: readonly KernelProfile[];
  /** The whole program's, in source order: kernels, copies and migrations. */
  readonly lines: readonly LineProfile[];
  /** Costliest first. */
  readonly findings: readonly Finding[];
}
