// PTX's loosely typed registers and operands, as IR values.
import type {
  BinaryOperator,
  BlockId,
  Comparison,
  Constant,
  Conversion,
  Exit,
  MemoryType,
  Operand,
  Operation,
  Register,
  SpecialValue,
  UnaryOperator,
  ValueType,
} from '../instruction';
import { PtxError, type PtxOperand } from './parse';

/** Where the IR goes. Blocks end up in the order in which they are placed. */
export interface PtxBuilder {
  newRegister(type: ValueType): Register;
  typeOf(operand: Operand): ValueType;
  newBlock(): BlockId;
  /** The current block falls into this one unless it has ended. */
  place(block: BlockId): void;
  emit(operation: Operation): void;
  end(exit: Exit): void;
}

export interface PtxType {
  readonly value: ValueType;
  readonly memory: MemoryType;
  readonly bytes: number;
  readonly signed: boolean;
  readonly float: boolean;
}

export function ptxType(name: string): PtxType | undefined {
  const [, letter, bits] = /^([busf])(8|16|32|64)$/.exec(name === 'pred' ? 'u32' : name) ?? [];
  if (!letter || (letter === 'f' && Number(bits) < 32)) return undefined;
  const [bytes, signed, float] = [Number(bits) / 8, letter === 's', letter === 'f'];
  const value = `${float ? 'f' : 'i'}${bytes === 8 ? 64 : 32}` as const;
  const narrow = `${signed ? 'i' : 'u'}${bytes === 1 ? 8 : 16}` as const;
  return { value, memory: bytes < 4 ? narrow : value, bytes, signed, float };
}

export const U32: PtxType = { value: 'i32', memory: 'i32', bytes: 4, signed: false, float: false };
export const U64: PtxType = { value: 'i64', memory: 'i64', bytes: 8, signed: false, float: false };

export function constant(type: ValueType, value: number): Constant {
  return type === 'i64' ? { kind: type, value: BigInt(value) } : { kind: type, value };
}

const WRAPS: Partial<Record<MemoryType, UnaryOperator>> = {
  i8: 'wrapI8',
  u8: 'wrapU8',
  i16: 'wrapI16',
  u16: 'wrapU16',
};
const GRID_REGISTERS = {
  '%tid': 'threadIdx',
  '%ntid': 'blockDim',
  '%ctaid': 'blockIdx',
  '%nctaid': 'gridDim',
} as const;
const SPECIALS = new Map<string, SpecialValue>([
  ...Object.entries(GRID_REGISTERS).flatMap(([register, name]) =>
    (['x', 'y', 'z'] as const).map((axis) => [`${register}.${axis}`, `${name}.${axis}`] as const),
  ),
  ['%laneid', 'lane'],
  ['%warpid', 'warp'],
  ['%smid', 'sm'],
  ['%dynamic_smem_size', 'dynamicSharedBytes'],
  ['%clock', 'clock'],
  ['%clock64', 'clock'],
]);
const OTHER_SPECIALS =
  /^%(n?smid|nwarpid|gridid|globaltimer|n?cluster|clock_hi|pm\d|envreg|total_smem_size|is_explicit)/;

export function literal(text: string, { value: type, float }: PtxType): Constant {
  const [, precision, hex] = /^0([fd])([\da-f]+)$/i.exec(text) ?? [];
  if (hex) {
    const bits = BigUint64Array.of(BigInt(`0x${hex}`));
    if (!float) return literal(`0x${hex}`, type === 'i64' ? U64 : U32);
    const value = /f/i.test(precision) ? new Float32Array(bits.buffer)[0] : new Float64Array(bits.buffer)[0];
    return constant(type, type === 'f32' ? Math.fround(value) : value);
  }
  if (float && !Number.isNaN(Number(text)))
    return constant(type, type === 'f32' ? Math.fround(Number(text)) : Number(text));
  const [, minus, digits] = /^(-?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)u?$/i.exec(text) ?? [];
  if (!digits) throw new PtxError('invalid', `\`${text}\` is not a number of the instruction's type`);
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o')) * (minus ? -1n : 1n);
  return type === 'i64'
    ? { kind: type, value: BigInt.asIntN(64, value) }
    : constant(type, Number(BigInt.asIntN(32, value)));
}

export class Emitter {
  /** A kernel's parameters: where each lies in the packet that register 0 points to. */
  readonly parameters = new Map<string, number>();
  readonly labels = new Map<string, BlockId>();
  /** The flag that the latest `.cc` instruction left. */
  carry: Register | undefined;

  constructor(
    readonly builder: PtxBuilder,
    /** An `asm` statement's constant operands are here too. */
    readonly registers = new Map<string, Operand>(),
    /** Where shared memory starts. A `.shared` address is an offset from here. Inline `asm` has none. */
    readonly sharedWindow?: Operand,
  ) {}

  compute(type: ValueType, make: (dest: Register) => Operation): Register {
    const dest = this.builder.newRegister(type);
    this.builder.emit(make(dest));
    return dest;
  }

  unary(operator: UnaryOperator, value: Operand, type = this.builder.typeOf(value)): Register {
    return this.compute(type, (dest) => ({ op: 'unary', operator, dest, value }));
  }

  binary(operator: BinaryOperator, left: Operand, right: Operand): Register {
    return this.compute(this.builder.typeOf(left), (dest) => ({ op: 'binary', operator, dest, left, right }));
  }

  compare(operator: Comparison, left: Operand, right: Operand): Register {
    return this.compute('i32', (dest) => ({ op: 'compare', operator, dest, left, right }));
  }

  native(name: string, type: ValueType, ...args: Operand[]): Register {
    return this.compute(type, (dest) => ({ op: 'native', name, dest, args }));
  }

  /** The generic pointer to an offset in shared memory. */
  inShared(index: Operand): Register {
    const base = this.sharedWindow;
    if (base === undefined) throw new PtxError('unsupported', 'shared-memory addresses in inline PTX');
    return this.compute('i64', (dest) => ({ op: 'pointerAdd', dest, base, index, scale: 1 }));
  }

  convert(to: ValueType, mode: Conversion, value: Operand): Operand {
    return this.builder.typeOf(value) === to
      ? value
      : this.compute(to, (dest) => ({ op: 'convert', mode, dest, value }));
  }

  special(value: SpecialValue): Register {
    return this.compute(value === 'clock' ? 'i64' : 'i32', (dest) => ({ op: 'special', dest, value }));
  }

  /** Runs `body` only in the lanes where `condition` is not zero. */
  when(condition: Operand, body: () => void): void {
    const [ifTrue, ifFalse] = [this.builder.newBlock(), this.builder.newBlock()];
    this.builder.end({ op: 'branch', condition, ifTrue, ifFalse });
    this.builder.place(ifTrue);
    body();
    this.builder.place(ifFalse);
  }

  read(operand: PtxOperand | undefined, type: PtxType): Operand {
    if (operand?.kind === 'number') return this.narrow(literal(operand.text, type), type);
    if (operand?.kind === 'vector' && type.bytes === 8 && operand.names.length === 2) {
      const [low, high] = operand.names.map((name) =>
        this.convert('i64', 'unsigned', this.readName(name, U32)),
      );
      return this.retype(
        this.binary('or', low, this.binary('shl', high, constant('i32', 32))),
        type.value,
        false,
      );
    }
    if (operand?.kind !== 'name')
      throw new PtxError('invalid', 'an operand is missing, or of the wrong kind');
    const value = this.readName(operand.name, type);
    return operand.negated ? this.binary('xor', value, constant('i32', 1)) : value;
  }

  readName(name: string, type: PtxType): Operand {
    return this.narrow(
      this.retype(this.registers.get(name) ?? this.builtIn(name), type.value, type.signed),
      type,
    );
  }

  write(operand: PtxOperand | undefined, value: Operand, type: PtxType): void {
    if (operand?.kind === 'vector' && type.bytes === 8 && operand.names.length === 2) {
      const bits = this.retype(value, 'i64', false);
      const halves = [bits, this.binary('shrU', bits, constant('i32', 32))];
      operand.names.forEach((name, half) =>
        this.writeName(name, this.convert('i32', 'unsigned', halves[half]), U32),
      );
    } else if (operand?.kind === 'name') {
      this.writeName(operand.name, value, type);
    } else if (operand?.kind === 'pair') {
      throw new PtxError('unsupported', 'a PTX instruction with two results');
    } else {
      throw new PtxError('invalid', "an instruction's result must go to a register");
    }
  }

  writeName(name: string, value: Operand, type: PtxType): void {
    if (name === '_') return;
    const dest = this.registers.get(name);
    if (typeof dest !== 'number') throw new PtxError('invalid', `the register \`${name}\` is not declared`);
    this.builder.emit({
      op: 'move',
      dest,
      value: this.retype(this.narrow(value, type), this.builder.typeOf(dest), type.signed),
    });
  }

  address(operand: PtxOperand | undefined, shared = false): { address: Operand; offset: number } {
    if (operand?.kind !== 'address')
      throw new PtxError('invalid', 'a memory operand must be in square brackets');
    const parameter = this.parameters.get(operand.base);
    if (parameter !== undefined) return { address: 0, offset: parameter + operand.offset };
    const base = shared ? this.inShared(this.readName(operand.base, U32)) : this.readName(operand.base, U64);
    if (operand.offset === 0) return { address: base, offset: 0 };
    const index = constant('i32', operand.offset);
    return {
      address: this.compute('i64', (dest) => ({ op: 'pointerAdd', dest, base, index, scale: 1 })),
      offset: 0,
    };
  }

  /** The register behind `[name]`, if that is a parameter of a call. */
  callParameter(operand: PtxOperand | undefined): string | undefined {
    const isWhole = operand?.kind === 'address' && operand.offset === 0;
    return isWhole && this.registers.has(operand.base) ? operand.base : undefined;
  }

  private narrow(value: Operand, { memory }: PtxType): Operand {
    const wrap = WRAPS[memory];
    return wrap ? this.unary(wrap, value) : value;
  }

  /** A register holds bits: the same width is reinterpreted, and an integer of another is cut or extended. */
  private retype(value: Operand, to: ValueType, signed: boolean): Operand {
    const from = this.builder.typeOf(value);
    if (from.slice(1) === to.slice(1)) return this.convert(to, 'bits', value);
    if (from[0] === 'f' || to[0] === 'f')
      throw new PtxError('invalid', "a register does not have the instruction's width");
    return this.convert(to, signed ? 'signed' : 'unsigned', value);
  }

  private builtIn(name: string): Operand {
    const special = SPECIALS.get(name);
    if (special) return this.special(special);
    if (name === 'WARP_SZ') return constant('i32', 32);
    const masks: Record<string, number> = { eq: 1, ge: -1, gt: -2, lt: -1, le: -2 };
    const [, relation] = /^%lanemask_(eq|ge|gt|lt|le)$/.exec(name) ?? [];
    if (relation) {
      const shifted = this.binary('shl', constant('i32', masks[relation]), this.special('lane'));
      return relation.startsWith('l') ? this.unary('not', shifted) : shifted;
    }
    if (OTHER_SPECIALS.test(name)) throw new PtxError('unsupported', `the PTX register \`${name}\``);
    throw new PtxError('invalid', `the register \`${name}\` is not declared`);
  }
}
