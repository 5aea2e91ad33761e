// PTX's carries, bit fields and byte shuffles.
import type { Operand } from '../instruction';
import type { Decoded, Lowering } from './decoded';
import { constant, U32 } from './emitter';
import { PtxError } from './parse';

const word = (value: number): Operand => constant('i32', value);

/** A field's position or length, of which only the low byte counts. */
const fieldOperand = (it: Decoded, index: number): Operand =>
  it.out.binary('and', it.source(index, U32), word(0xff));

function lowBits({ out, type }: Decoded, count: Operand): Operand {
  return out.unary('not', out.binary('shl', constant(type.value, -1), count));
}

/** For a subtraction the flag is a borrow. */
export function withCarry(operator: 'add' | 'sub', takesCarry: boolean): Lowering {
  return (it) => {
    const { out, type } = it;
    if (type.float || type.bytes < 4) throw it.unsupported();
    const carry = takesCarry ? out.carry : word(0);
    if (carry === undefined) throw new PtxError('unsupported', 'a carry from another `asm` statement');
    const left = it.source(1);
    const partial = out.binary(operator, left, it.source(2));
    const whole = out.binary(operator, partial, out.convert(type.value, 'unsigned', carry));
    if (it.take('cc')) {
      const wrapped = operator === 'add' ? 'ltU' : 'gtU';
      const value = out.binary(
        'or',
        out.compare(wrapped, partial, left),
        out.compare(wrapped, whole, partial),
      );
      out.builder.emit({ op: 'move', dest: (out.carry ??= out.builder.newRegister('i32')), value });
    }
    it.result(whole);
  };
}

export const BIT_LOWERINGS: Readonly<Record<string, Lowering>> = {
  bfe(it) {
    const { out, type } = it;
    if (type.signed) throw it.unsupported();
    const shifted = out.binary('shrU', it.source(1), fieldOperand(it, 2));
    it.result(out.binary('and', shifted, lowBits(it, fieldOperand(it, 3))));
  },

  bfi(it) {
    const { out } = it;
    const mask = out.binary('shl', lowBits(it, fieldOperand(it, 4)), fieldOperand(it, 3));
    const field = out.binary('and', out.binary('shl', it.source(1), fieldOperand(it, 3)), mask);
    it.result(out.binary('or', field, out.binary('and', it.source(2), out.unary('not', mask))));
  },

  bfind(it) {
    const { out, type } = it;
    if (type.signed) throw it.unsupported();
    it.result(out.binary('sub', word(8 * type.bytes - 1), out.unary('clz', it.source(1), 'i32')), U32);
  },

  // The last operand is a truth table, with a bit for each combination of the three inputs.
  lop3(it) {
    const { out } = it;
    const inputs = [it.source(3), it.source(2), it.source(1)];
    let result = word(0);
    for (let row = 0; row < 8; row++) {
      const isSet = out.binary('and', out.binary('shrU', it.source(4), word(row)), word(1));
      const matches = inputs.reduce<Operand>(
        (all, input, bit) => out.binary('and', all, (row >> bit) & 1 ? input : out.unary('not', input)),
        out.unary('neg', isSet),
      );
      result = out.binary('or', result, matches);
    }
    it.result(result);
  },

  shf(it) {
    const name = `__funnelshift_${it.choose({ l: 'l', r: 'r' })}${it.choose({ wrap: '', clamp: 'c' })}`;
    it.result(it.out.native(name, 'i32', it.source(1), it.source(2), it.source(3)));
  },

  // A selector digit's top bit asks for the chosen byte's sign, in every bit.
  prmt(it) {
    const { out } = it;
    const selector = it.source(3);
    const pick = (low: Operand, high: Operand, digits: Operand) =>
      out.native('__byte_perm', 'i32', low, high, digits);
    const bytes = pick(it.source(1), it.source(2), selector);
    const signs = out.binary(
      'mul',
      out.binary('and', out.binary('shrU', bytes, word(7)), word(0x01010101)),
      word(0xff),
    );
    const wantsSign = out.binary('and', out.binary('shrU', selector, word(1)), word(0x4444));
    it.result(pick(bytes, signs, out.binary('or', wantsSign, word(0x3210))));
  },
};
