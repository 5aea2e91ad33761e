// Loads and stores as an optimiser leaves them: local objects in registers, and no load that need not be repeated.
import type { Instruction } from '../../../ir/instruction';
import { FREE, SIMPLE } from './instruction-costs';
import type { KnownSpace, Operation } from './machine-code';
import type { Value, Values } from './values';

/** What is in each register, by number, and in each word of a local object, by `slotKey`. */
export type Bindings = Map<number | string, Value>;

const WORD = 4;
const SECTOR_BYTES = 32;
const VECTOR_BYTES = 16;
/** In operations. */
const MOST_PREDICATED = 24;
/** Four neighbouring words of shared memory come in one instruction and two passes. */
const VECTOR_PART_PASSES = 1 / 3;

/** Undefined unless the address is a fixed place in a local object. */
function slotKey({ base, offset }: Value): string | undefined {
  return base?.space === 'slot' && base.inputs.length === 0 ? `${base.index} ${offset}` : undefined;
}

const shifted = ({ base, offset }: Value, bytes: number): Value => ({ base, offset: offset + bytes });

export class Accesses {
  bindings: Bindings = new Map();
  /** The latest branch, which no later access may pass. */
  private guard?: Operation;
  private readonly outerGuards = new Map<Operation, Operation | undefined>();
  /** The latest operation that may have changed each space, and the latest that may have changed them all. */
  private changed = new Map<KnownSpace | undefined, Operation>();
  private changedAll?: Operation;

  /** `restricted` has the offsets of a kernel's `__restrict__` parameters. */
  constructor(
    private readonly values: Values,
    private readonly restricted: readonly number[],
  ) {}

  /** Starts code that runs only on one side of a branch. */
  enterBranch(branch: Operation): void {
    this.outerGuards.set(branch, this.guard);
    this.guard = branch;
  }

  /** Where paths meet. Branches that went round nothing but arithmetic become predicates, which a load may pass. */
  leaveBranches(): void {
    const { operations } = this.values;
    const isArithmetic = ({ kind, cost }: Operation) =>
      (kind === 'compute' || kind === 'branch') && !cost.serial;
    while (
      this.guard &&
      operations.length - this.guard.index < MOST_PREDICATED &&
      operations.slice(this.guard.index).every(isArithmetic)
    )
      this.guard = this.outerGuards.get(this.guard);
  }

  /** After this, everything must be loaded again. */
  forget(cause: Operation): void {
    this.changed = new Map();
    this.changedAll = cause;
  }

  /** For an attempt that may be abandoned. */
  save(): { restore: () => void } {
    const { guard, changedAll } = this;
    const changed = new Map(this.changed);
    return { restore: () => Object.assign(this, { guard, changed, changedAll }) };
  }

  load(from: Value, bytes: number, countedAt?: Instruction, isVolatile = false): Value {
    const { values } = this;
    const { base, offset } = from;
    const local = slotKey(from);
    if (local) {
      const word = this.bindings.get(slotKey(shifted(from, -(offset % WORD))) ?? '');
      return this.bindings.get(local) ?? word ?? values.uniform(local);
    }
    // An instruction can name a kernel's argument, or a fixed constant, as its operand.
    if (base?.space === 'packet' || (base?.space === 'constant' && base.inputs.length === 0)) {
      const space = base.space === 'packet' && this.restricted.includes(offset) ? offset : undefined;
      return { base: values.pure(`operand ${offset}`, FREE, [base], { space }), offset: 0 };
    }

    const known = values.recall(this.key(from, offset));
    if (known && !isVolatile) return { base: known, offset: 0 };
    const vectorKey = `vector ${this.key(from, Math.floor(offset / VECTOR_BYTES))}`;
    const vector = base?.space === 'shared' && base.aligned ? values.recall(vectorKey) : undefined;
    const sectorKey = `sector ${base?.index} ${Math.round(offset / SECTOR_BYTES)}`;
    const repeats = values.recall(sectorKey) !== undefined;
    const access = {
      countedAt,
      address: base,
      repeats,
      passes: vector ? VECTOR_PART_PASSES : 1,
      words: Math.ceil(bytes / WORD),
    };
    const change = this.latestChange(from);
    const invariant = !isVolatile && values.loop.depth > 0 && ![base, change, this.guard].some(this.isInLoop);
    const loop = invariant ? values.loops[values.loop.depth - 1] : values.loop;
    const load = vector
      ? values.emit(FREE, [vector], { access, irregular: true })
      : values.emit(SIMPLE, [base, this.guard, change], { kind: 'load', access, loop, irregular: true });
    for (const key of [this.key(from, offset), sectorKey, ...(vector ? [] : [vectorKey])])
      values.remember(key, load);
    return { base: load, offset: 0 };
  }

  store(to: Value, value: Value, countedAt?: Instruction): void {
    const local = slotKey(to);
    if (local) return void this.bindings.set(local, value);
    const stored = this.values.whole(value);
    this.write('store', to, [stored], countedAt);
    this.values.remember(this.key(to, to.offset), stored);
  }

  write(
    kind: 'store' | 'atomic',
    to: Value,
    inputs: Operation[],
    countedAt?: Instruction,
    laneByLane = false,
  ): Operation {
    const access = { countedAt, address: to.base, repeats: false, passes: 1, words: 0, laneByLane };
    const traits = { kind, access, irregular: true, slope: [NaN, NaN, NaN] as const };
    const operation = this.values.emit(SIMPLE, [to.base, this.guard, ...inputs], traits);
    this.changed.set(to.base?.space, operation);
    return operation;
  }

  /** Without `from` it stores zeros. Memory moves a piece at a time, and registers a word at a time. */
  copy(to: Value, from: Value | undefined, bytes: number, piece: number, countedAt?: Instruction): void {
    for (let start = 0; start < bytes; start += piece) {
      const source = from && shifted(from, start);
      const loaded = source && !slotKey(source) ? this.load(source, piece, countedAt) : undefined;
      const words: Value[] = [];
      for (let at = 0; at < piece; at += WORD) {
        const part = loaded && { base: this.values.pure(`word ${at}`, FREE, [loaded.base]), offset: 0 };
        words.push(part ?? (source ? this.load(shifted(source, at), WORD) : { offset: 0 }));
      }
      const target = shifted(to, start);
      if (slotKey(target)) words.forEach((word, index) => this.store(shifted(target, WORD * index), word));
      else
        this.write(
          'store',
          target,
          words.map((word) => this.values.whole(word)),
          countedAt,
        );
    }
  }

  private readonly isInLoop = (operation?: Operation): boolean =>
    operation !== undefined && operation.loop.depth >= this.values.loop.depth;

  private latestChange({ base }: Value): Operation | undefined {
    if (base?.space === 'constant') return undefined;
    return this.changed.get(base?.space) ?? this.changedAll;
  }

  private key(address: Value, place: number): string {
    return `load ${address.base?.index} ${place} ${this.latestChange(address)?.index}`;
  }
}
