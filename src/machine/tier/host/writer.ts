// What the parts of a host loop's function share. Registers are its locals, and each way out stores those that still matter.
import type { Machine } from '../../machine';
import { read, type Records, write } from '../area';
import { Bookkeeping, Progress } from '../bookkeeping';
import { constant, ScalarOperations } from '../operations/scalar';
import {
  type Input,
  isCell,
  isValue,
  keptAt,
  type Node,
  type Point,
  type Region,
  type Value,
} from '../region/graph';
import type { Exit } from '../transfer';
import { goTo, type Label, type Local, type Wasm, when } from '../wasm/code';
import { i64, type Operator, SCALARS } from '../wasm/instructions';
import type { Scope } from '../wasm/module';
import { Wholeness } from '../wholeness';
import { type Access, lookUp, Range } from './memory';

export class HostWriter {
  readonly exits: Exit[] = [];
  readonly scalars: ScalarOperations;
  readonly books: Bookkeeping;
  readonly progress: Progress;
  /** Runs once, as the function begins. */
  readonly prologue: Wasm[] = [];
  readonly changed: Local;
  readonly exit: Local;
  readonly out: Label = Symbol();
  /** Those that the block being written has begun. */
  steps = 0;
  /** The progress of earlier blocks that is not yet added. */
  owed = 0n;
  private readonly locals = new Map<Value, Local>();
  private readonly definitions = new Map<Value, Node>();
  private readonly ranges = new Map<Access, number>();
  private readonly wholeness: Wholeness;

  /** `mostTicks` is the function's parameter, and `given` the values that it finds in the area. */
  constructor(
    private readonly machine: Machine,
    private readonly records: Records,
    readonly region: Region,
    readonly area: number,
    readonly given: readonly Value[],
    readonly scope: Scope,
    readonly mostTicks: Local,
  ) {
    this.scalars = new ScalarOperations(scope, machine.arena, true);
    this.books = new Bookkeeping(scope, region, area, 1);
    this.wholeness = new Wholeness(machine.arena);
    this.progress = new Progress(scope);
    [this.changed, this.exit] = scope.locals(2);
    for (const { nodes } of region.blocks)
      for (const node of nodes) for (const result of node.results) this.definitions.set(result, node);
  }

  /** The node that gives a value, if nothing else does. */
  onlyDefinitionOf(input: Input): Node | undefined {
    const isOnly = isValue(input) && input.definitions === 1 && !this.given.includes(input);
    return isOnly ? this.definitions.get(input) : undefined;
  }

  /** The address of an access's `Range`, which is empty as the function begins. */
  rangeOf(access: Access): number {
    const known = this.ranges.get(access);
    if (known !== undefined) return known;
    const range = this.records.take(Range.end);
    this.ranges.set(access, range);
    this.prologue.push([Range.count, Range.written].map((count) => i64.store(0, 0n, range + count)));
    return range;
  }

  /** Fills an access's range from a pointer, and says whether that is in it. */
  refill(access: Access, pointer: Wasm): Wasm {
    const find: Operator = lookUp(this.scope.module, this.machine, this.wholeness, access);
    return find(this.rangeOf(access), pointer);
  }

  /** A slot's cells stay in the area. */
  get(input: Input): Wasm {
    if (!isValue(input)) return constant(input);
    return isCell(input) ? read(this.area + input.home) : this.localOf(input);
  }

  set(value: Value, to: Wasm): Wasm {
    const store = isCell(value)
      ? [write(this.area + value.home, to), this.changed.set(1)]
      : this.localOf(value).set(to);
    return [store, this.books.markWritten(value)];
  }

  localOf(value: Value): Local {
    let local = this.locals.get(value);
    if (!local) this.locals.set(value, (local = this.scope.local(value.type)));
    return local;
  }

  /** Jumps to code that is written as if `stillOwed` were not yet added. */
  goTo(label: Label, stillOwed = 0n): Wasm {
    return [this.owed === stillOwed ? [] : this.progress.add(this.owed - stillOwed), goTo(label)];
  }

  leaveIf(condition: Wasm, at: Point): Wasm {
    return when(condition, this.leave(at));
  }

  leave(at: Point): Wasm {
    const values = keptAt(at).filter(({ definitions }) => definitions > 0);
    return [
      values.map((value) => SCALARS[value.type].store(0, this.localOf(value), this.area + value.home)),
      this.exit.set(this.exits.push({ at, values, steps: this.steps }) - 1),
      this.goTo(this.out),
    ];
  }
}
