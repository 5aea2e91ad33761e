// Values as rows of a tree, opened as far as the student has asked.
import { isNull } from '../../machine/memory/pointer';
import type { Moment } from '../scene/moment';
import { SPACE_HUES } from '../scene/space-hues';
import { isLibraryObject } from '../scene/values';
import { type Container, containerOf, heldPointer } from './containers';
import { choiceOf } from './subject';
import type { InspectionRequest, Spelled, VariableRow } from './types';
import {
  attempt,
  bytesAfter,
  elementOf,
  type Member,
  membersOf,
  read,
  readPointer,
  referent,
  type Value,
  type Viewer,
  memberOf,
} from './value';

interface Children {
  readonly count: number;
  readonly first: (count: number) => Member[];
}

const NONE: Children = { count: 0, first: () => [] };
const MOST_PREVIEWED = 4;
const LONGEST_TEXT = 200;

function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken.slice(0, count);
}

function listed(members: readonly Member[]): Children {
  return { count: members.length, first: (count) => members.slice(0, count) };
}

function halfValue(bits: number, name: string): number {
  if (name.includes('bfloat')) return new Float32Array(Uint32Array.of(bits << 16).buffer)[0];
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size =
    exponent === 31
      ? fraction
        ? NaN
        : Infinity
      : (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

const isHalf = ({ type }: Value) => type.name === '__half' || type.name === '__nv_bfloat16';

export class ValueTree {
  constructor(
    private readonly moment: Moment,
    private readonly viewer: Viewer,
    private readonly open: InspectionRequest['open'] = {},
  ) {}

  spell(value: () => Value): Spelled {
    return attempt<Spelled>(
      () => ({ text: this.text(value(), 0) }),
      (reason) => ({ text: reason, missing: true }),
    );
  }

  /** A row, and those that are open below it. */
  rows(path: string, name: string, find: () => Value, depth = 0): VariableRow[] {
    const value = attempt(
      () => referent(this.viewer, find()),
      () => undefined,
    );
    const children = value
      ? attempt(
          () => this.childrenOf(value),
          () => NONE,
        )
      : NONE;
    const { pointer } = value ?? {};
    const store = pointer && this.moment.stores.get(pointer.id);
    const space = pointer && this.viewer.machine.memory.describe(pointer.id)?.space;
    const isCell =
      store?.allocation.live && value && value.type.size <= store.elementBytes && children.count === 0;
    const row: VariableRow = {
      path,
      depth,
      name,
      type: value?.type.name ?? '',
      hue: space && space !== 'packet' ? SPACE_HUES[space] : this.viewer.warp.block ? 'local' : 'host',
      children: children.count,
      cell: isCell && pointer ? choiceOf(store, pointer.address - store.allocation.base) : undefined,
      ...this.spell(find),
    };
    return [row, ...this.below(path, children, depth)];
  }

  /** A row that only gathers others. */
  group(name: string, members: readonly Member[]): VariableRow[] {
    if (members.length === 0) return [];
    const row: VariableRow = {
      path: name,
      depth: 0,
      name,
      type: '',
      hue: 'ink',
      text: '',
      children: members.length,
    };
    return [row, ...this.below(name, listed(members), 0)];
  }

  private below(path: string, children: Children, depth: number): VariableRow[] {
    const shown = Object.hasOwn(this.open, path) ? this.open[path] : 0;
    return attempt(
      () => (shown > 0 ? children.first(shown) : []),
      () => [],
    ).flatMap(({ name, value }, index) => this.rows(`${path}/${index}`, name, () => value, depth + 1));
  }

  private childrenOf(object: Value): Children {
    const { viewer } = this;
    const value = heldPointer(viewer, object) ?? object;
    const container = containerOf(viewer, value);
    if (container) return { count: container.size, first: (count) => this.elements(container, count) };
    if (value.type.kind !== 'pointer') return isHalf(value) ? NONE : listed(membersOf(viewer, value));
    const target = elementOf(viewer, value, 0);
    if (target.type.size === 0 || target.type.kind === 'opaque') return NONE;
    const count = Math.max(0, Math.floor(bytesAfter(viewer, readPointer(viewer, value)) / target.type.size));
    if (count === 1 && target.type.kind === 'record') return this.childrenOf(target);
    return {
      count,
      first: (most) =>
        Array.from({ length: Math.min(most, count) }, (_, index) => ({
          name: `[${index}]`,
          value: elementOf(viewer, value, index),
        })),
    };
  }

  private elements(container: Container, count: number): Member[] {
    return take(container.entries(), count).map(({ key, value }, index) => ({
      name: `[${key ? this.brief(key, 1) : index}]`,
      value,
    }));
  }

  /** The start of what a pointer points to, unless none of that has a value. A literal is already spelled out. */
  private preview(pointer: Value): string {
    const { count, first } = attempt(
      () => this.childrenOf(pointer),
      () => NONE,
    );
    const parts = first(MOST_PREVIEWED).map(({ value }) => this.brief(value, 2));
    if (parts.every((part) => part === '?' || part === '{…}') || /\bchar \*/.test(pointer.type.name))
      return '';
    return ` {${parts.join(', ')}${count > parts.length ? ', …' : ''}}`;
  }

  private brief(value: Value, depth: number): string {
    return attempt(
      () => this.text(value, depth),
      () => '?',
    );
  }

  /** Characters up to a zero, or nothing if they are not a text. */
  private characters({ size, at, text }: Container): string | undefined {
    const codes: number[] = [];
    for (let index = 0; at && index < Math.min(size, LONGEST_TEXT); index++) {
      const code = attempt(
        () => Number(read(this.viewer, at(index))),
        () => undefined,
      );
      if (code === undefined) return undefined;
      if (code === 0 && !text) break;
      codes.push(code);
    }
    const cut = codes.length === LONGEST_TEXT && size > LONGEST_TEXT;
    return JSON.stringify(new TextDecoder().decode(Uint8Array.from(codes))) + (cut ? '…' : '');
  }

  private text(held: Value, depth: number): string {
    const { viewer } = this;
    const { speller } = this.moment;
    const object = referent(viewer, held);
    const value = heldPointer(viewer, object) ?? object;
    const { type } = value;
    if (isHalf(value)) {
      const bits = Number(read(viewer, memberOf(viewer, value, '__x')));
      return speller.scalar(halfValue(bits, type.name), { kind: 'float', name: 'float', size: 4 });
    }
    if (type.kind === 'pointer' && isNull(readPointer(viewer, value))) return 'null';
    if (type.kind === 'pointer' && depth === 0)
      return `${speller.scalar(read(viewer, value), type)}${this.preview(value)}`;
    if (type.kind !== 'record' && type.kind !== 'array') return speller.scalar(read(viewer, value), type);

    const container = containerOf(viewer, value);
    const quoted =
      container && (container.text || /^char\[\d*]$/.test(type.name))
        ? this.characters(container)
        : undefined;
    if (quoted !== undefined) return quoted;
    if (depth > 1 || (!container && isLibraryObject(type) && !type.name.startsWith('std::pair')))
      return '{…}';
    const parts = container
      ? take(container.entries(), MOST_PREVIEWED).map(
          ({ key, value: element }) =>
            (key ? `${this.brief(key, depth + 1)}: ` : '') + this.brief(element, depth + 1),
        )
      : membersOf(viewer, value)
          .slice(0, MOST_PREVIEWED)
          .map((member) => this.brief(member.value, depth + 1));
    const count = container?.size ?? membersOf(viewer, value).length;
    const size = container && type.kind === 'record' && depth === 0 ? `size ${count} ` : '';
    return `${size}{${parts.join(', ')}${count > parts.length ? ', …' : ''}}`;
  }
}
