import { layoutOf, pointerTo, qualifiedName, VOID, isScalar } from '../model';
import type {
  Expression,
  ExpressionOf,
  FunctionBody,
  FunctionEntity,
  Label,
  Statement,
  StatementOf,
} from '../model';
import type { LocalDefinition, Type } from '../model';
import type { Evaluation, Frame } from './evaluation';
import { asMember, evaluate, evaluateAndDrop, locate, needsDestructor } from './expressions';
import { dataSize, initialize } from './initialize';
import { advance, asInteger, fieldOf, isTrue, Refusal, type Pointer, type Value } from './memory';

const DEPTH_LIMIT = 512;

/** `into` receives a result of class type. */
export function call(run: Evaluation, it: ExpressionOf<'call' | 'indirect-call'>, into?: Pointer): Value {
  const [callee, adjustment] = it.kind === 'call' ? [it.function, 0] : resolve(evaluate(run, it.callee));
  if (callee.virtualSlot !== undefined) throw new Refusal('a virtual call is resolved only at run time');
  const body = constantBody(run, callee);
  const self = it.object && advance(locate(run, it.object), adjustment);
  const type = callee.type.result;
  const result = into ?? run.allocate(type).start;
  enter(run, body, it.args, self, () => {
    const outcome = new Executor(run, result, type).execute(body.block);
    if (outcome !== 'return' && type.kind !== 'void') {
      throw new Refusal(`\`${qualifiedName(callee)}\` ends without returning a value`);
    }
  });
  return type.kind === 'reference' || isScalar(type) ? run.read(result, type) : 0n;
}

function resolve(pointer: Value): [FunctionEntity, adjustment: number] {
  if (typeof pointer === 'object' && pointer.kind === 'function') return [pointer.function, 0];
  const { member, offset } = asMember(pointer);
  if (member?.kind !== 'function') throw new Refusal('it calls through a null pointer');
  return [member, offset];
}

export function construct(run: Evaluation, it: ExpressionOf<'construct'>, self: Pointer): void {
  const entity = it.function.parent;
  if (entity?.kind !== 'class' || layoutOf(entity).virtualBases.length > 0) {
    throw new Refusal('a class with a virtual base is built only at run time');
  }
  const body = constantBody(run, it.function);
  if (it.zeroed) run.clear(self, dataSize(it.type));
  enter(run, body, it.args, self, () => {
    if (body.delegate) initialize(run, self, it.type, body.delegate);
    for (const { base, value } of body.bases) initialize(run, advance(self, base.offset), value.type, value);
    if (layoutOf(entity).dynamic) {
      run.semantics.virtualTablesOf(entity).forEach(({ offset }, index) => {
        run.write(advance(self, offset), pointerTo(VOID), { kind: 'table', entity, index });
      });
    }
    for (const { field, value } of body.fields) initialize(run, fieldOf(self, field), field.type, value);
    new Executor(run, self, VOID).execute(body.block);
  });
}

function constantBody(run: Evaluation, callee: FunctionEntity): FunctionBody {
  const name = `\`${qualifiedName(callee)}\``;
  const implicit = callee.synthesized || (callee.parent?.kind === 'class' && callee.parent.closure);
  const allowed = callee.constexpr || implicit;
  const mayBeEmpty = run.options.emptyConstructors && callee.role === 'constructor';
  const body = allowed || mayBeEmpty ? run.semantics.bodyOf(callee) : undefined;
  if (body && (allowed || isEmptyConstructor(body))) return body;
  throw new Refusal(allowed ? `${name} is not defined yet` : `${name} is not a \`constexpr\` function`);
}

function isEmptyConstructor({ parameters, block, bases, fields }: FunctionBody): boolean {
  const idle = (value: Expression): boolean =>
    value.kind === 'uninitialized' ||
    (value.kind === 'construct' && value.args.length === 0) ||
    (value.kind === 'array' && value.elements.length === 0 && (!value.filler || idle(value.filler)));
  return (
    parameters.length + block.statements.length === 0 &&
    [...bases, ...fields].every(({ value }) => idle(value))
  );
}

function enter(
  run: Evaluation,
  body: FunctionBody,
  args: readonly Expression[],
  self: Pointer | undefined,
  execute: () => void,
): void {
  if (run.depth >= DEPTH_LIMIT) throw new Refusal(`it nests more than ${DEPTH_LIMIT} calls`);
  const frame: Frame = { locals: new Map(), self };
  body.parameters.forEach((parameter, index) => {
    const storage = run.allocate(parameter.type);
    initialize(run, storage.start, parameter.type, args[index]);
    frame.locals.set(parameter, storage);
  });
  const caller = run.frame;
  run.frame = frame;
  run.depth++;
  try {
    execute();
  } finally {
    run.frame = caller;
    run.depth--;
  }
}

type Outcome = 'next' | 'break' | 'continue' | 'return';

/** Runs the statements of one call. */
class Executor {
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
