import type { Operand } from '../../ir/instruction';
import { isScalar, layoutOf } from '../check/model';
import type { FunctionBody, FunctionEntity } from '../check/model';
import { livesInMemory } from './abi';
import { memoryAt, type Activation, type Lowering } from './context';
import { fullExpression } from './lifetimes';
import { bindParameter } from './locals';
import { ObjectParts } from './object-parts';
import { bind } from './places';
import { lowerStatements } from './statements';
import { usageOf } from './usage';

const NODE_LIMIT = 40;
const DEPTH_LIMIT = 4;

function canInline({ library, type, role, space, parent, attributes }: FunctionEntity): boolean {
  if (!library || type.variadic || space === 'kernel' || role === 'destructor' || attributes?.noreturn)
    return false;
  if (attributes?.outline) return false;
  return role !== 'constructor' || (parent?.kind === 'class' && !layoutOf(parent).dynamic);
}

/**
 * Expands a small function of our headers, such as `std::move` or `vector::operator[]`, in its caller. That is
 * much faster to interpret, and its accesses take the span of the student's expression.
 */
export function inlineCall(
  f: Lowering,
  entity: FunctionEntity,
  body: FunctionBody,
  args: readonly Operand[],
): { result?: Operand } | undefined {
  const { b, activation: caller } = f;
  const depth = (caller.inlined?.depth ?? 0) + 1;
  const resultType = entity.type.result;
  if (depth > DEPTH_LIMIT || !canInline(entity)) return undefined;
  const usage = usageOf(body);
  if (!usage.straight || usage.nodeCount > NODE_LIMIT) return undefined;

  const { statements } = body.block;
  const register = f.registerType(resultType);
  const only =
    statements.length === 1 && statements[0].kind === 'return' && register ? statements[0].value : undefined;
  const inlined = {
    span: b.span,
    exit: b.newBlock(),
    depth,
    result: register && !only ? b.newRegister(register) : undefined,
  };
  const operands = args.map((operand) => b.keep(operand));
  const activation: Activation = {
    usage,
    homes: new Map(),
    visible: false,
    resultType,
    mark: f.cleanups.top,
    resultAddress: livesInMemory(resultType, f.side) ? operands.shift() : undefined,
    self: entity.role === 'free' ? undefined : operands.shift(),
    namedResult: body.namedResult,
    inlined,
  };
  const { beforeArms, extending } = f;
  Object.assign(f, { activation, beforeArms: undefined, extending: undefined });
  body.parameters.forEach((parameter, index) => {
    const { type } = parameter;
    if (isScalar(type) && f.registerType(type) && !usage.changed.has(parameter)) {
      activation.homes.set(parameter, { kind: 'value', value: operands[index] });
    } else {
      bindParameter(f, parameter, operands[index]);
    }
  });

  let result: Operand | undefined = inlined.result;
  if (only) {
    result = fullExpression(f, () => bind(f, resultType, only));
    // It may be a variable of the caller's, which the rest of the expression could change.
    if (operands.includes(result) && resultType.kind !== 'reference') result = b.snapshot(result);
  } else {
    if (entity.role === 'constructor' && entity.parent?.kind === 'class' && activation.self !== undefined) {
      new ObjectParts(f, entity.parent, memoryAt(activation.self)).construct(body);
    }
    lowerStatements(f, statements);
    f.cleanups.close(activation.mark);
    b.place(inlined.exit);
  }
  Object.assign(f, { activation: caller, beforeArms, extending });
  return { result };
}
