// Sentences that the host and a warp have in common.
import { eventsOf, type Assignment, type EventOf, type StepFacts } from './facts';
import { code, say, strong, type Hue, type Part, type Sentence } from './sentence';

const LONGEST_QUOTE = 44;
const MOST_ASSIGNMENTS = 3;

/** Code from the program, shortened to sit in a sentence. */
export function excerpt(text: string, hue?: Hue): Part {
  const bare = text.replace(/;$/, '');
  return code(bare.length > LONGEST_QUOTE ? `${bare.slice(0, LONGEST_QUOTE - 1)}…` : bare, hue);
}

export function listed(items: readonly Sentence[]): Sentence {
  return items.flatMap(
    (item, index) => say`${index === 0 ? '' : index === items.length - 1 ? ' and ' : ', '}${item}`,
  );
}

/** A long fraction is cut, with an ellipsis to say so. */
function shortened(value: string): string {
  return value.replace(/^(-?\d+\.\d{4})\d{3,}$/, '$1…');
}

function assignment({ name, values: exact }: Assignment, hue: Hue): Sentence {
  const values = exact.map(shortened);
  const variable = code(name, hue);
  const [first, last] = [values[0], values[values.length - 1]];

  if (exact.every((value) => value === exact[0])) {
    if (first === '→ …') return say`${variable} to a new address`;
    return first.startsWith('→')
      ? say`${variable} to point at ${code(first.slice(1).trim())}`
      : say`${variable} to ${strong(first)}`;
  }
  if (first.startsWith('→')) return say`${variable} to a new address`;
  const gap = (index: number) => Number(values[index]) - Number(values[index - 1]);
  const even = values.every((_, index) => index === 0 || gap(index) === gap(1));
  const distinct = [...new Set(values)];
  // Lanes that share a row share its number, and `0, 0, 0 …` would hide that any differ.
  if (values.length > 4 && distinct.length === 2) return say`${variable} to ${strong(distinct.join(' or '))}`;
  const opening = (values[1] === first ? distinct : values).slice(0, first.length > 5 ? 2 : 3).join(', ');
  const range =
    values.length <= 4 ? values.join(', ') : even ? `${first}, ${values[1]} … ${last}` : `${opening} …`;
  return say`${variable} to ${strong(range)}`;
}

/** `sets i to 3 and j to 4`, or nothing if no variable was assigned. */
export function assignments(facts: StepFacts, hue: Hue): Sentence | undefined {
  const some = (items: readonly Sentence[]) => {
    const rest = items.length - MOST_ASSIGNMENTS;
    return listed(rest > 0 ? [...items.slice(0, MOST_ASSIGNMENTS), say`${rest} more`] : items);
  };
  const values = facts.assignments.filter(({ opaque }) => !opaque).map((each) => assignment(each, hue));
  if (values.length > 0) return say`sets ${some(values)}`;
  const objects = facts.assignments.map(({ name }) => [code(name, hue)]);
  return objects.length > 0 ? say`sets up ${some(objects)}` : undefined;
}

/** The one test that decided the step, if it came down to one. */
export function soleTest({
  events,
  quote,
}: Pick<StepFacts, 'events' | 'quote'>): EventOf<'branch'> | undefined {
  const step = eventsOf(events, 'step').at(0);
  // An inlined library call, such as `cin >> n`, branches in the student's name.
  if (step && !isTest(step) && !/\?|&&|\|\|/.test(quote(step.span))) return undefined;
  const branches = eventsOf(events, 'branch').filter(({ library }) => !library);
  // A test inside a macro has the whole use of the macro as its text, which is not what was tested.
  return branches.length === 1 && !/^[A-Z][A-Z\d_]*\s*\(.*\)$/.test(quote(branches[0].span))
    ? branches[0]
    : undefined;
}

/** What a statement does when nothing more telling happened in it. */
export function plainStatement(facts: StepFacts, step: EventOf<'step'>, actor: Part, hue: Hue): Sentence {
  const name = (index: number) => code(facts.functionName(index), hue);
  const callee = eventsOf(facts.events, 'call').at(-1);
  const next = facts.destinations.at(0)?.line;
  if (callee) return say`${actor} calls ${name(callee.function)}.`;
  switch (step.role) {
    case 'return':
    case 'end':
      return eventsOf(facts.events, 'return').length > 0
        ? say`${actor} returns from ${name(step.function)}${next === undefined ? '' : ` to line ${next}`}.`
        : say`${actor} works out ${excerpt(facts.quote(step.span))}.`;
    case 'break':
    case 'continue':
    case 'goto':
      return say`${actor} takes the ${code(step.role)}${next === undefined ? '' : ` to line ${next}`}.`;
    case 'library':
      return say`${actor} runs the library kernel ${name(step.function)}.`;
    case 'declaration': {
      const text = facts.quote(step.span);
      return text.includes('__shared__')
        ? say`${actor} reaches  ${excerpt(text, 'shared')}, of which the whole block has ${strong('one copy')}.`
        : say`${actor} declares ${excerpt(text)}.`;
    }
    default:
      return say`${actor} ${step.part === 'start' ? 'runs' : 'carries on with'} ${excerpt(facts.quote(step.span))}.`;
  }
}

export function isTest({ role }: EventOf<'step'>): boolean {
  return role === 'if' || role === 'loop-test' || role === 'switch';
}

/** Where a test sends its lanes, after `go`. */
export function onward({ span }: EventOf<'step'>, line: number): string {
  return line === span.line ? 'on' : `to line ${line}`;
}
