import type { Span } from '../../../ir/span';
import type { Addressable, Parent } from './entity';
import type { Expression, ExpressionOf } from './expression';
import type { FunctionBody, Statement } from './statement';

export type Node = Expression | Statement;

export function isExpression(node: Node): node is Expression {
  return 'category' in node;
}

const NONE: readonly Node[] = [];

/** What lies directly inside a node, in source order. Absent parts are `undefined`. */
export function childrenOf(it: Node): readonly (Node | undefined)[] {
  switch (it.kind) {
    case 'member':
      return [it.object];
    case 'base':
    case 'derived':
    case 'address':
    case 'decay':
    case 'load':
    case 'convert':
    case 'unary':
    case 'dynamic-cast':
    case 'typeid':
    case 'member-pointer-cast':
      return [it.operand];
    case 'dereference':
    case 'delete':
      return [it.pointer];
    case 'binary':
    case 'compare':
    case 'logical':
    case 'difference':
    case 'comma':
      return [it.left, it.right];
    case 'offset':
      return [it.pointer, it.index];
    case 'conditional':
    case 'if':
      return [it.condition, it.ifTrue, it.ifFalse];
    case 'assign':
      return [it.target, it.value];
    case 'modify':
      return [it.target, it.operand, it.value];
    case 'call':
      return it.object ? [it.object, ...it.args] : it.args;
    case 'indirect-call':
      return [it.object, it.callee, ...it.args];
    case 'launch':
      return [it.kernel, it.configure, ...it.args];
    case 'construct':
      return it.args;
    case 'record':
      return [...it.bases, ...it.fields].map(({ value }) => value);
    case 'with-this':
    case 'temporary':
    case 'throw':
    case 'return':
      return [it.value];
    case 'array':
      return [...it.elements, it.filler];
    case 'array-copy':
      return [it.source, it.element];
    case 'new':
      return [...it.placement, it.count, it.initializer];
    case 'member-at':
      return [it.object, it.pointer];
    case 'statements':
      return [...it.statements, it.result];
    case 'va-start':
    case 'va-arg':
      return [it.list];
    case 'asm':
      return [...it.outputs.map(({ target }) => target), ...it.inputs];
    case 'block':
      return it.statements;
    case 'declaration':
      return it.variables.flatMap(({ bytes, initializer }) => [bytes, initializer]);
    case 'expression':
      return [it.expression];
    case 'loop':
      return it.testFirst
        ? [it.declared?.initializer, it.condition, it.step, it.body]
        : [it.body, it.condition];
    case 'switch':
      return [it.value, it.body];
    case 'try':
      return [it.body, ...it.handlers.flatMap(({ copy, body }) => [copy, body])];
    default:
      return NONE;
  }
}

/** A body's initialisers and its block. */
export function rootsOf({ delegate, bases, fields, block }: FunctionBody): readonly Node[] {
  return [...(delegate ? [delegate] : []), ...[...bases, ...fields].map(({ value }) => value), block];
}

/** Visits `node` and everything inside it, parents first. */
export function forEachNode(node: Node, visit: (node: Node) => void): void {
  visit(node);
  for (const child of childrenOf(node)) if (child) forEachNode(child, visit);
}

export function containsNode(node: Node, test: (node: Node) => boolean): boolean {
  if (test(node)) return true;
  for (const child of childrenOf(node)) if (child && containsNode(child, test)) return true;
  return false;
}

/** Whether it was made from a template, or lies inside something that was. */
export function isInstance(entity: Addressable | Parent): boolean {
  if ('templateArguments' in entity && entity.templateArguments !== undefined) return true;
  return entity.parent !== undefined && isInstance(entity.parent);
}

/** The variable that a glvalue is, or is a member or an element of. */
export function rootVariable(it: Expression): ExpressionOf<'variable'> | undefined {
  switch (it.kind) {
    case 'variable':
      return it;
    case 'member':
      return it.field.type.kind === 'reference' ? undefined : rootVariable(it.object);
    case 'base':
    case 'convert':
      return it.category === 'prvalue' ? undefined : rootVariable(it.operand);
    case 'dereference': {
      const array = it.pointer.kind === 'offset' ? it.pointer.pointer : it.pointer;
      return array.kind === 'decay' ? rootVariable(array.operand) : undefined;
    }
    default:
      return undefined;
  }
}

/** The last character of a span, such as a block's closing brace. */
export function endOf({ file, endLine, endColumn }: Span): Span {
  return { file, line: endLine, column: Math.max(1, endColumn - 1), endLine, endColumn };
}
