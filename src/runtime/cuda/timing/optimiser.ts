// Sketches a function's machine code by walking its IR as nvcc would: inlining calls and unrolling loops.
import type { Instruction } from '../../../ir/instruction';
import type { IrFunction, Module } from '../../../ir/module';
import { destinationOf, operandsOf } from '../../../ir/operands';
import { Accesses, type Bindings } from './accesses';
import { BRANCH, CALL, FREE, RECURSIVE_CALL, SIMPLE } from './instruction-costs';
import { type Context, read, translate } from './instructions';
import { loopsOf, type LoopShape, targetsOf } from './loops';
import type { BlockCopy, CallCopy, Loop, MachineCode, Operation } from './machine-code';
import { isSame, type Value, Values } from './values';

/** In instructions. A loop with a constant count is unrolled wholly up to this size, and others in part. */
const WHOLLY_UNROLLED_SIZE = 640;
const ASKED_UNROLLED_SIZE = 2560;
const MOST_ASKED_ROUNDS = 32;
const PARTLY_UNROLLED = [
  { rounds: 16, bodySize: 8 },
  { rounds: 4, bodySize: 60 },
];
/** Bounds the walk, abandoned attempts included. Past it nothing more is inlined or unrolled. */
const MOST_WALKED_INSTRUCTIONS = 40_000;
const MOST_INLINED_DEPTH = 12;
/** Each join compares every binding. Past this many comparisons in all, a join forgets them instead. */
const MOST_MERGED_BINDINGS = 2_000_000;

/** Where a function's `return`s arrive, and the key of its result. */
const EXIT = -1;

interface Activation extends Context {
  readonly copy: CallCopy;
  /** The functions that it is inlined into, and itself. */
  readonly chain: readonly IrFunction[];
  /** The bindings with which control reaches each block that has yet to be walked. */
  arrivals: Map<number, Bindings>;
}

class Optimiser {
  private readonly blocks: BlockCopy[] = [];
  private readonly values: Values;
  private readonly accesses: Accesses;
  /** The bindings of blocks that several paths reach. */
  private readonly joined = new WeakSet<Bindings>();
  private walked = 0;
  private merges = 0;
  private nextKey = 0;

  constructor(
    private readonly module: Module,
    private readonly root: IrFunction,
  ) {
    const { terminator } = root.blocks[0];
    this.values = new Values({ terminator, call: { entry: terminator }, index: 0, siblings: 1 });
    const restricted = root.kernel?.parameters.filter(({ restrict }) => restrict).map(({ offset }) => offset);
    this.accesses = new Accesses(this.values, restricted ?? []);
  }

  build(): MachineCode {
    const { values, root, blocks } = this;
    blocks.push(values.block);
    const parameters = Array.from({ length: root.parameterCount }, (_, index) =>
      values.uniform(`parameter ${index}`, { space: root.kernel && 'packet' }),
    );
    const result = this.inline(root, parameters);
    if (result) values.emit(BRANCH, [values.whole(result)], { kind: 'branch' });
    countSiblings(blocks.slice(1));
    return { body: values.loop, blocks, operations: keepLive(values.operations) };
  }

  private inline(source: IrFunction, args: readonly Value[], outer?: Activation, call?: Instruction) {
    const { module, values, accesses } = this;
    const firstKey = this.nextKey + 1;
    this.nextKey = firstKey + source.registers.length;
    args.forEach((value, index) => accesses.bindings.set(firstKey + index, value));
    const from = values.block;
    const activation: Activation = {
      ...{ module, source, values, accesses, firstKey },
      caller: outer?.source.library ? outer.caller : call,
      copy: { entry: source.blocks[0].terminator, from: outer && from },
      chain: [...(outer?.chain ?? []), source],
      arrivals: new Map([[0, accesses.bindings]]),
    };
    this.walk(activation, 0, source.blocks.length - 1);
    values.block = from;
    accesses.bindings = activation.arrivals.get(EXIT) ?? accesses.bindings;
    const result = accesses.bindings.get(firstKey + EXIT);
    for (let key = firstKey + EXIT; key < this.nextKey; key++) accesses.bindings.delete(key);
    this.nextKey = firstKey - 1;
    return result;
  }

  /** `inLoop`: the first block is the header of a loop that is already being walked. */
  private walk(activation: Activation, first: number, last: number, inLoop = false, silent = false): void {
    for (let index = first; index <= last; index++) {
      if (!activation.arrivals.has(index)) continue;
      const shape = inLoop && index === first ? undefined : loopsOf(activation.source).get(index);
      if (shape && shape.latch <= last) {
        const afterRounds = this.unrollWholly(activation, index, shape);
        if (afterRounds) this.keepLoop(activation, index, shape, afterRounds);
        index = shape.latch;
      } else {
        this.walkBlock(activation, index, silent && index === first);
      }
    }
  }

  /** A `silent` block is the test of an unrolled round, which does not branch. */
  private walkBlock(activation: Activation, index: number, silent: boolean): void {
    const { values, accesses, blocks } = this;
    const { instructions, terminator } = activation.source.blocks[index];
    accesses.bindings = activation.arrivals.get(index) ?? accesses.bindings;
    activation.arrivals.delete(index);
    if (this.joined.delete(accesses.bindings)) accesses.leaveBranches();
    blocks.push((values.block = { terminator, call: activation.copy, index: blocks.length, siblings: 1 }));
    this.walked += instructions.length + 1;
    for (const instruction of instructions) {
      const result =
        instruction.op === 'call' ? this.call(activation, instruction) : translate(activation, instruction);
      const dest = destinationOf(instruction);
      if (dest !== undefined && result) accesses.bindings.set(activation.firstKey + dest, result);
    }

    const [value] = operandsOf(terminator).map((operand) => read(activation, operand));
    let targets = targetsOf(terminator);
    if (terminator.op === 'return') {
      if (value) accesses.bindings.set(activation.firstKey + EXIT, value);
      targets = [EXIT];
    } else if (terminator.op === 'branch' && !value.base) {
      targets = [value.offset ? terminator.ifTrue : terminator.ifFalse];
    } else if (value && !silent) {
      const branch = values.emit(BRANCH, [value.base], { kind: 'branch' });
      if (!loopsOf(activation.source).get(index)?.counted) accesses.enterBranch(branch);
    }
    [...new Set(targets)].forEach((target, nth) =>
      this.arrive(activation, target, nth === 0 ? accesses.bindings : new Map(accesses.bindings)),
    );
  }

  private arrive({ arrivals }: Activation, target: number, bindings: Bindings): void {
    const { values } = this;
    const merged = new Map(arrivals.get(target));
    if (merged.size === 0) return void arrivals.set(target, bindings);
    if ((this.merges += bindings.size) > MOST_MERGED_BINDINGS) return void arrivals.set(target, new Map());
    for (const [key, value] of bindings) {
      const other = merged.get(key);
      const same = !other || isSame(other, value);
      const traits = { space: value.base?.space, slope: [NaN, NaN, NaN] as const };
      merged.set(
        key,
        same ? value : { base: values.emit(FREE, [other.base, value.base], traits), offset: 0 },
      );
    }
    arrivals.set(target, merged);
    this.joined.add(merged);
  }

  private call(activation: Activation, call: Extract<Instruction, { op: 'call' }>): Value | undefined {
    const { values, module } = this;
    const { callee } = call;
    const args = call.args.map((operand) => read(activation, operand));
    const source = typeof callee === 'object' && callee.kind === 'function' && module.functions[callee.index];
    const { chain } = activation;
    if (source && !chain.includes(source) && chain.length < MOST_INLINED_DEPTH && this.hasRoom)
      return this.inline(source, args, activation, call);
    const inputs = args.map((value) => values.whole(value));
    const base = values.emit(source && chain.includes(source) ? RECURSIVE_CALL : CALL, inputs, {
      kind: 'branch',
      irregular: true,
    });
    this.accesses.forget(base);
    return { base, offset: 0 };
  }

  private get hasRoom(): boolean {
    return this.walked < MOST_WALKED_INSTRUCTIONS;
  }

  private sizeSince(start: number): number {
    return sizeOf(this.values.operations.slice(start));
  }

  /** Unless constants decide every round, it undoes its work and gives the bindings that the rounds so far left. */
  private unrollWholly(
    activation: Activation,
    header: number,
    { latch, unroll }: LoopShape,
  ): Bindings | undefined {
    const { values, accesses, blocks } = this;
    const saved = [values.save(), accesses.save()];
    const blockCount = blocks.length;
    const { arrivals } = activation;
    activation.arrivals = new Map([[header, new Map(arrivals.get(header))]]);
    const mostSize = unroll === undefined ? WHOLLY_UNROLLED_SIZE : ASKED_UNROLLED_SIZE;
    const mostRounds = unroll || Infinity;
    for (
      let size = 0, round = 0, decided = true;
      decided && size <= mostSize && round <= mostRounds && this.hasRoom;
      round++
    ) {
      const before = values.operations.length;
      this.walk(activation, header, latch, true);
      size += 1 + this.sizeSince(before);
      decided = !activation.arrivals.has(header) || activation.arrivals.size === 1;
      if (activation.arrivals.has(header)) continue;
      const exits = activation.arrivals;
      activation.arrivals = arrivals;
      arrivals.delete(header);
      for (const [target, bindings] of exits) this.arrive(activation, target, bindings);
      return undefined;
    }
    const afterRounds = activation.arrivals.get(header);
    activation.arrivals = arrivals;
    blocks.length = blockCount;
    for (const { restore } of saved) restore();
    return afterRounds;
  }

  private keepLoop(activation: Activation, header: number, shape: LoopShape, afterRounds: Bindings): void {
    const { values, accesses } = this;
    const { arrivals, firstKey } = activation;
    const bindings = new Map(arrivals.get(header));
    const stepOf = (key: number | string) =>
      typeof key === 'number' ? shape.assigned.get(key - firstKey) : undefined;
    const changes = (key: number | string) =>
      typeof key === 'number'
        ? shape.assigned.has(key - firstKey)
        : !isSame(bindings.get(key), afterRounds.get(key));
    const before = values.block;
    const body: Loop = { depth: values.loops.length, before, operations: [], rounds: [] };
    values.loops.push(body);
    const start = values.operations.length;
    const carried = [...bindings].filter(([key]) => changes(key));
    const starts = carried.map(([key, { base }]) => {
      const step = stepOf(key);
      const [x, y] = step === undefined ? [NaN, NaN] : (base?.slope ?? [0, 0]);
      const traits = { slope: [x, y, step ?? NaN] as const, linear: step !== undefined, space: base?.space };
      const first = values.emit(FREE, [base], { ...traits, irregular: step === undefined });
      bindings.set(key, { base: first, offset: 0 });
      return first;
    });
    if (shape.writesMemory) accesses.forget(values.emit(FREE, []));

    activation.arrivals = new Map([[header, bindings]]);
    let last = bindings;
    for (let rounds = 1; body.rounds.length < rounds && activation.arrivals.has(header);) {
      const exits = new Map(activation.arrivals);
      this.walk(activation, header, shape.latch, true, body.rounds.length > 0);
      body.rounds.push({ latch: values.block, end: values.operations.length });
      last = activation.arrivals.get(header) ?? last;
      if (body.rounds.length === 1) rounds = this.roundsFor(shape, values.operations.slice(start));
      else activation.arrivals = exits.set(header, last);
    }
    const ends = carried.map(([key, first], index) => {
      const value = last.get(key) ?? first;
      const end = starts[index].linear ? values.emit(SIMPLE, [starts[index]]) : values.whole(value);
      starts[index].inputs.push(end);
      return end;
    });

    values.loops.pop();
    values.block = before;
    const loop = values.emit(FREE, [], { kind: 'loop', body });
    if (shape.writesMemory) accesses.forget(loop);
    const exits = activation.arrivals;
    exits.delete(header);
    arrivals.delete(header);
    activation.arrivals = arrivals;
    for (const [target, leaving] of exits) {
      carried.forEach(([key], index) => {
        const base = values.emit(FREE, [ends[index], leaving.get(key)?.base], { space: starts[index].space });
        leaving.set(key, { base, offset: 0 });
      });
      this.arrive(activation, target, leaving);
    }
  }

  private roundsFor({ counted, unroll }: LoopShape, body: readonly Operation[]): number {
    const plain = body.every(({ kind }) => kind !== 'loop' && kind !== 'barrier');
    const size = sizeOf(body.filter(({ loop }) => loop === this.values.loop));
    if (!counted || !plain || !this.hasRoom) return 1;
    if (unroll) return Math.min(unroll, MOST_ASKED_ROUNDS);
    return PARTLY_UNROLLED.find(({ bodySize }) => size <= bodySize)?.rounds ?? 1;
  }
}

function sizeOf(operations: readonly Operation[]): number {
  return operations.reduce((size, { cost }) => size + cost.issue, 0);
}

function countSiblings(blocks: readonly BlockCopy[]): void {
  const byCall = groupBy(blocks, ({ call }) => call);
  for (const ofCall of byCall)
    for (const copies of groupBy(ofCall, ({ terminator }) => terminator))
      for (const copy of copies) copy.siblings = copies.length;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** Drops what no effect depends on, and hands the rest to their loops with only the inputs to wait for there. */
function keepLive(all: readonly Operation[]): Operation[] {
  const live = new Set(all.filter(({ kind }) => kind !== 'compute' && kind !== 'load'));
  for (const { inputs } of live) for (const input of inputs) live.add(input);
  const kept = all.filter((operation) => live.has(operation));
  for (const operation of kept) {
    const { loop, index } = operation;
    operation.inputs = operation.inputs.filter((input) => input.loop === loop && input.index < index);
    loop.operations.push(operation);
  }
  for (const { body } of kept)
    for (const round of body?.rounds ?? [])
      round.end = body?.operations.filter(({ index }) => index < round.end).length ?? 0;
  kept.forEach((operation, index) => (operation.index = index));
  return kept;
}

const sketches = new WeakMap<IrFunction, MachineCode>();

export function machineCodeOf(module: Module, source: IrFunction): MachineCode {
  let code = sketches.get(source);
  if (!code) sketches.set(source, (code = new Optimiser(module, source).build()));
  return code;
}
