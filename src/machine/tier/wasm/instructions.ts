// WebAssembly's operators, named as the IR names them where it has the same one.
import { Instruction, type Wasm } from './code';

export type Operator = (...operands: Wasm[]) => Wasm;
type Load = (address: Wasm, offset?: number) => Wasm;
type Store = (address: Wasm, value: Wasm, offset?: number) => Wasm;

const SIMD = 0xfd;
const EXTENDED = 0xfc;

function operator(instruction: Instruction): Operator {
  return (...operands) => [operands, instruction];
}

const scalar = (opcode: number) => operator(new Instruction([opcode]));
const simd = (opcode: number) => operator(new Instruction([SIMD], [opcode]));

/** Operators whose opcodes follow one another. */
function run<Name extends string>(
  make: (opcode: number) => Operator,
  first: number,
  names: readonly Name[],
): Record<Name, Operator> {
  return Object.fromEntries(names.map((name, index) => [name, make(first + index)])) as Record<
    Name,
    Operator
  >;
}

function load(...opcode: number[]): Load {
  return (address, offset = 0) => [address, new Instruction(opcode, [0, offset])];
}

function store(...opcode: number[]): Store {
  return (address, value, offset = 0) => [address, value, new Instruction(opcode, [0, offset])];
}

const INTEGER_COMPARISONS = ['eq', 'ne', 'lt', 'ltU', 'gt', 'gtU', 'le', 'leU', 'ge', 'geU'] as const;
const FLOAT_COMPARISONS = ['eq', 'ne', 'lt', 'gt', 'le', 'ge'] as const;
const ROUNDINGS = ['ceil', 'floor', 'trunc', 'nearest'] as const;
const FLOAT_BINARIES = ['sqrt', 'add', 'sub', 'mul', 'div', 'min', 'max'] as const;

function integers(comparisons: number, arithmetic: number, saturating: number) {
  return {
    ...run(scalar, comparisons, ['isZero', ...INTEGER_COMPARISONS]),
    ...run(scalar, arithmetic, ['clz', 'ctz', 'popcount', 'add', 'sub', 'mul', 'div', 'divU', 'rem', 'remU']),
    ...run(scalar, arithmetic + 10, ['and', 'or', 'xor', 'shl', 'shr', 'shrU', 'rotateLeft', 'rotateRight']),
    ...run((opcode) => operator(new Instruction([EXTENDED, opcode])), saturating, [
      'fromF32',
      'fromF32U',
      'fromF64',
      'fromF64U',
    ]),
  };
}

function floats(comparisons: number, arithmetic: number, conversions: number) {
  return {
    ...run(scalar, comparisons, FLOAT_COMPARISONS),
    ...run(scalar, arithmetic, ['abs', 'neg', ...ROUNDINGS, ...FLOAT_BINARIES]),
    ...run(scalar, conversions, ['fromI32', 'fromI32U', 'fromI64', 'fromI64U', 'fromOtherFloat']),
  };
}

export const i32 = {
  ...integers(0x45, 0x67, 0),
  ...{ wrap: scalar(0xa7), fromBits: scalar(0xbc), wrapI8: scalar(0xc0), wrapI16: scalar(0xc1) },
  ...{ load: load(0x28), loadI8: load(0x2c), loadU8: load(0x2d), loadI16: load(0x2e), loadU16: load(0x2f) },
  ...{ store: store(0x36), store8: store(0x3a), store16: store(0x3b) },
};

export const i64 = {
  ...integers(0x50, 0x79, 4),
  ...{ extend: scalar(0xac), extendU: scalar(0xad), fromBits: scalar(0xbd) },
  ...{ load: load(0x29), store: store(0x37) },
};

export const f32 = {
  ...floats(0x5b, 0x8b, 0xb2),
  ...{ fromBits: scalar(0xbe), load: load(0x2a), store: store(0x38) },
  of: (value: number): Wasm => new Instruction([0x43, ...new Uint8Array(Float32Array.of(value).buffer)]),
};

export const f64 = {
  ...floats(0x61, 0x99, 0xb7),
  ...{ fromBits: scalar(0xbf), load: load(0x2b), store: store(0x39) },
  of: (value: number): Wasm => new Instruction([0x44, ...new Uint8Array(Float64Array.of(value).buffer)]),
};

export const SCALARS = { i32, i64, f32, f64 };

function lanes(splat: number, extract: number) {
  return {
    splat: simd(splat),
    lane: (vector: Wasm, lane: number): Wasm => [vector, new Instruction([SIMD, extract, lane])],
    withLane: (vector: Wasm, lane: number, value: Wasm): Wasm => [
      vector,
      value,
      new Instruction([SIMD, extract + 1, lane]),
    ],
  };
}

export const v128 = {
  ...run(simd, 77, ['not', 'and', 'andNot', 'or', 'xor']),
  anySet: simd(83),
  choose: (mask: Wasm, ifSet: Wasm, ifClear: Wasm): Wasm => simd(82)(ifSet, ifClear, mask),
  ...{ load: load(SIMD, 0), loadSplat: load(SIMD, 9), store: store(SIMD, 11) },
  /** Picks four of the eight words of two vectors. */
  shuffle: (a: Wasm, b: Wasm, words: readonly number[]): Wasm => [
    a,
    b,
    new Instruction([SIMD, 13, ...words.flatMap((word) => [0, 1, 2, 3].map((byte) => 4 * word + byte))]),
  ],
  of: (words: readonly number[]): Wasm =>
    new Instruction([SIMD, 12, ...new Uint8Array(Int32Array.from(words).buffer)]),
};

export const i32x4 = {
  ...lanes(17, 27),
  ...run(simd, 55, INTEGER_COMPARISONS),
  ...run(simd, 160, ['abs', 'neg']),
  ...run(simd, 171, ['shl', 'shr', 'shrU', 'add']),
  ...run(simd, 181, ['mul', 'min', 'minU', 'max', 'maxU']),
  ...{ signs: simd(164), sub: simd(177), fromF32: simd(248), fromF32U: simd(249) },
  /** These give two lanes, and then zeros. */
  ...{ fromF64: simd(252), fromF64U: simd(253) },
};

export const i64x2 = {
  ...lanes(18, 29),
  ...{ add: simd(206), shrU: simd(205) },
  ...run(simd, 220, ['mulLow', 'mulHigh', 'mulLowU', 'mulHighU']),
};

export const f32x4 = {
  ...lanes(19, 31),
  ...run(simd, 65, FLOAT_COMPARISONS),
  ...run(simd, 103, ROUNDINGS),
  ...run(simd, 224, ['abs', 'neg']),
  ...run(simd, 227, FLOAT_BINARIES),
  ...{ fromI32: simd(250), fromI32U: simd(251), fromF64: simd(94) },
};

export const f64x2 = {
  ...lanes(20, 33),
  ...run(simd, 71, FLOAT_COMPARISONS),
  ...{ ceil: simd(116), floor: simd(117), trunc: simd(122), nearest: simd(148) },
  ...run(simd, 236, ['abs', 'neg']),
  ...run(simd, 239, FLOAT_BINARIES),
  /** These take the two low lanes. */
  ...{ fromI32: simd(254), fromI32U: simd(255), fromF32: simd(95) },
};

/** The operator of that name in a table, if it has one. */
export function operatorNamed(table: object, name: string): Operator | undefined {
  return (table as Partial<Record<string, Operator>>)[name];
}
