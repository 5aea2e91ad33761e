// Sentences about a step of a warp.
import type { CollectiveOperator } from '../../ir/instruction';
import { eventsOf, everyLane, laneCount, mainAccess, type EventOf, type StepFacts } from './facts';
import { code, counted, say, strong, type Part, type Sentence } from './sentence';
import { assignments, excerpt, isTest, listed, onward, plainStatement, soleTest } from './statements';
import { narrateWarpAccess } from './warp-access';

function barrier({ arrived, expected, scope }: EventOf<'barrier'>, actor: Part): Sentence {
  const whole = scope === 'grid' ? 'grid' : 'block';
  return arrived < expected
    ? say`${actor} waits at the barrier: ${strong(`${arrived} of ${expected}`)} threads of the ${whole} are there.`
    : say`${actor} is the last to reach the barrier, so it ${strong('opens')} for ${expected === 1 ? 'its one thread' : say`all ${expected} threads`}.`;
}

const POOLING: Partial<Record<CollectiveOperator, string>> = {
  ballot: 'votes, and each lane gets one bit for every lane that said yes',
  all: 'votes, and each lane learns whether all of them said yes',
  any: 'votes, and each lane learns whether any of them said yes',
  uniform: 'votes, and each lane learns whether they all agree',
  matchAny: 'compares values, and each lane learns which others hold the same',
  matchAll: 'compares values, and each lane learns whether they are all equal',
};

function collective({ operator, sources, mask }: EventOf<'collective'>, actor: Part): Sentence {
  if (operator === 'sync')
    return say`${actor} brings ${strong(counted(laneCount(mask), 'lane'))} back in step.`;
  if (!operator.startsWith('shuffle')) {
    return say`${actor} ${POOLING[operator] ?? 'combines one value from each lane'}, with no trip to memory.`;
  }
  const pairs = sources.flatMap((source, lane) => ((mask >>> lane) & 1 ? [{ lane, source }] : []));
  const moved = pairs.filter(({ lane, source }) => lane !== source);
  const shuffles = say`${actor} shuffles registers, with no trip to memory`;
  if (moved.length === 0) return say`${shuffles}, but each lane keeps its own value.`;
  const [{ lane, source }] = moved;
  if (pairs.every((pair) => pair.source === source))
    return say`${shuffles}: every lane gets ${strong(`lane ${source}`)}’s value.`;
  const distance = source - lane;
  if (moved.every((pair) => pair.source - pair.lane === distance)) {
    const from = `${Math.abs(distance)} ${distance > 0 ? 'above' : 'below'}`;
    return say`${shuffles}: ${counted(moved.length, 'lane gets', 'lanes get')} the value of the lane ${strong(from)}.`;
  }
  return say`${shuffles}: lane ${lane} gets ${strong(`lane ${source}`)}’s value, and so on.`;
}

function turns([first, second]: StepFacts['destinations']): Sentence {
  return say`${counted(first.lanes, 'runs', 'run')} line ${first.line} while ${counted(second.lanes, 'waits', 'wait')} at line ${second.line}`;
}

function test(facts: StepFacts, step: EventOf<'step'>, actor: Part): Sentence | undefined {
  const { destinations } = facts;
  const branch = soleTest(facts);
  const lanes = laneCount(step.mask);
  if (branch) {
    const condition = excerpt(facts.quote(branch.span));
    const [asked, passed] = [laneCount(branch.mask), laneCount(branch.taken)];
    if (passed > 0 && passed < asked) {
      const outcome = destinations.length === 2 ? say`, so ${turns(destinations)}` : [];
      return say`${actor} ${strong('diverges')}: ${condition} is true in ${strong(`${passed} of ${asked} lanes`)}${outcome}.`;
    }
    const next = destinations.length === 1 ? `, and goes ${onward(step, destinations[0].line)}` : '';
    return say`${actor} finds ${condition} ${strong(passed > 0 ? 'true' : 'false')} in ${everyLane(asked)}${next}.`;
  }
  if (destinations.length === 0) return undefined;
  if (destinations.length === 1) {
    const together =
      lanes > 1 ? `${lanes === 2 ? 'both' : `all ${lanes}`} active lanes go` : 'its one active lane goes';
    return say`${actor} makes the test on line ${step.span.line}, and ${together} ${onward(step, destinations[0].line)}.`;
  }
  if (destinations.length > 3)
    return say`${actor} ${strong('diverges')} ${destinations.length} ways, which take turns.`;
  if (destinations.length === 2)
    return say`${actor} ${strong('diverges')} on line ${step.span.line}: of its ${lanes} active lanes, ${turns(destinations)}.`;
  const ways = destinations.map(
    ({ line, lanes: count }) => say`${strong(counted(count, 'lane'))} to line ${line}`,
  );
  return say`${actor} ${strong('diverges')}, sending ${listed(ways)}.`;
}

function exit(facts: StepFacts, leaving: number, actor: Part): Sentence {
  const staying = facts.liveLanes - leaving;
  if (eventsOf(facts.events, 'block-done').length > 0) {
    return say`${actor} exits. It was the last of its block, so the block is ${strong('done')} and its place on the SM is free.`;
  }
  return staying > 0
    ? say`${actor} loses ${strong(counted(leaving, 'lane'))} to the end of the kernel, and ${staying} ${staying === 1 ? 'goes' : 'go'} on.`
    : say`${actor} reaches the end of the kernel and ${strong('exits')}.`;
}

export function narrateWarp(facts: StepFacts, step: EventOf<'step'>): Sentence {
  const { events } = facts;
  const actor = strong(facts.actor, 'device');
  const lanes = laneCount(step.mask);
  const gate = eventsOf(events, 'barrier').at(-1);
  const exchange = eventsOf(events, 'collective').at(-1);
  const leaving = eventsOf(events, 'exit').reduce((sum, { mask }) => sum + laneCount(mask), 0);
  const access = mainAccess(facts);
  const memory = access && facts.memory(access.lanes[0].allocation);
  if (step.role === 'library') return plainStatement(facts, step, actor, 'device');
  if (eventsOf(events, 'spin').length > 0) {
    return say`${actor} ${strong('spins')}: its loop changes nothing, so it must wait for another thread to write.`;
  }
  if (gate) return barrier(gate, actor);
  if (exchange) return collective(exchange, actor);
  if (access && memory && access.cost > 0) return narrateWarpAccess(facts, access, memory, actor);
  if (eventsOf(events, 'native').some(({ name }) => name.includes('printf'))) {
    return say`${actor} calls ${code('printf')} in ${strong(counted(lanes, 'lane'))}. The text waits on the GPU until the host collects it.`;
  }
  if (leaving > 0) return exit(facts, leaving, actor);
  const decision =
    isTest(step) && eventsOf(events, 'call').length === 0 ? test(facts, step, actor) : undefined;
  if (decision) return decision;
  const sets = assignments(facts, 'local');
  if (sets) {
    const differs = facts.assignments.some(
      ({ values, opaque }) => !opaque && values.some((value) => value !== values[0]),
    );
    const where = ` in ${everyLane(lanes)}`;
    return say`${actor} ${sets}${differs ? ': one instruction, and each lane its own value' : where}.`;
  }
  if (access && memory) return narrateWarpAccess(facts, access, memory, actor);
  return plainStatement(facts, step, actor, 'device');
}
