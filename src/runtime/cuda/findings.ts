// What can be judged only when the run is over.
import type { Allocation } from '../../machine/memory/allocations';
import type { System } from '../system';
import { isOnDeviceHeap } from './allocations';
import { errorName } from './failures';

/** Written bits travel with a copy but do not say where from, so the timeline is asked. */
function traceUnwrittenValues({ machine, timeline }: System): void {
  for (const { evidence, step } of machine.state.findings) {
    if (evidence.type !== 'unwritten' || !evidence.allocation) continue;
    const { id } = evidence.allocation;
    const copy = timeline.entries.findLast(
      ({ kind, to, startStep }) => kind === 'copy' && to === id && startStep <= step,
    );
    if (copy) evidence.copy = { span: copy.span, bytes: copy.bytes ?? 0, source: copy.fromName };
  }
}

export function reportUnseenFailures(system: System): void {
  const { state, machine } = system;
  traceUnwrittenValues(system);
  for (const { call, error, why, cure, span, step, count } of state.cuda.unseen) {
    const evidence = { type: 'api-error', call, error: errorName(error), why, cure } as const;
    machine.state.findings.push({ kind: 'api-error', span, step, count, evidence });
  }
}

function mustBeFreed(allocation: Allocation): boolean {
  return allocation.origin.startsWith('cuda') || isOnDeviceHeap(allocation);
}

export function reportLeaks({ state, machine }: System): void {
  // After a fault nothing can be freed, and a free that went wrong has its own finding.
  if (state.cuda.context.sticky) return;
  const misfreed = machine.state.findings.flatMap(({ evidence }) =>
    evidence.type === 'free' ? [evidence] : [],
  );
  const explained = ({ id, span }: Allocation) =>
    misfreed.some(
      ({ allocation }) => allocation?.id === id || (span && allocation?.span?.line === span.line),
    );
  for (const allocation of machine.memory.liveAllocations()) {
    if (!mustBeFreed(allocation) || explained(allocation) || state.cuda.context.freeing.has(allocation.id))
      continue;
    machine.report('leak', allocation.span, () => ({ evidence: { type: 'leak', allocation } }));
  }
}
