import type { BlockId } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import type {
  Expression,
  ExpressionOf,
  Label,
  LocalDefinition,
  Statement,
  StatementOf,
} from '../check/model';
import { containsNode, endOf } from '../check/model/walk';
import { livesInMemory } from './abi';
import { branchOnFull } from './conditions';
import { memoryAt, type JumpTarget, type Lowering } from './context';
import { lowerTry } from './exceptions';
import { initialize } from './initialize';
import { fullExpression } from './lifetimes';
import { defineLocal } from './locals';
import { bind } from './places';
import { discard, value } from './values';

export function lowerStatements(f: Lowering, statements: readonly Statement[]): void {
  for (const statement of statements) lowerStatement(f, statement);
}

export function lowerStatement(f: Lowering, it: Statement): void {
  const { b, activation } = f;
  switch (it.kind) {
    case 'block':
      return inScope(f, it.span, () => lowerStatements(f, it.statements));
    case 'declaration':
      if (isStep(f, it)) f.step('declaration', it.span);
      for (const definition of it.variables) defineLocal(f, definition, it.span);
      return;
    case 'expression':
      f.step('expression', it.span);
      return evaluate(f, it.expression);
    case 'if':
      return lowerIf(f, it);
    case 'loop':
      return lowerLoop(f, it);
    case 'switch':
      return lowerSwitch(f, it);
    case 'label':
      for (const prepare of f.skippable) prepare();
      labelOf(f, it.label).mark = f.cleanups.top;
      return f.at(it.span).place(labelOf(f, it.label).block);
    case 'goto':
      f.step('goto', it.span);
      f.gotos.push({ from: b.suspend(), mark: f.cleanups.top, label: it.label, span: it.span });
      return;
    case 'break':
    case 'continue':
      f.step(it.kind, it.span);
      return leaveTo(f, it.kind === 'break' ? activation.breakTarget : activation.continueTarget);
    case 'return':
      f.step('return', it.span);
      return lowerReturn(f, it);
    case 'try':
      return lowerTry(f, it);
  }
}

export function inScope<T>(f: Lowering, span: Span, emit: () => T): T {
  const { scope, cleanups } = f;
  const mark = cleanups.top;
  const skippable = f.skippable.length;
  f.scope = span;
  const result = emit();
  f.at(endOf(span));
  cleanups.close(mark);
  f.skippable.length = skippable;
  f.scope = scope;
  return result;
}

export function statementExpression<T>(
  f: Lowering,
  { statements, result, span }: ExpressionOf<'statements'>,
  emitResult: (result: Expression) => T,
): T | undefined {
  const { beforeArms } = f;
  f.beforeArms = undefined;
  const outcome = inScope(f, span, () => {
    lowerStatements(f, statements);
    return result && fullExpression(f, () => emitResult(result));
  });
  f.beforeArms = beforeArms;
  return outcome;
}

function evaluate(f: Lowering, it: Expression): void {
  fullExpression(f, () => discard(f, it));
}

/** A declaration is a step if it does something, or makes an array appear in the views. */
function isStep(f: Lowering, { variables, span }: StatementOf<'declaration'>): boolean {
  const acts = ({ variable, initializer }: LocalDefinition) => {
    if (variable.type.kind === 'array') return true;
    if (initializer.kind === 'uninitialized' || variable.memory) return false;
    return variable.storage === 'automatic' || f.linker.globals.variable(f.unit, variable, span).dynamic;
  };
  // The several variables behind a range-for or a structured binding make one step between them.
  const repeats = variables.every(({ variable }) => variable.hidden) && f.lastStep?.line === span.line;
  return f.activation.visible && !repeats && variables.some(acts);
}

function hasLabel(it: Statement): boolean {
  return containsNode(it, (node) => node.kind === 'label');
}

function lowerIf(f: Lowering, { condition, ifTrue, ifFalse }: StatementOf<'if'>): void {
  const { b } = f;
  const [whenTrue, join] = [b.newBlock(), b.newBlock()];
  const whenFalse = ifFalse ? b.newBlock() : join;
  f.step('if', condition.span);
  branchOnFull(f, condition, whenTrue, whenFalse);
  const lowerArm = (block: BlockId, arm?: Statement) => {
    if (!arm || (!b.isTargeted(block) && !hasLabel(arm))) return;
    b.place(block);
    inScope(f, arm.span, () => lowerStatement(f, arm));
    b.jump(join);
  };
  lowerArm(whenTrue, ifTrue);
  lowerArm(whenFalse, ifFalse);
  b.place(join);
}

/** Every way round goes through one block after the body, where the lanes of a warp gather again. */
function lowerLoop(
  f: Lowering,
  { testFirst, declared, condition, step, body, unroll, span }: StatementOf<'loop'>,
): void {
  const { b, activation, cleanups } = f;
  const { breakTarget, continueTarget } = activation;
  const [head, inside, next, leaving, done] = Array.from({ length: 5 }, () => b.newBlock());
  const outside = cleanups.top;
  const header = condition?.span ?? { ...span, endLine: span.line, endColumn: span.column + 'for'.length };
  f.at(header).place(head);
  inScope(f, span, () => {
    if (testFirst) f.step('loop-test', header);
    if (declared) defineLocal(f, declared, header);
    if (testFirst && condition) branchOnFull(f, condition, inside, leaving);
    b.place(inside);
    activation.breakTarget = { block: done, mark: outside };
    activation.continueTarget = { block: next, mark: cleanups.top };
    inScope(f, body.span, () => lowerStatement(f, body));
    Object.assign(activation, { breakTarget, continueTarget });
    b.place(next);
    if (step) {
      if (step.span.line !== header.line || step.span.column !== header.column)
        f.step('loop-step', step.span);
      evaluate(f, step);
    }
    if (!testFirst && condition) {
      const again = b.newBlock();
      if (!isFalse(condition)) f.step('loop-test', header);
      branchOnFull(f, condition, again, leaving);
      b.place(again);
    }
    f.at(header);
    cleanups.run(outside, 'leave');
    b.jump(head, unroll);
    b.place(leaving);
  });
  b.place(done);
}

/** As in the `do { ... } while (0)` of a macro, which is not worth a step. */
function isFalse(it: Expression): boolean {
  return it.kind === 'convert' ? isFalse(it.operand) : it.kind === 'integer' && it.value === 0n;
}

function labelOf(f: Lowering, label: Label) {
  let entry = f.labels.get(label);
  if (!entry) f.labels.set(label, (entry = { block: f.b.newBlock() }));
  return entry;
}

function lowerSwitch(f: Lowering, it: StatementOf<'switch'>): void {
  const { b, activation } = f;
  const { breakTarget } = activation;
  const done = b.newBlock();
  f.step('switch', it.value.span);
  if (!f.registerType(it.value.type)) {
    f.linker.report({
      code: 'unsupported',
      message: 'Warpwalk cannot `switch` on an `__int128`',
      span: it.value.span,
    });
  }
  const chosen = fullExpression(f, () => value(f, it.value));
  const bits = b.typeOf(chosen) === 'i32' ? 32 : 64;
  const cases = it.cases.map((one) => ({
    value: BigInt.asIntN(bits, one.value),
    target: labelOf(f, one.label).block,
  }));
  const otherwise = it.otherwise ? labelOf(f, it.otherwise).block : done;
  f.at(it.value.span).end({ op: 'switch', value: chosen, cases, otherwise });

  // A case can skip only declarations inside the switch, but a `goto` label there can skip any.
  const outer = containsGotoLabel(it) ? [] : f.skippable.splice(0);
  activation.breakTarget = { block: done, mark: f.cleanups.top };
  inScope(f, it.body.span, () => lowerStatement(f, it.body));
  activation.breakTarget = breakTarget;
  f.skippable.unshift(...outer);
  b.place(done);
}

function containsGotoLabel({ cases, otherwise, body }: StatementOf<'switch'>): boolean {
  const own = new Set([otherwise, ...cases.map(({ label }) => label)]);
  return containsNode(body, (node) => node.kind === 'label' && !own.has(node.label));
}

function leaveTo(f: Lowering, target?: JumpTarget): void {
  if (!target) throw new Error('A jump outside any loop or switch');
  f.cleanups.run(target.mark, 'leave');
  f.b.jump(target.block);
}

/** Completes each `goto`, now that it is known what is in scope at its label. */
export function resolveGotos(f: Lowering): void {
  const { b, cleanups } = f;
  const last = b.current;
  for (const { from, mark, label, span } of f.gotos) {
    const target = labelOf(f, label);
    f.at(span).resume(from);
    cleanups.top = mark;
    cleanups.runUntilShared(target.mark);
    b.jump(target.block);
  }
  b.resume(last);
}

function lowerReturn(f: Lowering, { value: returned, span }: StatementOf<'return'>): void {
  const { resultType, resultAddress, namedResult, inlined, mark } = f.activation;
  const result = fullExpression(f, () => {
    if (!returned || (namedResult && resultAddress !== undefined)) return undefined;
    if (resultType.kind === 'void') discard(f, returned);
    else if (!livesInMemory(resultType, f.side)) return bind(f, resultType, returned);
    else if (resultAddress !== undefined) initialize(f, memoryAt(resultAddress), resultType, returned);
    return undefined;
  });
  const b = f.at(span);
  if (inlined?.result !== undefined && result !== undefined) b.assign(inlined.result, result);
  f.cleanups.run(mark, 'return');
  if (inlined) b.jump(inlined.exit);
  else b.end(result === undefined ? { op: 'return' } : { op: 'return', value: result });
}
