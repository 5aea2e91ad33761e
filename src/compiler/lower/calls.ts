import type { Operand } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import { layoutOf } from '../check/model';
import type { Expression, ExpressionOf, FunctionEntity, FunctionType, Type } from '../check/model';
import { runsOn } from '../check/spaces/sides';
import { livesInMemory, POINTER_BYTES } from './abi';
import { addressOf, loadPointer } from './access';
import { labelArgument } from './allocation-names';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { wrongSideReason } from './forwarders';
import { initialize } from './initialize';
import { inlineCall } from './inline';
import { emitIntrinsic } from './intrinsics';
import { destroyLater } from './lifetimes';
import type { Placement } from './linker';
import { resolveMemberFunction } from './member-pointers';
import { constantOf } from './operands';
import { address, bind, steady } from './places';
import { value } from './values';
import { packVariadic } from './variadics';

const SEQUENCED_OPERATORS = new Set(['<<', '>>', '[]', '&&', '||', ',', '->*']);
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;

/** Gives the result, or a pointer to it if it lives in memory. That is `into`, if given. */
export function call(
  f: Lowering,
  it: ExpressionOf<'call' | 'indirect-call'>,
  into?: MemoryPlace,
): Operand | undefined {
  const signature = it.kind === 'call' ? it.function.type : it.signature;
  const operator = it.kind === 'call' ? it.operator : undefined;
  const backwards = goesRightToLeft(f, operator);
  // A member operator's object is its left operand. Any other object, like a callee, is evaluated first.
  const objectLast = backwards && operator !== undefined && operator !== '()';
  const object = () => (it.object ? [f.b.keep(steady(f, address(f, it.object), it.args))] : []);

  let self = objectLast ? [] : object();
  let callee = it.kind === 'indirect-call' ? steady(f, value(f, it.callee), it.args) : undefined;
  const args = lowerArguments(f, signature, it.args, backwards);
  if (objectLast) self = object();

  const b = f.at(it.span);
  const inMemory = livesInMemory(signature.result, f.side);
  const result = inMemory ? [b.keep(addressOf(f, into ?? f.scratch(signature.result)))] : [];
  if (callee !== undefined && it.object) [callee, self[0]] = resolveMemberFunction(f, callee, self[0]);
  else if (it.kind === 'call' && it.virtual) callee = virtualFunction(f, self[0], it.function);

  const operands = [...result, ...self, ...args];
  if (callee !== undefined) {
    return (
      emitCall(f, callee, signature.result, operands, it.kind === 'call' && it.function.noexcept) ?? result[0]
    );
  }
  if (it.kind !== 'call') return undefined;
  const returned = invoke(f, it.function, operands);
  signature.parameters.forEach((_, index) => labelArgument(f, it.function, it.args[index], args[index]));
  return returned ?? result[0];
}

/** `prepare` runs between the arguments and the constructor. */
export function construct(
  f: Lowering,
  it: ExpressionOf<'construct'>,
  to: MemoryPlace,
  base: Placement | undefined,
  prepare: () => void,
): void {
  const args = lowerArguments(f, it.function.type, it.args, !it.braced && goesRightToLeft(f));
  f.at(it.span);
  prepare();
  const shares = it.type.kind === 'class' && layoutOf(it.type.entity).virtualBases.length > 0;
  invoke(f, it.function, [addressOf(f, to), ...args], shares ? base : undefined);
}

/** Where C++ leaves the order open, GCC evaluates arguments from the right and nvcc from the left. */
export function goesRightToLeft(f: Lowering, operator = ''): boolean {
  return ASSIGNMENT.test(operator) || (f.side === 'host' && !SEQUENCED_OPERATORS.has(operator));
}

export function lowerArguments(
  f: Lowering,
  { parameters, variadic }: FunctionType,
  args: readonly Expression[],
  backwards: boolean,
): Operand[] {
  const operands: Operand[] = [];
  for (let count = 0; count < args.length; count++) {
    const index = backwards ? args.length - 1 - count : count;
    const operand = lowerArgument(f, parameters[index] ?? args[index].type, args[index]);
    operands[index] = backwards ? operand : steady(f, operand, args.slice(index + 1));
  }
  if (!variadic) return operands;
  const extra = operands.splice(parameters.length);
  return [...operands, packVariadic(f, args.slice(parameters.length), extra)];
}

function lowerArgument(f: Lowering, type: Type, it: Expression): Operand {
  if (!livesInMemory(type, f.side)) return bind(f, type, it);
  f.at(it.span);
  const copy = f.scratch(type);
  initialize(f, copy, type, it);
  destroyLater(f, copy, type);
  return copy.address;
}

export function virtualFunction(f: Lowering, self: Operand, entity: FunctionEntity): Operand {
  const table = loadPointer(f, memoryAt(self));
  return loadPointer(f, memoryAt(table, (entity.virtualSlot ?? 0) * POINTER_BYTES));
}

/** Calls a function by name, at the builder's span, with operands that follow the calling convention. */
export function invoke(
  f: Lowering,
  named: FunctionEntity,
  args: readonly Operand[],
  placement?: Placement,
): Operand | undefined {
  const { b, program } = f;
  const entity = program.definitionOf(named);
  const { span } = b;
  const { result } = entity.type;
  const register = f.registerType(result);
  if (isOnWrongSide(f, entity)) {
    b.end({ op: 'trap', reason: wrongSideReason(entity, f.unit) });
    return register && constantOf(register, 0);
  }
  const body = program.bodyOf(entity);
  const { native, op } = entity.attributes ?? named.attributes ?? {};
  if (!body && op) return emitIntrinsic(f, op, result, args);
  if (!body && native) {
    if (register) return b.compute(register, (dest) => ({ op: 'native', name: native, dest, args }));
    b.emit({ op: 'native', name: native, args });
    return undefined;
  }
  const inlined = body && inlineCall(f, entity, body, args);
  b.span = span;
  if (inlined) return inlined.result;
  const callee = f.linker.functionFor(f.unit, entity, span, placement);
  return emitCall(f, callee, result, args, entity.noexcept || entity.role === 'destructor');
}

/** nvcc only warns when a `__host__ __device__` function does this. Our own headers may call each other freely. */
function isOnWrongSide(f: Lowering, callee: FunctionEntity): boolean {
  if (runsOn(callee, f.side) || callee.constexpr) return false;
  return f.activation.visible || !callee.library;
}

export function emitCall(
  f: Lowering,
  callee: Operand,
  result: Type,
  args: readonly Operand[],
  noexcept: boolean,
): Operand | undefined {
  const unwind = noexcept || f.side === 'device' ? undefined : f.cleanups.unwind();
  const register = f.registerType(result);
  if (register) return f.b.compute(register, (dest) => ({ op: 'call', callee, args, unwind, dest }));
  f.b.emit({ op: 'call', callee, args, unwind, dest: undefined });
  return undefined;
}

/** Calls a function of `ww/support.h` or its neighbours. */
export function callHelper(
  f: Lowering,
  name: string,
  args: readonly Operand[],
  span: Span = f.b.span,
): Operand {
  f.at(span);
  return invoke(f, f.linker.helper(f.unit, name), args) ?? constantOf('i64', 0);
}
