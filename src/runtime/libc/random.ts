// The generators behind `rand` and `drand48`, which give the sequences that a program gets on Linux.

import { offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable, PureNative } from '../../machine/native';
import type { Libc } from '.';

/** A lagged Fibonacci generator: each word is the sum of those 31 and 3 places before it. */
export interface AdditiveGenerator {
  readonly words: Int32Array;
  oldest: number;
}

const LONG_LAG = 31;
const SHORT_LAG = 3;
const WARM_UP = 310;
/** About 8 ns of the host's time. */
const RANDOM_INSTRUCTIONS = 27;
const WORD = 0x10000;

export function seedAdditive(seed: number): AdditiveGenerator {
  const words = new Int32Array(LONG_LAG);
  words[0] = seed || 1;
  for (let i = 1; i < LONG_LAG; i++) {
    const word = (16807 * words[i - 1]) % 0x7fffffff;
    words[i] = word < 0 ? word + 0x7fffffff : word;
  }
  const generator = { words, oldest: SHORT_LAG };
  for (let i = 0; i < WARM_UP; i++) nextAdditive(generator);
  return generator;
}

function nextAdditive(generator: AdditiveGenerator): number {
  const { words, oldest } = generator;
  words[oldest] += words[oldest < SHORT_LAG ? oldest + LONG_LAG - SHORT_LAG : oldest - SHORT_LAG];
  generator.oldest = oldest + 1 === LONG_LAG ? 0 : oldest + 1;
  return words[oldest] >>> 1;
}

/** Multiplies by 0x5DEECE66D and adds 11, in place and modulo 2^48. Gives the new state. */
function nextCongruential(words: number[]): number {
  const [a, b, c] = words;
  const low = a * 0xe66d + 11;
  const middle = Math.floor(low / WORD) + a * 0xdeec + b * 0xe66d;
  const high = Math.floor(middle / WORD) + a * 5 + b * 0xdeec + c * 0xe66d;
  words[0] = low % WORD;
  words[1] = middle % WORD;
  words[2] = high % WORD;
  return (words[2] * WORD + words[1]) * WORD + words[0];
}

function reentrantRandom(call: NativeCall): number {
  let seed = call.load('i32', call.pointer(0));
  let result = 0;
  for (const bits of [11, 10, 10]) {
    seed = (Math.imul(seed, 1103515245) + 12345) | 0;
    result = (result << bits) | ((seed >>> 16) & ((1 << bits) - 1));
  }
  call.store('i32', call.pointer(0), seed);
  return result;
}

export function randomNatives(libc: Libc): NativeTable {
  const toFraction = (state: number) => state / (WORD * WORD * WORD);

  const generator = (pure: () => number): PureNative => ({
    pure,
    ticks: RANDOM_INSTRUCTIONS,
    stateful: true,
  });
  const random = generator(() => nextAdditive(libc.state.additive));

  function seed(call: NativeCall): void {
    libc.state.additive = seedAdditive(call.int(0));
  }

  const random48 = () => nextCongruential(libc.state.congruential);

  return {
    rand: random,
    random,
    srand: seed,
    srandom: seed,
    rand_r: reentrantRandom,
    drand48: generator(() => toFraction(random48())),
    lrand48: generator(() => Math.floor(random48() / (2 * WORD))),
    mrand48: generator(() => (random48() / WORD) | 0),
    srand48(call) {
      const low = Number(BigInt.asUintN(32, call.long(0)));
      libc.state.congruential = [0x330e, low % WORD, low >>> 16];
    },
    erand48(call) {
      const places = [0, 2, 4].map((offset) => offsetPointer(call.pointer(0), offset));
      const words = places.map((place) => call.load('u16', place));
      const state = nextCongruential(words);
      places.forEach((place, index) => call.store('u16', place, words[index]));
      return toFraction(state);
    },
  };
}
