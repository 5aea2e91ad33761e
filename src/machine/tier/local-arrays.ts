// A thread's own arrays, which the tier holds as a vector for each word. See `arrayWords`.
import { BYTES } from '../memory/values';
import { CHUNK_BYTES, Fixed, update, VECTOR_BYTES } from './area';
import { loadAs, storeAs } from './operations/scalar';
import type { NodeThat } from './region/graph';
import { give, type Wasm, when } from './wasm/code';
import { i32, i32x4, type Operator, v128 } from './wasm/instructions';
import { eachLane } from './wasm/loops';
import type { ModuleBuilder } from './wasm/module';

type Element = NodeThat<'element'>;

/** The staging vector with each lane's address. The data is in those before it. */
export const ELEMENT_ADDRESSES = 2;

export function isOutsideArray(offset: Wasm, size: Wasm, { type, align }: Element): Wasm {
  return i32.or(
    i32.or(i32.geU(offset, size), i32.gtU(i32.add(offset, BYTES[type]), size)),
    i32.and(offset, align - 1),
  );
}

/** For whole words at the same offset in every lane. `flags` is the address of the first byte's flag. */
export function anyWordUnwritten(flags: Wasm, words: number, mask: Wasm): Wasm {
  const all = Array.from({ length: words }, (_, word) => v128.load(flags, word * CHUNK_BYTES));
  return v128.anySet(
    v128.and(
      all.reduce((a, b) => v128.or(a, b)),
      i32x4.splat(mask),
    ),
  );
}

export function markWordsWritten(flags: Wasm, words: number, mask: Wasm): Wasm {
  return Array.from({ length: words }, (_, word) =>
    v128.store(
      flags,
      v128.andNot(v128.load(flags, word * CHUNK_BYTES), i32x4.splat(mask)),
      word * CHUNK_BYTES,
    ),
  );
}

/** Takes the array, its flags and its size, what to add to each address to get an offset, and a mask. Gives 0 at a fault. */
export function elementFunction(module: ModuleBuilder, element: Element): Operator {
  const { kind, type, align } = element;
  const isLoad = kind === 'load';
  const bytes = BYTES[type];
  return module.function(
    `element ${kind} ${type} ${align}`,
    ['i32', 'i32', 'i32', 'i32', 'i32'],
    'i32',
    (scope, array, flags, size, shift, mask) => {
      const [offset, place, flag] = scope.locals(3);
      const eachElement = (body: (lane: Wasm, bit: Wasm) => Wasm) =>
        eachLane(scope, mask, (lane) => [
          offset.set(i32.add(i32.load(lane, Fixed.staging + ELEMENT_ADDRESSES * VECTOR_BYTES), shift)),
          place.set(
            i32.add(i32.add(array, lane), i32.add(i32.shl(i32.shrU(offset, 2), 7), i32.and(offset, 3))),
          ),
          flag.set(i32.add(flags, i32.shl(offset, 2))),
          body(lane, i32.shl(1, i32.shrU(lane, 2))),
        ]);
      const eachByte = Array.from({ length: bytes }, (_, byte) => 4 * byte);
      const eachWord = bytes === 8 ? [0, VECTOR_BYTES] : [0];
      const wordType = bytes < 4 ? type : 'i32';
      return [
        eachElement(() => when(isOutsideArray(offset, size, element), give(0))),
        eachElement((lane, bit) =>
          isLoad
            ? [
                when(
                  i32.and(
                    eachByte.map((at) => i32.load(flag, at)).reduce((a, b) => i32.or(a, b)),
                    bit,
                  ),
                  give(0),
                ),
                eachWord.map((at) => i32.store(lane, loadAs(wordType, place, at), Fixed.staging + at)),
              ]
            : [
                eachByte.map((at) => update(flag, at, (lanes) => i32.and(lanes, i32.xor(bit, -1)))),
                eachWord.map((at) => storeAs(wordType, place, i32.load(lane, Fixed.staging + at), at)),
              ],
        ),
        1,
      ];
    },
  );
}
