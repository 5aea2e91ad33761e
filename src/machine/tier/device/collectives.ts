// Shuffles and reductions by all of a warp's live lanes, as in interpret/collectives.ts. They work on staged vectors.
import type { CollectiveOperator } from '../../../ir/instruction';
import { WARP_SIZE } from '../../state';
import { Fixed, VECTOR_BYTES } from '../area';
import { give, select, type Wasm, when } from '../wasm/code';
import { i32, type Operator } from '../wasm/instructions';
import { eachLane } from '../wasm/loops';
import type { ModuleBuilder } from '../wasm/module';

/** A value takes up to two vectors. */
export const Staged = { Members: 0, Value: 1, Operand: 3, Width: 4, Result: 5 } as const;

const addressOf = (vector: number) => Fixed.staging + vector * VECTOR_BYTES;

function sourceLane(operator: CollectiveOperator, lane: Wasm, amount: Wasm, segmentBits: Wasm): Wasm {
  const first = i32.and(lane, segmentBits);
  const inSegment = i32.xor(segmentBits, 31);
  if (operator === 'shuffle') return i32.or(first, i32.and(amount, inSegment));
  if (operator === 'shuffleUp')
    return select(i32.ge(i32.sub(lane, amount), first), i32.sub(lane, amount), lane);
  const source = operator === 'shuffleDown' ? i32.add(lane, amount) : i32.xor(lane, amount);
  return select(i32.le(source, i32.or(first, inSegment)), source, lane);
}

/** Takes a mask. Gives 0 if a lane reads one that is not taking part. */
export function shuffleFunction(
  module: ModuleBuilder,
  operator: CollectiveOperator,
  words: number,
): Operator {
  return module.function(`${operator} ${words}`, ['i32'], 'i32', (scope, mask) => {
    const [amount, segmentBits, source] = scope.locals(3);
    const shuffle = (lane: Wasm) => [
      amount.set(i32.and(i32.load(lane, addressOf(Staged.Operand)), 31)),
      segmentBits.set(i32.and(i32.sub(WARP_SIZE, i32.load(lane, addressOf(Staged.Width))), 31)),
      source.set(sourceLane(operator, i32.shrU(lane, 2), amount, segmentBits)),
      when(i32.isZero(i32.and(i32.shrU(mask, source), 1)), give(0)),
      Array.from({ length: words }, (_, word) =>
        i32.store(
          lane,
          i32.load(i32.shl(source, 2), addressOf(Staged.Value + word)),
          addressOf(Staged.Result + word),
        ),
      ),
    ];
    return [eachLane(scope, mask, shuffle), 1];
  });
}

const keepIf = (compare: Operator) => (x: Wasm, y: Wasm) => select(compare(x, y), x, y);

const REDUCTIONS: Partial<Record<CollectiveOperator, { start: number; combine: Operator }>> = {
  reduceAdd: { start: 0, combine: i32.add },
  reduceMin: { start: 2 ** 31 - 1, combine: keepIf(i32.lt) },
  reduceMax: { start: -(2 ** 31), combine: keepIf(i32.gt) },
  reduceMinU: { start: -1, combine: keepIf(i32.ltU) },
  reduceMaxU: { start: 0, combine: keepIf(i32.gtU) },
  reduceAnd: { start: -1, combine: i32.and },
  reduceOr: { start: 0, combine: i32.or },
  reduceXor: { start: 0, combine: i32.xor },
};

/** Takes a mask. Undefined if the operator is no reduction. */
export function reductionFunction(module: ModuleBuilder, operator: CollectiveOperator): Operator | undefined {
  const reduction = REDUCTIONS[operator];
  return (
    reduction &&
    module.function(operator, ['i32'], 'i32', (scope, mask) => {
      const total = scope.local();
      return [
        total.set(reduction.start),
        eachLane(scope, mask, (lane) =>
          total.set(reduction.combine(total, i32.load(lane, addressOf(Staged.Value)))),
        ),
        total,
      ];
    })
  );
}
