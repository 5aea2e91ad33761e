import type { DataType } from '../../ir/data-type';
import type { Note } from '../../ir/diagnostic';
import type { Module } from '../../ir/module';
import type { Race, Thread } from '../../machine/finding';
import type { Allocation, Space } from '../../machine/memory/allocations';
import type { Dim3 } from '../../machine/state';

function position(at: Dim3, [, y, z]: Dim3): string {
  return z > 1 ? `(${at.join(', ')})` : y > 1 ? `(${at[0]}, ${at[1]})` : `${at[0]}`;
}

/** Starts a sentence. */
export function who(thread: Thread | undefined): string {
  if (thread?.side !== 'device') return thread?.index ? `Host thread ${thread.index}` : 'The host';
  return `Thread ${position(thread.thread, thread.blockDim)} of block ${position(thread.block, thread.gridDim)}`;
}

/** Just enough to tell a race's two threads apart. */
export function shortName(thread: Thread, { between, other }: Race): string {
  if (thread.side === 'host') return thread.index === 0 ? 'the main thread' : `host thread ${thread.index}`;
  if (between === 'grids') return thread === other.thread ? 'the parent' : 'the child';
  return between === 'blocks'
    ? `block ${position(thread.block, thread.gridDim)}`
    : `thread ${position(thread.thread, thread.blockDim)}`;
}

export const plain = (text: string) => text.replaceAll('`', '');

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

export function elementOf({ type }: Allocation, { types }: Module): DataType | undefined {
  let element = type === undefined ? undefined : types[type];
  while (element?.kind === 'array') element = types[element.element];
  return element && element.size > 0 ? element : undefined;
}

/** `s[58]`, `tile[2][5]`, or just the name of a single value. */
export function cellName(allocation: Allocation, offset: number, module: Module): string {
  const element = elementOf(allocation, module);
  const { name, hidden, type, size } = allocation;
  if (!element || !name || hidden || type === undefined) return `byte ${offset} of ${nameOf(allocation)}`;
  const declared = module.types[type];
  const strides = declared.kind === 'array' || size === element.size ? [] : [element.size];
  for (let part = declared; part.kind === 'array'; part = module.types[part.element])
    strides.push(module.types[part.element].size);
  const indexes = strides.map((stride, depth) =>
    Math.floor((depth === 0 ? offset : offset % strides[depth - 1]) / stride),
  );
  const isVariable = allocation.origin === 'static' || allocation.origin === 'stack';
  if (indexes.length === 0 && !isVariable) return `\`*${name}\``;
  return `\`${name}${indexes.map((index) => `[${index}]`).join('')}\``;
}

export function linearIndex([x, y, z]: Dim3, [width, height]: Dim3): number {
  return x + width * (y + height * z);
}
