import type { Note } from '../../ir/diagnostic';
import type { Thread } from '../../machine/finding';
import type { Allocation, Space } from '../../machine/memory/allocations';
import type { Dim3 } from '../../machine/state';

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

function position(at: Dim3, [, y, z]: Dim3): string {
  return z > 1 ? `(${at.join(', ')})` : y > 1 ? `(${at[0]}, ${at[1]})` : `${at[0]}`;
}

/** Starts a sentence. */
export function who(thread: Thread | undefined): string {
  if (thread?.side !== 'device') return thread?.index ? `Host thread ${thread.index}` : 'The host';
  return `Thread ${position(thread.thread, thread.blockDim)} of block ${position(thread.block, thread.gridDim)}`;
}

export const SPACE_NAMES: Record<Space, string> = {
  host: 'host memory',
  pinned: 'pinned host memory',
  managed: 'managed memory',
  global: 'device memory',
  constant: 'constant memory',
  shared: 'shared memory',
  local: "a thread's local memory",
  packet: "a launch's arguments",
};

export function nameOf({ name, hidden, origin, readOnly, span }: Allocation): string {
  if (name && !hidden) return `\`${name}\``;
  if (origin === 'static' && readOnly) return 'a literal';
  if (origin === 'stack') return 'a temporary';
  return span ? `the memory allocated on line ${span.line}` : 'an allocation';
}

export function originNotes(allocation: Allocation | undefined): Note[] {
  if (!allocation?.span || (allocation.hidden && ['static', 'stack'].includes(allocation.origin))) return [];
  const declared = allocation.origin === 'static' || allocation.origin === 'stack';
  const notes = [{ span: allocation.span, text: declared ? 'it is declared here' : 'it was allocated here' }];
  if (allocation.freedAt && !declared) notes.push({ span: allocation.freedAt, text: 'it was freed here' });
  return notes;
}
