import { qualifiedName } from '../model';
import type { Expression, FunctionBody, FunctionEntity, Statement } from '../model';
import { childrenOf, endOf, forEachNode, rootVariable, type Node } from '../model/walk';
import type { Warn } from '.';
import { integerValue } from './expressions';

export function checkReturns(
  entity: FunctionEntity,
  { block }: FunctionBody,
  warn: Warn,
  isMain: boolean,
): void {
  const { result } = entity.type;
  if (result.kind === 'void' || entity.role === 'constructor' || entity.role === 'destructor') return;
  if (!isMain && canFinish(block)) {
    warn({
      code: 'missing-return',
      message: `\`${qualifiedName(entity)}\` can reach its end without returning a value`,
      span: endOf(block.span),
      help: 'Return a value on every path. Otherwise the caller gets garbage.',
    });
  }
  forEachNode(block, (node) => {
    if (node.kind !== 'return' || !node.value) return;
    const local = result.kind === 'reference' ? rootVariable(node.value) : addressedVariable(node.value);
    const { storage, type, name } = local?.variable ?? {};
    if (!local || type?.kind === 'reference' || (storage !== 'automatic' && storage !== 'parameter')) return;
    warn({
      code: 'returns-local-address',
      message: `this returns the address of \`${name}\`, which is gone once the function returns`,
      span: local.span,
      help: 'Return the value itself, or let the caller pass in the memory to fill.',
    });
  });
}

function addressedVariable(pointer: Expression): ReturnType<typeof rootVariable> {
  if (pointer.kind === 'convert' && pointer.conversion === 'retype')
    return addressedVariable(pointer.operand);
  return pointer.kind === 'address' || pointer.kind === 'decay' ? rootVariable(pointer.operand) : undefined;
}

/** Whether control can run off the end of a statement. */
function canFinish(it: Statement): boolean {
  switch (it.kind) {
    case 'return':
    case 'goto':
    case 'break':
    case 'continue':
      return false;
    case 'expression':
      return !neverReturns(it.expression);
    case 'block':
      return it.statements.reduce((live, next) => next.kind === 'label' || (live && canFinish(next)), true);
    case 'if': {
      const known = integerValue(it.condition);
      const [first, second] = [canFinish(it.ifTrue), !it.ifFalse || canFinish(it.ifFalse)];
      return known === undefined ? first || second : known === 0n ? second : first;
    }
    case 'loop': {
      const endless = !it.condition || (integerValue(it.condition) ?? 0n) !== 0n;
      return breaksOut(it.body) || (!endless && (it.testFirst || canFinish(it.body)));
    }
    case 'switch': {
      const covered = it.otherwise !== undefined || isEnumeration(it.value);
      return !covered || breaksOut(it.body) || canFinish(it.body);
    }
    case 'try':
      return canFinish(it.body) || it.handlers.some(({ body }) => canFinish(body));
    default:
      return true;
  }
}

function isEnumeration(it: Expression): boolean {
  return it.type.kind === 'enum' || (it.kind === 'convert' && isEnumeration(it.operand));
}

function neverReturns(it: Expression): boolean {
  if (it.kind === 'convert') return neverReturns(it.operand);
  if (it.kind === 'conditional') {
    const known = integerValue(it.condition);
    return known !== undefined && neverReturns(known === 0n ? it.ifFalse : it.ifTrue);
  }
  const attributes = it.kind === 'call' ? it.function.attributes : undefined;
  return (
    it.kind === 'throw' ||
    it.kind === 'unreachable' ||
    attributes?.noreturn === true ||
    attributes?.op === 'trap'
  );
}

function breaksOut(it: Node): boolean {
  if (it.kind === 'loop' || it.kind === 'switch') return false;
  return it.kind === 'break' || childrenOf(it).some((child) => child !== undefined && breaksOut(child));
}
