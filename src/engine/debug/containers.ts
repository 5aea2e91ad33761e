// The elements of arrays and of our headers' containers, whose layouts this file knows.
import type { DataType } from '../../ir/data-type';
import { roundUp } from '../../ir/round-up';
import { isNull, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import {
  bytesAfter,
  elementOf,
  memberOf,
  read,
  readPointer,
  TYPES,
  typeOf,
  type Value,
  type Viewer,
} from './value';

export interface Container {
  readonly size: number;
  /** Whether its elements are characters of one text. */
  readonly text?: boolean;
  /** Present if elements can be reached by position. */
  readonly at?: (index: number) => Value;
  /** In order, with a map's keys. */
  readonly entries: () => Iterable<{ readonly key?: Value; readonly value: Value }>;
}

const DEQUE_CHUNK = 64;
/** Stops a walk over links that the program has damaged. */
const MOST_LINKS = 100_000;

function indexed(size: number, at: (index: number) => Value, text = false): Container {
  return {
    size: Math.max(0, size),
    at,
    text,
    *entries() {
      for (let index = 0; index < size; index++) yield { value: at(index) };
    },
  };
}

function alignOf(viewer: Viewer, type: DataType): number {
  if (type.kind === 'array') return alignOf(viewer, typeOf(viewer, type.element));
  if (type.kind !== 'record') return Math.max(1, type.size);
  // CUDA's vector types are as aligned as they are large, unless they have three members.
  if (/^u?(char|short|int|long|longlong|float|double)[24]$/.test(type.name)) return Math.min(16, type.size);
  return Math.max(1, ...type.fields.map((field) => alignOf(viewer, typeOf(viewer, field.type))));
}

/** A node holds its value straight after its link's last member. */
function linked(
  viewer: Viewer,
  object: Value,
  link: DataType,
  nodes: () => Iterable<Pointer>,
  size?: number,
): Container | undefined {
  const { type } = object;
  if (type.kind !== 'record' || link.kind !== 'record' || !type.typeArguments) return undefined;
  const parts = type.typeArguments
    .slice(0, /^[\w:]*map</.test(type.name) ? 2 : 1)
    .map((id) => typeOf(viewer, id));
  const linkEnd = Math.max(...link.fields.map((field) => field.offset + typeOf(viewer, field.type).size));
  const start = roundUp(linkEnd, Math.max(...parts.map((part) => alignOf(viewer, part))));
  const [first, second] = [parts[0], parts.at(1)];
  return {
    size: size ?? [...nodes()].length,
    *entries() {
      for (const node of nodes()) {
        const key = { type: first, pointer: offsetPointer(node, start) };
        const offset = second && start + roundUp(first.size, alignOf(viewer, second));
        yield second && offset
          ? { key, value: { type: second, pointer: offsetPointer(node, offset) } }
          : { value: key };
      }
    },
  };
}

function* chain(viewer: Viewer, head: Value): Generator<Pointer> {
  let link = head;
  for (let count = 0; count < MOST_LINKS; count++) {
    const pointer = readPointer(viewer, memberOf(viewer, link, 'next'));
    if (isNull(pointer) || pointer.address === head.pointer?.address) return;
    yield pointer;
    link = { type: head.type, pointer };
  }
}

function* inOrder(viewer: Viewer, top: Value): Generator<Pointer> {
  const child = (link: Value, side: number) =>
    readPointer(viewer, elementOf(viewer, memberOf(viewer, link, 'child'), side));
  const above: Pointer[] = [];
  for (let at = child(top, 0), count = 0; count < MOST_LINKS; count++) {
    const node = isNull(at) ? above.pop() : at;
    if (!node) return;
    if (node === at) above.push(node);
    else yield node;
    at = child({ type: top.type, pointer: node }, node === at ? 0 : 1);
  }
}

/** Nothing, for a value that is no container. Throws an `EvaluationError` for one that is not yet constructed. */
export function containerOf(viewer: Viewer, object: Value): Container | undefined {
  const { type, pointer } = object;
  if (type.kind === 'array' && pointer) {
    const element = typeOf(viewer, type.element);
    const size = type.count || Math.floor(bytesAfter(viewer, pointer) / Math.max(1, element.size));
    return indexed(size, (index) => elementOf(viewer, object, index));
  }
  if (type.kind !== 'record' || !/^(std|thrust|cuda)::/.test(type.name)) return undefined;
  const has = (...names: string[]) => names.every((name) => type.fields.some((field) => field.name === name));
  const member = (name: string) => memberOf(viewer, object, name);
  const count = (name: string) => Number(read(viewer, member(name)));

  if (has('first', 'last', 'limit')) {
    const first = member('first');
    const bytes = readPointer(viewer, member('last')).address - readPointer(viewer, first).address;
    return indexed(bytes / elementOf(viewer, first, 0).type.size, (index) => elementOf(viewer, first, index));
  }
  if (has('chars', 'count'))
    return indexed(count('count'), (index) => elementOf(viewer, member('chars'), index), true);
  if (has('table', 'head', 'tail')) {
    const chunks = memberOf(viewer, member('table'), 'chunks');
    return indexed(count('tail') - count('head'), (index) => {
      const slot = count('head') + index;
      return elementOf(viewer, elementOf(viewer, chunks, Math.floor(slot / DEQUE_CHUNK)), slot % DEQUE_CHUNK);
    });
  }
  if (has('top', 'entries'))
    return linked(viewer, object, member('top').type, () => inOrder(viewer, member('top')), count('entries'));
  const head = ['ring', 'head'].find((name) => has(name) && member(name).type.kind === 'record');
  if (head) {
    const size = ['entries', 'count']
      .filter((name) => has(name))
      .map(count)
      .at(0);
    return linked(viewer, object, member(head).type, () => chain(viewer, member(head)), size);
  }
  const wrapped = ['items', 'c', 'bytes'].find((name) => has(name));
  const inner = wrapped ? containerOf(viewer, member(wrapped)) : undefined;
  const at = inner?.at;
  return at && type.name.startsWith('std::vector<bool')
    ? indexed(inner.size, (index) => ({ ...at(index), type: TYPES.bool }))
    : inner;
}

/** The plain pointer inside a smart one. */
export function heldPointer(viewer: Viewer, object: Value): Value | undefined {
  return /^std::(unique|shared|weak)_ptr</.test(object.type.name) && object.type.kind === 'record'
    ? memberOf(viewer, object, 'target')
    : undefined;
}
