import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Evidence, Finding, Race, RacingAccess, Thread, WorkAccess } from '../../machine/finding';
import type { Allocation } from '../../machine/memory/allocations';
import { counted } from '../narrate/sentence';
import { barrierBefore, outlineAt } from './outline';
import type { Gate, LifeEvent, Party, Picture, Place, Quote, RacePicture, Racer } from './picture-types';
import { cellName, elementOf, linearIndex, nameOf, plain, shortName, SPACE_NAMES, who } from './words';

type Of<Type extends Evidence['type']> = Extract<Evidence, { type: Type }>;

const MASK_PROBLEMS = {
  'caller-left-out': 'Making the call, but not in the mask',
  'lanes-missing': 'In the mask, but never making the call',
  'source-outside': 'Reading from a lane that is not taking part',
};

function placeOf(allocation: Allocation, name = nameOf(allocation)): Place {
  const { space } = allocation;
  return { name: plain(name), space, where: space === 'local' ? 'local memory' : SPACE_NAMES[space] };
}

function ownPlace(name: string, thread: Thread | undefined): Place {
  return thread?.side === 'device'
    ? { name, space: 'local', where: 'in one thread' }
    : { name, space: 'host', where: 'on the host' };
}

function quote(span: Span | undefined, module: Module): Quote {
  if (!span) return { code: '' };
  return {
    code: outlineAt(span, module).textOf(span).replace(/\s+/g, ' ').replace(/;$/, ''),
    line: span.line,
  };
}

function racerOf(race: Race, { thread, action, span }: RacingAccess, module: Module): Racer {
  const common = { ...quote(span, module), side: thread.side, action };
  if (thread.side === 'host')
    return {
      ...common,
      thread: thread.index === 0 ? 'Main thread' : `Thread ${thread.index}`,
      position: 'on the host',
    };
  const index = linearIndex(thread.thread, thread.blockDim);
  const inBlock = race.between === 'lanes' || race.between === 'warps';
  const position = inBlock
    ? `warp ${index >> 5}, lane ${index & 31}`
    : shortName(thread, race).replace(/^the (.*)/, '$1 grid');
  return { ...common, thread: who(thread).split(' of ')[0], position };
}

function racingCells(race: Race, module: Module): RacePicture['array'] {
  const { allocation, offset, offsets } = race;
  const size = elementOf(allocation, module)?.size ?? 4;
  const racing = [...new Set([offset, ...offsets].map((each) => Math.floor(each / size)))].sort(
    (a, b) => a - b,
  );
  // A dynamic shared array has no length of its own.
  const length = Math.max(Math.ceil(allocation.size / size), racing[racing.length - 1] + 1);
  const complete = !race.hasMore;
  return { name: plain(nameOf(allocation)), length, racing, shown: Math.floor(offset / size), complete };
}

function racePicture(race: Race, { span, thread }: Finding, module: Module): Picture {
  const { allocation, offset, other, between, action } = race;
  const inBlock = between === 'lanes' || between === 'warps';
  return {
    family: 'race',
    cell: placeOf(allocation, cellName(allocation, offset, module)),
    array: racingCells(race, module),
    first: racerOf(race, other, module),
    second: racerOf(race, { thread: thread ?? other.thread, action, span }, module),
    between,
    barrierLine: inBlock && span && other.span ? barrierBefore(other.span, span, module) : undefined,
  };
}

function boundsPicture(evidence: Of<'access'>, { kind, span, thread }: Finding, module: Module): Picture {
  const { allocation, offset, bytes, isNull } = evidence;
  const common = { family: 'bounds', actor: who(thread), access: quote(span, module) } as const;
  if (!allocation) return { ...common, problem: isNull ? 'null' : 'wild' };
  const element = elementOf(allocation, module)?.size ?? 1;
  const inElements =
    kind !== 'misaligned' && [allocation.size, offset ?? 0, bytes].every((amount) => amount % element === 0);
  const size = inElements ? element : 1;
  const inside = offset !== undefined && offset >= 0 && offset + bytes <= allocation.size;
  return {
    ...common,
    problem: kind === 'misaligned' ? kind : inside ? 'read-only' : 'outside',
    array: {
      ...placeOf(allocation),
      unit: size > 1 ? 'element' : 'byte',
      length: allocation.size / size,
      index: offset === undefined ? undefined : offset / size,
      count: bytes / size,
    },
  };
}

/** What is known of an allocation's life, and then the `last` event, which is the bug. */
function lifetimePicture(
  memory: Place,
  allocation: Allocation | undefined,
  last: Omit<LifeEvent, 'wrong'>,
  module: Module,
): Picture {
  const events: LifeEvent[] = [];
  if (allocation) {
    const declared = allocation.origin === 'stack' || allocation.origin === 'static';
    const then = last.then === 'unwritten' ? last.then : 'live';
    const label = declared ? 'Declared' : 'Allocated';
    events.push({ ...quote(allocation.span, module), label, wrong: false, then });
    if (last.then === 'ended') {
      const end = declared
        ? { code: '', label: 'Its scope ends' }
        : { ...quote(allocation.freedAt, module), label: 'Freed' };
      events.push({ ...end, wrong: false, then: 'ended' });
    }
  }
  return { family: 'lifetime', memory, events: [...events, { ...last, wrong: true }] };
}

function accessPicture(evidence: Of<'access'>, finding: Finding, module: Module): Picture {
  const { kind, span, thread } = finding;
  const { allocation, write } = evidence;
  const access = quote(span, module);
  if (kind === 'use-after-free') {
    const memory = allocation ? placeOf(allocation) : ownPlace('the memory', thread);
    const last = { ...access, label: write ? 'Written' : 'Read', then: 'ended' } as const;
    return lifetimePicture(memory, allocation, last, module);
  }
  if (allocation && (kind === 'host-pointer-on-device' || kind === 'device-pointer-on-host')) {
    const from = kind === 'host-pointer-on-device' ? 'device' : 'host';
    return { family: 'bus', from, actor: who(thread), access, target: placeOf(allocation) };
  }
  return boundsPicture(evidence, finding, module);
}

function unwrittenPicture(
  { allocation, name, from }: Of<'unwritten'>,
  { span, thread }: Finding,
  module: Module,
): Picture {
  const use = { ...quote(span, module), label: 'Used', then: 'unwritten' } as const;
  if (!from) {
    const memory = allocation ? placeOf(allocation) : ownPlace(name ?? 'a value', thread);
    return lifetimePicture(memory, allocation, use, module);
  }
  const label = name ? 'Declared' : 'Returns nothing';
  return {
    family: 'lifetime',
    memory: ownPlace(name ?? 'the result', thread),
    events: [
      { ...quote(from, module), label, wrong: false, then: 'unwritten' },
      { ...use, wrong: true },
    ],
  };
}

function deadlockGates({ waiters, blocksNotResident }: Of<'deadlock'>, module: Module): Gate[] {
  const gates = waiters.map(({ wait, side, span, threads }): Gate => ({
    ...quote(span, module),
    who: counted(threads, side === 'host' ? 'host thread' : 'thread'),
    threads,
    state: wait === 'spin' ? 'spinning' : 'waiting',
  }));
  if (blocksNotResident === 0) return gates;
  const blocks = counted(blocksNotResident, 'block');
  return [...gates, { code: '', who: blocks, threads: blocksNotResident, state: 'not-started' }];
}

function unorderedPicture({ allocation, first, second }: Of<'unordered'>, module: Module): Picture {
  const party = ({ by, write, span }: WorkAccess): Party => ({
    ...quote(span, module),
    name: by.replace(/^the /, 'The '),
    side: by === 'the host' ? 'host' : 'device',
    does: `${write ? 'writes' : 'reads'} ${plain(nameOf(allocation))}`,
  });
  const [behind, ahead] = first.by === 'the host' ? [second, first] : [first, second];
  return {
    family: 'queue',
    ahead: party(ahead),
    behind: party(behind),
    failed: false,
  };
}

export function pictureOf(finding: Finding, module: Module): Picture {
  const { evidence, thread, span } = finding;
  const here = quote(span, module);
  const actor = who(thread);
  switch (evidence.type) {
    case 'race':
      return racePicture(evidence, finding, module);
    case 'access':
      return accessPicture(evidence, finding, module);
    case 'unwritten':
      return unwrittenPicture(evidence, finding, module);
    case 'unordered':
      return unorderedPicture(evidence, module);
    case 'misuse':
      return { family: 'bounds', actor, access: here, problem: 'wild' };
    case 'call': {
      if (!evidence.callee) return { family: 'bounds', actor, access: here, problem: 'wild' };
      const from = thread?.side ?? 'host';
      const [space, where] =
        from === 'host' ? (['global', 'device code'] as const) : (['host', 'host code'] as const);
      return { family: 'bus', from, actor, access: here, target: { name: evidence.callee, space, where } };
    }
    case 'placeholder': {
      const target = { name: evidence.name, space: 'global', where: 'the real variable' } as const;
      return { family: 'bus', from: 'host', actor, access: here, target };
    }
    case 'split-barrier':
      return {
        family: 'gates',
        gates: [
          { ...here, who: 'Some threads', state: 'waiting' },
          { ...quote(evidence.other, module), who: 'The others', state: 'waiting' },
        ],
      };
    case 'deadlock':
      return { family: 'gates', gates: deadlockGates(evidence, module) };
    case 'mask':
      return {
        family: 'mask',
        call: here,
        mask: evidence.mask,
        wrong: evidence.lanes,
        problem: MASK_PROBLEMS[evidence.problem],
      };
    case 'api-error':
      return {
        family: 'queue',
        ahead: { name: 'The host', side: 'host', code: '', does: 'goes on as if it had worked' },
        behind: { ...here, name: evidence.call, side: 'device', does: evidence.error },
        failed: true,
      };
    case 'free': {
      const { allocation, problem } = evidence;
      const memory = allocation ? placeOf(allocation) : ownPlace('the pointer', thread);
      const last =
        problem === 'twice'
          ? ({ label: 'Freed again', then: 'ended' } as const)
          : ({ label: 'Wrongly freed', then: allocation ? 'live' : 'ended' } as const);
      return lifetimePicture(memory, allocation, { ...here, ...last }, module);
    }
    case 'leak': {
      const last = { code: '', label: 'The program ends', then: 'live' } as const;
      return lifetimePicture(placeOf(evidence.allocation), evidence.allocation, last, module);
    }
  }
}
