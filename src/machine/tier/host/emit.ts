// Writes a host loop as one function. Registers are its locals, and each way out stores those that still matter.
import { IndexKind } from '../../code/op';
import type { Machine } from '../../machine';
import { addTo, Control, Fixed, read, type Records, VECTOR_BYTES, write } from '../area';
import { Bookkeeping, goesBack, Progress, wouldName } from '../bookkeeping';
import { arrayFlags } from '../homes';
import { ELEMENT_ADDRESSES, elementFunction } from '../local-arrays';
import {
  constant,
  fromBits,
  highHalf,
  isSafeDivisor,
  joinHalves,
  loadAs,
  ScalarOperations,
  storeAs,
  toBits,
  wideIndex,
} from '../operations/scalar';
import {
  type Block,
  type Input,
  isValue,
  keptAt,
  type Node,
  type NodeThat,
  opAt,
  type Point,
  type Region,
  roomFor,
  SLOT_ADDRESS,
  type Value,
} from '../region/graph';
import type { Exit } from '../transfer';
import { block, goTo, goToIf, type Label, type Local, UNREACHABLE, type Wasm, when } from '../wasm/code';
import { i32, i64, SCALARS } from '../wasm/instructions';
import type { Scope } from '../wasm/module';
import { Wholeness } from '../wholeness';
import { isUnwritten, markDirty, markWritten } from '../written';
import { Nesting } from './control';
import { type Access, isOutside, lookUp, Range, unitsOf } from './memory';

const DIVISIONS = new Set(['div', 'divU', 'rem', 'remU']);

export class HostEmitter {
  readonly exits: Exit[] = [];
  private readonly locals = new Map<Value, Local>();
  private readonly definitions = new Map<Value, Node>();
  private readonly scalars: ScalarOperations;
  private readonly books: Bookkeeping;
  private readonly nesting: Nesting;
  private readonly wholeness: Wholeness;
  private readonly prologue: Wasm[] = [];
  private readonly progress: Progress;
  private readonly changed: Local;
  private readonly exit: Local;
  private readonly out: Label = Symbol();
  /** Those that the block being written has begun. */
  private steps = 0;

  /** `mostTicks` is the function's parameter, and `given` the values that it finds in the area. */
  constructor(
    private readonly machine: Machine,
    private readonly records: Records,
    private readonly region: Region,
    private readonly area: number,
    private readonly given: readonly Value[],
    private readonly scope: Scope,
    private readonly mostTicks: Local,
  ) {
    this.scalars = new ScalarOperations(scope, machine.arena, true);
    this.books = new Bookkeeping(scope, region, area, 1);
    this.nesting = new Nesting(region.blocks);
    this.wholeness = new Wholeness(machine.arena);
    this.progress = new Progress(scope);
    [this.changed, this.exit] = scope.locals(2);
    for (const { nodes } of region.blocks)
      for (const node of nodes) for (const result of node.results) this.definitions.set(result, node);
  }

  /** The function gives the index of its exit. */
  write(): Wasm {
    const loads = this.given.map((value) =>
      this.localOf(value).set(SCALARS[value.type].load(0, this.area + value.home)),
    );
    const body = this.nesting.arrange((it) => this.writeBlock(it));
    return [
      loads,
      this.prologue,
      block(() => [body, UNREACHABLE], this.out),
      write(Control.ticks, this.progress.ticks),
      write(Control.steps, this.progress.steps),
      write(Control.changed, this.changed),
      this.exit,
    ];
  }

  private writeBlock(from: Block): Wasm {
    const code = [];
    this.steps = 0;
    for (const node of from.nodes) {
      code.push(this.writeNode(node));
      if (node.does === 'leave') return code;
    }
    const { ending } = from;
    const { at, targets, input } = ending;
    const op = opAt(at);
    const spins = op.maySpin && ending.does !== 'switch';
    if (targets.some((target) => goesBack(ending, target))) {
      const spent = this.progress.wouldReach(op.ticks, this.mostTicks);
      code.push(this.leaveIf(spins ? i32.or(spent, i32.le(read(Control.probeIn), 1)) : spent, at));
    }
    code.push(this.progress.add(from));
    this.steps = 0;
    const jumps = targets.map((target) => {
      const label = this.nesting.labelFor(from, target);
      const round = spins && goesBack(ending, target) ? addTo(Control.probeIn, -1) : [];
      return [round, label ? goTo(label) : this.leave(target.at)];
    });
    if (input && ending.does === 'branch') code.push(when(this.get(input), jumps[0]));
    [...(op.cases?.keys() ?? [])].forEach((value, index) => {
      if (input) code.push(when(SCALARS[input.type].eq(this.get(input), value), jumps[index]));
    });
    return [code, jumps.at(-1) ?? []];
  }

  private writeNode(node: Node): Wasm {
    const { at, inputs, results } = node;
    const [a, b] = inputs.map((input) => this.get(input));
    const [result] = results;
    switch (node.does) {
      case 'step':
        this.steps++;
        return [];
      case 'compute':
        return this.compute(node);
      case 'move':
        return this.set(
          result,
          inputs[0].type === result.type ? a : fromBits(result.type, toBits(inputs[0].type, a)),
        );
      case 'low':
      case 'high':
        return this.set(result, (node.does === 'low' ? i32.wrap : highHalf)(toBits(inputs[0].type, a)));
      case 'join':
        return this.set(result, fromBits(result.type, joinHalves(a, b)));
      case 'undefine':
        return this.books.undefine(node);
      case 'test':
        return isValue(inputs[0]) ? this.leaveIf(this.books.anyOf(inputs[0].flag), at) : [];
      case 'access':
        return this.access(node);
      case 'element':
        return this.element(node);
      case 'carry':
        return this.books.carry(node).code;
      case 'beginSlot':
        return [this.books.beginSlot(node), this.set(result, BigInt(SLOT_ADDRESS))];
      case 'endSlot':
        return [
          this.books.holdersOf(node).map((alive) => this.leaveIf(this.books.anyOf(alive), at)),
          this.books.endSlot(node),
        ];
      case 'label':
        return this.leaveIf(wouldName(this.scope.module)(highHalf(a), i32.wrap(a)), at);
      case 'commit':
        return [];
      default:
        return this.leave(at);
    }
  }

  private compute({ at, inputs, results }: NodeThat<'compute'>): Wasm {
    const op = opAt(at);
    const { instruction } = op;
    const operands = inputs.map((input) => this.get(input));
    const [a, b] = operands;
    if (instruction.op === 'pointerAdd') {
      // A sum that leaves its 32 bits is for the interpreter to poison.
      const sum = this.scope.local('i64');
      const carried = i64.xor(sum.tee(i64.add(a, i64.mul(wideIndex(op, b), BigInt(op.immediate)))), a);
      // A 64-bit index that was an `int` cannot wrap the product.
      const widened =
        isValue(inputs[1]) && inputs[1].definitions === 1 ? this.definitions.get(inputs[1]) : undefined;
      const isSmall =
        widened?.inputs.length === 1 &&
        opAt(widened.at).instruction.op === 'convert' &&
        widened.inputs[0].type === 'i32' &&
        !this.given.includes(widened.results[0]);
      const stray =
        op.flags === IndexKind.Wide && !isSmall ? i64.or(carried, i64.add(b, 1n << 31n)) : carried;
      return [this.leaveIf(highHalf(stray), at), this.set(results[0], sum)];
    }
    const type = op.places.at(0)?.type;
    const divides = instruction.op === 'binary' && DIVISIONS.has(instruction.operator) && !isSafeDivisor(b);
    let check: Wasm = [];
    if (divides && type === 'i32') check = this.leaveIf(i32.leU(i32.add(b, 1), 1), at);
    if (divides && type === 'i64') check = this.leaveIf(i64.leU(i64.add(b, 1n), 1n), at);
    const value = this.scalars.compute(op, operands);
    return [
      check,
      results.length > 0 ? this.set(results[0], value) : this.scope.local(op.resultType).set(value),
    ];
  }

  private access(node: Access): Wasm {
    const { kind, inputs, results, offset, at } = node;
    const range = this.records.take(Range.end);
    const refill = lookUp(this.scope.module, this.machine, this.wholeness, node);
    const address = this.scope.local();
    const units = unitsOf(node).map((unit) => ({
      ...unit,
      address: unit.offset === 0 ? address : i32.add(address, unit.offset),
    }));
    const unwritten = units
      .map((unit) => isUnwritten(unit.address, unit.bytes))
      .reduce((x, y) => i32.or(x, y));
    const moves = units.map((unit, index) =>
      kind === 'load'
        ? this.set(results[index], loadAs(unit.type, address, unit.offset))
        : [storeAs(unit.type, address, this.get(inputs[index + 1]), unit.offset), this.changed.set(1)],
    );
    const pointer = this.scope.local('i64');
    const fixed = this.unchanging(inputs[0]);
    if (fixed !== undefined) {
      // Compiled code never frees memory or unwrites it, so one check serves the whole loop.
      const dirty = kind === 'load' ? [] : units.map((unit) => markDirty(unit.address));
      this.prologue.push(
        when(refill(range, pointer.tee(i64.add(fixed, BigInt(offset)))), [
          address.set(i32.wrap(pointer)),
          when(unwritten, address.set(0), dirty),
        ]),
      );
      return [this.leaveIf(i32.isZero(address), at), moves];
    }
    this.prologue.push([Range.count, Range.written].map((count) => i64.store(0, 0n, range + count)));
    return [
      pointer.set(i64.add(this.get(inputs[0]), BigInt(offset))),
      address.set(i32.wrap(pointer)),
      block((done) => [
        block((failed) => [
          kind === 'load' ? goToIf(i32.isZero(isOutside(0, range, pointer, node, Range.written)), done) : [],
          when(isOutside(0, range, pointer, node), goToIf(i32.isZero(refill(range, pointer)), failed)),
          kind === 'load' ? goToIf(i32.isZero(unwritten), done) : goTo(done),
        ]),
        this.leave(at),
      ]),
      moves,
      kind === 'load' ? [] : units.map((unit) => markWritten(unit.address, unit.bytes)),
    ];
  }

  private element(node: NodeThat<'element'>): Wasm {
    const { at, kind, slot, offset, type, inputs, results } = node;
    const [pointer, stored] = inputs;
    const wide = type === 'i64' || type === 'f64';
    const [low, high] = [Fixed.staging, Fixed.staging + VECTOR_BYTES];
    const element = elementFunction(this.scope.module, kind === 'load', type);
    const reach = [
      write(Fixed.staging + ELEMENT_ADDRESSES * VECTOR_BYTES, i32.wrap(this.get(pointer))),
      this.leaveIf(
        i32.isZero(
          element(
            this.area + slot.home,
            this.area + arrayFlags(slot),
            roomFor(node),
            offset - SLOT_ADDRESS,
            1,
          ),
        ),
        at,
      ),
    ];
    if (kind === 'load')
      return [
        reach,
        this.set(results[0], fromBits(results[0].type, wide ? joinHalves(read(low), read(high)) : read(low))),
      ];
    const bits = toBits(stored.type, this.get(stored));
    return [
      wide ? [write(low, i32.wrap(bits)), write(high, highHalf(bits))] : write(low, bits),
      reach,
      this.changed.set(1),
    ];
  }

  /** A pointer's value, where that is known as the loop is entered and stays so. */
  private unchanging(pointer: Input): Wasm | undefined {
    if (!isValue(pointer) || pointer.definitions === 0) return this.get(pointer);
    const node = this.definitions.get(pointer);
    if (!node || pointer.definitions > 1 || pointer.flagged || this.given.includes(pointer)) return undefined;
    const [base, index] = node.inputs;
    const op = opAt(node.at);
    const isOffset = node.does === 'compute' && op.instruction.op === 'pointerAdd' && !isValue(index);
    const start =
      (node.does === 'move' || isOffset) && base.type === 'i64' ? this.unchanging(base) : undefined;
    if (start === undefined || !isOffset) return start;
    return i64.add(start, i64.mul(wideIndex(op, this.get(index)), BigInt(op.immediate)));
  }

  /** A slot's cells stay in the area. */
  private get(input: Input): Wasm {
    if (!isValue(input)) return constant(input);
    return input.isCell ? read(this.area + input.home) : this.localOf(input);
  }

  private set(value: Value, to: Wasm): Wasm {
    const store = value.isCell
      ? [write(this.area + value.home, to), this.changed.set(1)]
      : this.localOf(value).set(to);
    return [store, this.books.markWritten(value)];
  }

  private localOf(value: Value): Local {
    let local = this.locals.get(value);
    if (!local) this.locals.set(value, (local = this.scope.local(value.type)));
    return local;
  }

  private leaveIf(condition: Wasm, at: Point): Wasm {
    return when(condition, this.leave(at));
  }

  private leave(at: Point): Wasm {
    const values = keptAt(at).filter(({ definitions }) => definitions > 0);
    return [
      values.map((value) => SCALARS[value.type].store(0, this.localOf(value), this.area + value.home)),
      this.exit.set(this.exits.push({ at, values, steps: this.steps }) - 1),
      goTo(this.out),
    ];
  }
}
