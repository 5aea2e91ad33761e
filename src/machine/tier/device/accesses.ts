// A warp's loads, stores and atomics. Each gives 0, having changed nothing that matters, if the interpreter must do it.
import { CHUNK_BYTES, Control, Fixed, read, VECTOR_BYTES, write } from '../area';
import { highHalf } from '../operations/scalar';
import { AXES, stepsAlong } from '../threads';
import { block, give, goToIf, type Local, select, type Wasm, type WasmType, when } from '../wasm/code';
import { i32, i32x4, type Operator, v128 } from '../wasm/instructions';
import { countUp } from '../wasm/loops';
import type { ModuleBuilder } from '../wasm/module';
import { type AccessShape, anyUnwritten, Mover } from './moves';
import {
  choosePattern,
  ensureAllocation,
  findCost,
  firstOf,
  locateFunction,
  placeInArena,
  type Services,
  strays,
} from './patterns';
import { checkRaces } from './races';
import { AccessRecord, Pattern, WarpHead } from './records';

const PARAMETERS: WasmType[] = ['i32', 'i32', 'i32', 'i64', 'i32', 'i32'];

const keyOf = ({ kind, touch, type, bytes, piece }: AccessShape) =>
  `${kind} ${touch} ${type ?? ''} ${bytes} ${piece}`;
const linearKey = (form: Local) => i32x4.withLane(v128.load(form), 0, read(Control.threadsKey));

/** Takes a record whose latest access has been located, and the address of the data. */
function finishFunction(module: ModuleBuilder, services: Services, shape: AccessShape): Operator {
  return module.function(`finish ${keyOf(shape)}`, ['i32', 'i32'], 'i32', (scope, record, data) => {
    const [pattern, first] = scope.locals(2);
    const mover = new Mover(scope, shape, record, pattern, first, data);
    const { kind } = shape;
    return [
      when(
        i32.load(record, AccessRecord.shadowed),
        when(i32.isZero(checkRaces(module, services, shape)(record, data)), give(0)),
      ),
      pattern.set(i32.load(record, AccessRecord.pattern)),
      first.set(i32.load(record, AccessRecord.address)),
      kind === 'store'
        ? [mover.store(), write(Control.changed, 1)]
        : [mover.requireWritten(), kind === 'load' ? mover.load() : mover.update(kind)],
      1,
    ];
  });
}

/** For an access unlike the last with its mask. It takes what `accessFunction` takes. */
function relearnFunction(
  module: ModuleBuilder,
  services: Services,
  shape: AccessShape,
  linear: boolean,
): Operator {
  return module.function(
    `relearn ${linear} ${keyOf(shape)}`,
    PARAMETERS,
    'i32',
    (scope, record, index, addend, base, mask, data) => {
      const pattern = scope.local();
      const ofWarp = i32.mul(i32.load(read(Control.running), WarpHead.index), VECTOR_BYTES);
      const spellOut = (chunk: Local) => {
        const terms = AXES.map((axis) =>
          i32x4.mul(v128.loadSplat(index, 4 + 4 * axis), v128.load(i32.add(ofWarp, chunk), stepsAlong(axis))),
        );
        return v128.store(
          chunk,
          terms.reduce((sum, term) => i32x4.add(sum, term), v128.loadSplat(index)),
          Fixed.indexes,
        );
      };
      const remember = [
        v128.store(pattern, linearKey(index), Pattern.key),
        i32.store(pattern, i32.sub(firstOf(Fixed.indexes, mask), i32.load(index)), Pattern.toFirst),
      ];
      return [
        linear ? countUp(scope, VECTOR_BYTES, spellOut, CHUNK_BYTES) : [],
        pattern.set(
          locateFunction(module, services, shape)(record, linear ? Fixed.indexes : index, addend, base, mask),
        ),
        when(i32.isZero(pattern), give(0)),
        linear ? remember : [],
        finishFunction(module, services, shape)(record, data),
      ];
    },
  );
}

/**
 * Takes a record, the address of the indexes (a vector, or a linear value), what to add to each, a base pointer, a mask
 * and the address of the data. Nothing is live across its calls, which keeps the usual way through it short.
 */
export function accessFunction(
  module: ModuleBuilder,
  services: Services,
  shape: AccessShape,
  linear: boolean,
): Operator {
  return module.function(
    `${linear ? 'linear' : 'vector'} ${keyOf(shape)}`,
    PARAMETERS,
    'i32',
    (scope, ...parameters) => {
      const [record, index, addend, base, mask, data] = parameters;
      const [pattern, first, address] = scope.locals(3);
      const field = (offset: number) => i32.load(pattern, offset);
      const isBeyond = (value: Wasm, lowest: number, span: number) =>
        i32.gtU(i32.sub(value, field(lowest)), field(span));
      const cost = findCost(scope, record, pattern, address, shape.piece);
      const mover = new Mover(scope, shape, record, pattern, address, data);
      const loadAtOnce = when(
        i32.isZero(i32.load(record, AccessRecord.shadowed)),
        when(mover.isSurelyWritten(), [mover.load(), give(1)]),
      );
      const usual = block((unusual) => [
        choosePattern(pattern, record, mask),
        goToIf(
          i32.or(i32.xor(field(Pattern.mask), mask), i32.xor(field(Pattern.id), highHalf(base))),
          unusual,
        ),
        linear
          ? [
              goToIf(v128.anySet(v128.xor(linearKey(index), v128.load(pattern, Pattern.key))), unusual),
              first.set(i32.add(i32.load(index), field(Pattern.toFirst))),
            ]
          : [
              goToIf(i32.ne(field(Pattern.key), read(Control.generation)), unusual),
              first.set(firstOf(index, mask)),
              goToIf(strays(scope, pattern, index, first), unusual),
              first.set(i32.add(first, addend)),
            ],
        goToIf(isBeyond(first, Pattern.lowestIndex, Pattern.indexSpan), unusual),
        address.set(i32.add(i32.wrap(base), i32.mul(first, i32.load(record, AccessRecord.scale)))),
        goToIf(isBeyond(address, Pattern.lowestAddress, Pattern.addressSpan), unusual),
        goToIf(i32.and(address, shape.piece - 1), unusual),
        placeInArena(record, address),
        cost.code,
        goToIf(cost.isStale, unusual),
        shape.kind === 'load' ? loadAtOnce : [],
        give(finishFunction(module, services, shape)(record, data)),
      ]);
      return [usual, relearnFunction(module, services, shape, linear)(...parameters)];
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
          accessFunction(module, services, shape, false)(
            record,
            Fixed.zeros,
            0,
            pointer,
            mask,
            Fixed.staging,
          ),
          give(field(AccessRecord.address)),
        ),
        0,
      ];
    },
  );
}
