// Finds the checks of an innermost host loop that can be made once, before its first round.
import { type Block, type Input, isValue, type Node, opAt, unitsOf } from '../region/graph';
import { mayTrap } from './emit-nodes';
import type { Access } from './memory';

/** What is the same in every round: an input that the loop never assigns, or a node's result on other terms. */
export interface Term {
  readonly is: 'term';
  readonly id: number;
  readonly from: Input | Node;
  readonly operands: readonly Term[];
}

/** What a pointer must satisfy, besides being a plain address: an access that is allowed, or lying below another. */
export interface Demand {
  /** The pointer, or for a window its value at index 0. */
  readonly origin: Term;
  readonly access?: Access;
  readonly below?: Term;
}

/** The indexes for which one `pointerAdd` of a term gives pointers that meet all the demands on them. */
export interface Window {
  readonly scale: number;
  readonly demands: Demand[];
}

interface Indexed {
  readonly is: 'indexed';
  readonly window: Window;
  readonly origin: Term;
}

interface Decided {
  readonly is: 'decided';
  readonly truth: number;
}

type Fact = Term | Indexed | Decided;

/** How a node can do without its check. `opens` is for the `pointerAdd` whose index must be in the window. */
export type Insight =
  | Fact
  | { readonly is: 'opens'; readonly window: Window }
  | { readonly is: 'fixed'; readonly pointer: Term }
  | { readonly is: 'along' };

export interface Foresight {
  /** Those that can run if the comparisons come out as decided. */
  readonly blocks: readonly Block[];
  readonly insights: ReadonlyMap<Node, Insight>;
  /** For a block whose branch is decided, the index of its target. */
  readonly taken: ReadonlyMap<Block, number>;
  /** On pointers that are terms. */
  readonly demands: readonly Demand[];
  readonly windows: readonly Window[];
}

/** The loads that it takes for terms hold only if no store can reach them, which must be checked as the loop begins. */
export function foresee(loop: readonly Block[]): Foresight {
  const terms = new Terms();
  const { storedTo } = new Survey(loop, terms, new Set());
  return new Survey(loop, terms, storedTo);
}

/** The same work on the same terms gives the same term. */
class Terms {
  private readonly known = new Map<unknown, Term>();

  ofInput(input: Input): Term {
    return this.find(isValue(input) ? input : `${input.type} ${input.literal}`, input, []);
  }

  ofNode(node: Node, operands: readonly Term[]): Term {
    const { instruction, immediate, flags, resultType } = opAt(node.at);
    const manner =
      'operator' in instruction ? instruction.operator : 'mode' in instruction && instruction.mode;
    const work =
      node.does === 'access' ? [node.offset] : [instruction.op, manner, immediate, flags, resultType];
    return this.find([node.does, ...work, ...operands.map(({ id }) => id)].join(), node, operands);
  }

  private find(key: unknown, from: Input | Node, operands: readonly Term[]): Term {
    let term = this.known.get(key);
    if (!term) this.known.set(key, (term = { is: 'term', id: this.known.size, from, operands }));
    return term;
  }
}

/** Only what can be part of an address is worth following, and only what cannot trap can be done early. */
function canBeTerm(node: Node): boolean {
  const { does, at, inputs, results } = node;
  if ([...inputs, ...results].some(({ type }) => type !== 'i32' && type !== 'i64')) return false;
  if (does !== 'compute') return does === 'low' || does === 'high' || does === 'join';
  const { op } = opAt(at).instruction;
  return (op === 'binary' || op === 'convert') && !mayTrap(node);
}

/** One pass through a round. */
class Survey implements Foresight {
  readonly blocks: Block[] = [];
  readonly insights = new Map<Node, Insight>();
  readonly taken = new Map<Block, number>();
  readonly demands: Demand[] = [];
  readonly windows: Window[] = [];
  /** Each word stored through a term, as the term's id and an offset. */
  readonly storedTo = new Set<string>();
  private readonly assigned: Set<Input>;
  private facts = new Map<Input, Fact>();

  constructor(
    loop: readonly Block[],
    private readonly terms: Terms,
    private readonly changing: ReadonlySet<string>,
  ) {
    this.assigned = new Set(loop.flatMap(({ nodes }) => nodes.flatMap(({ results }) => results)));
    const atEntry = new Map([[loop[0], this.facts]]);
    for (const block of loop) {
      const facts = atEntry.get(block);
      if (!facts) continue;
      this.facts = facts;
      for (const target of this.visitBlock(block)) {
        const earlier = atEntry.get(target) ?? facts;
        atEntry.set(target, new Map([...facts].filter(([value, fact]) => earlier.get(value) === fact)));
      }
    }
  }

  /** Gives the blocks that can come next. */
  private visitBlock(block: Block): readonly Block[] {
    this.blocks.push(block);
    for (const node of block.nodes) {
      if (node.does === 'leave') return [];
      const fact = this.visit(node);
      for (const result of node.results) this.facts.delete(result);
      if (fact) this.facts.set(node.results[0], fact);
    }
    const { does, input, targets } = block.ending;
    const condition = does === 'branch' && input ? this.factOf(input) : undefined;
    if (condition?.is !== 'decided') return targets;
    this.taken.set(block, 1 - condition.truth);
    return [targets[1 - condition.truth]];
  }

  private factOf(input: Input): Fact | undefined {
    return this.assigned.has(input) ? this.facts.get(input) : this.terms.ofInput(input);
  }

  private visit(node: Node): Fact | undefined {
    const facts = node.inputs.map((input) => this.factOf(input));
    const [a, b] = facts;
    if (node.does === 'access') return this.access(node, a);
    if (node.results.length === 0) return undefined;
    if (node.does === 'move') return node.inputs[0].type === node.results[0].type ? a : undefined;
    const { instruction } = opAt(node.at);
    if (node.does === 'compute' && instruction.op === 'pointerAdd')
      return this.note(node, this.add(node, a, b));
    if (node.does === 'compute' && instruction.op === 'compare')
      return this.note(node, this.compare(instruction.operator, a, b));
    return canBeTerm(node) && facts.every((it) => it?.is === 'term')
      ? this.terms.ofNode(node, facts)
      : undefined;
  }

  private note(node: Node, fact: Fact | undefined): Fact | undefined {
    if (fact && !this.insights.has(node)) this.insights.set(node, fact);
    return fact;
  }

  private add(node: Node, base?: Fact, index?: Fact): Fact | undefined {
    const scale = opAt(node.at).immediate;
    if (base?.is === 'term' && index?.is === 'term') return this.terms.ofNode(node, [base, index]);
    if (base?.is === 'indexed' && index?.is === 'term') {
      const origin = this.terms.ofNode(node, [base.origin, index]);
      base.window.demands.push({ origin });
      return { ...base, origin };
    }
    if (base?.is !== 'term' || scale <= 0) return undefined;
    const window = { scale, demands: [{ origin: base }] };
    this.windows.push(window);
    this.insights.set(node, { is: 'opens', window });
    return { is: 'indexed', window, origin: base };
  }

  /** An element is taken to be below the end that it is compared with, as in `std::vector`'s `[]`. */
  private compare(operator: string, pointer?: Fact, below?: Fact): Fact | undefined {
    if ((operator !== 'ltU' && operator !== 'geU') || below?.is !== 'term') return undefined;
    if (pointer?.is === 'indexed') pointer.window.demands.push({ origin: pointer.origin, below });
    else if (pointer?.is === 'term' && isSum(pointer)) this.demands.push({ origin: pointer, below });
    else return undefined;
    return { is: 'decided', truth: +(operator === 'ltU') };
  }

  private access(access: Access, pointer?: Fact): Fact | undefined {
    const { kind, type, offset, bytes } = access;
    if (pointer?.is === 'indexed' && pointer.window.scale % unitsOf(access)[0].bytes === 0) {
      pointer.window.demands.push({ origin: pointer.origin, access });
      this.insights.set(access, { is: 'along' });
    }
    if (pointer?.is !== 'term') return undefined;
    if (kind === 'load' && type === 'i64' && !this.changing.has(`${pointer.id} ${offset}`))
      return this.note(access, this.terms.ofNode(access, [pointer]));
    if (kind === 'store')
      for (let at = offset & ~3; at < offset + bytes; at += 4) this.storedTo.add(`${pointer.id} ${at}`);
    this.demands.push({ origin: pointer, access });
    this.insights.set(access, { is: 'fixed', pointer });
    return undefined;
  }
}

export function isSum({ from }: Term): boolean {
  return 'does' in from && from.does === 'compute' && opAt(from.at).instruction.op === 'pointerAdd';
}
