import { innermostElement, isConst, isScalar } from '../model';
import type { CheckedProgram, FunctionBody, LocalDefinition, VariableEntity } from '../model';
import { childrenOf, isExpression, isInstance, rootVariable, type Node } from '../model/walk';
import type { Warn } from '.';

interface History {
  readonly definition: LocalDefinition;
  /** How many of its uses only assign to it. */
  assignments: number;
  /** Something earlier in the text may have given it a value. */
  maybeSet: boolean;
  readonly loopDepth: number;
}

/** Unused variables, and reads that come before anything could have set the variable. */
export function checkLocals(
  program: CheckedProgram,
  { block }: FunctionBody,
  warn: Warn,
  generic: boolean,
): void {
  const histories = new Map<VariableEntity, History>();
  let loopDepth = 0;
  let hasLabels = false;

  const read = (node: Node) => {
    const named = isExpression(node) ? rootVariable(node) : undefined;
    const history = named && histories.get(named.variable);
    // A later round of a loop may read what an earlier one set further down.
    if (!named || !history || history.maybeSet || hasLabels || history.loopDepth < loopDepth) return;
    if (!isExpression(node) || !isScalar(node.type)) return;
    const message = `\`${named.variable.name}\` is used before it is given a value`;
    warn({ code: 'used-before-set', message, span: named.span, help: 'Initialise it where it is declared.' });
    history.maybeSet = true;
  };
  const visit = (node: Node, onlyRead = false): void => {
    if (node.kind === 'declaration') return node.variables.forEach(define);
    if (node.kind === 'label') hasLabels = true;
    if (node.kind === 'load') read(node.operand);
    if (node.kind === 'modify') read(node.target);
    const history = node.kind === 'variable' && !onlyRead ? histories.get(node.variable) : undefined;
    if (history) history.maybeSet = true;
    const target =
      node.kind === 'expression' && node.expression.kind === 'assign'
        ? rootVariable(node.expression.target)
        : undefined;
    const assigned =
      target && target.variable.type.kind !== 'reference' ? histories.get(target.variable) : undefined;
    if (assigned) assigned.assignments++;

    const children = node.kind === 'assign' ? childrenOf(node).toReversed() : childrenOf(node);
    if (node.kind === 'loop') loopDepth++;
    for (const child of children)
      if (child) visit(child, node.kind === 'load' || (onlyRead && node.kind === 'member'));
    if (node.kind === 'loop') loopDepth--;
  };
  const define = (definition: LocalDefinition) => {
    const { variable, initializer } = definition;
    const maybeSet =
      initializer.kind !== 'uninitialized' ||
      variable.storage !== 'automatic' ||
      variable.type.kind === 'array';
    visit(initializer);
    histories.set(variable, { definition, assignments: 0, maybeSet, loopDepth });
  };
  visit(block);

  for (const { definition, assignments } of generic ? [] : histories.values()) {
    const { variable, initializer } = definition;
    if (variable.uses > assignments || initializer.kind === 'call' || !isPointlessIfUnused(program, variable))
      continue;
    const message = `\`${variable.name}\` is ${assignments > 0 ? 'set' : 'declared'} but never used`;
    warn({ code: 'unused-variable', message, span: variable.span });
  }
}

/** An object whose constructor or destructor does something may exist for that alone. */
function isPointlessIfUnused(program: CheckedProgram, variable: VariableEntity): boolean {
  if (
    variable.hidden ||
    variable.name === '' ||
    variable.attributes?.maybeUnused ||
    variable.detail.boundType
  )
    return false;
  if (variable.memory === 'shared' && !variable.defined) return false;
  const element = innermostElement(variable.type);
  if (element.kind !== 'class') return true;
  const initializer = program.initializerOf(variable)?.kind;
  return (
    !program.destructorOf(element.entity) && (initializer === 'uninitialized' || initializer === 'record')
  );
}

export function checkUnusedGlobals(program: CheckedProgram, warn: Warn): void {
  for (const entity of [...program.variables, ...program.functions]) {
    const { name, span, parent } = entity;
    if (!entity.internal || entity.library || entity.uses > 0 || entity.attributes?.maybeUnused) continue;
    if (parent?.kind !== 'namespace' || isInstance(entity) || entity.constexpr) continue;
    const pointless =
      entity.kind === 'function'
        ? !entity.inline
        : !isConst(entity.type) && isPointlessIfUnused(program, entity);
    if (pointless)
      warn({ code: `unused-${entity.kind}`, message: `\`${name}\` is declared but never used`, span });
  }
}
