// Most addresses are `base + (vector + addend) * scale`, with one vector in them. An access takes those parts as they
// are, and the arithmetic that would have spelled out 32 pointers is skipped.
import { IndexKind, type Op } from '../../code/op';
import {
  type Block,
  type Input,
  isUniform,
  isValue,
  type Node,
  opAt,
  Spread,
  type Value,
} from '../region/graph';

const MOST_STRIDES = 3;

export interface Address {
  /** Absent if every lane has the same address. With no `base` it holds the pointers themselves. */
  readonly vector?: Value;
  readonly base?: Input;
  /** The addition that scales the vector. */
  readonly indexing?: Op;
  readonly addend?: { readonly input: Input; readonly negated: boolean };
  /** Further additions of the same index in every lane. */
  readonly strides: readonly { readonly op: Op; readonly index: Input }[];
}

export class Addresses {
  readonly of = new Map<Node, Address>();
  /** Vectors that an access reads from their homes. */
  readonly pinned = new Set<Value>();
  /** For each skipped node, the index of the last node in its block that may need its result after all. */
  readonly skipped = new Map<Node, number>();

  constructor(blocks: readonly Block[]) {
    const chains = blocks.map((block) => this.foldAccesses(block));
    blocks.forEach((block, index) => this.findSkipped(block, chains[index]));
  }

  /** The ops that the interpreter must make up for, if it takes over at the node at `index`. */
  skippedBefore({ nodes }: Block, index: number): Node[] {
    return nodes.slice(0, index).filter((node) => (this.skipped.get(node) ?? -1) >= index);
  }

  /** Gives, for each node that was folded into an access, where that access ends. */
  private foldAccesses({ nodes }: Block): Map<Node, number> {
    const folded = new Map<Node, number>();
    const assignedAt = new Map<Input, number>();
    nodes.forEach((node, index) => {
      if (node.does === 'access') {
        const end = nodes.findIndex((other, at) => at > index && other.does === 'commit');
        const definitionOf = (value: Value) => {
          const at = assignedAt.get(value) ?? -1;
          const { inputs = [], at: point } = nodes[at] ?? {};
          const inFrame = (input: Input) => !isValue(input) || input.context === point.context;
          const intact = inputs.every((input) => inFrame(input) && (assignedAt.get(input) ?? -1) < at);
          return at >= 0 && value.context === point.context && intact ? nodes[at] : undefined;
        };
        const address = fold(node.inputs[0], definitionOf, (used) => folded.set(used, end));
        this.of.set(node, address);
        if (address.vector) this.pinned.add(address.vector);
      }
      for (const result of node.results) assignedAt.set(result, index);
    });
    return folded;
  }

  private findSkipped({ nodes }: Block, folded: ReadonlyMap<Node, number>): void {
    const bypassed = new Map<Input, number>();
    const bypass = (input: Input) => bypassed.set(input, (bypassed.get(input) ?? 0) + 1);
    for (const node of nodes.toReversed()) {
      if (node.does === 'access') bypass(node.inputs[0]);
      const end = folded.get(node);
      const [result] = node.results;
      if (end === undefined || result.named || result.definitions > 1 || this.pinned.has(result)) continue;
      if (bypassed.get(result) !== result.uses) continue;
      this.skipped.set(node, end);
      node.inputs.forEach(bypass);
    }
  }
}

function fold(
  pointer: Input,
  definitionOf: (value: Value) => Node | undefined,
  use: (node: Node) => void,
): Address {
  if (!isValue(pointer) || pointer.uniform) return { base: pointer, strides: [] };
  const strides = [];
  for (let vector = pointer; ;) {
    const node = definitionOf(vector);
    const [base, index] = node?.inputs ?? [];
    const op = node && opAt(node.at);
    const adds = node?.does === 'compute' && op?.instruction.op === 'pointerAdd';
    if (adds && isUniform(base) && isValue(index) && !index.uniform && op.immediate > 0) {
      use(node);
      const sum =
        op.flags === IndexKind.Wide || index.linear ? undefined : foldAddend(definitionOf(index), use);
      return { base, indexing: op, vector: index, strides, ...sum };
    }
    const strided = adds && isUniform(index) && strides.length < MOST_STRIDES;
    if (!node || !(strided || node.does === 'move') || !isValue(base) || base.uniform)
      return { vector, strides };
    if (strided) strides.push({ op, index });
    use(node);
    vector = base;
  }
}

function foldAddend(
  node: Node | undefined,
  use: (node: Node) => void,
): Pick<Address, 'vector' | 'addend'> | undefined {
  const instruction = node?.does === 'compute' ? opAt(node.at).instruction : undefined;
  if (!node || instruction?.op !== 'binary') return undefined;
  const negated = instruction.operator === 'sub';
  const [vector, input] = isUniform(node.inputs[0]) && !negated ? node.inputs.toReversed() : node.inputs;
  if (
    (!negated && instruction.operator !== 'add') ||
    !isValue(vector) ||
    vector.spread !== Spread.Varying ||
    !isUniform(input)
  )
    return undefined;
  use(node);
  return { vector, addend: { input, negated } };
}
