import type { Side } from '../../../ir/module';
import type { Span } from '../../../ir/span';
import { innermostElement } from '../model';
import type { Expression, FunctionEntity, LocalDefinition, Type } from '../model';
import { childrenOf, isExpression, isInstance, rootsOf, rootVariable, type Node } from '../model/walk';
import { checkAddressTaken, checkCall } from './calls';
import { checkLocal } from './declarations';
import type { Site } from './findings';
import { checkUse, type Use } from './variables';

const HOST_ONLY: Partial<Record<Node['kind'], [what: string, help: string]>> = {
  throw: ['exceptions', 'Report the failure through a result or a flag in memory.'],
  try: ['exceptions', 'Report the failure through a result or a flag in memory.'],
  'dynamic-cast': ['`dynamic_cast`', 'Use a virtual function, or `static_cast` if the type is known.'],
  typeid: ['`typeid`', 'Use a virtual function or a tag member.'],
};

/** A destructor's call, which has no node of its own. */
interface Destruction {
  readonly kind: 'destruction';
  readonly function: FunctionEntity;
  readonly span: Span;
}

/** Told of each node that a side compiles. */
export type NodeObserver = (site: Site, node: Node | Destruction) => void;

/** Follows calls, looking at each function once for each side. */
export class Walker {
  private readonly seen = { host: new Set<FunctionEntity>(), device: new Set<FunctionEntity>() };

  constructor(private readonly observe?: NodeObserver) {}

  enter(from: Site, named: FunctionEntity, at: Span): void {
    const { program, side } = from;
    const entity = program.definitionOf(named);
    const implicit = entity.library || entity.synthesized;
    // Nothing in a plain function of our headers can depend on the student's code.
    if (this.seen[side].has(entity) || (entity.library && !isInstance(entity))) return;
    this.seen[side].add(entity);
    const body = program.bodyOf(entity);
    if (!body) return;
    const site: Site = implicit
      ? { ...from, blame: from.blame ?? at, inLibrary: from.inLibrary || entity.library }
      : { ...from, owner: entity, blame: undefined, inLibrary: false };
    if (side === 'device')
      for (const call of entity.detail.constantCalls ?? []) checkCall(site, call.function, call.span);
    for (const root of rootsOf(body)) this.visit(site, root);
    if (entity.role !== 'destructor' || entity.parent?.kind !== 'class' || entity.parent.key === 'union')
      return;
    for (const { type } of entity.parent.fields) this.destroy(site, type, entity.span);
    for (const base of entity.parent.bases)
      this.destruct(site, program.destructorOf(base.entity), entity.span);
  }

  private call(site: Site, callee: FunctionEntity | undefined, at: Span): void {
    if (!callee || !checkCall(site, callee, at)) return;
    if (callee.space !== 'kernel') this.enter(site, callee, at);
  }

  private destruct(site: Site, destructor: FunctionEntity | undefined, span: Span): void {
    if (destructor) this.observe?.(site, { kind: 'destruction', function: destructor, span });
    this.call(site, destructor, span);
  }

  private destroy(site: Site, type: Type, at: Span): void {
    const element = innermostElement(type);
    if (element.kind === 'class' && element.entity.layout)
      this.destruct(site, site.program.destructorOf(element.entity), at);
  }

  private define(site: Site, definition: LocalDefinition): void {
    const { variable, initializer, bytes } = definition;
    checkLocal(site, definition);
    if (variable.memory) return;
    if (bytes) this.visit(site, bytes);
    if (!variable.constexpr) this.visit(site, initializer);
    this.destroy(site, variable.type, variable.span);
  }

  private visit(site: Site, node: Node, use: Use = 'address'): void {
    const named = isExpression(node) ? rootVariable(node) : undefined;
    if (named && isExpression(node)) {
      checkUse(site, named, node, use);
      return this.visitIndexes(site, node);
    }
    if (node.kind === 'declaration')
      return node.variables.forEach((definition) => this.define(site, definition));
    const taken =
      node.kind === 'if' || node.kind === 'conditional'
        ? decidedBySide(node.condition, site.side)
        : undefined;
    if (taken !== undefined && (node.kind === 'if' || node.kind === 'conditional')) {
      const arm = taken ? node.ifTrue : node.ifFalse;
      return arm && this.visit(site, arm);
    }
    this.observe?.(site, node);
    this.checkNode(site, node);
    for (const child of childrenOf(node)) if (child) this.visit(site, child, useOf(child, node, use));
  }

  private visitIndexes(site: Site, it: Expression): void {
    if (it.kind === 'offset') this.visit(site, it.index);
    const [inner] = childrenOf(it);
    if (inner && isExpression(inner)) this.visitIndexes(site, inner);
  }

  private checkNode(site: Site, node: Node): void {
    const { findings, side, inLibrary } = site;
    const { span } = node;
    const hostOnly = side === 'device' && !inLibrary ? HOST_ONLY[node.kind] : undefined;
    if (hostOnly) {
      const [what, help] = hostOnly;
      findings.error({
        code: 'host-feature-on-device',
        message: `device code cannot use ${what}`,
        span,
        help,
      });
    }
    if (
      side === 'device' &&
      !inLibrary &&
      !site.blame &&
      isExpression(node) &&
      node.type.kind === 'float' &&
      node.type.size > 8
    ) {
      findings.warn({
        code: 'long-double-on-device',
        message: '`long double` is treated as `double` in device code',
        span,
      });
    }
    switch (node.kind) {
      case 'call':
      case 'construct':
        return this.call(site, node.function, span);
      case 'temporary':
        return this.destroy(site, node.type, span);
      case 'new':
        return this.call(site, node.allocator, span);
      case 'delete':
        return this.destruct(site, node.destructor, span);
      case 'function':
        // The student's kernels are looked at anyway, and in the device pass.
        if (node.function.space !== 'kernel') {
          if (checkAddressTaken(site, node.function, span)) this.enter(site, node.function, span);
        } else if (node.function.library) {
          this.enter({ ...site, side: 'device' }, node.function, span);
        }
        return;
    }
  }
}

function useOf(child: Node, parent: Node, use: Use): Use {
  if (parent.kind === 'load' || (parent.kind === 'convert' && parent.conversion === 'discard')) return 'read';
  if (parent.kind === 'assign' || parent.kind === 'modify')
    return child === parent.target ? 'write' : 'address';
  const passesOn = parent.kind === 'conditional' || parent.kind === 'comma' || parent.kind === 'convert';
  return passesOn && parent.category !== 'prvalue' ? use : 'address';
}

/** The value of a header's test for the side that it is compiled for. */
function decidedBySide(condition: Expression, side: Side): boolean | undefined {
  if (condition.kind === 'call')
    return condition.function.attributes?.op === 'onDevice' ? side === 'device' : undefined;
  const inner = condition.kind === 'unary' ? decidedBySide(condition.operand, side) : undefined;
  return inner === undefined ? undefined : !inner;
}
