// A warp's loads, stores and atomics. Each gives 0, having changed nothing that matters, if the interpreter must do it.
import type { AtomicOperator, MemoryType } from '../../../ir/instruction';
import type { Touch } from '../../races/touch';
import { CHUNK_BYTES, CHUNKS, Control, Fixed, VECTOR_BYTES, write } from '../area';
import { fromBits, highHalf, joinHalves, loadAs, storeAs, toBits } from '../operations/scalar';
import { give, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i64, operatorNamed, type Operator, SCALARS, v128 } from '../wasm/instructions';
import { eachLane } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { isUnwritten, markDirty, markWritten } from '../written';
import { ensureAllocation, locate, type Located, placeInArena, type Services } from './patterns';
import { checkRaces } from './races';
import { AccessRecord, Form, Pattern } from './records';

export interface AccessShape {
  readonly kind: 'load' | 'store' | AtomicOperator;
  readonly touch: Touch;
  /** Undefined for an aggregate. */
  readonly type?: MemoryType;
  readonly bytes: number;
  readonly piece: number;
}

/** The vectors that an atomic uses, from its data on. Each value takes up to two. */
export const AtomicVector = { Value: 0, Expected: 2, Old: 4 } as const;

const keyOf = ({ kind, touch, type, bytes, piece }: AccessShape) =>
  `${kind} ${touch} ${type} ${bytes} ${piece}`;

/** Data is a vector for each word. */
function wordsOf({ type, bytes }: AccessShape): { type: MemoryType; offset: number }[] {
  if (type && bytes < 4) return [{ type, offset: 0 }];
  return Array.from({ length: bytes / 4 }, (_, word) => ({ type: 'i32', offset: 4 * word }));
}

function unitsOf(address: Wasm, { bytes, piece }: AccessShape): [Wasm, number][] {
  const size = Math.min(piece, 8);
  return Array.from({ length: bytes / size }, (_, unit) => [i32.add(address, unit * size), size]);
}

function anyUnwritten(address: Wasm, shape: AccessShape): Wasm {
  return unitsOf(address, shape)
    .map((unit) => isUnwritten(...unit))
    .reduce((a, b) => i32.or(a, b));
}

/** Takes a record, a vector of indexes, what to add to each, a base pointer, a mask, and the address of the data. */
export function accessFunction(module: ModuleBuilder, services: Services, shape: AccessShape): Operator {
  return module.function(
    keyOf(shape),
    ['i32', 'i32', 'i32', 'i64', 'i32', 'i32'],
    'i32',
    (scope, ...parameters) => {
      const [record, , , , mask, data] = parameters;
      const located = locate(scope, services, shape.piece, parameters);
      const mover = new Mover(scope, shape, located, mask, data);
      const races = when(
        i32.load(record, AccessRecord.shadowed),
        when(i32.isZero(checkRaces(module, services, shape.touch, shape.bytes)(record, data)), give(0)),
      );
      if (shape.kind === 'load') return [located.code, mover.load(), races, 1];
      if (shape.kind === 'store') return [located.code, races, mover.store(), write(Control.changed, 1), 1];
      return [located.code, mover.requireWritten(), races, mover.update(shape.kind), 1];
    },
  );
}

/** For a load by every lane from one place. Takes a record, a pointer and a mask, and gives the arena address. */
export function broadcastFunction(module: ModuleBuilder, services: Services, shape: AccessShape): Operator {
  return module.function(
    `broadcast ${keyOf(shape)}`,
    ['i32', 'i64', 'i32'],
    'i32',
    (scope, record, pointer, mask) => {
      const address = scope.local();
      const field = (offset: number) => i32.load(record, offset);
      const plain = i32.isZero(
        i32.or(
          i32.or(field(AccessRecord.shadowed), field(AccessRecord.watched)),
          shape.piece > 4 ? i32.ne(mask, -1) : 0,
        ),
      );
      const outside = i32.or(
        i32.lt(address, field(AccessRecord.first)),
        i32.gt(address, field(AccessRecord.last)),
      );
      return [
        ensureAllocation(services, record, highHalf(pointer)),
        when(plain, [
          address.set(i32.wrap(pointer)),
          when(i32.or(outside, i32.and(address, shape.piece - 1)), give(0)),
          placeInArena(record, address),
          i32.store(record, i32.add(record, AccessRecord.broadcastCost), AccessRecord.cost),
          give(select(anyUnwritten(address, shape), 0, address)),
        ]),
        when(
          accessFunction(module, services, shape)(record, Fixed.zeros, 0, pointer, mask, Fixed.staging),
          give(field(AccessRecord.address)),
        ),
        0,
      ];
    },
  );
}

class Mover {
  private readonly address: Local;
  private readonly missing: Local;

  constructor(
    private readonly scope: Scope,
    private readonly shape: AccessShape,
    private readonly located: Located,
    private readonly mask: Local,
    private readonly data: Local,
  ) {
    [this.address, this.missing] = scope.locals(2);
  }

  load(): Wasm {
    const { address, missing, data, shape } = this;
    const inChunks = (read: (address: Wasm) => Wasm) =>
      this.eachChunk((chunk, wanted) => [
        v128.store(data, read(address), chunk * CHUNK_BYTES),
        missing.set(
          i32.or(
            missing,
            i32.and(i32.shrU(i32.xor(i32.load(i32.shrU(address, 3)), -1), i32.and(address, 7)), wanted),
          ),
        ),
      ]);
    const scattered = this.eachAddress((place) => [
      missing.set(i32.or(missing, anyUnwritten(address, shape))),
      wordsOf(shape).map(({ type, offset }, word) =>
        i32.store(place, loadAs(type, address, offset), word * VECTOR_BYTES),
      ),
    ]);
    return [
      shape.bytes === 4
        ? when(
            this.is(Form.Rows),
            inChunks(v128.load),
            when(this.is(Form.Broadcasts), inChunks(v128.loadSplat), scattered),
          )
        : scattered,
      when(missing, give(0)),
    ];
  }

  /** Where lanes store to one address, the highest wins. */
  store(): Wasm {
    const { address, data, shape } = this;
    const bits = i32.shrU(address, 3);
    const rows = this.eachChunk((chunk, wanted) => {
      const active = v128.load(this.located.pattern, Pattern.active + chunk * CHUNK_BYTES);
      return [
        v128.store(address, v128.choose(active, v128.load(data, chunk * CHUNK_BYTES), v128.load(address))),
        i32.store(bits, i32.or(i32.load(bits), i32.shl(wanted, i32.and(address, 7)))),
        markDirty(address),
        markDirty(i32.add(address, CHUNK_BYTES - 1)),
      ];
    });
    const scattered = this.eachAddress((place) => [
      wordsOf(shape).map(({ type, offset }, word) =>
        storeAs(type, address, i32.load(place, word * VECTOR_BYTES), offset),
      ),
      unitsOf(address, shape).map((unit) => markWritten(...unit)),
    ]);
    return shape.bytes === 4 ? when(this.is(Form.Rows), rows, scattered) : scattered;
  }

  requireWritten(): Wasm {
    const { address, missing, shape } = this;
    return [
      this.eachAddress(() => missing.set(i32.or(missing, anyUnwritten(address, shape)))),
      when(missing, give(0)),
    ];
  }

  /** Lanes take their turns in order, lowest first. */
  update(operator: AtomicOperator): Wasm {
    const { address, shape, scope } = this;
    const wide = shape.bytes === 8;
    const integers = wide ? 'i64' : 'i32';
    const [old, value, updated] = scope.locals(3, integers);
    const vector = (place: Wasm, index: number) => {
      const word = (half: number) => i32.load(place, (index + half) * VECTOR_BYTES);
      return wide ? joinHalves(word(0), word(1)) : word(0);
    };
    return this.eachAddress((place) => [
      old.set(SCALARS[integers].load(address)),
      value.set(vector(place, AtomicVector.Value)),
      updated.set(
        atomicResult(operator, shape.type, integers, old, value, vector(place, AtomicVector.Expected)),
      ),
      when(SCALARS[integers].ne(updated, old), [
        SCALARS[integers].store(address, updated),
        markDirty(address),
        write(Control.changed, 1),
      ]),
      (wide ? [i32.wrap(old), highHalf(old)] : [old]).map((word, half) =>
        i32.store(place, word, (AtomicVector.Old + half) * VECTOR_BYTES),
      ),
    ]);
  }

  private is(form: number): Wasm {
    return i32.eq(i32.load(this.located.pattern, Pattern.form), form);
  }

  private eachChunk(body: (chunk: number, wanted: Wasm) => Wasm): Wasm {
    const { pattern, address: first } = this.located;
    return CHUNKS.map((chunk) => [
      this.address.set(i32.add(first, i32.load(pattern, Pattern.starts + 4 * chunk))),
      body(chunk, i32.load(pattern, Pattern.wanted + 4 * chunk)),
    ]);
  }

  /** `place` is the lane's word in the first vector of the data. */
  private eachAddress(body: (place: Wasm) => Wasm): Wasm {
    const { pattern, address: first } = this.located;
    return eachLane(this.scope, this.mask, (lane) => [
      this.address.set(i32.add(first, i32.load(i32.add(pattern, lane), Pattern.offsets))),
      body(i32.add(this.data, lane)),
    ]);
  }
}

/** All three values, and the result, are bits. */
function atomicResult(
  operator: AtomicOperator,
  type: MemoryType | undefined,
  integers: 'i32' | 'i64',
  old: Wasm,
  value: Wasm,
  expected: Wasm,
): Wasm {
  const table = integers === 'i32' ? i32 : i64;
  const of = (number: number) => (integers === 'i32' ? number : BigInt(number));
  const keepIf = (compare: Operator) => select(compare(old, value), old, value);
  if ((type === 'f32' || type === 'f64') && (operator === 'add' || operator === 'sub'))
    return toBits(type, SCALARS[type][operator](fromBits(type, old), fromBits(type, value)));
  const special: Partial<Record<AtomicOperator, Wasm>> = {
    exchange: value,
    min: keepIf(table.lt),
    minU: keepIf(table.ltU),
    max: keepIf(table.gt),
    maxU: keepIf(table.gtU),
    inc: select(table.geU(old, value), of(0), table.add(old, of(1))),
    dec: select(i32.or(table.isZero(old), table.gtU(old, value)), value, table.sub(old, of(1))),
    compareExchange: select(table.eq(old, expected), value, old),
  };
  return special[operator] ?? operatorNamed(table, operator)?.(old, value) ?? [];
}
