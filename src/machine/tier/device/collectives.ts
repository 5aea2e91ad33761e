// Shuffles, reductions and the order that they make, as in interpret/collectives.ts. They work on staged vectors.
import type { CollectiveOperator } from '../../../ir/instruction';
import { LAST_EPOCH } from '../../races/touch';
import { WARP_SIZE } from '../../state';
import { CHUNK_BYTES, CHUNKS, Control, Fixed, PAIRS_BYTES, read, update, VECTOR_BYTES } from '../area';
import { words } from '../operations/chunk';
import { give, goToIf, loop, select, type Wasm, when } from '../wasm/code';
import { i32, i32x4, type Operator, v128 } from '../wasm/instructions';
import { countUp, eachLane } from '../wasm/loops';
import type { ModuleBuilder, Scope } from '../wasm/module';
import { activeLanes, firstOf } from './patterns';
import { pairsOf, WarpHead } from './records';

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

export const NEXT_EPOCH: Wasm = update(0, Control.epoch, (epoch) =>
  i32.add(epoch, i32.ltU(epoch, LAST_EPOCH)),
);

/** As `orderByCollective`, for the running warp. */
export function orderLanes(module: ModuleBuilder, warp: Wasm, lanes: Wasm): Wasm {
  return [
    NEXT_EPOCH,
    when(
      i32.eq(lanes, i32.load(warp, WarpHead.live)),
      i32.store(warp, read(Control.epoch), WarpHead.synced),
      orderSome(module)(warp, lanes),
    ),
  ];
}

function orderSome(module: ModuleBuilder): Operator {
  return module.function(orderSome, ['i32', 'i32'], undefined, (scope, warp, lanes) => {
    const pairs = scope.local();
    const known = scope.local('v128');
    const share = (chunk: Wasm) => {
      const at = (lane: Wasm) => i32.add(i32.add(pairs, chunk), i32.mul(lane, WARP_SIZE));
      return [
        known.set(
          v128.and(v128.loadSplat(0, Control.epoch), activeLanes(i32.shrU(lanes, i32.shrU(chunk, 2)))),
        ),
        eachLane(scope, lanes, (lane) => known.set(i32x4.max(known, v128.load(at(lane))))),
        eachLane(scope, lanes, (lane) => v128.store(at(lane), known)),
      ];
    };
    return [
      pairs.set(pairsOf(warp)),
      when(i32.isZero(i32.load(warp, WarpHead.hasPairs)), [
        countUp(scope, PAIRS_BYTES, (at) => v128.store(i32.add(pairs, at), words(0)), CHUNK_BYTES),
        i32.store(warp, 1, WarpHead.hasPairs),
      ]),
      countUp(scope, VECTOR_BYTES, share, CHUNK_BYTES),
    ];
  });
}

/** Runs `body` for each set of lanes that gave the same staged members, as the tiles of a warp do. */
export function eachParty(scope: Scope, mask: Wasm, body: (lanes: Wasm, members: Wasm) => Wasm): Wasm {
  const [rest, lanes, members] = scope.locals(3);
  const alike = CHUNKS.map((chunk) => {
    const given = v128.load(0, addressOf(Staged.Members) + chunk * CHUNK_BYTES);
    return i32.shl(i32x4.signs(i32x4.eq(given, i32x4.splat(members))), 4 * chunk);
  });
  return [
    rest.set(mask),
    loop((again) => [
      members.set(firstOf(addressOf(Staged.Members), rest)),
      lanes.set(
        i32.and(
          alike.reduce((a, b) => i32.or(a, b)),
          rest,
        ),
      ),
      body(lanes, members),
      goToIf(rest.tee(i32.xor(rest, lanes)), again),
    ]),
  ];
}

export function stageResult(scope: Scope, lanes: Wasm, result: Wasm): Wasm {
  const word = scope.local();
  return [
    word.set(result),
    eachLane(scope, lanes, (lane) => i32.store(lane, word, addressOf(Staged.Result))),
  ];
}

/** Takes a mask. Gives 0 if a lane reads one that is not taking part, or with `inParties` not in its own. */
export function shuffleFunction(
  module: ModuleBuilder,
  operator: CollectiveOperator,
  parts: number,
  inParties: boolean,
): Operator {
  return module.function(`${operator} ${parts} ${inParties}`, ['i32'], 'i32', (scope, mask) => {
    const [amount, segmentBits, source] = scope.locals(3);
    const shuffle = (lane: Wasm) => [
      amount.set(i32.and(i32.load(lane, addressOf(Staged.Operand)), 31)),
      segmentBits.set(i32.and(i32.sub(WARP_SIZE, i32.load(lane, addressOf(Staged.Width))), 31)),
      source.set(sourceLane(operator, i32.shrU(lane, 2), amount, segmentBits)),
      when(
        i32.isZero(
          i32.and(
            i32.shrU(inParties ? i32.and(mask, i32.load(lane, addressOf(Staged.Members))) : mask, source),
            1,
          ),
        ),
        give(0),
      ),
      Array.from({ length: parts }, (_, word) =>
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
