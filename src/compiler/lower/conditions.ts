import type { BlockId } from '../../ir/instruction';
import type { Expression, ExpressionOf } from '../check/model';
import type { Lowering } from './context';
import { fullExpression } from './lifetimes';
import { discard, value } from './values';

/** Ends the current block by going one way or the other. */
export function branchOn(f: Lowering, it: Expression, ifTrue: BlockId, ifFalse: BlockId): void {
  const { b } = f;
  if (it.kind === 'unary' && it.operator === '!') return branchOn(f, it.operand, ifFalse, ifTrue);
  if (it.kind === 'comma') {
    discard(f, it.left);
    return branchOn(f, it.right, ifTrue, ifFalse);
  }
  if (it.kind === 'logical') {
    const start = b.current;
    const rest = b.newBlock();
    if (it.operator === '&&') branchOn(f, it.left, rest, ifFalse);
    else branchOn(f, it.left, ifTrue, rest);
    if (!b.isTargeted(rest)) return;
    b.place(rest);
    return inArm(f, start, () => branchOn(f, it.right, ifTrue, ifFalse));
  }
  const testsWord =
    it.kind === 'convert' && it.conversion === 'to-bool' && f.registerType(it.operand.type) === 'i32';
  const condition = value(f, testsWord ? it.operand : it);
  f.at(it.span).branch(condition, ifTrue, ifFalse);
}

/** Branches on a condition that is a full expression, destroying its temporaries on both ways. */
export function branchOnFull(f: Lowering, it: Expression, ifTrue: BlockId, ifFalse: BlockId): void {
  const { b, cleanups } = f;
  const mark = cleanups.top;
  const ways = [ifTrue, ifFalse].map((target) => ({ target, block: b.newBlock() }));
  fullExpression(f, () => {
    branchOn(f, it, ways[0].block, ways[1].block);
    for (const { block, target } of ways) {
      if (!b.isTargeted(block)) continue;
      b.place(block);
      cleanups.run(mark, 'leave');
      b.jump(target);
    }
    cleanups.top = mark;
  });
}

/** Lowers `?:`, with `emitArm` for each arm that can be taken. */
export function choose(
  f: Lowering,
  it: ExpressionOf<'conditional'>,
  emitArm: (arm: Expression) => void,
): void {
  const { b } = f;
  const start = b.current;
  const arms = [it.ifTrue, it.ifFalse].map((arm) => ({ arm, block: b.newBlock() }));
  const join = b.newBlock();
  branchOn(f, it.condition, arms[0].block, arms[1].block);
  for (const { arm, block } of arms) {
    if (!b.isTargeted(block)) continue;
    b.place(block);
    inArm(f, start, () => (arm.kind === 'throw' ? discard(f, arm) : emitArm(arm)));
    b.jump(join);
  }
  b.place(join);
}

/** Lowers code that may be skipped. `start` is a block that runs either way. */
export function inArm(f: Lowering, start: BlockId, emit: () => void): void {
  const outer = f.beforeArms;
  f.beforeArms ??= start;
  emit();
  f.beforeArms = outer;
}
