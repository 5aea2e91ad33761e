// The values in an exercise's result buffers, and the first one that differs.
import type { Session, Span } from '../../engine';
import { readScalar } from '../../engine/memory';

type Machine = Session['system']['machine'];
type Allocation = NonNullable<ReturnType<Machine['memory']['describe']>>;
type Types = Session['module']['types'];
type DataType = Types[number];

/** Undefined if it was never written. */
export type CellValue = number | bigint | undefined;

/** A number inside one element of a buffer. */
interface Leaf {
  readonly field: string;
  readonly offset: number;
  readonly type: DataType;
}

export interface Buffer {
  readonly name: string;
  readonly id: number;
  readonly serial: number;
  readonly span?: Span;
  readonly bytes: number;
  /** A lone variable has no index. */
  readonly indexed: boolean;
  readonly elementBytes: number;
  readonly leaves: readonly Leaf[];
  /** Each element's leaves in turn. */
  readonly values: readonly CellValue[];
}

const MOST_VALUES = 1 << 22;
const MOST_BUFFERS = 256;

function leavesOf(types: Types, type: DataType, offset = 0, field = ''): Leaf[] {
  if (type.kind === 'record')
    return type.fields.flatMap((each) =>
      leavesOf(types, types[each.type], offset + each.offset, `${field}.${each.name}`),
    );
  if (type.kind === 'array') {
    const element = types[type.element];
    return Array.from({ length: type.count }, (_, i) =>
      leavesOf(types, element, offset + i * element.size, `${field}[${i}]`),
    ).flat();
  }
  return ['pointer', 'reference', 'opaque'].includes(type.kind) || type.size > 8
    ? []
    : [{ field, offset, type }];
}

function read({ module, system: { machine } }: Session, allocation: Allocation): Buffer | undefined {
  const { id, serial, name, span, size, base, space, origin, global } = allocation;
  const placeholder = global !== undefined && module.globals[global].placeholderFor !== undefined;
  if (
    name === undefined ||
    allocation.type === undefined ||
    placeholder ||
    space === 'local' ||
    space === 'shared'
  )
    return undefined;
  let element = module.types[allocation.type];
  const indexed = element.kind === 'array' || (origin !== 'stack' && origin !== 'static');
  while (element.kind === 'array') element = module.types[element.element];
  const leaves = element.size > MOST_VALUES ? [] : leavesOf(module.types, element);
  if (leaves.length === 0) return undefined;
  const length = Math.min(Math.floor(size / element.size) * leaves.length, MOST_VALUES);
  const values = Array.from({ length }, (_, i) => {
    const { offset, type } = leaves[i % leaves.length];
    const scalar = readScalar(machine, base + Math.floor(i / leaves.length) * element.size + offset, type);
    return scalar?.written ? scalar.value : undefined;
  });
  return { name, id, serial, span, bytes: size, indexed, elementBytes: element.size, leaves, values };
}

/** Call before the run. Call what it returns afterwards, for each such buffer as it was when its life ended. */
export function watchBuffers(session: Session, names: readonly string[]): () => Buffer[] {
  const { memory } = session.system.machine;
  const buffers: Buffer[] = [];
  const keep = (allocation: Allocation | undefined) => {
    if (!allocation || allocation.hidden || !names.includes(allocation.name ?? '')) return;
    const buffer = buffers.length < MOST_BUFFERS ? read(session, allocation) : undefined;
    if (buffer) buffers.push(buffer);
  };
  memory.table.onRemove = (id) => keep(memory.describe(id));
  return () => {
    memory.table.onRemove = null;
    memory.liveAllocations().forEach(keep);
    return buffers.sort((a, b) => a.serial - b.serial);
  };
}

export function isClose(got: number, wanted: number, tolerance: number): boolean {
  if (!Number.isFinite(wanted)) return Object.is(got, wanted);
  return Math.abs(got - wanted) <= tolerance * Math.max(1, Math.abs(wanted));
}

/** A cell that the solution never writes may hold anything. */
function matches(got: CellValue, wanted: CellValue, { type }: Leaf, tolerance: number): boolean {
  if (wanted === undefined || got === undefined) return wanted === undefined;
  return type.kind === 'float' ? isClose(Number(got), Number(wanted), tolerance) : got === wanted;
}

function spell(value: CellValue, { type }: Leaf): string | undefined {
  if (typeof value !== 'number' || type.kind !== 'float' || type.size !== 4) return value?.toString();
  const digits = [6, 7, 8].find((each) => Math.fround(Number(value.toPrecision(each))) === value) ?? 9;
  return String(Number(value.toPrecision(digits)));
}

export interface Cell {
  /** Such as `out[3]` or `points[3].x`. */
  readonly name: string;
  readonly index: number;
  /** Absent if never written. */
  readonly got?: string;
  readonly wanted?: string;
  readonly right: boolean;
}

export interface WrongCell extends Cell {
  readonly buffer: string;
  readonly allocation: number;
  readonly offset: number;
  readonly elementBytes: number;
  /** How many values are wrong, of how many. */
  readonly count: number;
  readonly outOf: number;
  /** It and its neighbours. */
  readonly around: readonly Cell[];
}

const AROUND = 5;

/** The two buffers are of one size. */
export function firstWrongCell(got: Buffer, wanted: Buffer, tolerance: number): WrongCell | undefined {
  const { leaves, values, name, indexed, elementBytes } = wanted;
  const leafAt = (i: number) => leaves[i % leaves.length];
  const isRight = (i: number) => matches(got.values[i], values[i], leafAt(i), tolerance);
  const first = values.findIndex((_, i) => !isRight(i));
  if (first < 0) return undefined;
  const cellAt = (i: number): Cell => {
    const index = Math.floor(i / leaves.length);
    return {
      name: `${name}${indexed ? `[${index}]` : ''}${leafAt(i).field}`,
      index,
      got: spell(got.values[i], leafAt(i)),
      wanted: spell(values[i], leafAt(i)),
      right: isRight(i),
    };
  };
  const from = Math.max(0, Math.min(first - (AROUND >> 1), values.length - AROUND));
  const cell = cellAt(first);
  return {
    ...cell,
    buffer: name,
    allocation: got.id,
    elementBytes,
    offset: cell.index * elementBytes + leafAt(first).offset,
    count: values.filter((_, i) => !isRight(i)).length,
    outOf: values.length,
    around: values.slice(from, from + AROUND).map((_, i) => cellAt(from + i)),
  };
}
