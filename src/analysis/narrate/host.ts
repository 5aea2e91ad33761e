// Sentences about a step of a host thread.
import { eventsOf, mainAccess, type EventOf, type StepFacts } from './facts';
import { narrateCall } from './runtime';
import { code, say, strong, type Part, type Sentence } from './sentence';
import { assignments, excerpt, isTest, onward, plainStatement, soleTest } from './statements';

function test(facts: StepFacts, step: EventOf<'step'>, actor: Part): Sentence | undefined {
  const branch = soleTest(facts);
  const next = facts.destinations.at(0)?.line;
  if (next === undefined) return undefined;
  if (!branch) return say`${actor} makes the test on line ${step.span.line} and goes ${onward(step, next)}.`;
  const truth = strong(branch.taken === 0 ? 'false' : 'true');
  return say`${actor} finds ${excerpt(facts.quote(branch.span))} ${truth}, and goes ${onward(step, next)}.`;
}

function store(facts: StepFacts, actor: Part): Sentence | undefined {
  const access = mainAccess(facts);
  const memory = access && facts.memory(access.lanes[0].allocation);
  const stores = eventsOf(facts.events, 'access').filter(
    ({ operation, library }) => operation !== 'load' && !library,
  );
  if (!access || !memory || access.operation === 'load' || access.library) return undefined;
  if (stores.length > 1) return undefined;
  const value = facts.valueOf(access, 0);
  const cell = code(memory.pathAt(access.lanes[0].offset, access.bytes), memory.hue);
  if (value === undefined || value === '→ …') return say`${actor} writes to ${cell}.`;
  return value.startsWith('→')
    ? say`${actor} points ${cell} at ${code(value.slice(2))}.`
    : say`${actor} writes ${strong(value)} to ${cell}.`;
}

function libraryCall(facts: StepFacts, step: EventOf<'step'>, actor: Part): Sentence | undefined {
  const natives = eventsOf(facts.events, 'native');
  const has = (pattern: RegExp) => natives.findLast(({ name }) => pattern.test(name));
  const reading = has(/scanf|getchar|fgets|getline/);
  if (reading && !isTest(step)) return say`${actor} reads input with ${code(reading.name, 'host')}.`;
  const pointer = facts.assignments.find(({ values }) => values[0].startsWith('→'));
  if (pointer && has(/^(malloc|calloc|realloc)$/)) {
    return say`${actor} takes memory from its own heap for ${code(pointer.name, 'host')}. A kernel cannot reach it there.`;
  }
  if (has(/^(printf|puts|putchar)$/)) return say`${actor} prints to the console from line ${step.span.line}.`;
  return undefined;
}

export function narrateHost(facts: StepFacts, step: EventOf<'step'>): Sentence {
  const actor = strong(facts.actor, 'host');
  if (eventsOf(facts.events, 'spin').length > 0) {
    return say`${actor} ${strong('spins')}: its loop changes nothing until something else writes to memory.`;
  }
  if (facts.faulted) {
    return say`${actor} touches managed ${code(facts.faulted.name, 'global')} while it is on the GPU, and waits for a ${strong('page fault')} to bring it back.`;
  }
  const entersFunction = eventsOf(facts.events, 'call').length > 0;
  const sets = assignments(facts, 'host');
  return (
    narrateCall(facts, actor) ??
    libraryCall(facts, step, actor) ??
    (isTest(step) && !entersFunction ? test(facts, step, actor) : undefined) ??
    store(facts, actor) ??
    (sets && say`${actor} ${sets}.`) ??
    plainStatement(facts, step, actor, 'host')
  );
}
