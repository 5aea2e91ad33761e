// Where a warp's other lanes may be waiting while each block runs, and so which values one scalar can hold.
import {
  type Block,
  isUniform,
  isValue,
  keptAt,
  type Node,
  opAt,
  type Region,
  type Slot,
  Spread,
  type Value,
} from './graph';

export class Divergence {
  /** By block: the later blocks at which other lanes may wait. */
  readonly waiting: Set<Block>[];
  /** The blocks at which lanes ever wait. */
  readonly joins = new Set<Block>();
  private readonly alive: Set<Slot>[];
  private readonly kept = new Map<Block, Set<Value>>();
  private changed = true;

  constructor(private readonly region: Region) {
    this.waiting = region.blocks.map(() => new Set());
    this.alive = findLivingSlots(region);
    while (this.changed) {
      this.changed = false;
      for (const block of region.blocks) this.visit(block);
    }
  }

  /** Whether waiting lanes still need their own copy of a value that this block assigns. */
  mustBlend(block: Block, value: Value): boolean {
    for (const other of this.waiting[block.index]) if (this.keptAt(other).has(value)) return true;
    return false;
  }

  /** The earliest block at which other lanes may wait. */
  firstWaiting(block: Block): Block | undefined {
    let first = Infinity;
    for (const { index } of this.waiting[block.index]) first = Math.min(first, index);
    return this.region.blocks.at(first);
  }

  private keptAt(block: Block): Set<Value> {
    let values = this.kept.get(block);
    if (values) return values;
    values = new Set([...keptAt(block.at), ...[...this.alive[block.index]].flatMap(({ cells }) => cells)]);
    this.kept.set(block, values);
    return values;
  }

  private visit(block: Block): void {
    for (const node of block.nodes) {
      for (const result of node.results) {
        if (result.spread === Spread.Varying) continue;
        const spread = this.mustBlend(block, result) ? Spread.Varying : spreadOf(node);
        const axes = result.axes | (spread === Spread.Linear ? axesOf(node) : 0);
        this.changed ||= spread > result.spread || axes !== result.axes;
        if (spread > result.spread) result.spread = spread;
        result.axes = axes;
      }
    }
    const { input, targets, does } = block.ending;
    const waiting = [...this.waiting[block.index]];
    const splits = input !== undefined && !isUniform(input);
    if (splits && does === 'switch') for (const target of targets) this.joins.add(target);
    if (targets.length === 0) this.flow(waiting, Infinity);
    for (const target of targets) {
      const others = splits ? targets.filter(({ index }) => index > target.index) : [];
      this.flow([...waiting, ...others, target], target.index);
    }
  }

  /** Lanes may be at any of `places`, and some are at `surest`. The earliest run next, while the rest wait. */
  private flow(places: readonly Block[], surest: number): void {
    for (const next of places) {
      if (next.index > surest) continue;
      const waiting = this.waiting[next.index];
      for (const other of places) {
        if (other.index <= next.index || waiting.has(other)) continue;
        waiting.add(other);
        this.joins.add(other);
        this.changed = true;
      }
    }
  }
}

function spreadOf(node: Node): Spread {
  const { instruction } = opAt(node.at);
  const { does, inputs, results } = node;
  if (does === 'leave' || does === 'collective' || does === 'element' || instruction.op === 'atomic')
    return Spread.Varying;
  if (does === 'compute' && instruction.op === 'special') {
    if (instruction.value === 'lane') return Spread.Varying;
    return instruction.value.startsWith('threadIdx') ? Spread.Linear : Spread.Uniform;
  }
  if (inputs.every(isUniform)) return Spread.Uniform;
  const onWords =
    [...inputs, ...results].every(({ type }) => type === 'i32') && results[0].context !== undefined;
  const allLinear = inputs.every((input) => !isValue(input) || input.spread !== Spread.Varying);
  return onWords && allLinear && isLinearOperation(node) ? Spread.Linear : Spread.Varying;
}

function isLinearOperation({ does, at, inputs }: Node): boolean {
  const { instruction } = opAt(at);
  if (does !== 'compute') return does === 'move';
  if (instruction.op !== 'binary') return instruction.op === 'convert';
  const [, right] = inputs;
  if (instruction.operator === 'shl') return !isValue(right) && Number(right.literal) >>> 0 < 32;
  return instruction.operator === 'mul'
    ? inputs.some(isUniform)
    : instruction.operator === 'add' || instruction.operator === 'sub';
}

function axesOf({ at, inputs }: Node): number {
  const { instruction } = opAt(at);
  if (instruction.op === 'special') return 1 << 'xyz'.indexOf(instruction.value.slice(-1));
  return inputs.reduce((axes, input) => axes | (isValue(input) ? input.axes : 0), 0);
}

/** By block: the slots that may be alive as it starts. */
function findLivingSlots({ blocks }: Region): Set<Slot>[] {
  const atStart = blocks.map(() => new Set<Slot>());
  for (let changed = true; changed;) {
    changed = false;
    for (const { index, nodes, ending } of blocks) {
      const alive = new Set(atStart[index]);
      for (const node of nodes) {
        if (node.does === 'beginSlot') alive.add(node.slot);
        if (node.does === 'endSlot') alive.delete(node.slot);
      }
      for (const target of ending.targets) {
        const { size } = atStart[target.index];
        for (const slot of alive) atStart[target.index].add(slot);
        changed ||= atStart[target.index].size > size;
      }
    }
  }
  return atStart;
}
