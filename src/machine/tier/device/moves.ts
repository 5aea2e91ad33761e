// Moves the data of an access whose addresses have been checked.
import type { AtomicOperator, MemoryType } from '../../../ir/instruction';
import type { Touch } from '../../races/touch';
import { CHUNK_BYTES, CHUNKS, Control, VECTOR_BYTES, write } from '../area';
import { words } from '../operations/chunk';
import { fromBits, highHalf, joinHalves, loadAs, storeAs, toBits } from '../operations/scalar';
import { unitsOf } from '../region/graph';
import { either, give, type Local, select, type Wasm, when } from '../wasm/code';
import { i32, i64, type Operator, operatorNamed, SCALARS, v128 } from '../wasm/instructions';
import { eachLane } from '../wasm/loops';
import type { Scope } from '../wasm/module';
import { isUnwritten, markDirty, markWritten } from '../written';
import { AccessRecord, Form, Pattern } from './records';

export interface AccessShape {
  readonly kind: 'load' | 'store' | AtomicOperator;
  readonly touch: Touch;
  /** Undefined if it moves as an aggregate does. The data is a vector for each of its units. */
  readonly type?: MemoryType;
  readonly bytes: number;
  readonly piece: number;
}

/** The vectors that an atomic uses, from its data on. Each value takes up to two. */
export const AtomicVector = { Value: 0, Expected: 2, Old: 4 } as const;

/** Whether each lane moves one aligned word, so that neighbours can go together. */
export function isWord({ bytes, piece }: AccessShape): boolean {
  return bytes === 4 && piece === 4;
}

function piecesOf(address: Wasm, { bytes, piece }: AccessShape): [Wasm, number][] {
  const size = Math.min(piece, 8);
  return Array.from({ length: bytes / size }, (_, unit) => [i32.add(address, unit * size), size]);
}

export function anyUnwritten(address: Wasm, shape: AccessShape): Wasm {
  return piecesOf(address, shape)
    .map((unit) => isUnwritten(...unit))
    .reduce((a, b) => i32.or(a, b));
}

export class Mover {
  private readonly address: Local;
  private readonly missing: Local;

  /** `first` is the first lane's arena address. */
  constructor(
    private readonly scope: Scope,
    private readonly shape: AccessShape,
    private readonly record: Local,
    private readonly pattern: Local,
    private readonly first: Local,
    private readonly data: Local,
  ) {
    [this.address, this.missing] = scope.locals(2);
  }

  /** A quick test that errs towards no. */
  isSurelyWritten(): Wasm {
    const bits = this.address;
    const nearby = [
      bits.set(i32.shrU(i32.add(this.first, i32.load(this.pattern, Pattern.toLowest)), 3)),
      i32.isZero(v128.anySet(v128.not(v128.and(v128.load(bits), v128.load(bits, 1))))),
    ];
    return either(
      'i32',
      i32.load(this.record, AccessRecord.whole),
      1,
      either('i32', i32.load(this.pattern, Pattern.compact), nearby, 0),
    );
  }

  /** Gives 0 from the function if not. */
  requireWritten(): Wasm {
    const { address, missing, shape } = this;
    const inChunks = this.eachChunk((_, wanted) =>
      missing.set(
        i32.or(
          missing,
          i32.and(i32.shrU(i32.xor(i32.load(i32.shrU(address, 3)), -1), i32.and(address, 7)), wanted),
        ),
      ),
    );
    const scattered = this.eachAddress(() => missing.set(i32.or(missing, anyUnwritten(address, shape))));
    const inRows = i32.load(this.pattern, Pattern.form);
    return when(i32.isZero(this.isSurelyWritten()), [
      isWord(shape) ? when(inRows, inChunks, scattered) : scattered,
      when(missing, give(0)),
    ]);
  }

  load(): Wasm {
    const { address, data, shape } = this;
    const inChunks = (read: (address: Wasm) => Wasm) =>
      this.eachChunk((chunk) => v128.store(data, read(address), chunk * CHUNK_BYTES));
    const scattered = this.eachAddress((place) =>
      unitsOf(shape).map(({ type, offset }, word) =>
        i32.store(place, loadAs(type, address, offset), word * VECTOR_BYTES),
      ),
    );
    if (!isWord(shape)) return scattered;
    const line = this.alongLine((at) => v128.store(data, v128.load(address, at), at));
    return when(
      this.is(Form.Line),
      line,
      when(
        this.is(Form.Rows),
        inChunks(v128.load),
        when(this.is(Form.Broadcasts), inChunks(v128.loadSplat), scattered),
      ),
    );
  }

  /** Where lanes store to one address, the highest wins. */
  store(): Wasm {
    const { address, data, shape, pattern, first } = this;
    const bits = i32.shrU(address, 3);
    const blend = (at: number, from: number) =>
      v128.store(
        address,
        v128.choose(v128.load(pattern, Pattern.active + at), v128.load(data, at), v128.load(address, from)),
        from,
      );
    const scattered = this.eachAddress((place) => [
      unitsOf(shape).map(({ type, offset }, word) =>
        storeAs(type, address, i32.load(place, word * VECTOR_BYTES), offset),
      ),
      piecesOf(address, shape).map((unit) => markWritten(...unit)),
    ]);
    if (!isWord(shape)) return scattered;
    const rows = this.eachChunk((chunk, wanted) => [
      blend(chunk * CHUNK_BYTES, 0),
      i32.store(bits, i32.or(i32.load(bits), i32.shl(wanted, i32.and(address, 7)))),
      markDirty(address),
      markDirty(i32.add(address, CHUNK_BYTES - 1)),
    ]);
    const dirtyLine = [markDirty(address), markDirty(i32.add(address, VECTOR_BYTES - 1))];
    const wholeLine = [
      this.alongLine((at) => v128.store(address, v128.load(data, at), at)),
      v128.store(bits, words(-1)),
      dirtyLine,
    ];
    const isWhole = i32.and(i32.eq(i32.load(pattern, Pattern.mask), -1), i32.isZero(i32.and(first, 7)));
    const line = when(
      isWhole,
      wholeLine,
      when(this.isSurelyWritten(), [this.alongLine((at) => blend(at, at)), dirtyLine], rows),
    );
    return when(this.is(Form.Line), line, when(this.is(Form.Rows), rows, scattered));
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
    return i32.eq(i32.load(this.pattern, Pattern.form), form);
  }

  private alongLine(body: (offset: number) => Wasm): Wasm {
    return [
      this.address.set(i32.add(this.first, i32.load(this.pattern, Pattern.starts))),
      CHUNKS.map((chunk) => body(chunk * CHUNK_BYTES)),
    ];
  }

  private eachChunk(body: (chunk: number, wanted: Wasm) => Wasm): Wasm {
    const { pattern, first } = this;
    return CHUNKS.map((chunk) => [
      this.address.set(i32.add(first, i32.load(pattern, Pattern.starts + 4 * chunk))),
      body(chunk, i32.load(pattern, Pattern.wanted + 4 * chunk)),
    ]);
  }

  /** `place` is the lane's word in the first vector of the data. */
  private eachAddress(body: (place: Wasm) => Wasm): Wasm {
    const { pattern, first } = this;
    return eachLane(this.scope, i32.load(pattern, Pattern.mask), (lane) => [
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
