import { eventsOf } from '../../analysis/narrate/facts';
import { formatBytes } from '../../analysis/narrate/units';
import type { Space } from '../../machine/memory/allocations';
import { WARP_SIZE } from '../../machine/state';
import type { CopyDirection } from '../../runtime/records';
import { isNumber } from './buffer-shape';
import { drawBuffer, type DrawnBuffer } from './buffers';
import { elementsCloseUp } from './elements-close-up';
import type { Footprint } from './footprint';
import { FrameScenes } from './frame-scenes';
import { locate, type Located } from './located';
import { shownLaunch } from './machine/shown-launch';
import type { Moment } from './moment';
import { migrationOf, pagesCloseUp } from './pages';
import { storedPointers, type CellFinder } from './pointer-targets';
import { bytesCarried, runSummary } from './run-summary';
import { goesBy, isLibraryRecord, MOST_EXAMINED, type Store } from './stores';
import type { BufferScene, BusScene, CloseUp, Hue, MemoryScene, RegionScene } from './types';

import { pointersIn } from './variables';
import { chosenCloseUp, registersCloseUp, threadCloseUp, warpCloseUp } from './warp-close-up';
import { placeName, residentBlock } from './warp-rows';

function isBuffer({ machine, focus }: Moment, { allocation, lengths }: Store): boolean {
  const { space, owner, global } = allocation;
  if (global !== undefined && machine.program.module.globals[global].placeholderFor !== undefined)
    return false;
  if (space === 'local') return owner === focus?.warp?.id && lengths.length > 0;
  return space !== 'host' || lengths.length > 0;
}

function isOpen({ selection }: Moment, store: Store): boolean {
  return goesBy(store, selection.display?.open ?? '');
}

function isAskedFor(moment: Moment, store: Store): boolean {
  const only = moment.selection.display?.only;
  return !only?.length || only.some((name) => goesBy(store, name)) || isOpen(moment, store);
}

/** The allocations that this step touched, or that the student chose. */
function topical({ events, runtime, cell }: Moment): Set<number> {
  return new Set([
    ...eventsOf(events, 'access').flatMap(({ lanes }) =>
      lanes.slice(0, 1).map(({ allocation }) => allocation),
    ),
    ...runtime.flatMap((event) =>
      'to' in event ? [event.to, event.from ?? 0] : 'allocation' in event ? [event.allocation] : [],
    ),
    cell?.id ?? 0,
  ]);
}

/** What the running kernel was given, which keeps its place in a crowded region. */
function kernelArguments(moment: Moment): Set<number> {
  const { machine, focus } = moment;
  const launch = focus?.launch.grid && shownLaunch(moment);
  const packet = launch?.packet;
  if (!packet) return new Set();
  const held = (launch.kernel.kernel?.parameters ?? []).flatMap(({ name, type, offset }) => {
    const location = { kind: 'memory', pointer: packet, address: packet.address + offset } as const;
    // A PTX parameter has no type.
    return type < 0 ? [] : pointersIn(machine, name, machine.program.module.types[type], location);
  });
  return new Set(held.map(({ pointer }) => pointer.id));
}

function crossingOf(moment: Moment): BusScene['crossing'] {
  const { transfer, access, statement } = moment;
  if (migrationOf(moment)) return 'pages';
  if (access?.space === 'pinned' && statement?.actor.side === 'device') return 'access';
  if (transfer?.direction !== 'host-to-device' && transfer?.direction !== 'device-to-host') return undefined;
  return transfer.pageable ? 'staged' : 'direct';
}

function busScene(moment: Moment): BusScene {
  const { system, transfer } = moment;
  const { timeline, state } = system;
  const entries = [...timeline.entries.slice(0, timeline.length), ...state.cuda.migrations.values()];
  const total = (wanted: CopyDirection) => {
    const bytes = bytesCarried(entries, wanted);
    return bytes ? formatBytes(bytes) : undefined;
  };
  return {
    toDevice: total('host-to-device'),
    toHost: total('device-to-host'),
    crossing: crossingOf(moment),
    copy:
      transfer?.from === undefined
        ? undefined
        : { from: `${transfer.from}`, to: `${transfer.to}`, size: formatBytes(transfer.bytes) },
  };
}

function closeUp(moment: Moment, shown: readonly Located[], complete: boolean): CloseUp | undefined {
  const { focus, statement, selection, cell } = moment;
  if (selection.display?.closeUp === 'none') return undefined;
  const special =
    (focus && chosenCloseUp(moment, focus)) ?? pagesCloseUp(moment) ?? (focus && warpCloseUp(moment, focus));
  if (special) return special;
  if (!focus?.warp?.live || statement?.actor.side !== 'device' || cell)
    return elementsCloseUp(moment, shown) ?? runSummary(moment, complete);
  const text = moment.quote(statement.span);
  return text.includes('blockIdx') && text.includes('threadIdx')
    ? threadCloseUp(focus)
    : registersCloseUp(moment, focus);
}

function coverageOf({ focus, step }: Moment, { share, growing }: Footprint): MemoryScene['coverage'] {
  if (!focus) return undefined;
  const { kernel, startStep, endStep } = focus.launch;
  const name = `kernel ${kernel.name}`;
  const part = `${share < 0.01 ? 'under 1' : Math.floor(share * 100)}% of ${name}`;
  if (share < 1)
    return { whole: false, growing, text: growing ? `${part}, and is replaying the rest` : `only ${part}` };
  const text =
    step <= startStep
      ? `${name}, which has yet to run`
      : step < endStep
        ? `${name} so far`
        : `all of ${name}`;
  return { whole: true, text };
}

function withPointers(
  moment: Moment,
  { scene, map, located }: DrawnBuffer,
  findCell: CellFinder,
): BufferScene {
  const pointers =
    scene.values && !isNumber(located.store.type) ? storedPointers(moment, located, map, findCell) : [];
  return pointers.length > 0 ? { ...scene, pointers } : scene;
}

/** `complete` says whether the run is known to its end. */
export function memoryScene(moment: Moment, complete: boolean, footprint?: Footprint): MemoryScene {
  const { machine, focus, stores } = moment;
  const wanted = topical(moment);
  const given = kernelArguments(moment);
  const examined = stores.examinedIds();
  const buffers = [...new Set([...examined, ...wanted])]
    .flatMap((id) => stores.get(id) ?? [])
    .filter((store) => !isLibraryRecord(store))
    .flatMap((store) => (isBuffer(moment, store) ? (locate(moment, store) ?? []) : []))
    .sort((a, b) => a.store.allocation.serial - b.store.allocation.serial);
  const shown: Located[] = [];
  const drawn = new Map<number, DrawnBuffer>();
  const region = (
    hue: Hue,
    title: string,
    most: number,
    spaces: readonly Space[],
    notes: string[],
  ): RegionScene => {
    const held = buffers.filter(({ store }) => spaces.includes(store.allocation.space));
    const all = held.filter(({ store }) => isAskedFor(moment, store));
    const rank = ({ store }: Located) =>
      wanted.has(store.allocation.id) ? 0 : given.has(store.allocation.id) ? 1 : 2;
    const kept = new Set(all.toSorted((a, b) => rank(a) - rank(b)).slice(0, most));
    const own = all.filter((each) => kept.has(each));
    shown.push(...own);
    const scenes = own.map((each) => {
      const buffer = drawBuffer(moment, each, false, footprint);
      drawn.set(each.store.allocation.id, buffer);
      return buffer.scene;
    });
    const omitted =
      all.length > most
        ? `${examined.length === MOST_EXAMINED ? 'many' : all.length - most} more`
        : undefined;
    return { hue, title, notes, omitted, hidden: all.length < held.length, buffers: scenes };
  };

  const block = focus ? `block ${placeName(focus.block, focus.launch.gridDim)}` : '';
  const thread = focus ? `thread ${focus.warpIndex * WARP_SIZE + focus.lane}` : '';
  const owned = (owner: string, lifetime: string) => [`${owner}, ${lifetime}`, owner];
  const hostFunction = moment.hostFrames.at(0)?.frame.function.name;
  const host = region(
    'host',
    'Host memory',
    10,
    ['host', 'pinned'],
    hostFunction ? [`in ${hostFunction}`] : [],
  );
  const spaces = new Set(buffers.map(({ store }) => store.allocation.space));
  const global = region(
    'global',
    'Device memory',
    9,
    ['global', 'managed'],
    spaces.has('managed') && !spaces.has('global')
      ? [...owned('managed: for the host too', 'until freed'), 'managed']
      : [...owned('global: for every thread', 'until freed'), 'global'],
  );
  const others = [
    region('shared', 'Shared', 4, ['shared'], [...owned(`for ${block}`, 'until it ends'), block]),
    region('constant', 'Constant', 3, ['constant'], owned('read-only', 'for every thread')),
    region('local', 'Local', 3, ['local'], [...owned(`for ${thread}`, 'until it returns'), thread]),
  ];
  const findCell: CellFinder = (id, offset) => drawn.get(id)?.map.cellAt(offset);
  // A pointer may lead to any region, so the arrows come after all are drawn.
  const linked = ({ buffers: scenes, ...rest }: RegionScene): RegionScene => ({
    ...rest,
    buffers: [...drawn.values()]
      .filter(({ scene }) => scenes.includes(scene))
      .map((buffer) => withPointers(moment, buffer, findCell)),
  });
  const frames = new FrameScenes(moment, findCell);
  const stack = frames.host();
  const opened = buffers.findLast(({ store }) => isOpen(moment, store));
  const open = opened && drawBuffer(moment, opened, true, footprint);
  return {
    host: linked(host),
    stack: stack.variables.length > 0 || hostFunction ? stack : undefined,
    global: linked(global),
    others: others.filter((each) => each.buffers.length > 0).map(linked),
    registers: frames.thread(`of ${thread}`),
    sm: focus && residentBlock(focus.launch, focus.block)?.sm,
    open:
      open &&
      withPointers(moment, open, (id, offset) =>
        `${id}` === open.scene.key ? open.map.cellAt(offset) : undefined,
      ),
    thread: focus && `${thread} of ${block}`,
    coverage: footprint && coverageOf(moment, footprint),
    ended: moment.system.state.outcome !== null,
    hasKernels: machine.program.functions.some(({ kernel }) => kernel),
    bus: busScene(moment),
    closeUp: closeUp(moment, shown, complete),
  };
}
