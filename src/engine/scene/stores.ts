// Allocations as the student knows them: named, typed, and shaped as arrays.
import type { NamedMemory } from '../../analysis/narrate/facts';
import type { DataType } from '../../ir/data-type';
import type { Machine } from '../../machine/machine';
import type { Allocation } from '../../machine/memory/allocations';
import { isNull, FUNCTION_ID, type Pointer } from '../../machine/memory/pointer';
import type { Grid } from '../../machine/state';
import type { ChannelFormat, CudaArray } from '../../runtime/cuda/state';
import { SPACE_HUES } from './space-hues';
import { unwrapped } from './values';

export interface Store extends NamedMemory {
  readonly allocation: Allocation;
  readonly type: DataType;
  /** The length along each index, outermost first. Empty for a lone value. */
  readonly lengths: readonly number[];
  readonly count: number;
  readonly statedSize?: Naming['size'];
}

/** What a pointer in one of the program's variables says about the memory that it points to. */
export interface Naming {
  readonly name: string;
  readonly element: DataType;
  /** A width and a height. */
  readonly size?: readonly [number, number];
}

export const MOST_EXAMINED = 600;

const BYTE: DataType = { kind: 'integer', name: 'byte', size: 1, signed: false };

/** A library's own records, such as a thread's state or a map's nodes, are none of the student's arrays. */
export function isLibraryRecord({ allocation, type }: Store): boolean {
  if (allocation.origin !== 'new' || allocation.name !== undefined) return false;
  return type === BYTE || /^(__ww::)?(\w+_link|node<.*>)$/.test(type.name);
}

/** A selection may name a buffer by its key, as it is shown, or as it was when it was allocated. */
export function goesBy({ name, allocation }: Store, keyOrName: string): boolean {
  return [name, allocation.name, `${allocation.id}`].includes(keyOrName);
}

export class Stores {
  private readonly known = new Map<number, Store | undefined>();
  private readonly sized: readonly Naming[];
  /** How many live allocations have each name from each line. */
  private namesakes?: Map<string, number>;

  constructor(
    private readonly machine: Machine,
    private readonly grid: Grid | undefined,
    private readonly namings: ReadonlyMap<number, Naming>,
    private readonly arrays: ReadonlyMap<number, CudaArray>,
  ) {
    this.sized = [...namings.values()].filter(({ size }) => size);
  }

  /** Nothing, for memory that is not the student's to see. */
  get(id: number): Store | undefined {
    if (!this.known.has(id)) this.known.set(id, this.make(id));
    return this.known.get(id);
  }

  /** A live buffer, by its key or by its name. Of several with one name, an array goes first, and then the newest. */
  find(keyOrName: string): Store | undefined {
    const ids = /^-?\d+$/.test(keyOrName) ? [Number(keyOrName)] : this.examinedIds();
    const live = ids.flatMap((id) => this.get(id) ?? []).filter(({ allocation }) => allocation.live);
    const matches = live.filter((store) => goesBy(store, keyOrName));
    return matches.findLast(({ lengths }) => lengths.length > 0) ?? matches.at(-1);
  }

  /** A program may hold a million small allocations, so only the oldest and the newest are looked at. */
  examinedIds(): number[] {
    const live = this.machine.memory.table.liveIds();
    return live.length > MOST_EXAMINED ? [...live.slice(0, MOST_EXAMINED - 8), ...live.slice(-8)] : live;
  }

  spellPointer(pointer: Pointer): string {
    const { memory, program } = this.machine;
    if (isNull(pointer)) return 'null';
    if (pointer.id === FUNCTION_ID) return `→ ${program.functions[pointer.address]?.name ?? 'a function'}`;
    const store = this.get(pointer.id);
    if (!store)
      return memory.holds(pointer, 1)
        ? this.spellUnnamed(pointer)
        : `0x${(pointer.address >>> 0).toString(16)}`;
    if (!store.allocation.live) return 'dangling';
    const offset = pointer.address - store.allocation.base;
    return `→ ${offset === 0 ? store.name : store.pathAt(offset, store.elementBytes)}`;
  }

  /** A literal is shown as its text. */
  private spellUnnamed(pointer: Pointer): string {
    const { memory } = this.machine;
    const allocation = memory.describe(pointer.id);
    const bytes = allocation?.readOnly
      ? memory.read(pointer, allocation.base + allocation.size - pointer.address)
      : [];
    const isText = bytes instanceof Uint8Array && bytes.indexOf(0) === bytes.length - 1;
    return isText ? JSON.stringify(new TextDecoder().decode(bytes.subarray(0, -1))) : '→ …';
  }

  /** A picture's copy on the GPU is usually a bare pointer, and has the picture's size. */
  private sizeOfLike(element: DataType, count: number): Naming['size'] {
    const sizes = this.sized.flatMap(({ element: { name }, size }) =>
      size && name === element.name && size[0] * size[1] === count ? [size] : [],
    );
    return sizes.every(([width]) => width === sizes[0][0]) ? sizes.at(0) : undefined;
  }

  private hasNamesake(allocation: Allocation): boolean {
    const keyOf = ({ name, space, span }: Allocation) => `${name} ${space} ${span?.file} ${span?.line}`;
    if (!this.namesakes) {
      this.namesakes = new Map();
      for (const other of this.examinedIds().flatMap((id) => this.machine.memory.describe(id) ?? []))
        this.namesakes.set(keyOf(other), (this.namesakes.get(keyOf(other)) ?? 0) + 1);
    }
    return (this.namesakes.get(keyOf(allocation)) ?? 0) > 1;
  }

  private make(id: number): Store | undefined {
    const { types } = this.machine.program.module;
    const allocation = this.machine.memory.describe(id);
    if (!allocation || allocation.hidden || allocation.space === 'packet') return undefined;
    const variable = allocation.origin === 'static' || allocation.origin === 'stack';
    const dynamic = allocation.space === 'shared' && allocation.size === 0;
    const naming = this.namings.get(id);
    const own = allocation.type === undefined ? undefined : types[allocation.type];
    const preferNaming =
      naming && (dynamic || (!variable && (!own || own.size === 0 || own.kind === 'opaque')));

    const array = this.arrays.get(id);
    let type = (array ? texelType(types, array.format) : preferNaming ? naming.element : own) ?? BYTE;
    const lengths = array ? texelLengths(array, type) : variable && !dynamic ? [] : [0];
    if (dynamic && !preferNaming && type.kind === 'array') type = types[type.element];
    for (type = unwrapped(types, type); type.kind === 'array'; type = unwrapped(types, types[type.element]))
      lengths.push(type.count);
    const size = dynamic ? (this.grid?.dynamicSharedBytes ?? 0) : allocation.size;
    if (type.size === 0 || (type.size > size && size > 0)) type = BYTE;
    const count = Math.floor(size / type.size);
    const inner = lengths.slice(1).reduce((product, length) => product * length, 1);
    if (inner === 0) lengths.splice(1);
    if (lengths.length > 0) lengths[0] = Math.floor(count / (inner || 1));

    // A name such as `rows[i]` is shared by every allocation made in that loop, and so is a helper's `ptr`.
    const borrows = naming && !variable && naming.name !== allocation.name && this.hasNamesake(allocation);
    const name =
      (dynamic || borrows || allocation.name?.includes('[') ? naming?.name : undefined) ??
      allocation.name ??
      naming?.name ??
      unnamed(allocation);
    const element = type;
    return {
      allocation,
      name,
      hue: SPACE_HUES[allocation.space],
      element: element.name,
      elementBytes: element.size,
      type: element,
      lengths,
      count,
      statedSize: naming?.size ?? this.sizeOfLike(element, count),
      typeAt: (offset, bytes) => {
        const member = memberAt(types, element, offset % element.size, bytes).type;
        return member.size === bytes ? member.name : undefined;
      },
      pathAt: (offset, bytes) => {
        const index = Math.floor(offset / element.size);
        return (
          name +
          subscripts(lengths, index) +
          memberAt(types, element, offset - index * element.size, bytes).path
        );
      },
    };
  }
}

/** A vector such as `uchar4` if the program has that type, and otherwise one channel of it. */
function texelType(
  types: readonly DataType[],
  { channels, channelBytes: size, kind }: ChannelFormat,
): DataType {
  const signed = kind !== 'unsigned';
  const word = kind === 'float' ? kind : size === 1 ? 'char' : size === 2 ? 'short' : 'int';
  const vector = types.find(({ name }) => channels > 1 && name === `${signed ? '' : 'u'}${word}${channels}`);
  if (vector) return vector;
  return kind === 'float'
    ? { kind, name: word, size }
    : { kind: 'integer', name: signed ? word : `unsigned ${word}`, size, signed };
}

function texelLengths({ size: [, height, depth], region }: CudaArray, { size }: DataType): number[] {
  return [depth, height, region.pitch / size].slice(depth > 1 ? 0 : height > 1 ? 1 : 2);
}

function unnamed({ origin, span }: Allocation): string {
  return span ? `${origin}:${span.line}` : origin;
}

function subscripts(lengths: readonly number[], index: number): string {
  let rest = index;
  return lengths.reduceRight((text, length, depth) => {
    const own = depth === 0 ? rest : ((rest % length) + length) % length;
    rest = Math.floor(rest / length);
    return `[${own}]${text}`;
  }, '');
}

/** The innermost member that holds all of the bytes. */
export function memberAt(
  types: readonly DataType[],
  type: DataType,
  offset: number,
  bytes: number,
): { readonly path: string; readonly type: DataType } {
  const descend = (step: string, inner: DataType, start: number) => {
    const member = memberAt(types, inner, offset - start, bytes);
    return { path: step + member.path, type: member.type };
  };
  if (type.kind === 'array' && bytes <= types[type.element].size) {
    const element = types[type.element];
    const index = Math.floor(offset / element.size);
    return descend(`[${index}]`, element, index * element.size);
  }
  const holders = type.kind === 'record' ? type.fields : [];
  const fields = holders.filter(
    (it) => !it.bits && it.offset <= offset && offset + bytes <= it.offset + types[it.type].size,
  );
  // In a union, several members hold the same bytes.
  return fields.length === 1
    ? descend(`.${fields[0].name}`, types[fields[0].type], fields[0].offset)
    : { path: '', type };
}
