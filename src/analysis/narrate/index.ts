import type { Outcome } from '../../runtime/records';
import { eventsOf, type StepFacts } from './facts';
import { narrateHost } from './host';
import { narrateGpu } from './runtime';
import { code, fromMessage, say, strong, type Sentence } from './sentence';
import { excerpt } from './statements';
import { narrateWarp } from './warp';

function ending({ status, exitCode, reason }: Outcome): Sentence {
  if (status === 'ok') return say`The program ends with ${strong(`exit code ${exitCode}`)}.`;
  const headings = {
    crashed: 'The program crashes',
    deadlock: 'Deadlock',
    limit: 'The run stops',
    unsupported: 'Warpwalk stops',
  };
  return say`${strong(headings[status], 'hazard')}: ${fromMessage(reason ?? 'no thread can go on')}`;
}

function waiting({ events, quote }: StepFacts): Sentence {
  const step = eventsOf(events, 'step').find(({ actor }) => actor.side === 'host');
  const at = step ? say` at ${excerpt(quote(step.span))}` : [];
  return say`${strong('The program waits for input', 'host')}${at}. Type it in the console, and press Enter.`;
}

/** One true and specific sentence about the step that has just run. */
export function narrate(facts: StepFacts): Sentence {
  if (facts.outcome && (facts.outcome.status === 'ok' || facts.hazard === undefined))
    return ending(facts.outcome);
  if (facts.hazard !== undefined) return say`${strong('Hazard', 'hazard')}: ${fromMessage(facts.hazard)}`;
  if (facts.waitsForInput) return waiting(facts);
  if (facts.step === 0) {
    return say`Nothing has run yet. The ${strong('host', 'host')} will start in ${code('main')}, and the ${strong('GPU', 'device')} waits for work.`;
  }
  const step = eventsOf(facts.events, 'step').at(0);
  if (!step) return narrateGpu(facts);
  return step.actor.side === 'host' ? narrateHost(facts, step) : narrateWarp(facts, step);
}
