// A warp's access, magnified: the sectors, banks, constant addresses or atomic queues that served it.
import { accessCost, SECTOR_BYTES } from '../../analysis/narrate/access-cost';
import type { EventOf } from '../../analysis/narrate/facts';
import type { LaneAccess } from '../../machine/observer';
import { WARP_SIZE } from '../../machine/state';
import type { Moment } from './moment';
import type { Store } from './stores';
import type {
  AccessScene,
  AtomicQueue,
  AtomicsCloseUp,
  BankCloseUp,
  BankWord,
  Fetch,
  FetchCloseUp,
  WarpRow,
} from './types';

type Access = EventOf<'access'>;

const WORD_BYTES = 4;
const BANKS = 32;

function groupBy(
  lanes: readonly LaneAccess[],
  keyOf: (lane: LaneAccess) => number,
): [number, LaneAccess[]][] {
  const groups = new Map<number, LaneAccess[]>();
  for (const lane of lanes) groups.set(keyOf(lane), [...(groups.get(keyOf(lane)) ?? []), lane]);
  return [...groups].sort(([a], [b]) => a - b);
}

/** The first and last elements that share the sector of an accessed byte. */
function sectorElements({ address, offset }: LaneAccess, store: Store): [number, number] {
  const start = offset - (address % SECTOR_BYTES);
  const [first, last] = [start, start + SECTOR_BYTES - 1].map((byte) =>
    Math.floor(byte / store.elementBytes),
  );
  return [Math.max(0, first), Math.min(store.count - 1, last)];
}

function sectors(moment: Moment, { lanes, bytes }: Access): Fetch[] {
  const piece = Math.min(bytes, 8);
  return groupBy(lanes, ({ address }) => Math.floor(address / SECTOR_BYTES)).map(([sector, inside]) => {
    const store = moment.stores.get(inside[0].allocation);
    const [first, last] = store ? sectorElements(inside[0], store) : [0, 0];
    const holds = (start: number) =>
      inside.filter(({ address }) => address <= start && start < address + bytes);
    return {
      title: `Sector ${sector - Math.floor((inside[0].address - inside[0].offset) / SECTOR_BYTES)}`,
      range: store ? `[${first === last ? first : `${first}…${last}`}]` : '',
      pieces: Array.from({ length: SECTOR_BYTES / piece }, (_, index) =>
        holds(sector * SECTOR_BYTES + index * piece).map(({ lane }) => lane),
      ),
    };
  });
}

function constantAddresses(moment: Moment, { lanes, bytes }: Access): Fetch[] {
  return groupBy(lanes, ({ address }) => address).map(([, asking], pass) => ({
    title: `Pass ${pass + 1}`,
    range: moment.stores.get(asking[0].allocation)?.pathAt(asking[0].offset, bytes) ?? '',
    pieces: [asking.map(({ lane }) => lane)],
  }));
}

/** Each group of lanes is served in turn, and within a group each bank gives one word a pass. */
function stackWords({ lanes, bytes }: Access, groupLanes: number): BankWord[] {
  const words: BankWord[] = [];
  let firstPass = 0;
  for (const [, group] of groupBy(lanes, ({ lane }) => Math.floor(lane / groupLanes))) {
    const parts = group.flatMap((access) =>
      Array.from({ length: Math.ceil(bytes / WORD_BYTES) }, (_, index) => ({
        ...access,
        address: access.address + index * WORD_BYTES,
        offset: access.offset + index * WORD_BYTES,
      })),
    );
    const heights = new Array<number>(BANKS).fill(firstPass);
    for (const [word, asking] of groupBy(parts, ({ address }) => Math.floor(address / WORD_BYTES))) {
      const bank = word % BANKS;
      const index = Math.floor(asking[0].offset / WORD_BYTES);
      words.push({ bank, pass: heights[bank]++, word: index, lanes: asking.map(({ lane }) => lane) });
    }
    firstPass = Math.max(...heights);
  }
  return words;
}

function bankWords(access: Access): BankWord[] {
  const groupLanes = Math.min(WARP_SIZE, (BANKS * WORD_BYTES) / access.bytes);
  const words = stackWords(access, groupLanes);
  // Wide loads whose lanes pair up are served in groups twice as large, which the machine's count shows.
  const paired = words.some(({ pass }) => pass >= access.cost);
  return paired ? stackWords(access, groupLanes * 2) : words;
}

function atomicQueues(moment: Moment, access: Access, scene: AccessScene): AtomicQueue[] {
  return groupBy(access.lanes, ({ address }) => address).map(([, waiting]) => {
    const { element, value } = scene.lanes[access.lanes.indexOf(waiting[0])];
    const found = { ...access, lanes: [{ ...waiting[0], value: waiting[0].before }] };
    return {
      element,
      before: moment.accessedValue(found, 0) ?? '?',
      after: value,
      lanes: waiting.map(({ lane }) => lane),
    };
  });
}

export function accessCloseUp(
  moment: Moment,
  access: Access,
  warp: WarpRow,
): FetchCloseUp | BankCloseUp | AtomicsCloseUp | undefined {
  const store = moment.stores.get(access.lanes[0].allocation);
  if (!store || access.cost === 0) return undefined;
  const { operation, space, bytes } = access;
  const scene: AccessScene = {
    kind: operation === 'load' || operation === 'store' ? operation : 'atomic',
    hue: store.hue,
    expression: access.library ? store.name : moment.quoteAccess(access),
    line: access.library ? warp.line : access.span.line,
    buffer: `${store.allocation.id}`,
    lanes: access.lanes.map(({ lane, allocation, offset }, position) => ({
      lane,
      element: moment.stores.get(allocation)?.pathAt(offset, bytes) ?? '',
      value: moment.accessedValue(access, position) ?? `${bytes} bytes`,
    })),
  };
  if (scene.kind === 'atomic')
    return { kind: 'atomics', warp, access: scene, queues: atomicQueues(moment, access, scene) };
  const { usedBytes, verdict } = accessCost(access);
  if (space === 'shared')
    return { kind: 'banks', warp, access: scene, words: bankWords(access), passes: access.cost, verdict };
  return space === 'constant'
    ? { kind: 'constant', warp, access: scene, fetches: constantAddresses(moment, access), usedBytes }
    : { kind: 'sectors', warp, access: scene, fetches: sectors(moment, access), usedBytes };
}
