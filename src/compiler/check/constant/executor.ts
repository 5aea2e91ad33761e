import type { Label, LocalDefinition, Statement, StatementOf, Type } from '../model';
import type { Evaluation } from './evaluation';
import { evaluate, evaluateAndDrop, needsDestructor } from './expressions';
import { initialize } from './initialize';
import { asInteger, isTrue, Refusal, type Pointer } from './memory';

type Outcome = 'next' | 'break' | 'continue' | 'return';

/** Runs the statements of one call. */
export class Executor {
  private readonly run: Evaluation;
  private readonly result: Pointer;
  private readonly resultType: Type;
  /** While set, statements are skipped until this label is met. */
  private seeking?: Label;

  constructor(run: Evaluation, result: Pointer, resultType: Type) {
    this.run = run;
    this.result = result;
    this.resultType = resultType;
  }

  execute(it: Statement): Outcome {
    const { run } = this;
    run.step();
    if (it.kind === 'label' && it.label === this.seeking) this.seeking = undefined;
    if (this.seeking && it.kind !== 'block') return 'next';
    switch (it.kind) {
      case 'block':
        for (const statement of it.statements) {
          const outcome = this.execute(statement);
          if (outcome !== 'next') return outcome;
        }
        return 'next';
      case 'declaration':
        for (const definition of it.variables) this.define(definition);
        return 'next';
      case 'expression':
        evaluateAndDrop(run, it.expression);
        return 'next';
      case 'if': {
        const arm = isTrue(evaluate(run, it.condition)) ? it.ifTrue : it.ifFalse;
        return arm ? this.execute(arm) : 'next';
      }
      case 'loop':
        return this.loop(it);
      case 'switch':
        return this.switch(it);
      case 'label':
        return 'next';
      case 'break':
      case 'continue':
        return it.kind;
      case 'return':
        if (it.value && this.resultType.kind === 'void') evaluate(run, it.value);
        else if (it.value) initialize(run, this.result, this.resultType, it.value);
        return 'return';
      case 'goto':
      case 'try':
        throw new Refusal(`\`${it.kind}\` happens only at run time`);
    }
  }

  private define({ variable, initializer }: LocalDefinition): void {
    if (variable.storage !== 'automatic') throw new Refusal(`\`${variable.name}\` is static`);
    if (needsDestructor(this.run, variable.type)) throw new Refusal(`\`${variable.name}\` has a destructor`);
    const storage = this.run.allocate(variable.type);
    this.run.frame.locals.set(variable, storage);
    initialize(this.run, storage.start, variable.type, initializer);
  }

  private loop({ testFirst, declared, condition, step, body }: StatementOf<'loop'>): Outcome {
    for (let tests = testFirst; ; tests = true) {
      if (declared) this.define(declared);
      if (tests && condition && !isTrue(evaluate(this.run, condition))) return 'next';
      const outcome = this.execute(body);
      if (outcome === 'break') return 'next';
      if (outcome === 'return') return outcome;
      if (step) evaluateAndDrop(this.run, step);
    }
  }

  private switch({ value, cases, otherwise, body }: StatementOf<'switch'>): Outcome {
    const chosen = asInteger(evaluate(this.run, value));
    this.seeking = cases.find((it) => it.value === chosen)?.label ?? otherwise;
    if (!this.seeking) return 'next';
    const outcome = this.execute(body);
    if (this.seeking) throw new Refusal('it jumps into the middle of a statement');
    return outcome === 'break' ? 'next' : outcome;
  }
}
