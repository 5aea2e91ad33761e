// One PTX instruction to IR.
import type {
  AtomicOperator,
  BinaryOperator,
  CollectiveOperator,
  Comparison,
  Operand,
  UnaryOperator,
} from '../instruction';
import { BIT_LOWERINGS, withCarry } from './bits';
import { Decoded, type Lowering } from './decoded';
import { constant, type Emitter, type PtxType, U32, U64 } from './emitter';
import { PtxError, type PtxInstruction, type PtxOperand } from './parse';

const SCOPES = ['cta', 'gpu', 'sys', 'relaxed'];
const CACHE_HINTS = ['ca', 'cg', 'cs', 'lu', 'cv', 'nc', 'wb', 'wt', 'weak'];

const isUnsigned = ({ signed, float }: PtxType): boolean => !signed && !float;

/** Only rounding to nearest is modelled, which an approximate result is allowed to be. */
function takeRounding(it: Decoded): void {
  if (it.take('approx', 'full')) it.take('ftz');
  it.take('rn');
}

function binary(signed: BinaryOperator, unsigned = signed): Lowering {
  return (it) => {
    takeRounding(it);
    const right = it.source(2, signed.startsWith('sh') ? U32 : it.type);
    it.result(it.out.binary(isUnsigned(it.type) ? unsigned : signed, it.source(1), right));
  };
}

function unary(operator: UnaryOperator): Lowering {
  return (it) => {
    takeRounding(it);
    it.result(it.out.unary(operator, it.source(1)));
  };
}

function count(operator: UnaryOperator): Lowering {
  return (it) => it.result(it.out.unary(operator, it.source(1), 'i32'), U32);
}

function mathFunction(name: string): Lowering {
  return (it) => {
    takeRounding(it);
    if (it.type.value !== 'f32') throw it.unsupported();
    it.result(it.out.native(name, 'f32', it.source(1)));
  };
}

function reciprocal(ofRoot: boolean): Lowering {
  return (it) => {
    takeRounding(it);
    const value = ofRoot ? it.out.unary('sqrt', it.source(1)) : it.source(1);
    it.result(it.out.binary('div', constant(it.type.value, 1), value));
  };
}

function product(it: Decoded): [Operand, PtxType] {
  const { out, type } = it;
  const part = type.float ? 'lo' : it.choose({ lo: 'lo', hi: 'hi', wide: 'wide' });
  const [left, right] = [it.source(1), it.source(2)];
  if (part === 'lo') return [out.binary('mul', left, right), type];
  if (part === 'hi' && type.bytes >= 4)
    return [out.binary(type.signed ? 'mulHigh' : 'mulHighU', left, right), type];
  if (part === 'wide' && type.bytes === 2) return [out.binary('mul', left, right), U32];
  if (type.bytes !== 4) throw it.unsupported();
  const widen = (value: Operand) => out.convert('i64', type.signed ? 'signed' : 'unsigned', value);
  return [out.binary('mul', widen(left), widen(right)), U64];
}

const multiplyAdd: Lowering = (it) => {
  takeRounding(it);
  if (it.type.float) {
    const [left, right, addend] = [it.source(1), it.source(2), it.source(3)];
    return it.result(it.out.compute(it.type.value, (dest) => ({ op: 'fma', dest, left, right, addend })));
  }
  const [value, type] = product(it);
  it.result(it.out.binary('add', value, it.source(3, type)), type);
};

/** A half is held as its bits, and goes only to and from `.f32`. */
const convertHalf: Lowering = (it) => {
  const { out, type, instruction } = it;
  if (type.value !== 'f32') throw it.unsupported();
  if (instruction.suffixes.at(-1) === 'f16')
    return it.result(out.native('__ww_from_half', 'f32', it.source(1, U32)));
  it.take('rn');
  it.result(out.native('__ww_to_half_rn', 'i32', out.convert('f64', 'signed', it.source(1))), U32);
};

const convert: Lowering = (it) => {
  const { out } = it;
  if (it.take('f16')) return convertHalf(it);
  const [to, from] = it.types;
  if (!from) throw it.unsupported();
  it.take('rn');
  let value = it.source(1, from);
  if (from.float && (!to.float || it.left.size > 0)) {
    value = out.unary(
      it.choose<UnaryOperator>({ rzi: 'trunc', rni: 'nearest', rmi: 'floor', rpi: 'ceil' }),
      value,
    );
    if (to.bytes < 4) throw it.unsupported();
  }
  it.result(out.convert(to.value, isUnsigned(from.float ? to : from) ? 'unsigned' : 'signed', value));
};

const ORDERED = { eq: 'eq', ne: 'ne', lt: 'lt', le: 'le', gt: 'gt', ge: 'ge' } as const;
const UNSIGNED = {
  eq: 'eq',
  ne: 'ne',
  lt: 'ltU',
  le: 'leU',
  gt: 'gtU',
  ge: 'geU',
  lo: 'ltU',
  ls: 'leU',
  hi: 'gtU',
  hs: 'geU',
} as const;
/** Each is true of a NaN, so it is the opposite of an ordered comparison. */
const UNORDERED = { neu: 'eq', ltu: 'ge', leu: 'gt', gtu: 'le', geu: 'lt' } as const;

const setPredicate: Lowering = (it) => {
  const { out, type } = it;
  const [left, right] = [it.source(1), it.source(2)];
  const compare = (operator: Comparison) => out.compare(operator, left, right);
  if (type.float && it.take('ne')) return it.result(out.binary('or', compare('lt'), compare('gt')), U32);
  if (type.float && Object.keys(UNORDERED).some((suffix) => it.left.has(suffix))) {
    return it.result(out.binary('xor', compare(it.choose(UNORDERED)), constant('i32', 1)), U32);
  }
  it.result(compare(it.choose<Comparison>(isUnsigned(type) ? UNSIGNED : ORDERED)), U32);
};

const select: Lowering = (it) => {
  const { out } = it;
  const [chosen, other] = [it.source(1), it.source(2)];
  const dest = out.compute(it.type.value, (dest) => ({ op: 'move', dest, value: other }));
  out.when(it.source(3, U32), () => out.builder.emit({ op: 'move', dest, value: chosen }));
  it.result(dest);
};

/** A vector's elements are accessed one after another. */
function access(
  it: Decoded,
  addressIndex: number,
  each: (operand: PtxOperand, offset: number, address: Operand) => void,
): void {
  it.take('global', 'const', ...CACHE_HINTS);
  const { address, offset } = it.out.address(it.operands[addressIndex], !!it.take('shared'));
  const data = it.operands[1 - addressIndex];
  if (!it.take('v2', 'v4')) return each(data, offset, address);
  if (data?.kind !== 'vector') throw new PtxError('invalid', 'a vector access needs registers in braces');
  data.names.forEach((name, index) =>
    each({ kind: 'name', name, negated: false }, offset + index * it.type.bytes, address),
  );
}

const load: Lowering = (it) => {
  const { out, type } = it;
  const parameter = it.take('param') && out.callParameter(it.operands[1]);
  if (parameter) return it.result(out.readName(parameter, type));
  const volatile = it.take('volatile', ...SCOPES) !== undefined;
  access(it, 1, (target, offset, address) => {
    out.write(
      target,
      out.compute(type.value, (dest) => ({ op: 'load', dest, type: type.memory, address, offset, volatile })),
      type,
    );
  });
};

const store: Lowering = (it) => {
  const { out, type } = it;
  const parameter = it.take('param') && out.callParameter(it.operands[0]);
  if (parameter) return out.writeName(parameter, it.source(1), type);
  const volatile = it.take('volatile', ...SCOPES) !== undefined;
  access(it, 0, (source, offset, address) => {
    out.builder.emit({
      op: 'store',
      value: out.read(source, type),
      type: type.memory,
      address,
      offset,
      volatile,
    });
  });
};

/** `red` is `atom` without the result. */
function atomic(givesOld: boolean): Lowering {
  return (it) => {
    const { out, type } = it;
    it.take('global', ...SCOPES);
    const [min, max] = isUnsigned(type) ? (['minU', 'maxU'] as const) : (['min', 'max'] as const);
    const same = { add: 'add', inc: 'inc', dec: 'dec', and: 'and', or: 'or', xor: 'xor' } as const;
    const operator = it.choose<AtomicOperator>({
      ...same,
      min,
      max,
      exch: 'exchange',
      cas: 'compareExchange',
    });
    const first = givesOld ? 1 : 0;
    const { address } = out.address(it.operands[first], !!it.take('shared'));
    const expected = operator === 'compareExchange' ? it.source(first + 1) : undefined;
    const value = it.source(first + (expected === undefined ? 1 : 2));
    const old = out.compute(type.value, (dest) => ({
      op: 'atomic',
      operator,
      type: type.memory,
      dest,
      address,
      value,
      expected,
    }));
    if (givesOld) it.result(old);
  };
}

/** Its fourth operand packs a mask of the lane bits that must not change over a bound on the others. */
const shuffle: Lowering = (it) => {
  const { out } = it;
  const mode = it.take('idx', 'up', 'down', 'bfly');
  if (!mode || !it.take('sync')) throw it.unsupported();
  const laneBits = (value: Operand) => out.binary('and', value, constant('i32', 31));
  const lane = out.special('lane');
  const fixed = laneBits(out.binary('shrU', it.source(3), constant('i32', 8)));
  const inSegment = (value: Operand) =>
    out.binary(
      'or',
      out.binary('and', lane, fixed),
      out.binary('and', laneBits(value), out.unary('not', fixed)),
    );
  const moves = { up: 'sub', down: 'add', bfly: 'xor' } as const;
  const left =
    mode === 'idx' ? inSegment(it.source(2)) : out.binary(moves[mode], lane, laneBits(it.source(2)));
  const [right, operator] = [inSegment(it.source(3)), mode === 'up' ? 'ge' : 'le'] as const;
  const valid = out.compare(operator, left, right);
  const source = out.binary('add', lane, out.binary('mul', valid, out.binary('sub', left, lane)));
  const args = [it.source(4), it.source(1), source, constant('i32', 32)];
  const value = out.compute('i32', (dest) => ({ op: 'collective', operator: 'shuffle', dest, args }));
  const [target] = it.operands;
  if (target.kind !== 'pair') return it.result(value);
  out.writeName(target.names[0], value, U32);
  out.writeName(target.names[1], valid, U32);
};

const barrier: Lowering = (it) => {
  const { builder } = it.out;
  if (it.take('warp')) {
    it.take('sync');
    return builder.emit({ op: 'collective', operator: 'sync', args: [it.source(0, U32)] });
  }
  it.take('cta', 'aligned');
  if (!it.take('sync') || it.operands.length !== 1) throw it.unsupported();
  builder.emit({ op: 'barrier', scope: 'block' });
};

const fence: Lowering = (it) => {
  it.take('sc', 'acq_rel');
  const scope = it.choose({ cta: 'block', gl: 'device', gpu: 'device', sys: 'system' } as const);
  it.out.builder.emit({ op: 'fence', scope });
};

const LOWERINGS: Readonly<Record<string, Lowering>> = {
  mov: (it) => it.result(it.source(1)),
  cvta(it) {
    if (!it.take('to') && it.take('shared')) return it.result(it.out.inShared(it.source(1, U32)));
    it.take('global', 'const');
    it.result(it.source(1));
  },
  cvt: convert,
  ld: load,
  st: store,
  atom: atomic(true),
  red: atomic(false),
  add: (it) => (it.left.has('cc') ? withCarry('add', false) : binary('add'))(it),
  sub: (it) => (it.left.has('cc') ? withCarry('sub', false) : binary('sub'))(it),
  addc: withCarry('add', true),
  subc: withCarry('sub', true),
  ...BIT_LOWERINGS,
  div: binary('div', 'divU'),
  rem: binary('rem', 'remU'),
  min: binary('min', 'minU'),
  max: binary('max', 'maxU'),
  and: binary('and'),
  or: binary('or'),
  xor: binary('xor'),
  shl: binary('shl'),
  shr: binary('shr', 'shrU'),
  mul(it) {
    takeRounding(it);
    it.result(...product(it));
  },
  mad: multiplyAdd,
  fma: multiplyAdd,
  neg: unary('neg'),
  abs: unary('abs'),
  not: (it) =>
    it.result(
      it.out.binary(
        'xor',
        it.source(1),
        constant(it.type.value, it.instruction.suffixes.includes('pred') ? 1 : -1),
      ),
    ),
  brev: unary('reverseBits'),
  popc: count('popcount'),
  clz: count('clz'),
  sqrt: unary('sqrt'),
  rcp: reciprocal(false),
  rsqrt: reciprocal(true),
  ex2: mathFunction('exp2f'),
  lg2: mathFunction('log2f'),
  sin: mathFunction('sinf'),
  cos: mathFunction('cosf'),
  setp: setPredicate,
  selp: select,
  shfl: shuffle,
  vote(it) {
    const operator = it.choose<CollectiveOperator>({
      ballot: 'ballot',
      all: 'all',
      any: 'any',
      uni: 'uniform',
    });
    if (!it.take('sync')) throw it.unsupported();
    const args = [it.source(2, U32), it.source(1, U32)];
    it.result(
      it.out.compute('i32', (dest) => ({ op: 'collective', operator, dest, args })),
      U32,
    );
  },
  activemask: (it) => it.result(it.out.special('activeMask')),
  bar: barrier,
  barrier,
  membar: fence,
  fence,
  nanosleep: (it) => it.out.builder.emit({ op: 'native', name: '__nanosleep', args: [it.source(0)] }),
  trap: (it) => it.out.builder.end({ op: 'trap', reason: 'the kernel ran a `trap` instruction' }),
};

/** Real instructions outside the subset. Anything else is a mistake. */
const OTHER_OPCODES = new Set(
  `madc mul24 mad24 sad fns bmsk szext dp4a dp2a testp copysign tanh set slct cnot
  ldu prefetch prefetchu isspacep createpolicy applypriority discard mapa getctarank cp multimem tex tld4 txq
  suld sust sured suq call brx match redux elect griddepcontrol mbarrier wmma mma wgmma ldmatrix stmatrix movmatrix
  alloca stacksave stackrestore vadd vsub vabsdiff vmin vmax vmad vset brkpt pmevent setmaxnreg tensormap tcgen05
  exit ret`.split(/\s+/),
);

export function lowerInstruction(out: Emitter, instruction: PtxInstruction): void {
  const { opcode } = instruction;
  const decoded = new Decoded(out, instruction);
  if (!Object.hasOwn(LOWERINGS, opcode)) {
    throw OTHER_OPCODES.has(opcode)
      ? decoded.unsupported()
      : new PtxError('invalid', `\`${opcode}\` is not a PTX instruction`);
  }
  LOWERINGS[opcode](decoded);
  if (decoded.left.size > 0) throw decoded.unsupported();
}
