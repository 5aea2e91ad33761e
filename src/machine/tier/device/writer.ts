// What every part of a kernel's code is written with: the warp's locals, the open segment, and the ways out.
import type { Machine } from '../../machine';
import { Bookkeeping, Progress } from '../bookkeeping';
import { type Chunk, fromWords, partsOf, toWords, words } from '../operations/chunk';
import { ScalarOperations } from '../operations/scalar';
import type { Divergence } from '../region/divergence';
import {
  type Block,
  type Input,
  isValue,
  keptAt,
  opAt,
  type Point,
  type Region,
  type Value,
} from '../region/graph';
import type { Exit } from '../transfer';
import { goTo, type Label, type Local, type Wasm, when } from '../wasm/code';
import { i32, i32x4, SCALARS, v128 } from '../wasm/instructions';
import type { Scope } from '../wasm/module';
import type { Addresses } from './addresses';
import { WarpHead } from './records';
import { Segment } from './segment';

export class KernelWriter {
  readonly exits: Exit[] = [];
  readonly segment: Segment;
  readonly scalars: ScalarOperations;
  readonly books: Bookkeeping;
  /** The running lanes, the warp's steps and instructions in this call, and what the call gives. */
  readonly mask: Local;
  readonly progress: Progress;
  readonly outcome: Local;
  readonly out: Label = Symbol();
  /** Where the writing has got to: a block, a node in it, and the steps that it has begun. */
  block: Block;
  node = 0;
  steps = 0;
  private code: Wasm[] = [];

  constructor(
    machine: Machine,
    region: Region,
    readonly divergence: Divergence,
    readonly addresses: Addresses,
    readonly scope: Scope,
    readonly area: Local,
  ) {
    [this.mask, this.outcome] = scope.locals(2);
    this.progress = new Progress(scope);
    this.block = region.blocks[0];
    this.segment = new Segment(scope, (code) => this.add(code), area, this.mask, addresses.pinned);
    this.scalars = new ScalarOperations(scope, machine.arena, false);
    this.books = new Bookkeeping(scope, region, area, this.mask);
  }

  add(...code: Wasm[]): void {
    this.code.push(code);
  }

  /** Gives what has been added since the last time. */
  take(): Wasm {
    this.segment.finish();
    return this.code.splice(0);
  }

  head(field: keyof typeof WarpHead): Wasm {
    return i32.load(this.area, WarpHead[field]);
  }

  mustBlend(value: Value): boolean {
    return this.divergence.mustBlend(this.block, value);
  }

  assignChunk(value: Value, chunk: Chunk): void {
    this.segment.assign(value, chunk, this.mustBlend(value));
    this.add(this.books.markWritten(value));
  }

  /** Gives every running lane the same. */
  assignScalar(value: Value, scalar: Wasm): void {
    if (value.linear) return this.assignLinear(value, i32x4.withLane(words(0), 0, scalar));
    if (!value.uniform)
      return this.assignChunk(value, this.segment.spread(value, this.segment.hoist(scalar, value.type)));
    this.add(SCALARS[value.type].store(this.area, scalar, value.home), this.books.markWritten(value));
  }

  /** A linear or uniform value as the four words of a linear one. */
  linearOf(input: Input): Wasm {
    if (isValue(input) && input.linear) return v128.load(this.area, input.home);
    return i32x4.withLane(words(0), 0, this.segment.scalarOf(input));
  }

  assignLinear(value: Value, form: Wasm): void {
    this.add(v128.store(this.area, form, value.home), this.books.markWritten(value));
    this.segment.forget(value);
  }

  /** These pass a value's words through the staging vectors, from the one at `index` on. */
  stage(index: number, input: Input): void {
    this.segment.stage(
      index,
      toWords(input.type, this.segment.operand(input, isValue(input) && !input.context).chunk),
    );
  }

  assignStaged(value: Value, index: number): void {
    this.assignChunk(value, fromWords(value.type, this.segment.staged(index, partsOf(value.type))));
  }

  /** The condition is evaluated after the open segment. */
  leaveIf(condition: Wasm, at: Point): void {
    this.segment.finish();
    this.add(when(condition, this.leave(at)));
  }

  leave(at: Point): Wasm {
    const skipped = this.addresses.skippedBefore(this.block, this.node);
    const values = new Set([...keptAt(at), ...skipped.flatMap(({ inputs }) => inputs.filter(isValue))]);
    const exit = {
      at,
      values: [...values],
      skipped: skipped.map((node) => opAt(node.at)),
      steps: this.steps,
    };
    return this.give(this.exits.push(exit) - 1);
  }

  give(outcome: number): Wasm {
    return [this.outcome.set(outcome), goTo(this.out)];
  }
}
