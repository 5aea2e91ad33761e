import { eventsOf } from '../../analysis/narrate/facts';
import { formatBytes } from '../../analysis/narrate/units';
import type { DataType } from '../../ir/data-type';
import type { VariableLocation } from '../../machine/inspect';
import type { Space } from '../../machine/memory/allocations';
import { WARP_SIZE } from '../../machine/state';
import type { CopyDirection } from '../../runtime/records';
import { bufferScene, elementValue, locate, type Located } from './buffers';
import { elementsCloseUp } from './elements-close-up';
import type { Moment } from './moment';
import { bytesCarried, runSummary } from './run-summary';
import type { Store } from './stores';
import type { BusScene, CloseUp, FrameScene, Hue, MemoryScene, RegionScene, VariableScene } from './types';
import { pointersIn, type LiveVariable } from './variables';
import { threadCloseUp, warpCloseUp } from './warp-close-up';
import { focusedRow, laneTable, placeName } from './warp-rows';

/** A program may hold a million small allocations. Only this many are looked at, beside those that matter now. */
const MOST_EXAMINED = 600;

function isBuffer({ machine, focus }: Moment, { allocation, lengths }: Store): boolean {
  const { space, owner, global } = allocation;
  if (global !== undefined && machine.program.module.globals[global].placeholderFor !== undefined)
    return false;
  if (space === 'local') return owner === focus?.warp?.id && lengths.length > 0;
  return space !== 'host' || lengths.length > 0;
}

/** The allocations that this step touched, or that the student chose. */
function topical({ events, runtime, selection }: Moment): Set<number> {
  return new Set([
    ...eventsOf(events, 'access').flatMap(({ lanes }) =>
      lanes.slice(0, 1).map(({ allocation }) => allocation),
    ),
    ...runtime.flatMap((event) =>
      'to' in event ? [event.to, event.from ?? 0] : 'allocation' in event ? [event.allocation] : [],
    ),
    Number(selection.cell?.buffer ?? 0),
  ]);
}

function variableScenes(
  moment: Moment,
  name: string,
  type: DataType,
  location: VariableLocation,
): VariableScene[] {
  if (type.kind === 'array') return [];
  const value = moment.speller.variable(location, type);
  const pointers = pointersIn(moment.machine, name, type, location).flatMap(({ path, pointer }) => {
    const store = moment.stores.get(pointer.id);
    if (!store?.allocation.live) return [];
    const index = Math.floor((pointer.address - store.allocation.base) / store.elementBytes);
    return [{ path, pointer, target: { buffer: `${pointer.id}`, index, hue: store.hue } }];
  });
  // A container holds several pointers into one buffer, and is drawn as one arrow.
  const distinct = pointers.filter(
    ({ pointer }, index) => pointers.findIndex((it) => it.pointer.id === pointer.id) === index,
  );
  if (distinct.length <= 1) return [{ name, type: type.name, value, target: distinct.at(0)?.target }];
  return distinct.map(({ path, pointer, target }) => ({
    name: path,
    type: type.name,
    value: moment.stores.spellPointer(pointer),
    target,
  }));
}

function frameScene(moment: Moment, title: string, variables: readonly LiveVariable[]): FrameScene {
  const { statement, machine } = moment;
  const mine = statement?.actor.side === 'host' || moment.focusStepped;
  const assigned =
    statement && mine
      ? statement.assigns.map((index) => machine.program.functions[statement.function].variables[index])
      : [];
  const own = variables.filter(
    ({ location }) =>
      location.kind === 'register' || moment.stores.get(location.pointer.id)?.hue !== 'shared',
  );
  return {
    title,
    variables: own.flatMap(({ variable, type, location }) =>
      variableScenes(moment, variable.name, type, location).map((each) => ({
        ...each,
        changed: assigned.includes(variable),
      })),
    ),
  };
}

/** The innermost function's variables, and then the program's own. */
function hostVariables(moment: Moment): FrameScene {
  const { program } = moment.machine;
  const innermost = moment.hostFrames.at(0);
  const frame = frameScene(
    moment,
    innermost?.frame.function.name ?? 'the program',
    innermost?.variables ?? [],
  );
  const globals = program.module.globals.flatMap(
    ({ name, space, hidden, placeholderFor, type, readOnly }, index) => {
      if (space !== 'host' || hidden || readOnly || placeholderFor !== undefined) return [];
      if (frame.variables.some((variable) => variable.name === name)) return [];
      const pointer = program.globals[index];
      return variableScenes(moment, name, program.module.types[type], {
        kind: 'memory',
        pointer,
        address: pointer.address,
      });
    },
  );
  return { ...frame, variables: [...globals, ...frame.variables] };
}

function busScene({ system: { timeline }, transfer }: Moment): BusScene {
  const total = (wanted: CopyDirection) => {
    const bytes = bytesCarried(timeline.entries.slice(0, timeline.length), wanted);
    return bytes ? formatBytes(bytes) : undefined;
  };
  return {
    toDevice: total('host-to-device'),
    toHost: total('device-to-host'),
    copy:
      transfer?.from === undefined
        ? undefined
        : { from: `${transfer.from}`, to: `${transfer.to}`, size: formatBytes(transfer.bytes) },
  };
}

function closeUp(moment: Moment, shown: readonly Located[], complete: boolean): CloseUp | undefined {
  const { focus, statement, selection } = moment;
  const ofWarp = focus && warpCloseUp(moment, focus);
  if (ofWarp) return ofWarp;
  if (!focus?.warp?.live || statement?.actor.side !== 'device' || selection.cell)
    return elementsCloseUp(moment, shown) ?? runSummary(moment, complete);
  const text = moment.quote(statement.span);
  if (text.includes('blockIdx') && text.includes('threadIdx')) return threadCloseUp(focus);
  return { kind: 'registers', warp: focusedRow(moment, focus), table: laneTable(moment, focus) };
}

/** `complete` says whether the run is known to its end. */
export function memoryScene(moment: Moment, complete: boolean): MemoryScene {
  const { machine, focus, selection } = moment;
  const wanted = topical(moment);
  const live = machine.memory.table.liveIds();
  const buffers = [...new Set([...live.slice(0, MOST_EXAMINED), ...live.slice(-8), ...wanted])]
    .flatMap((id) => moment.stores.get(id) ?? [])
    .flatMap((store) => (isBuffer(moment, store) ? (locate(moment, store) ?? []) : []))
    .sort((a, b) => a.store.allocation.serial - b.store.allocation.serial);
  const shown: Located[] = [];
  const region = (
    hue: Hue,
    title: string,
    note: string,
    most: number,
    spaces: readonly Space[],
  ): RegionScene => {
    const all = buffers.filter(({ store }) => spaces.includes(store.allocation.space));
    const rank = ({ store }: Located) => Number(!wanted.has(store.allocation.id));
    const kept = new Set(all.toSorted((a, b) => rank(a) - rank(b)).slice(0, most));
    const own = all.filter((each) => kept.has(each));
    shown.push(...own);
    const omitted =
      all.length > most
        ? `${live.length > MOST_EXAMINED ? 'many' : all.length - most} more not shown`
        : undefined;
    const scenes = own.map((each) => bufferScene(moment, each));
    // A buffer's heading may have no room for its scale, which must be said somewhere.
    const scales = new Set(scenes.flatMap((each) => (each.elementsPerCell > 1 ? [each.note] : [])));
    const scale = scales.size > 1 ? 'a cell sums up many elements' : [...scales].at(0);
    return { hue, title, note: omitted ?? scale ?? note, buffers: scenes };
  };

  const stack = hostVariables(moment);
  const block = focus ? `block ${placeName(focus.block, focus.launch.gridDim)}` : '';
  const thread = focus ? `thread ${focus.warpIndex * WARP_SIZE + focus.lane}` : '';
  const host = region(
    'host',
    'Host memory',
    moment.hostFrames.length > 0 ? `stack of ${stack.title}` : '',
    10,
    ['host', 'pinned'],
  );
  const managed =
    buffers.some(({ store }) => store.allocation.space === 'managed') &&
    !buffers.some(({ store }) => store.allocation.space === 'global');
  const global = region(
    'global',
    'Device memory',
    managed ? 'managed · the host can use it too' : 'global · for every thread',
    9,
    ['global', 'managed'],
  );
  const others = [
    region('shared', 'Shared', `only for ${block}`, 4, ['shared']),
    region('constant', 'Constant', 'read-only', 3, ['constant']),
    region('local', 'Local', `only for ${thread}`, 3, ['local']),
  ];
  const registers =
    focus?.warp && (focus.warp.live >>> focus.lane) & 1
      ? moment.laneVariables(focus.warp, focus.lane)
      : undefined;
  const { probe } = selection;
  const probed = shown.find(
    ({ store }) => `${store.allocation.id}` === probe?.buffer && probe.index < store.count,
  );
  return {
    host,
    stack: stack.variables.length > 0 || moment.hostFrames.length > 0 ? stack : undefined,
    global,
    others: others.filter((each) => each.buffers.length > 0),
    registers: registers && frameScene(moment, `of ${thread}`, registers),
    ended: moment.system.state.outcome !== null,
    hasKernels: machine.program.functions.some(({ kernel }) => kernel),
    bus: busScene(moment),
    closeUp: closeUp(moment, shown, complete),
    probed: probe && probed && { ...probe, value: elementValue(moment, probed, probe.index) },
  };
}
