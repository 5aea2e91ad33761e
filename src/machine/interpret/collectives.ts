// Shuffles, votes and the like. Lanes park at one until all of its mask is at one of the same kind and mask.
import type { CollectiveOperator } from '../../ir/instruction';
import type { Op } from '../code/op';
import { highWord, lowWord, readRegister, Shape, SOURCE, UNWRITTEN } from '../code/registers';
import { actorOf, firstLane, lanesOf } from '../lanes';
import type { Machine } from '../machine';
import { orderByCollective } from '../races/ordering';
import { type LaneGroup, type LaneMask, type Warp, WARP_SIZE } from '../state';
import { splitGroup, threadOf } from '../warp';
import type { Cursor } from './cursor';

/** Lanes of one group that gave the same mask. */
interface Party {
  readonly group: LaneGroup;
  readonly op: Op;
  readonly operator: CollectiveOperator;
  readonly lanes: LaneMask;
  readonly members: LaneMask;
}

const REDUCTIONS: Partial<Record<CollectiveOperator, (x: number, y: number) => number>> = {
  reduceAdd: (x, y) => (x + y) | 0,
  reduceMin: Math.min,
  reduceMax: Math.max,
  reduceMinU: (x, y) => Math.min(x >>> 0, y >>> 0),
  reduceMaxU: (x, y) => Math.max(x >>> 0, y >>> 0),
  reduceAnd: (x, y) => x & y,
  reduceOr: (x, y) => x | y,
  reduceXor: (x, y) => x ^ y,
};

/** By lane: the two words of the value going in, and the lane that a shuffle reads. */
const low = new Int32Array(WARP_SIZE);
const high = new Int32Array(WARP_SIZE);
const sources = new Int32Array(WARP_SIZE);

function isShuffle(operator: CollectiveOperator): boolean {
  return operator.startsWith('shuffle');
}

function argument({ group, op }: Party, index: number): number {
  const { offset, inFrame } = op.places[index];
  return offset + ((group.frame >>> 2) & inFrame);
}

export function arriveAtCollective(cursor: Cursor, op: Op): void {
  const { machine, warp, group } = cursor;
  if (!warp.block || op.instruction.op !== 'collective') return;
  // A shuffle only copies its value.
  const copied = isShuffle(op.instruction.operator) ? op.places[1] : undefined;
  for (const place of op.places) if (place !== copied) cursor.use(cursor.at(place), group.mask);

  if (warp.probe && warp.groups.length > 1) warp.probe.interacted = true;
  group.pc++;
  group.wait = 'collective';
  completeCollectives(machine, warp);
}

function findParties({ frames, arena }: Machine, warp: Warp): Party[] {
  const parties: Party[] = [];
  for (const group of warp.groups) {
    if (group.wait !== 'collective') continue;
    const op = frames.codeOf(group.frame).ops[group.pc - 1];
    if (op.instruction.op !== 'collective') continue;
    const masks = op.a + ((group.frame >>> 2) & op.aInFrame);
    for (let rest = group.mask; rest !== 0;) {
      const members = arena.i32[masks + firstLane(rest)];
      let lanes = 0;
      for (let m = rest; m !== 0; m &= m - 1)
        if (arena.i32[masks + firstLane(m)] === members) lanes |= m & -m;
      parties.push({ group, op, operator: op.instruction.operator, lanes, members });
      rest &= ~lanes;
    }
  }
  return parties;
}

/** With `force`, the warp can get no further, so a mask names lanes that will never come. Gives whether any went on. */
export function completeCollectives(machine: Machine, warp: Warp, force = false): boolean {
  let completed = false;
  let parties = findParties(machine, warp);
  while (parties.length > 0) {
    const [first] = parties;
    const together = parties.filter(
      ({ operator, members }) => operator === first.operator && members === first.members,
    );
    parties = parties.filter((party) => !together.includes(party));
    const present = together.reduce((lanes, party) => lanes | party.lanes, 0);
    const missing = first.members & warp.live & ~present;
    const leftOut = present & ~first.members;
    if (leftOut !== 0) reportMask(machine, warp, first, 'caller-left-out', leftOut);
    else if (missing !== 0 && !force) continue;
    else if (missing !== 0) reportMask(machine, warp, first, 'lanes-missing', missing);
    exchange(machine, warp, together, present);
    if (warp.block) orderByCollective(warp, warp.block, present);
    for (const { group, lanes } of together) splitGroup(warp, group, lanes).wait = 'none';
    if (force) return true;
    completed = true;
  }
  return completed;
}

function reportMask(
  machine: Machine,
  warp: Warp,
  { group, lanes: callers, members }: Party,
  problem: 'caller-left-out' | 'lanes-missing',
  lanes: LaneMask,
): void {
  const { program, frames } = machine;
  machine.report('bad-warp-mask', program.spanAt(frames.studentSiteOf(group)), () => ({
    evidence: { type: 'mask', problem, mask: members, lanes },
    thread: threadOf(warp, firstLane(callers), program),
  }));
}

function exchange(machine: Machine, warp: Warp, parties: readonly Party[], present: LaneMask): void {
  const { operator } = parties[0];
  const { i32 } = machine.arena;
  const valuesIn = (register: (party: Party) => number, type: (party: Party) => Op['resultType']) => {
    const values: (number | bigint)[] = [];
    for (const party of machine.observer && operator !== 'sync' ? parties : []) {
      for (const lane of lanesOf(party.lanes))
        values[lane] = readRegister(machine.arena, register(party), type(party), WARP_SIZE, lane);
    }
    return values;
  };
  const operands = valuesIn(
    (party) => argument(party, 1),
    ({ op }) => op.places[1].type,
  );
  if (operator !== 'sync') {
    let unwritten = 0;
    let source = 0;
    for (const party of parties) {
      const values = argument(party, 1);
      gather(i32, values, party.op.places[1].shape, party.lanes);
      if ((i32[values + UNWRITTEN] & party.lanes) !== 0) source = i32[values + SOURCE];
      unwritten |= i32[values + UNWRITTEN] & party.lanes;
    }
    for (const party of parties) {
      if (isShuffle(operator)) shuffle(i32, party, present, unwritten, source);
      else combine(i32, party, present);
    }
  }
  machine.observer?.({
    kind: 'collective',
    actor: actorOf(warp),
    mask: present,
    operator,
    sources: isShuffle(operator) ? [...sources] : [],
    operands,
    results: valuesIn(
      ({ group, op }) => (group.frame >>> 2) + op.d,
      ({ op }) => op.resultType,
    ),
  });
}

function gather(i32: Int32Array, values: number, shape: number, lanes: LaneMask): void {
  for (let m = lanes; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    low[lane] = i32[lowWord(values, shape, lane)];
    high[lane] = shape === Shape.Word ? 0 : i32[highWord(values, shape, lane, WARP_SIZE)];
  }
}

/** A lane whose source would lie outside its segment keeps its own value. */
function sourceLane(operator: CollectiveOperator, lane: number, operand: number, width: number): number {
  const segmentBits = (WARP_SIZE - width) & 31;
  const first = lane & segmentBits;
  const last = first | (~segmentBits & 31);
  const amount = operand & 31;
  if (operator === 'shuffle') return first | (amount & ~segmentBits);
  if (operator === 'shuffleUp') return lane - amount >= first ? lane - amount : lane;
  const source = operator === 'shuffleDown' ? lane + amount : lane ^ amount;
  return source <= last ? source : lane;
}

/** Reading a lane that is not taking part is a fault only if the value is used, so it comes back never written. */
function shuffle(
  i32: Int32Array,
  party: Party,
  present: LaneMask,
  unwritten: LaneMask,
  unwrittenSource: number,
): void {
  const { group, op, operator, lanes } = party;
  const d = (group.frame >>> 2) + op.d;
  const [operands, widths] = [argument(party, 2), argument(party, 3)];
  let undefinedLanes = 0;
  for (let m = lanes; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    const from = (sources[lane] = sourceLane(operator, lane, i32[operands + lane], i32[widths + lane]));
    const takesPart = ((present >>> from) & 1) !== 0;
    i32[lowWord(d, op.shape, lane)] = takesPart ? low[from] : 0;
    i32[highWord(d, op.shape, lane, WARP_SIZE)] = takesPart ? high[from] : 0;
    if (takesPart && ((unwritten >>> from) & 1) === 0) continue;
    undefinedLanes |= m & -m;
    i32[d + SOURCE] = takesPart ? unwrittenSource : ~op.site;
  }
  i32[d + UNWRITTEN] = (i32[d + UNWRITTEN] & ~lanes) | undefinedLanes;
}

function lanesWhere(present: LaneMask, holds: (lane: number) => boolean): LaneMask {
  let lanes = 0;
  for (let m = present; m !== 0; m &= m - 1) if (holds(firstLane(m))) lanes |= m & -m;
  return lanes;
}

function matching(present: LaneMask, lane: number): LaneMask {
  return lanesWhere(present, (other) => low[other] === low[lane] && high[other] === high[lane]);
}

function commonResult({ operator, members }: Party, present: LaneMask): number {
  const reduce = REDUCTIONS[operator];
  if (reduce)
    return lanesOf(present)
      .map((lane) => low[lane])
      .reduce((x, y) => reduce(x, y));
  if (operator === 'matchAll') return matching(present, firstLane(present)) === present ? members : 0;
  const ballot = lanesWhere(present, (lane) => low[lane] !== 0);
  if (operator === 'all') return +(ballot === present);
  if (operator === 'any') return +(ballot !== 0);
  return operator === 'uniform' ? +(ballot === 0 || ballot === present) : ballot;
}

function combine(i32: Int32Array, party: Party, present: LaneMask): void {
  const d = (party.group.frame >>> 2) + party.op.d;
  const common = party.operator === 'matchAny' ? undefined : commonResult(party, present);
  for (let m = party.lanes; m !== 0; m &= m - 1)
    i32[d + firstLane(m)] = common ?? matching(present, firstLane(m));
  i32[d + UNWRITTEN] &= ~party.lanes;
}
