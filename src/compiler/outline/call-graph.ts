import type { Diagnostic } from '../../ir/diagnostic';
import type { Side } from '../../ir/module';
import { type Span, spanContains } from '../../ir/span';
import { type FunctionEntity, qualifiedName } from '../check/model';
import { checkCall } from '../check/spaces/calls';
import { Findings, type Site } from '../check/spaces/findings';
import { isLambda, runsOn, spaceOf } from '../check/spaces/sides';
import type { NodeObserver } from '../check/spaces/walker';
import { placeOf } from '../spans';
import type { CallGraph, GraphEdge, GraphNode } from './types';

/** The checker drops these expressions, so only their diagnostics say what they reached for. */
const REFUSED: Readonly<Record<string, GraphEdge['kind'] | undefined>> = {
  'kernel-not-launched': 'call',
  'not-a-kernel': 'launch',
  'host-variable-on-device': 'use',
  'device-variable-on-host': 'use',
  'constant-write': 'use',
};

const otherSide = (side: Side): Side => (side === 'host' ? 'device' : 'host');

function nameOf(entity: FunctionEntity): string {
  return isLambda(entity) ? `lambda, line ${entity.span.line}` : qualifiedName(entity);
}

/** Collects who calls whom, as the rules for host and device are applied. A template's instances share a node. */
export class GraphBuilder {
  private readonly nodes = new Map<string, GraphNode & { readonly uses: string[] }>();
  private readonly edges = new Map<string, GraphEdge>();
  /** The latest call of the student's into our headers, by where it is written. */
  private readonly entries = new Map<string, { readonly from: string; readonly name: string }>();

  readonly visit: NodeObserver = (site, node) => {
    if (!site.blame) this.node(site, site.owner, site.side);
    if (node.kind === 'launch') {
      const named = node.kernel.kind === 'address' ? node.kernel.operand : undefined;
      if (named?.kind === 'function') this.reach(site, named.function, 'launch', node.span);
    } else if (node.kind === 'call' || node.kind === 'construct' || node.kind === 'destruction') {
      this.reach(site, node.function, 'call', node.span);
    } else if (node.kind === 'function') this.reach(site, node.function, 'address', node.span);
  };

  finish(diagnostics: readonly Diagnostic[]): CallGraph {
    for (const diagnostic of diagnostics) this.addRefused(diagnostic);
    return { nodes: [...this.nodes.values()], edges: [...this.edges.values()] };
  }

  private node({ program }: Site, named: FunctionEntity, side: Side) {
    const entity = program.definitionOf(named);
    const name = nameOf(entity);
    const key = `${side} ${entity.library ? name : placeOf(entity.span)}`;
    const own = entity.library ? {} : { span: entity.span, body: entity.detail.body?.span };
    const node = this.nodes.get(key) ?? { key, name, kind: spaceOf(entity), side, uses: [], ...own };
    this.nodes.set(key, node);
    return node;
  }

  private reach(site: Site, callee: FunctionEntity, kind: GraphEdge['kind'], at: Span): void {
    const findings = new Findings();
    if (kind === 'call') checkCall({ ...site, findings }, callee, at);
    const problem = findings.shown(false).at(0);
    // Inside a library's kernel the side has changed, and the student's function is still on its own.
    const caller = this.node(
      site,
      site.owner,
      runsOn(site.owner, site.side) ? site.side : otherSide(site.side),
    );
    if (!problem && (callee.library || callee.synthesized)) {
      const name = qualifiedName(callee);
      if (site.blame || !callee.library) return;
      this.entries.set(placeOf(at), { from: caller.key, name });
      const plain = callee.role === 'free' && !/operator|__ww/.test(name);
      if (plain && !caller.uses.includes(name)) caller.uses.push(name);
      return;
    }
    const entry = site.blame && this.entries.get(placeOf(site.blame));
    const side =
      callee.space === 'kernel' ? 'device' : runsOn(callee, site.side) ? site.side : otherSide(site.side);
    const from = entry?.from ?? caller.key;
    const to = this.node(site, callee, side).key;
    // A launch names its kernel, and that is not a second edge.
    if (kind === 'address' && this.edges.has(`${from} ${to} launch`)) return;
    this.add({ from, to, kind, through: entry?.name, span: site.blame ?? at, problem });
  }

  private add(edge: GraphEdge): void {
    const key = `${edge.from} ${edge.to} ${edge.kind}${edge.problem ? ' refused' : ''}`;
    if (!this.edges.has(key)) this.edges.set(key, edge);
  }

  private addRefused(problem: Diagnostic): void {
    const { code, span, message } = problem;
    const kind = REFUSED[code];
    const side = code === 'device-variable-on-host' ? 'host' : kind === 'use' ? 'device' : undefined;
    const nodes = [...this.nodes.values()];
    const around = nodes.filter((node) => node.body && spanContains(node.body, span));
    const caller = around.findLast((node) => node.side === side) ?? around.at(-1);
    const quoted = [...message.matchAll(/`([^`]+)`/g)].map(([, name]) => name);
    const name = kind === 'use' ? quoted.at(-1) : quoted.at(0);
    if (!kind || !caller || !name) return;
    if (kind === 'use') {
      const home = code === 'host-variable-on-device' ? 'host' : 'device';
      const key = `${home} variable ${name}`;
      this.nodes.set(key, { key, name, kind: 'variable', side: home, uses: [] });
      return this.add({ from: caller.key, to: key, kind, span, problem });
    }
    const named = nodes.filter((node) => node.name === name || node.name.endsWith(`::${name}`));
    const callee = named.find((node) => node.side === 'device') ?? named.at(0);
    if (callee) this.add({ from: caller.key, to: callee.key, kind, span, problem });
  }
}
