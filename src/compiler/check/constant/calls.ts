import { CHAR, integerOf, isScalar, layoutOf, pointerTo, qualifiedName, VOID } from '../model';
import type { Expression, ExpressionOf, FunctionBody, FunctionEntity } from '../model';
import type { Evaluation, Frame } from './evaluation';
import { Executor } from './executor';
import { asMember, evaluate, locate } from './expressions';
import { dataSize, initialize } from './initialize';
import { advance, asInteger, fieldOf, isTrue, Refusal, type Pointer, type Value } from './memory';

const DEPTH_LIMIT = 512;

/** `into` receives a result of class type. */
export function call(run: Evaluation, it: ExpressionOf<'call' | 'indirect-call'>, into?: Pointer): Value {
  const [callee, adjustment] = it.kind === 'call' ? [it.function, 0] : resolve(evaluate(run, it.callee));
  if (callee.virtualSlot !== undefined) throw new Refusal('a virtual call is resolved only at run time');
  const folded =
    callee.library && !it.object && it.args.length === 1 ? fold(run, callee.name, it.args[0]) : undefined;
  if (folded !== undefined) return folded;
  const body = constantBody(run, callee);
  const self = it.object && advance(locate(run, it.object), adjustment);
  const frame = frameFor(run, body, it.args, self);
  const key = self ? undefined : keyOf(run, callee, frame);
  const known = key === undefined ? undefined : run.results.get(key);
  if (known !== undefined) return known;

  const type = callee.type.result;
  const result = into ?? run.allocate(type).start;
  enter(run, frame, () => {
    const outcome = new Executor(run, result, type).execute(body.block);
    if (outcome !== 'return' && type.kind !== 'void') {
      throw new Refusal(`\`${qualifiedName(callee)}\` ends without returning a value`);
    }
  });
  if (type.kind !== 'reference' && !isScalar(type)) return 0n;
  const value = run.read(result, type);
  if (key !== undefined && typeof value !== 'object') run.results.set(key, value);
  return value;
}

function keyOf(run: Evaluation, callee: FunctionEntity, { locals }: Frame): string | undefined {
  let key = `${callee.id}`;
  for (const [{ type }, { start }] of locals) {
    if (!integerOf(type)) return undefined;
    key += ` ${asInteger(run.read(start, type))}`;
  }
  return key;
}

/** The few functions of the C library that nvcc folds. */
function fold(run: Evaluation, name: string, argument: Expression): Value | undefined {
  if (name === 'strlen') return lengthOf(run, locate(run, argument));
  const { kind } = argument.type;
  if (name === 'ceil' && (kind === 'float' || kind === 'integer'))
    return Math.ceil(Number(evaluate(run, argument)));
  if (name !== 'abs' || kind !== 'integer') return undefined;
  const value = asInteger(evaluate(run, argument));
  return value < 0n ? -value : value;
}

function lengthOf(run: Evaluation, text: Pointer): bigint {
  let length = 0;
  while (isTrue(run.read(advance(text, length), CHAR))) length++;
  return BigInt(length);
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
  enter(run, frameFor(run, body, it.args, self), () => {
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

function frameFor(
  run: Evaluation,
  { parameters }: FunctionBody,
  args: readonly Expression[],
  self?: Pointer,
): Frame {
  const frame: Frame = { locals: new Map(), self };
  parameters.forEach((parameter, index) => {
    const storage = run.allocate(parameter.type);
    initialize(run, storage.start, parameter.type, args[index]);
    frame.locals.set(parameter, storage);
  });
  return frame;
}

function enter(run: Evaluation, frame: Frame, execute: () => void): void {
  if (run.depth >= DEPTH_LIMIT) throw new Refusal(`it nests more than ${DEPTH_LIMIT} calls`);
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
