// A block barrier that some threads go round. It works only by the luck that they then reach no other.
import type { FunctionBody, VariableEntity } from '../model';
import { childrenOf, containsNode, forEachNode, type Node } from '../model/walk';
import type { Warn } from '.';

/** A test of whether an expression is computed from `threadIdx` by arithmetic alone. */
function findVarying({ block }: FunctionBody): (node: Node) => boolean {
  const varying = new Set<VariableEntity>();
  const varies = (node: Node): boolean => {
    if (node.kind === 'variable') {
      const { variable } = node;
      return varying.has(variable) || (variable.library && variable.name === 'threadIdx');
    }
    // Memory, or a call such as `__syncthreads_or`, may well give all threads one value.
    if (node.kind === 'call' || node.kind === 'dereference') return false;
    return childrenOf(node).some((child) => child !== undefined && varies(child));
  };
  forEachNode(block, (node) => {
    if (node.kind !== 'declaration') return;
    for (const { variable, initializer } of node.variables) if (varies(initializer)) varying.add(variable);
  });
  return varies;
}

const isBarrier = (node: Node) => node.kind === 'call' && node.function.attributes?.op === 'barrier.block';

export function checkBarriers(body: FunctionBody, warn: Warn): void {
  if (!containsNode(body.block, isBarrier)) return;
  const varies = findVarying(body);
  const visit = (node: Node, split?: Node): void => {
    if (split && isBarrier(node)) {
      warn({
        code: 'conditional-barrier',
        message: 'some threads of a block may skip this `__syncthreads()`',
        span: node.span,
        notes: [
          { text: 'This condition depends on `threadIdx`.', span: split.span },
          { text: 'The barrier then waits until those threads exit, and goes wrong if they reach another.' },
        ],
        help: 'Keep the work under the `if`, and move the barrier out of it.',
      });
    }
    const condition = node.kind === 'if' && varies(node.condition) ? node.condition : split;
    for (const child of childrenOf(node)) if (child) visit(child, condition);
  };
  visit(body.block);
}
