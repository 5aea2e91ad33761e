import type { Diagnostic } from '../ir/diagnostic';
import type { MachineState } from '../machine/state';
import { nameOf } from './hazards/words';

/** What is worth a word but is no bug. A flag that is also raced on has its hazard instead. */
export function findHints({ sameValueStores, findings }: MachineState): Diagnostic[] {
  const raced = new Set(findings.map(({ evidence }) => evidence.type === 'race' && evidence.allocation.id));
  return [...sameValueStores.values()]
    .filter(({ allocation }) => !raced.has(allocation.id))
    .map(({ span, allocation }) => ({
      severity: 'warning',
      code: 'same-value-store',
      message: `Several threads store the same value into one place in ${nameOf(allocation)}, which is harmless`,
      span,
      help: 'It would become a race if the values differed, or if a thread read it before a barrier or the end of the kernel.',
    }));
}
