import { isScalar } from '../model';
import type { Constant, Evaluator, Expression, NotConstant, Semantics, VariableEntity } from '../model';
import { Evaluation, type EvaluationOptions } from './evaluation';
import { evaluate, evaluateAndDrop } from './expressions';
import { isTrue, Refusal, Storage, type Value } from './memory';

export type { Cell, Storage, Value } from './memory';

export function createEvaluator(semantics: Semantics): Evaluator {
  const run = new Evaluation(semantics);
  return {
    evaluate(expression) {
      if (expression.kind === 'integer') return { kind: 'integer', value: expression.value };
      return attempt(expression, () =>
        run.afresh(() => {
          // A nested evaluation blames its own expression, whatever call it interrupts.
          run.depth = 0;
          if (expression.category !== 'prvalue' || isScalar(expression.type)) {
            return classify(evaluate(run, expression));
          }
          evaluateAndDrop(run, expression);
          return { kind: 'object' };
        }),
      );
    },
  };
}

/** What a static variable holds before the program starts, if that can be known. */
export function evaluateStatic(
  semantics: Semantics,
  variable: VariableEntity,
  initializer: Expression,
  options: EvaluationOptions,
): Storage | NotConstant {
  const run = new Evaluation(semantics, options);
  return attempt(initializer, () => {
    const storage = run.storageOf(variable);
    run.define(storage, variable.type, initializer);
    for (const { value } of storage.cells.values()) requireLasting(value);
    return storage;
  });
}

export function isNotConstant(result: Storage | NotConstant): result is NotConstant {
  return !(result instanceof Storage);
}

function attempt<T>(expression: Expression, evaluateIt: () => T): T | NotConstant {
  try {
    return evaluateIt();
  } catch (failure) {
    const refusal = failure instanceof RangeError ? new Refusal('it nests too many calls') : failure;
    if (!(refusal instanceof Refusal)) throw refusal;
    return { kind: 'not-constant', span: refusal.span ?? expression.span, reason: refusal.reason };
  }
}

function requireLasting(value: Value): void {
  const origin = typeof value === 'object' && value.kind === 'pointer' ? value.storage?.origin : undefined;
  if (origin?.kind === 'transient') throw new Refusal('it points to a temporary');
  if (origin?.kind === 'variable' && origin.variable.storage !== 'static') {
    throw new Refusal(`the address of \`${origin.variable.name}\` is known only at run time`);
  }
}

function classify(value: Value): Constant {
  if (typeof value === 'bigint') return { kind: 'integer', value };
  if (typeof value === 'number') return { kind: 'float', value };
  if (!isTrue(value)) return { kind: 'null' };
  if (value.kind === 'function') return { kind: 'address', entity: value.function };
  if (value.kind !== 'pointer') return { kind: 'object' };
  const origin = value.storage?.origin;
  if (origin?.kind !== 'variable') return { kind: 'object' };
  requireLasting(value);
  return value.offset === 0 ? { kind: 'address', entity: origin.variable } : { kind: 'object' };
}
