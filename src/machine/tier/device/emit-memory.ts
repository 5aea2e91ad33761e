// Writes a kernel's accesses: to memory that others can reach, and to a thread's own arrays.
import type { AtomicOperator } from '../../../ir/instruction';
import { AccessFlag, IndexKind, type Op } from '../../code/op';
import { mostIndex } from '../../memory/pointer';
import { BYTES } from '../../memory/values';
import { Touch } from '../../races/touch';
import { Control, Fixed, update, VECTOR_BYTES, write } from '../area';
import { arrayFlags } from '../homes';
import { fromWords, partsOf, toWords } from '../operations/chunk';
import { highHalf, isWithin, joinHalves, loadAs, wideIndex } from '../operations/scalar';
import {
  isUniform,
  isValue,
  type NodeThat,
  opAt,
  type Point,
  roomFor,
  SLOT_ADDRESS,
  Spread,
  unitsOf,
  type Value,
} from '../region/graph';
import { either, select, type Wasm, when } from '../wasm/code';
import { i32, i32x4, v128 } from '../wasm/instructions';
import { accessFunction, broadcastFunction } from './accesses';
import type { Address } from './addresses';
import {
  anyWordUnwritten,
  ELEMENT_ADDRESSES,
  elementFunction,
  isOutsideArray,
  markWordsWritten,
} from '../local-arrays';
import { type AccessShape, AtomicVector } from './moves';
import { differs, firstOf, type Services } from './patterns';
import { AccessRecord } from './records';
import type { KernelWriter } from './writer';

/** Strides this short cannot have poisoned a pointer on its way to a good address. */
const SHORT_STRIDE_BYTES = 1 << 21;

function touchOf({ instruction, flags }: Op, kind: NodeThat<'access'>['kind']): Touch {
  if (instruction.op === 'atomic')
    return instruction.operator === 'compareExchange' ? Touch.CompareExchange : Touch.Atomic;
  if (flags & AccessFlag.Volatile) return kind === 'load' ? Touch.VolatileRead : Touch.VolatileWrite;
  return kind === 'load' ? Touch.Read : Touch.Write;
}

export function shapeOfAccess({ at, kind, type, bytes, piece }: NodeThat<'access'>): AccessShape {
  const op = opAt(at);
  const operator: AtomicOperator = op.instruction.op === 'atomic' ? op.instruction.operator : 'add';
  const moves = kind !== 'atomic' && bytes >= 4;
  return {
    kind: kind === 'atomic' ? operator : kind,
    touch: touchOf(op, kind),
    type: moves ? undefined : type,
    bytes,
    piece,
  };
}

export function writeAccess(
  w: KernelWriter,
  services: Services,
  node: NodeThat<'access'>,
  record: number,
): void {
  const { at, kind, inputs, results, type } = node;
  const { module } = w.scope;
  const shape = shapeOfAccess(node);
  const address = w.addresses.of.get(node) ?? { strides: [] };
  const isOneWord = (value: Value) => value.spread === Spread.Varying && partsOf(value.type) === 1;
  const [stored] = inputs.slice(1).filter(isValue);
  let direct: Value | undefined;
  if (
    kind === 'load' &&
    type &&
    isOneWord(results[0]) &&
    !w.mustBlend(results[0]) &&
    results[0] !== address.vector
  )
    direct = results[0];
  else if (kind === 'store' && type && stored && isOneWord(stored)) direct = stored;
  else inputs.slice(1).forEach((input, index) => w.stage(kind === 'atomic' ? 2 * index : index, input));
  w.segment.finish();

  const base = writeBase(w, address, node.offset, at);
  if (kind === 'load' && !address.vector) {
    const found = w.scope.local();
    w.leaveIf(i32.isZero(found.tee(broadcastFunction(module, services, shape)(record, base, w.mask))), at);
    return unitsOf(node).forEach((unit, index) =>
      w.assignScalar(results[index], loadAs(unit.type, found, unit.offset)),
    );
  }
  const addend = address.addend ? w.segment.scalarOf(address.addend.input) : 0;
  const vector = address.vector ? i32.add(w.area, address.vector.home) : Fixed.zeros;
  const data = direct ? i32.add(w.area, direct.home) : Fixed.staging;
  const access = accessFunction(module, services, shape, address.vector?.linear ?? false);
  w.leaveIf(
    i32.isZero(
      access(record, vector, address.addend?.negated ? i32.sub(0, addend) : addend, base, w.mask, data),
    ),
    at,
  );
  if (kind === 'load' && direct) w.add(w.books.markWritten(direct));
  else results.forEach((result, word) => w.assignStaged(result, kind === 'atomic' ? AtomicVector.Old : word));
}

/** Gives the part of the address that all lanes share, as a pointer. */
function writeBase(
  w: KernelWriter,
  { base, vector, indexing, strides }: Address,
  offset: number,
  at: Point,
): Wasm {
  const highs = vector ? i32.add(w.area, vector.home + VECTOR_BYTES) : 0;
  const strays: Wasm[] = vector?.type === 'i64' ? [differs(w.scope.module)(highs, w.mask)] : [];
  if (indexing?.flags === IndexKind.Wide) strays.push(firstOf(highs, w.mask));
  const start = base === undefined ? undefined : w.segment.scalarOf(base);
  let low: Wasm = start === undefined ? offset : i32.add(i32.wrap(start), offset);
  // A poisoned base stays poisoned.
  if (start !== undefined && vector) strays.push(i32.lt(i32.wrap(start), 0));
  for (const { op, index } of strides) {
    const wide = wideIndex(op, w.segment.scalarOf(index));
    const most =
      indexing || strides.length > 1
        ? Math.floor(SHORT_STRIDE_BYTES / Math.abs(op.immediate || 1))
        : mostIndex(op.immediate) >> 1;
    strays.push(i32.isZero(isWithin(wide, most)));
    low = i32.add(low, i32.mul(i32.wrap(wide), op.immediate));
  }
  if (strays.length > 0)
    w.leaveIf(
      strays.reduce((a, b) => i32.or(a, b)),
      at,
    );
  return joinHalves(low, start === undefined ? firstOf(highs, w.mask) : highHalf(start));
}

/** Counts the record's latest access. */
export function writeCommit(w: KernelWriter, services: Services, record: number): void {
  const field = (offset: number) => i32.load(0, record + offset);
  const address = w.scope.local();
  w.add(
    v128.store(
      0,
      i32x4.add(v128.load(0, record + AccessRecord.totals), v128.load(field(AccessRecord.cost))),
      record + AccessRecord.totals,
    ),
    address.set(field(AccessRecord.address)),
    update(0, record + AccessRecord.lowest, (lowest) => select(i32.ltU(address, lowest), address, lowest)),
    update(0, record + AccessRecord.highest, (highest) =>
      select(i32.gtU(address, highest), address, highest),
    ),
    when(field(AccessRecord.watched), services.announce(record, i32.add(w.progress.steps, w.steps))),
  );
}

export function writeElement(w: KernelWriter, node: NodeThat<'element'>): void {
  const { at, kind, slot, offset, type, inputs, results } = node;
  const [pointer, stored] = inputs;
  const { segment, area, mask } = w;
  const bytes = BYTES[type];
  const size = roomFor(node);
  const isLoad = kind === 'load';
  if (!isLoad) w.add(write(Control.changed, 1));
  if (!isUniform(pointer) || bytes < 4) {
    segment.stage(ELEMENT_ADDRESSES, segment.operand(pointer, false).chunk.slice(0, 1));
    if (!isLoad) w.stage(0, stored);
    const element = elementFunction(w.scope.module, node);
    w.leaveIf(
      i32.isZero(
        element(i32.add(area, slot.home), i32.add(area, arrayFlags(slot)), size, offset - SLOT_ADDRESS, mask),
      ),
      at,
    );
    if (isLoad) w.assignStaged(results[0], 0);
    return;
  }
  const start = segment.hoist(i32.add(i32.wrap(segment.scalarOf(pointer)), offset - SLOT_ADDRESS), 'i32');
  const flags = i32.add(i32.add(area, arrayFlags(slot)), i32.shl(start, 2));
  const outside = isOutsideArray(start, size, node);
  w.leaveIf(isLoad ? either('i32', outside, 1, anyWordUnwritten(flags, bytes / 4, mask)) : outside, at);
  const place = i32.add(segment.hoist(i32.add(area, i32.shl(start, 5)), 'i32'), segment.offset);
  const old = Array.from({ length: bytes / 4 }, (_, word) =>
    v128.load(place, slot.home + word * VECTOR_BYTES),
  );
  if (isLoad) return w.assignChunk(results[0], fromWords(results[0].type, old));
  w.add(markWordsWritten(flags, bytes / 4, mask));
  toWords(stored.type, segment.operand(stored, false).chunk).forEach((part, word) =>
    segment.add(
      v128.store(place, v128.choose(segment.active, part, old[word]), slot.home + word * VECTOR_BYTES),
    ),
  );
}
