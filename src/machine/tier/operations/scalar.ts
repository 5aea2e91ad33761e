// One lane's arithmetic. It gives what the interpreter gives, bit for bit, and borrows the interpreter's rare cases.
import type {
  BinaryOperator,
  Conversion,
  MemoryType,
  UnaryOperator,
  ValueType,
} from '../../../ir/instruction';
import { IndexKind, type Op } from '../../code/op';
import type { Arena } from '../../memory/arena';
import { mostIndex, POISON } from '../../memory/pointer';
import { WARP_SIZE } from '../../state';
import { Fixed, read, VECTOR_BYTES, write } from '../area';
import type { Literal } from '../region/graph';
import { either, select, type Wasm, when } from '../wasm/code';
import { f32, f64, i32, i64, operatorNamed, SCALARS } from '../wasm/instructions';
import type { Scope } from '../wasm/module';

export const DEVICE_NAN = 0x7fffffff;
export const DEFAULT_NAN = { f32: f32.fromBits(0xffc00000), f64: f64.fromBits(0xfff8n << 48n) };
const BORROWED_BYTES = 16 + 2 * VECTOR_BYTES;

export const highHalf = (value: Wasm): Wasm => i32.wrap(i64.shrU(value, 32n));
export const joinHalves = (low: Wasm, high: Wasm): Wasm =>
  i64.or(i64.extendU(low), i64.shl(i64.extendU(high), 32n));

export function constant({ type, literal }: Literal): Wasm {
  return type === 'f32' || type === 'f64' ? SCALARS[type].of(Number(literal)) : literal;
}

export function toBits(type: ValueType, value: Wasm): Wasm {
  return type === 'f32' ? i32.fromBits(value) : type === 'f64' ? i64.fromBits(value) : value;
}

export function fromBits(type: ValueType, bits: Wasm): Wasm {
  return type === 'f32' || type === 'f64' ? SCALARS[type].fromBits(bits) : bits;
}

export function loadAs(type: MemoryType, address: Wasm, offset = 0): Wasm {
  const narrow = { i8: i32.loadI8, u8: i32.loadU8, i16: i32.loadI16, u16: i32.loadU16 };
  return type === 'i8' || type === 'u8' || type === 'i16' || type === 'u16'
    ? narrow[type](address, offset)
    : SCALARS[type].load(address, offset);
}

export function storeAs(type: MemoryType, address: Wasm, value: Wasm, offset = 0): Wasm {
  if (type === 'i8' || type === 'u8') return i32.store8(address, value, offset);
  return (type === 'i16' || type === 'u16' ? i32.store16 : SCALARS[type].store)(address, value, offset);
}

export function wideIndex({ flags }: Op, index: Wasm): Wasm {
  return flags === IndexKind.Wide
    ? index
    : flags === IndexKind.Signed32
      ? i64.extend(index)
      : i64.extendU(index);
}

export function isWithin(value: Wasm, most: number): Wasm {
  return i64.leU(i64.add(value, BigInt(most)), BigInt(2 * most));
}

/** Operands may be evaluated more than once. Only the host's division can trap, where its divisor is 0 or -1. */
export class ScalarOperations {
  private atNaN: (() => Wasm) | undefined;

  constructor(
    readonly scope: Scope,
    private readonly arena: Arena,
    private readonly onHost: boolean,
  ) {}

  /** What `write` computes runs `atNaN`, which must jump away, in place of choosing a NaN's bits. */
  withNaNsLeftTo(atNaN: () => Wasm, write: () => Wasm): Wasm {
    this.atNaN = atNaN;
    const code = write();
    this.atNaN = undefined;
    return code;
  }

  compute(op: Op, operands: readonly Wasm[]): Wasm {
    const { instruction, places } = op;
    const [a, b] = operands;
    let result: Wasm | undefined;
    if (instruction.op === 'native') result = this.callNative(op, operands);
    else if (instruction.op === 'pointerAdd') result = this.addToDevicePointer(op, a, b);
    else if (instruction.op === 'convert') result = this.convert(op, instruction.mode, a);
    else if (instruction.op === 'compare')
      result = operatorNamed(SCALARS[places[0].type], instruction.operator)?.(a, b);
    else if (instruction.op === 'unary' || instruction.op === 'binary') {
      const { type } = places[0];
      result =
        type === 'i32' || type === 'i64'
          ? this.onIntegers(instruction.operator, type, a, b)
          : this.onFloats(instruction.operator, type, operands);
    }
    return result ?? this.borrow(op, operands);
  }

  private onIntegers(
    name: UnaryOperator | BinaryOperator,
    type: 'i32' | 'i64',
    a: Wasm,
    b: Wasm,
  ): Wasm | undefined {
    const table = SCALARS[type];
    const of = (value: number) => (type === 'i32' ? value : BigInt(value));
    switch (name) {
      case 'neg':
        return table.sub(of(0), a);
      case 'not':
        return table.xor(a, of(-1));
      case 'abs':
        return select(table.lt(a, of(0)), table.sub(of(0), a), a);
      case 'wrapU8':
      case 'wrapU16':
        return i32.and(a, name === 'wrapU8' ? 0xff : 0xffff);
      case 'clz':
      case 'ctz':
      case 'popcount':
        return type === 'i32' ? i32[name](a) : i32.wrap(i64[name](a));
      case 'min':
      case 'minU':
        return select(table[name === 'min' ? 'lt' : 'ltU'](a, b), a, b);
      case 'max':
      case 'maxU':
        return select(table[name === 'max' ? 'gt' : 'gtU'](a, b), a, b);
      case 'mulHigh':
      case 'mulHighU': {
        const extend = name === 'mulHigh' ? i64.extend : i64.extendU;
        return type === 'i32' ? highHalf(i64.mul(extend(a), extend(b))) : undefined;
      }
      case 'shl':
      case 'shr':
      case 'shrU': {
        const last = type === 'i32' ? 31 : 63;
        const shifted = table[name](a, type === 'i32' ? b : i64.extendU(b));
        if (this.onHost || (typeof b === 'number' && b >>> 0 <= last)) return shifted;
        return select(i32.gtU(b, last), name === 'shr' ? table.shr(a, of(last)) : of(0), shifted);
      }
      case 'div':
      case 'divU':
      case 'rem':
      case 'remU': {
        if (this.onHost || isSafeDivisor(b)) return table[name](a, b);
        const plain = table[name](a, b);
        const wrapping =
          name === 'div' ? either(type, table.eq(b, of(-1)), table.sub(of(0), a), plain) : plain;
        return either(type, table.isZero(b), of(-1), wrapping);
      }
      default:
        return operatorNamed(table, name)?.(a, b ?? []);
    }
  }

  private onFloats(
    name: UnaryOperator | BinaryOperator,
    type: 'f32' | 'f64',
    operands: readonly Wasm[],
  ): Wasm | undefined {
    const table = SCALARS[type];
    const [a, b] = operands;
    const isNaN = (value: Wasm) => table.ne(value, value);
    let plain = operatorNamed(table, name)?.(...operands);
    if (!plain || name === 'neg' || name === 'abs') return plain;
    if (name === 'min' || name === 'max') plain = select(isNaN(a), b, select(isNaN(b), a, plain));
    const passedOn = operands.reduceRight((rest, it) => select(isNaN(it), it, rest), DEFAULT_NAN[type]);
    return this.replaceNaN(type, plain, type === 'f32' && !this.onHost ? f32.fromBits(DEVICE_NAN) : passedOn);
  }

  private replaceNaN(type: 'f32' | 'f64', value: Wasm, replacement: Wasm): Wasm {
    const result = this.scope.local(type);
    if (this.atNaN) return [when(SCALARS[type].ne(result.tee(value), result), this.atNaN()), result];
    return either(type, SCALARS[type].eq(result.tee(value), result), result, replacement);
  }

  private convert(op: Op, mode: Conversion, a: Wasm): Wasm {
    const from = op.places[0].type;
    const to = op.resultType;
    const suffix = mode === 'signed' ? '' : 'U';
    if (from === to) return a;
    if (mode === 'bits' && from[0] !== to[0]) return fromBits(to, toBits(from, a));
    if (to === 'f32' || to === 'f64')
      return SCALARS[to][
        from === 'i32'
          ? (`fromI32${suffix}` as const)
          : from === 'i64'
            ? (`fromI64${suffix}` as const)
            : 'fromOtherFloat'
      ](a);
    if (from === 'i32' || from === 'i64') return to === 'i32' ? i32.wrap(a) : i64[`extend${suffix}`](a);

    const truncated = SCALARS[to][`${from === 'f32' ? 'fromF32' : 'fromF64'}${suffix}`](a);
    if (!this.onHost && from === 'f32' && to === 'i32') return truncated;
    const { gt, lt, of } = SCALARS[from];
    const end = 2 ** ((to === 'i32' ? 32 : 64) - (mode === 'signed' ? 1 : 0));
    const fits = i32.and(gt(a, of(mode === 'signed' ? -end : -1)), lt(a, of(end)));
    const plainHost = this.onHost && to === 'i32' && mode === 'signed';
    return either(to, fits, truncated, plainHost ? -(2 ** 31) : this.borrow(op, [a]));
  }

  private addToDevicePointer(op: Op, pointer: Wasm, index: Wasm): Wasm {
    const wide = wideIndex(op, index);
    const address = i32.wrap(pointer);
    const sum = i32.add(address, i32.mul(i32.wrap(wide), op.immediate));
    const valid = i32.and(isWithin(wide, mostIndex(op.immediate)), i32.ge(i32.or(address, sum), 0));
    return joinHalves(select(valid, sum, POISON), highHalf(pointer));
  }

  private callNative({ native, places, resultType }: Op, operands: readonly Wasm[]): Wasm | undefined {
    if (typeof native !== 'object') return undefined;
    const asNumber = (type: ValueType) => (type === 'i64' ? 'f64' : type);
    const padding = Array.from({ length: native.pure.length - places.length }, () => 0);
    const types = [...places.map(({ type }) => asNumber(type)), ...padding.map(() => 'i32' as const)];
    const call = this.scope.module.callback(native, types, asNumber(resultType), native.pure);
    const result = call(
      ...operands.map((it, index) => (places[index].type === 'i64' ? f64.fromI64(it) : it)),
      ...padding,
    );
    if (resultType === 'i64') return i64.fromF64(result);
    return resultType === 'f32' && !this.onHost
      ? this.replaceNaN('f32', result, f32.fromBits(DEVICE_NAN))
      : result;
  }

  /** Has the interpreter's own function do it, on lane 0 of some spare registers. */
  private borrow(op: Op, operands: readonly Wasm[]): Wasm {
    const width = this.onHost ? 1 : WARP_SIZE;
    const [d, a, b, c] = [0, 1, 2, 3].map((index) => Fixed.borrowed + 16 + index * BORROWED_BYTES);
    const { arena } = this;
    const call = this.scope.module.callback(op, [], undefined, () =>
      op.compute(arena, d >> 2, a >> 2, b >> 2, 1, width, c >> 2),
    );
    const stores = operands.map((operand, index) => {
      const { type } = op.places[index];
      const at = [a, b, c][index];
      if (type !== 'i64') return SCALARS[type].store(0, operand, at);
      return [write(at, i32.wrap(operand)), write(at + 4 * width, highHalf(operand))];
    });
    const { resultType } = op;
    return [
      stores,
      call(),
      resultType === 'i64' ? joinHalves(read(d), read(d + 4 * width)) : SCALARS[resultType].load(0, d),
    ];
  }
}

export function isSafeDivisor(divisor: Wasm): boolean {
  return (typeof divisor === 'number' || typeof divisor === 'bigint') && ![0, -1].includes(Number(divisor));
}
