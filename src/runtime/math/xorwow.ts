// Jumps cuRAND's default generator ahead. Its 160 bits move by a linear map, so a jump is a power of that map.
import type { NativeTable } from '../../machine/native';

const WORDS = 5;
const BYTES = WORDS * 4;

/** For each byte of the state and each value of it, the words that it contributes to the next state. */
type Jump = Uint32Array;

function stepOnce(state: Uint32Array): Uint32Array {
  const [first, , , , last] = state;
  const mixed = first ^ (first >>> 2);
  return Uint32Array.of(...state.subarray(1), last ^ (last << 4) ^ mixed ^ (mixed << 1));
}

function apply(jump: Jump, state: Uint32Array): Uint32Array {
  const next = new Uint32Array(WORDS);
  for (let byte = 0; byte < BYTES; byte++) {
    const row = (byte * 256 + ((state[byte >> 2] >>> ((byte & 3) * 8)) & 255)) * WORDS;
    for (let word = 0; word < WORDS; word++) next[word] ^= jump[row + word];
  }
  return next;
}

function tabulate(map: (state: Uint32Array) => Uint32Array): Jump {
  const jump = new Uint32Array(BYTES * 256 * WORDS);
  for (let bit = 0; bit < BYTES * 8; bit++) {
    const unit = new Uint32Array(WORDS);
    unit[bit >> 5] = 1 << (bit & 31);
    const image = map(unit);
    // Values with this as their highest bit follow from those below it.
    const [start, length] = [(bit >> 3) * 256 * WORDS, (1 << (bit & 7)) * WORDS];
    for (let at = 0; at < length; at++) jump[start + length + at] = jump[start + at] ^ image[at % WORDS];
  }
  return jump;
}

const jumps: Jump[] = [];

function jumpBy(powerOfTwo: number): Jump {
  while (jumps.length <= powerOfTwo) {
    const half = jumps.at(-1);
    jumps.push(tabulate(half ? (state) => apply(half, apply(half, state)) : stepOnce));
  }
  return jumps[powerOfTwo];
}

export const xorwowNatives: NativeTable = {
  /** Moves the words at the first argument by the second, times two to the power of the third. */
  __ww_xorwow_jump(call) {
    let state: Uint32Array = new Uint32Array(call.read(call.pointer(0), BYTES, 'using').slice().buffer);
    const bits = BigInt.asUintN(64, call.long(1)).toString(2);
    for (let bit = 0; bit < bits.length; bit++)
      if (bits[bits.length - 1 - bit] === '1') state = apply(jumpBy(bit + call.int(2)), state);
    call.write(call.pointer(0), new Uint8Array(state.buffer));
    return undefined;
  },
};
