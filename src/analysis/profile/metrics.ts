// Every figure that a profile has, by the name that lessons and the CSV use.
import { grouped } from '../narrate/sentence';
import { formatBytes, formatDuration } from '../narrate/units';
import type {
  Counts,
  Figure,
  Figures,
  MetricGroup,
  MetricInfo,
  OccupancyProfile,
  ProgramPart,
  ProgramTime,
} from './types';

const SECTOR_BYTES = 32;

/** What one or more launches add to their counts. */
export interface LaunchFacts {
  readonly launches: number;
  readonly blocks: number;
  readonly threads: number;
  readonly durationNs: number;
  readonly l2Bytes: number;
  readonly dramBytes: number;
  /** Of the longest launch. */
  readonly threadsPerBlock: number;
  readonly occupancy: OccupancyProfile;
}

export interface Subject {
  readonly counts: Counts;
  readonly launch?: LaunchFacts;
  readonly program?: ProgramTime;
}

interface Metric extends MetricInfo {
  readonly of: (subject: Subject) => number | undefined;
}

type Options = Partial<Pick<MetricInfo, 'unit' | 'nsight' | 'minor' | 'basis'>>;

function counted(
  group: MetricGroup,
  label: string,
  of: (counts: Counts) => number,
  options?: Options,
): Metric {
  return { group, label, basis: 'counted', unit: 'count', ...options, of: ({ counts }) => of(counts) };
}

function ofLaunch(
  label: string,
  of: (launch: LaunchFacts, counts: Counts) => number,
  options?: Options,
): Metric {
  const group = options?.unit === 'ns' ? 'Time' : 'Launch';
  return {
    group,
    label,
    basis: 'counted',
    unit: 'count',
    ...options,
    of: ({ launch, counts }) => launch && of(launch, counts),
  };
}

function ofProgram(
  label: string,
  of: (program: ProgramTime) => number,
  unit: MetricInfo['unit'] = 'ns',
): Metric {
  const kind =
    unit === 'ns'
      ? ({ group: 'Time', basis: 'modelled' } as const)
      : ({ group: 'Bus', basis: 'counted' } as const);
  return { ...kind, label, unit, of: ({ program }) => program && of(program) };
}

const shareNs = (part: ProgramPart) => (program: ProgramTime) =>
  program.shares.find((share) => share.part === part)?.ns ?? 0;
const requests = (c: Counts) => c.globalLoadRequests + c.globalStoreRequests;
const sectors = (c: Counts) => c.globalLoadSectors + c.globalStoreSectors;
const usedBytes = (c: Counts) => c.globalLoadBytes + c.globalStoreBytes;
const sharedRequests = (c: Counts) => c.sharedLoadRequests + c.sharedStoreRequests;
const atomics = (c: Counts) => c.globalAtomicRequests + c.sharedAtomicRequests;
const flops = (c: Counts) => c.floatOperations + c.doubleOperations;

const minor = { minor: true };
const mean = { unit: 'mean' } as const;
const bytes = { unit: 'bytes' } as const;
const modelled = { basis: 'modelled' } as const;

const TABLE = {
  programNs: ofProgram('Whole program', ({ totalNs }) => totalNs),
  gpuSpanNs: ofProgram('First GPU work to last', ({ gpuSpanNs }) => gpuSpanNs),
  kernelNs: ofLaunch('Kernel time', (l) => l.durationNs, {
    ...modelled,
    unit: 'ns',
    nsight: 'gpu__time_duration.sum',
  }),
  copyNs: ofProgram('Copy time', shareNs('copies')),
  hostNs: ofProgram('Host code', shareNs('host')),
  waitNs: ofProgram('Host waiting', ({ waitNs }) => waitNs),

  launches: ofLaunch('Launches', (l) => l.launches),
  blocks: ofLaunch('Blocks', (l) => l.blocks, { nsight: 'launch__grid_size' }),
  threads: ofLaunch('Threads', (l) => l.threads, { nsight: 'launch__thread_count' }),
  warps: counted('Launch', 'Warps', (c) => c.warps, { ...minor, nsight: 'smsp__warps_launched.sum' }),
  threadsPerBlock: ofLaunch('Threads per block', (l) => l.threadsPerBlock, { nsight: 'launch__block_size' }),
  sharedBytes: ofLaunch('Shared memory per block', (l) => l.occupancy.sharedBytes, bytes),
  registers: ofLaunch('Registers per thread', (l) => l.occupancy.registers, {
    ...modelled,
    nsight: 'launch__registers_per_thread',
  }),
  blocksPerSm: ofLaunch('Blocks per SM', (l) => l.occupancy.blocksPerSm, modelled),
  occupancy: ofLaunch('Occupancy', ({ occupancy: o }) => (o.blocksPerSm * o.warpsPerBlock) / o.mostWarps, {
    ...modelled,
    unit: 'share',
    nsight: 'sm__maximum_warps_per_active_cycle_pct',
  }),
  waves: ofLaunch('Waves', (l) => l.occupancy.waves, {
    ...modelled,
    ...mean,
    nsight: 'launch__waves_per_multiprocessor',
  }),
  l2Bytes: ofLaunch('L2 traffic', (l) => l.l2Bytes, { ...modelled, ...bytes, nsight: 'lts__t_bytes.sum' }),
  dramBytes: ofLaunch('DRAM traffic', (l) => l.dramBytes, {
    ...modelled,
    ...bytes,
    nsight: 'dram__bytes.sum',
  }),
  intensity: ofLaunch('Operations per DRAM byte', (l, c) => flops(c) / l.dramBytes, { ...modelled, ...mean }),

  globalLoadRequests: counted('Global', 'Load requests', (c) => c.globalLoadRequests, {
    nsight: 'smsp__inst_executed_op_global_ld_pred_on_any.sum',
  }),
  globalLoadSectors: counted('Global', 'Load sectors', (c) => c.globalLoadSectors, {
    nsight: 'smsp__sass_l1tex_t_sectors_pipe_lsu_mem_global_op_ld.sum',
  }),
  globalStoreRequests: counted('Global', 'Store requests', (c) => c.globalStoreRequests, {
    nsight: 'smsp__inst_executed_op_global_st_pred_on_any.sum',
  }),
  globalStoreSectors: counted('Global', 'Store sectors', (c) => c.globalStoreSectors, {
    nsight: 'smsp__sass_l1tex_t_sectors_pipe_lsu_mem_global_op_st.sum',
  }),
  sectorsPerRequest: counted('Global', 'Sectors per request', (c) => sectors(c) / requests(c), {
    ...mean,
    nsight: 'Sectors/Req',
  }),
  usedBytes: counted('Global', 'Bytes used', usedBytes, {
    ...bytes,
    nsight: 'smsp__sass_data_bytes_mem_global.sum',
  }),
  fetchedBytes: counted('Global', 'Bytes fetched', (c) => sectors(c) * SECTOR_BYTES, bytes),
  efficiency: counted('Global', 'Used of fetched', (c) => usedBytes(c) / sectors(c) / SECTOR_BYTES, {
    unit: 'share',
    nsight: 'smsp__sass_average_data_bytes_per_sector_mem_global.pct',
  }),
  globalRequests: counted('Global', 'Global requests', requests, minor),
  globalSectors: counted('Global', 'Global sectors', sectors, minor),
  loadSectorsPerRequest: counted(
    'Global',
    'Sectors per load',
    (c) => c.globalLoadSectors / c.globalLoadRequests,
    { ...mean, ...minor },
  ),
  storeSectorsPerRequest: counted(
    'Global',
    'Sectors per store',
    (c) => c.globalStoreSectors / c.globalStoreRequests,
    { ...mean, ...minor },
  ),
  globalLoadBytes: counted('Global', 'Bytes loaded', (c) => c.globalLoadBytes, { ...bytes, ...minor }),
  globalStoreBytes: counted('Global', 'Bytes stored', (c) => c.globalStoreBytes, { ...bytes, ...minor }),

  sharedLoadRequests: counted('Shared', 'Shared loads', (c) => c.sharedLoadRequests, {
    nsight: 'smsp__inst_executed_op_shared_ld_pred_on_any.sum',
  }),
  sharedLoadWavefronts: counted('Shared', 'Load wavefronts', (c) => c.sharedLoadWavefronts, {
    nsight: 'smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ld.sum',
  }),
  sharedStoreRequests: counted('Shared', 'Shared stores', (c) => c.sharedStoreRequests, {
    nsight: 'smsp__inst_executed_op_shared_st_pred_on_any.sum',
  }),
  sharedStoreWavefronts: counted('Shared', 'Store wavefronts', (c) => c.sharedStoreWavefronts, {
    nsight: 'smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum',
  }),
  bankConflicts: counted('Shared', 'Bank conflicts', (c) => c.sharedLoadConflicts + c.sharedStoreConflicts, {
    nsight: 'derived__memory_l1_wavefronts_shared_excessive',
  }),
  wavefrontsPerRequest: counted(
    'Shared',
    'Wavefronts per request',
    (c) => (c.sharedLoadWavefronts + c.sharedStoreWavefronts) / sharedRequests(c),
    mean,
  ),
  sharedLoadConflicts: counted('Shared', 'Load conflicts', (c) => c.sharedLoadConflicts, minor),
  sharedStoreConflicts: counted('Shared', 'Store conflicts', (c) => c.sharedStoreConflicts, minor),

  constantRequests: counted('Constant', 'Constant reads', (c) => c.constantRequests, {
    nsight: 'idc__requests.sum',
  }),
  constantPasses: counted('Constant', 'Broadcasts', (c) => c.constantPasses),
  constantReplays: counted('Constant', 'Serialised reads', (c) => c.constantPasses - c.constantRequests),

  globalAtomicRequests: counted('Atomics', 'Global atomic requests', (c) => c.globalAtomicRequests, {
    nsight: 'smsp__inst_executed_op_global_atom.sum + smsp__inst_executed_op_global_red.sum',
  }),
  globalAtomicLanes: counted('Atomics', 'Global atomic lanes', (c) => c.globalAtomicLanes),
  sharedAtomicRequests: counted('Atomics', 'Shared atomic requests', (c) => c.sharedAtomicRequests, {
    nsight: 'smsp__inst_executed_op_shared_atom.sum',
  }),
  atomicContention: counted(
    'Atomics',
    'Lanes on one address',
    (c) => (c.globalAtomicPasses + c.sharedAtomicPasses) / atomics(c),
    mean,
  ),
  atomics: counted('Atomics', 'Atomic requests', atomics, minor),
  globalAtomicPasses: counted('Atomics', 'Global atomic passes', (c) => c.globalAtomicPasses, minor),
  globalAtomicSectors: counted('Atomics', 'Global atomic sectors', (c) => c.globalAtomicSectors, minor),
  sharedAtomicPasses: counted('Atomics', 'Shared atomic passes', (c) => c.sharedAtomicPasses, minor),

  instructions: counted('Lanes', 'Instructions', (c) => c.instructions),
  activeLanes: counted('Lanes', 'Active lanes', (c) => c.laneInstructions / c.instructions, {
    ...mean,
    nsight: 'smsp__thread_inst_executed_per_inst_executed.ratio',
  }),
  branches: counted('Lanes', 'Branches', (c) => c.branches, { nsight: 'smsp__sass_branch_targets.sum' }),
  divergentBranches: counted('Lanes', 'Divergent branches', (c) => c.divergentBranches, {
    nsight: 'smsp__sass_branch_targets_threads_divergent.sum',
  }),
  barriers: counted('Lanes', 'Warps at barriers', (c) => c.barriers),
  collectives: counted('Lanes', 'Shuffles and votes', (c) => c.collectives),
  laneInstructions: counted('Lanes', 'Lane instructions', (c) => c.laneInstructions, minor),

  integerInstructions: counted('Arithmetic', 'Integer instructions', (c) => c.integerInstructions),
  floatInstructions: counted('Arithmetic', 'Float instructions', (c) => c.floatInstructions),
  doubleInstructions: counted('Arithmetic', 'Double instructions', (c) => c.doubleInstructions, {
    nsight: 'smsp__inst_executed_pipe_fp64.sum',
  }),
  conversionInstructions: counted('Arithmetic', 'Conversions', (c) => c.conversionInstructions),
  slowInstructions: counted('Arithmetic', 'Divisions and maths calls', (c) => c.slowInstructions),
  flops: counted('Arithmetic', 'Floating-point operations', flops),
  floatOperations: counted('Arithmetic', 'Float operations', (c) => c.floatOperations, minor),
  doubleOperations: counted('Arithmetic', 'Double operations', (c) => c.doubleOperations, minor),

  busBytes: counted(
    'Bus',
    'Bytes over the bus',
    (c) => c.busSectors * SECTOR_BYTES + c.copiedBytes + c.migratedBytes,
    bytes,
  ),
  copiedBytes: counted('Bus', 'Bytes copied', (c) => c.copiedBytes, bytes),
  migratedPages: counted('Bus', 'Pages migrated', (c) => c.migratedPages),
  busSectors: counted('Bus', 'Sectors of host memory', (c) => c.busSectors, minor),
  copies: ofProgram('Copies', ({ copies }) => copies, 'count'),
  bytesToDevice: ofProgram('Bytes to the GPU', ({ bytesToDevice }) => bytesToDevice, 'bytes'),
  bytesToHost: ofProgram('Bytes to the host', ({ bytesToHost }) => bytesToHost, 'bytes'),
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof TABLE;
export const METRIC_NAMES = Object.keys(TABLE) as [MetricName, ...MetricName[]];

/** Without their formulas, so that they can cross to the page. */
export const METRICS = Object.fromEntries(
  METRIC_NAMES.map((name) => {
    const { label, group, basis, unit, nsight, minor } = TABLE[name];
    return [name, { label, group, basis, unit, nsight, minor }];
  }),
) as Record<MetricName, MetricInfo>;

/** Undefined if it does not apply to the subject, or is a mean of nothing. */
export function valueOf(name: MetricName, subject: Subject): number | undefined {
  const value = TABLE[name].of(subject);
  return Number.isFinite(value) ? value : undefined;
}

/** To two or three digits, and whole where it is. */
export function formatMean(value: number): string {
  return grouped(value >= 100 ? Math.round(value) : Number(value.toPrecision(value >= 10 ? 3 : 2)));
}

export function formatShare(share: number): string {
  return `${formatMean(100 * share)}%`;
}

const FORMATS = {
  count: grouped,
  bytes: formatBytes,
  ns: formatDuration,
  mean: formatMean,
  share: formatShare,
};

export function formatMetric(name: MetricName, value: number): string {
  return FORMATS[TABLE[name].unit](value);
}

export function figuresOf(subject: Subject): Figures {
  const figures: Record<string, Figure> = {};
  for (const name of METRIC_NAMES) {
    const value = valueOf(name, subject);
    if (value !== undefined) figures[name] = { value, text: formatMetric(name, value) };
  }
  return figures;
}
