// Sentences about one access of a warp: what its lanes ask for, and what that costs.
import { accessCost } from './access-cost';
import { accessText, type EventOf, type NamedMemory, type StepFacts } from './facts';
import { code, counted, say, strong, type Part, type Sentence } from './sentence';

type Access = EventOf<'access'>;

const ORDINALS: Partial<Record<number, string>> = { 2: 'second', 3: 'third', 4: 'fourth', 8: 'eighth' };

/** The distance in bytes from each lane to the next, if it is always the same. */
function strideOf({ lanes }: Access): number | undefined {
  const strides = lanes.slice(1).map(({ address }, index) => address - lanes[index].address);
  return strides.every((stride) => stride === strides[0]) ? strides[0] : undefined;
}

/** The name that the student's expression starts with, which is the one on the line being run. */
function subjectOf(facts: StepFacts, access: Access, memory: NamedMemory): Part {
  const written = access.library ? undefined : /^([A-Za-z_][\w.]*)\s*\[/.exec(accessText(facts, access))?.[1];
  return code(written ?? memory.name, memory.hue);
}

function pattern(facts: StepFacts, access: Access, memory: NamedMemory): Sentence {
  const { lanes, bytes } = access;
  const subject = subjectOf(facts, access, memory);
  const places = new Set(lanes.map(({ address }) => address)).size;
  const first = code(memory.pathAt(lanes[0].offset, bytes), memory.hue);
  if (lanes.some(({ allocation }) => allocation !== lanes[0].allocation))
    return say`${places} places in several arrays`;
  if (lanes.length === 1) return say`${first} in one lane`;
  if (places === 1)
    return say`${first} in ${lanes.length === 2 ? 'both' : `all ${lanes.length}`} active lanes`;
  const stride = Math.abs(strideOf(access) ?? 0);
  const whole = bytes === memory.elementBytes;
  const type = memory.typeAt(lanes[0].offset, bytes)?.replace(/^const /, '');
  const one =
    type === undefined
      ? `${bytes}-byte piece`
      : /^(float|double|u?int|u?char|short|long)\d?$/.test(type)
        ? type
        : whole
          ? 'element'
          : 'value';
  const many = `${one}s`;
  if (stride === bytes) return say`${places} neighbouring ${many} of ${subject}`;
  const member = /\]((\.\w+)+)$/.exec(first.text)?.[1];
  if (member && !whole && lanes.every(({ offset }) => (offset - lanes[0].offset) % memory.elementBytes === 0))
    return say`only ${code(member, memory.hue)} of ${places} elements of ${subject}`;
  if (stride === memory.elementBytes)
    return say`${bytes} bytes of each ${code(memory.element)} in ${subject}`;
  if (stride === 0 || stride % bytes !== 0) return say`${places} ${many} of ${subject}`;
  const ordinal = ORDINALS[stride / bytes];
  return ordinal
    ? say`every ${ordinal} ${one} of ${subject}`
    : say`${many} of ${subject} that lie ${stride / bytes} apart`;
}

function sectorCost(access: Access): Sentence {
  const { usedBytes, actual, ideal, verdict } = accessCost(access);
  if (actual > ideal) return say`, so ${usedBytes} useful bytes cost ${strong(verdict)} instead of ${ideal}.`;
  if (usedBytes === actual * 32) return say`: ${usedBytes} bytes in ${strong(verdict)}, with nothing wasted.`;
  return say`: ${counted(usedBytes, 'byte')} in ${strong(verdict)}, as only whole sectors move.`;
}

function bankCost(access: Access): Sentence {
  const { actual, ideal } = accessCost(access);
  const passes = strong(counted(actual, 'pass', 'passes'));
  const words = new Set(access.lanes.map(({ address }) => address >>> 2));
  const banks = new Set([...words].map((word) => word & 31)).size;
  if (access.bytes > 4)
    return actual > ideal ? say`, which takes ${passes} instead of ${ideal}.` : say`, in ${passes}.`;
  if (actual > 1) return say`, which pile into ${counted(banks, 'bank')}: ${passes} instead of 1.`;
  if (access.lanes.length === 1) return say`, which takes ${passes} through shared memory.`;
  if (words.size === 1 && access.operation === 'load')
    return say`: shared memory ${strong('broadcasts')} it in one pass.`;
  if (words.size < access.lanes.length && access.bytes === 4 && access.operation === 'load') {
    return say`: lanes that want the same word share it, so it takes ${passes}.`;
  }
  return say`: no two words share a bank, so it takes ${passes}.`;
}

function atomic(facts: StepFacts, access: Access, memory: NamedMemory, actor: Part): Sentence {
  const { lanes } = access;
  const queues = new Map<number, number>();
  for (const { address } of lanes) queues.set(address, (queues.get(address) ?? 0) + 1);
  const longest = Math.max(...queues.values());
  if (queues.size === 1) {
    const cell = code(memory.pathAt(lanes[0].offset, access.bytes), memory.hue);
    const value = facts.valueOf(access, lanes.length - 1);
    const result = value === undefined ? [] : say`, leaving ${strong(value)}`;
    return lanes.length === 1
      ? say`${actor} updates ${cell} atomically in one lane${result}.`
      : say`${actor} updates ${cell} atomically: its ${strong(`${lanes.length} lanes take turns`)}${result}.`;
  }
  const cells = say`${actor} updates ${queues.size} cells of ${subjectOf(facts, access, memory)} atomically`;
  return longest === 1
    ? say`${cells}, and no two of its lanes want the same one.`
    : say`${cells}, and up to ${strong(`${longest} lanes take turns`)} at one cell.`;
}

export function narrateWarpAccess(
  facts: StepFacts,
  access: Access,
  memory: NamedMemory,
  actor: Part,
): Sentence {
  const { operation, space, cost } = access;
  if (operation !== 'load' && operation !== 'store') return atomic(facts, access, memory, actor);
  const verb = operation === 'load' ? 'reads' : 'writes';
  if (space === 'local') {
    return say`${actor} ${verb} ${subjectOf(facts, access, memory)} in ${strong('local memory')}, where each thread has a copy of its own.`;
  }
  const action = say`${actor} ${verb} ${pattern(facts, access, memory)}`;
  if (cost === 0) return say`${action}.`;
  if (facts.faulted)
    return say`${action}, and waits for a ${strong('page fault')} to bring that memory over from the host.`;
  if (space === 'pinned')
    return say`${action}, which is pinned on the host: ${strong(accessCost(access).verdict)} ${cost === 1 ? 'crosses' : 'cross'} the bus.`;
  if (space === 'shared') return say`${action}${bankCost(access)}`;
  if (space !== 'constant') return say`${action}${sectorCost(access)}`;
  return cost === 1
    ? say`${action}: constant memory ${strong('broadcasts')} one address in one pass.`
    : say`${action}, and constant memory serves one address at a time: ${strong(`${cost} passes`)}.`;
}
