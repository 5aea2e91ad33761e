import { isScalar } from '../check/model';
import type { FunctionBody, VariableEntity } from '../check/model';
import { childrenOf, rootsOf, type Node } from '../check/model/walk';
import { sameScalar } from './abi';

/** How a body treats its variables, which decides where they live. */
export interface Usage {
  /** These need an address. */
  readonly addressed: ReadonlySet<VariableEntity>;
  /** These may change after they are initialised. */
  readonly changed: ReadonlySet<VariableEntity>;
  readonly nodeCount: number;
  readonly callsAlloca: boolean;
  /** It has no loop, label, handler, static local, `alloca` or variable argument list. */
  readonly straight: boolean;
}

/** What is done with a glvalue. Dropping one counts as reading it. */
type Need = 'read' | 'write' | 'address';

const known = new WeakMap<FunctionBody, Usage>();

export function usageOf(body: FunctionBody): Usage {
  let usage = known.get(body);
  if (!usage) known.set(body, (usage = analyze(rootsOf(body))));
  return usage;
}

export function analyze(roots: readonly Node[]): Usage {
  const addressed = new Set<VariableEntity>();
  const changed = new Set<VariableEntity>();
  let nodeCount = 0;
  let straight = true;
  let callsAlloca = false;

  const visit = (node: Node, need: Need) => {
    nodeCount++;
    if (node.kind === 'variable') {
      if (need === 'address') addressed.add(node.variable);
      if (need !== 'read') changed.add(node.variable);
    }
    if (node.kind === 'call' && node.function.attributes?.op === 'alloca') callsAlloca = true;
    if (!isStraight(node)) straight = false;
    for (const child of childrenOf(node)) if (child) visit(child, needOf(child, node, need));
  };
  for (const root of roots) visit(root, 'address');
  return { addressed, changed, nodeCount, callsAlloca, straight: straight && !callsAlloca };
}

function isStraight(node: Node): boolean {
  if (node.kind === 'declaration') {
    return node.variables.every(({ variable, bytes }) => variable.storage === 'automatic' && !bytes);
  }
  return node.kind !== 'loop' && node.kind !== 'label' && node.kind !== 'try' && node.kind !== 'va-start';
}

/** For a pointer, the need is that of the array that it decayed from. */
function needOf(child: Node, parent: Node, need: Need): Need {
  switch (parent.kind) {
    case 'load':
    case 'expression':
      return 'read';
    case 'loop':
      return child === parent.step ? 'read' : 'address';
    case 'assign':
    case 'modify':
      return child === parent.target && need !== 'address' ? 'write' : 'address';
    case 'asm':
    case 'va-start':
    case 'va-arg':
      return 'write';
    case 'comma':
      return child === parent.left ? 'read' : need;
    case 'conditional':
      return need === 'read' && (isScalar(parent.type) || parent.type.kind === 'void') ? need : 'address';
    case 'convert':
      if (parent.conversion === 'discard') return 'read';
      return parent.category !== 'prvalue' && sameScalar(parent.type, parent.operand.type) ? need : 'address';
    case 'member':
    case 'dereference':
    case 'offset':
    case 'decay':
      return need;
    default:
      return 'address';
  }
}
