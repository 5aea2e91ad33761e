import type { Side } from '../../../ir/module';
import type { ExecutionSpace, FunctionEntity, Parent } from '../model';

export function isLambda({ parent, role }: FunctionEntity): boolean {
  return parent?.kind === 'class' && parent.closure === true && role === 'method';
}

export function enclosingFunction(entity: Parent | undefined): FunctionEntity | undefined {
  return entity?.parent?.kind === 'function'
    ? entity.parent
    : entity?.parent && enclosingFunction(entity.parent);
}

/** A student's lambda without qualifiers takes those of the function around it. Implicit members run anywhere. */
export function spaceOf(entity: FunctionEntity): ExecutionSpace {
  if (!entity.inferredSpace) return entity.space;
  if (!isLambda(entity) || entity.library || entity.synthesized) return 'both';
  const around = enclosingFunction(entity);
  const space = around ? spaceOf(around) : 'host';
  return space === 'kernel' ? 'device' : space;
}

/** nvcc drops the call of an empty constructor before it asks which side that is for. */
function isEmptyConstructor({ role, detail: { body } }: FunctionEntity): boolean {
  if (
    role !== 'constructor' ||
    !body ||
    body.delegate ||
    body.parameters.length + body.block.statements.length > 0
  )
    return false;
  return [...body.bases, ...body.fields].every(({ value }) => value.kind === 'uninitialized');
}

export function runsOn(entity: FunctionEntity, side: Side): boolean {
  const space = spaceOf(entity);
  return (
    space === 'both' ||
    (space === 'host') === (side === 'host') ||
    (side === 'device' && isEmptyConstructor(entity))
  );
}
