import { grouped } from '../../../analysis/narrate/sentence';
import { formatBytes } from '../../../analysis/narrate/units';
import { volume } from '../../../machine/lanes';

import { WARP_SIZE } from '../../../machine/state';
import { imageFor } from '../../../runtime/cuda/launch';
import type { Work } from '../../../runtime/cuda/state';
import type { Moment } from '../moment';
import type { MachinePart } from '../selection';
import type { Store } from '../stores';
import { statesOf, writtenShare } from '../written-cells';
import { packetArguments, type ShownLaunch, shownLaunch } from './shown-launch';
import { idleResources, resourcesOf, smScenes } from './sm-scene';
import type { DeviceBuffer, MachineLaunch, MachineScene } from './types';

const MOST_BUFFERS = 4;
const BUFFER_PARTS = 24;
const CONSTANT_CACHE_BYTES = 8192;

function deviceBuffer({ machine }: Moment, store: Store): DeviceBuffer {
  const { name, count, element, elementBytes, allocation } = store;
  const parts = Math.min(BUFFER_PARTS, count);
  const startOf = (part: number) => Math.floor((part * count) / parts);
  const shares = Float64Array.from({ length: parts }, (_, part) =>
    writtenShare(
      machine,
      { store, address: allocation.base + startOf(part) * elementBytes },
      startOf(part + 1) - startOf(part),
    ),
  );
  return {
    name,
    size: `${grouped(count)} × ${element}`,
    bytes: formatBytes(allocation.size),
    written: [...statesOf(shares)],
  };
}

function describeLaunch(moment: Moment, shown: ShownLaunch): MachineLaunch {
  const { limits } = moment.system.profile;
  const { phase, grid, counters, kernel, span } = shown;
  const { blocksPerSm, resources } = resourcesOf(limits, shown);
  const total = volume(shown.gridDim);
  const done = grid?.blocksDone ?? (phase === 'finished' ? total : 0);
  const resident = grid ? grid.resident.filter(Boolean).length : 0;
  const places = limits.sms * blocksPerSm;
  const waves = Math.ceil(total / places);
  return {
    kernel: kernel.name,
    call: span ? moment.quote(span) : '',
    library: kernel.library,
    phase,
    grid: shown.gridDim,
    block: shown.blockDim,
    dynamicSharedBytes: shown.dynamicSharedBytes,
    stream: shown.stream,
    args: packetArguments(moment, shown),
    packetBytes: kernel.kernel?.packetBytes ?? 0,
    counts: { done, resident, waiting: total - done - resident },
    wave: Math.min(waves, Math.floor(done / places) + 1),
    waves,
    warpsPerBlock: Math.ceil(volume(shown.blockDim) / WARP_SIZE),
    blocksPerSm,
    resources,
    traffic: {
      sectors: counters
        ? counters.globalLoadSectors + counters.globalStoreSectors + counters.globalAtomicSectors
        : 0,
      constantReads: counters?.constantPasses ?? 0,
      instructions: counters?.instructions ?? 0,
    },
  };
}

function describeWork({ machine, stores }: Moment, { task }: Work): string {
  if (task.kind === 'kernel') return machine.program.functions[task.shape.kernel].name;
  if (task.kind !== 'copy') return task.kind.replace('-', ' ');
  const back = task.direction === 'device-to-host';
  const name = stores.get((back ? task.from : task.to).pointer.id)?.name ?? 'data';
  return back ? `copy ${name} back` : `copy to ${name}`;
}

/** The stop on the launch's path that this step belongs to. */
function partOf(
  { statement, runtime }: Moment,
  launch: ShownLaunch | undefined,
  loaded: boolean,
): MachinePart {
  if (statement?.actor.side === 'device') return 'sms';
  if (runtime.some(({ kind }) => kind === 'kernel-start' || kind === 'kernel-end')) return 'scheduler';
  if (launch?.phase === 'queued') return 'packet';
  if (launch?.phase === 'running') return 'sms';
  return loaded ? 'module' : 'executable';
}

function fetchedBy({ statement, access }: Moment): MachineScene['fetched'] {
  if (statement?.actor.side !== 'device') return undefined;
  if (access?.space === 'shared' || access?.space === 'constant') return access.space;
  return access && access.space !== 'pinned' && access.space !== 'packet' ? 'global' : 'instructions';
}

export function machineScene(moment: Moment): MachineScene {
  const { system, machine, stores, runtime, step } = moment;
  const { profile, codes } = system;
  const { limits, speeds } = profile;
  const { context, work, unseen } = system.state.cuda;
  const shown = shownLaunch(moment);
  const launch = shown && describeLaunch(moment, shown);

  const image = imageFor(system);
  const used = image && `${image.compiled ? 'compute' : 'sm'}_${image.version}`;
  const kernels = machine.program.functions.flatMap((fn, index) => {
    const loaded = context.loadedKernels.has(index) || (fn === shown?.kernel && shown.phase !== 'ahead');
    return fn.kernel && (loaded || !fn.library) ? [{ fn, loaded }] : [];
  });
  const rank = ({ fn, loaded }: (typeof kernels)[number]) => (fn === shown?.kernel ? 0 : loaded ? 1 : 2);

  const onDevice = stores
    .examinedIds()
    .flatMap((id) => stores.get(id) ?? [])
    .filter(
      ({ allocation, count }) =>
        count > 0 && (allocation.space === 'global' || allocation.space === 'managed'),
    );
  const isArgument = ({ name }: Store) => Number(launch?.call.split(/\W+/).includes(name) ?? false);
  const buffers = onDevice.toSorted((a, b) => isArgument(b) - isArgument(a)).slice(0, MOST_BUFFERS);
  const bytes = Math.max(
    context.allocatedBytes,
    onDevice.reduce((sum, { allocation }) => sum + allocation.size, 0),
  );

  const queued = [...work.values()].filter(
    ({ id, phase, task }) => phase === 'queued' && id !== shown?.work && task.kind !== 'order',
  );
  const failedNow = runtime.findLast(
    (event) => event.kind === 'call' && event.error && /launch/i.test(event.name),
  );
  const refusal =
    failedNow?.kind === 'call'
      ? failedNow.error
      : launch
        ? undefined
        : unseen.findLast(({ call }) => /launch/i.test(call));
  const loadedNow = system.timeline.entries.some(
    ({ kind, name, startStep }) => kind === 'setup' && startStep === step && name.startsWith('load '),
  );
  return {
    gpu: profile.name,
    basis: profile.basis,
    images: codes.map((code) => ({ code, used: code === used })),
    load: image ? (image.compiled ? 'compiles' : 'loads') : 'fails',
    kernels: kernels.sort((a, b) => rank(a) - rank(b)).map(({ fn, loaded }) => ({ name: fn.name, loaded })),
    buffers: buffers.map((store) => deviceBuffer(moment, store)),
    bufferCount: onDevice.length,
    memoryUse: `${formatBytes(bytes)} of ${formatBytes(limits.globalBytes)}`,
    fitsInL2: bytes <= limits.l2Bytes,
    launch: failedNow ? undefined : launch,
    refusal: refusal?.why,
    queue: queued.length > 0 ? { next: describeWork(moment, queued[0]), length: queued.length } : undefined,
    ...smScenes(moment, shown, launch?.blocksPerSm ?? Math.min(2, limits.blocksPerSm)),
    resources: launch?.resources ?? idleResources(limits),
    caches: {
      dram: { size: formatBytes(limits.globalBytes), cycles: speeds.latencyCycles.dram },
      l2: { size: formatBytes(limits.l2Bytes), cycles: speeds.latencyCycles.l2 },
      l1: { size: formatBytes(limits.sharedPerSm), cycles: speeds.latencyCycles.l1 },
      constant: { size: formatBytes(CONSTANT_CACHE_BYTES) },
    },
    part: moment.selection.display?.part ?? partOf(moment, shown, context.loadedKernels.size > 0),
    sent: { module: loadedNow, packet: runtime.some(({ kind }) => kind === 'kernel-queued') },
    fetched: fetchedBy(moment),
  };
}
