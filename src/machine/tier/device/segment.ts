// A run of arithmetic becomes one loop over a warp's chunks, so that its temporaries never reach memory.
import { CHUNK_BYTES, CHUNKS, Fixed, VECTOR_BYTES } from '../area';
import { type Chunk, type ChunkLoop, partsOf, splat, words } from '../operations/chunk';
import { constant } from '../operations/scalar';
import type { VectorOperand } from '../operations/vector';
import { type Input, isValue, type Value } from '../region/graph';
import { AXES, stepsAlong } from '../threads';
import { goToIf, type Local, loop, type Wasm, type WasmType } from '../wasm/code';
import { i32, i32x4, SCALARS, v128 } from '../wasm/instructions';
import type { Scope } from '../wasm/module';
import { WarpHead } from './records';

/** A body of up to this many statements is written out for each chunk, as the loop would cost as much as it does. */
const MOST_UNROLLED = 10;

/** Scalar code goes straight to `out`. What is added to the loop follows it there, at `finish`. */
export class Segment implements ChunkLoop {
  private readonly activeLanes: Local;
  private usesActive = false;
  private branches = false;
  readonly activeBits: Local;
  /** The chunk's offset in a vector, and that from the warp's area. */
  readonly offset: Local;
  private readonly place: Local;
  private body: Wasm[] = [];
  private readonly known = new Map<Value, Chunk>();
  /** For each value assigned here, how many of its uses are in the loop. */
  private readonly assigned = new Map<Value, number>();
  private readonly truths = new Map<Wasm, Wasm>();

  constructor(
    readonly scope: Scope,
    private readonly out: (code: Wasm) => void,
    private readonly area: Local,
    private readonly mask: Local,
    private readonly pinned: ReadonlySet<Value>,
  ) {
    this.activeLanes = scope.local('v128');
    [this.activeBits, this.offset, this.place] = scope.locals(3);
  }

  get active(): Local {
    this.usesActive = true;
    return this.activeLanes;
  }

  addBranching(code: Wasm): void {
    this.branches = true;
    this.add(code);
  }

  add(code: Wasm): void {
    this.body.push(code);
  }

  keep(value: Wasm, type: WasmType = 'v128'): Local {
    const local = this.scope.local(type);
    this.body.push(local.set(value));
    return local;
  }

  /** Evaluates it before the loop. */
  hoist(value: Wasm, type: WasmType): Local {
    const local = this.scope.local(type);
    this.out(local.set(value));
    return local;
  }

  scalarOf(input: Input): Wasm {
    return isValue(input)
      ? this.hoist(SCALARS[input.type].load(this.area, input.home), input.type)
      : constant(input);
  }

  /** With `forGood`, the interpreter will never come to repeat this use, so the value need not reach its home. */
  operand(input: Input, forGood = true): VectorOperand {
    if (!isValue(input) || input.uniform) {
      const scalar = this.scalarOf(input);
      return { scalar, chunk: this.spread(input, scalar) };
    }
    if (input.linear) return { chunk: this.known.get(input) ?? this.spellOut(input) };
    const uses = this.assigned.get(input);
    if (uses !== undefined && forGood) this.assigned.set(input, uses + 1);
    return { chunk: this.chunkOf(input) };
  }

  /** Call when a linear value changes. */
  forget(value: Value): void {
    this.known.delete(value);
  }

  spread({ type }: Input, scalar: Wasm): Chunk {
    return splat(type, scalar).map((part) => this.hoist(part, 'v128'));
  }

  /** With `blend`, the lanes that are not running keep what they have. */
  assign(value: Value, chunk: Chunk, blend: boolean): void {
    const doubled = (lanes: number[]) =>
      v128.shuffle(
        this.active,
        this.active,
        lanes.flatMap((lane) => [lane, lane]),
      );
    const maskFor = (part: number) =>
      value.type === 'f64' ? doubled([2 * part, 2 * part + 1]) : this.active;
    const old = blend ? this.chunkOf(value) : [];
    this.known.set(
      value,
      chunk.map((part, index) => this.keep(blend ? v128.choose(maskFor(index), part, old[index]) : part)),
    );
    this.assigned.set(value, 0);
  }

  /** Assigns 1 where `truth` is all ones, and 0 elsewhere. */
  assignTruth(value: Value, truth: Wasm, blend: boolean): void {
    const kept = this.keep(truth);
    this.assign(value, [i32x4.shrU(kept, 31)], blend);
    this.truths.set(this.chunkOf(value)[0], kept);
  }

  /** All ones where it is not 0. */
  truthOf([vector]: Chunk): Wasm {
    return this.truths.get(vector) ?? i32x4.ne(vector, words(0));
  }

  /** After the loop, the local holds the running lanes in which `truth` was all ones. */
  ballot(truth: Wasm): Wasm {
    const lanes = this.scope.local();
    this.add(lanes.set(i32.or(i32.shrU(lanes, 4), i32.shl(i32x4.signs(truth), 28))));
    return i32.and(lanes, this.mask);
  }

  /** These reach the staging vectors, from the one at `index` on. */
  stage(index: number, parts: Chunk): void {
    parts.forEach((part, at) =>
      this.add(v128.store(this.offset, part, Fixed.staging + (index + at) * VECTOR_BYTES)),
    );
  }

  staged(index: number, count: number): Chunk {
    return Array.from({ length: count }, (_, at) =>
      this.keep(v128.load(this.offset, Fixed.staging + (index + at) * VECTOR_BYTES)),
    );
  }

  finish(): void {
    if (this.body.length === 0) return;
    const { offset, place, activeBits, body } = this;
    for (const [value, uses] of this.assigned) {
      if (uses === value.uses && value.definitions === 1 && !value.named && !this.pinned.has(value)) continue;
      this.chunkOf(value).forEach((part, index) =>
        body.push(v128.store(place, part, value.home + index * VECTOR_BYTES)),
      );
    }
    const round = [
      place.set(i32.add(this.area, offset)),
      this.usesActive
        ? this.activeLanes.set(v128.load(i32.shl(i32.and(activeBits, 15), 4), Fixed.laneMasks))
        : [],
      body,
      activeBits.set(i32.shrU(activeBits, 4)),
    ];
    const isShort = body.length <= MOST_UNROLLED && !this.branches;
    this.out(activeBits.set(this.mask));
    if (isShort) this.out(CHUNKS.map((chunk) => [offset.set(chunk * CHUNK_BYTES), round]));
    else
      this.out([
        offset.set(0),
        loop((again) => [
          round,
          goToIf(i32.ne(offset.tee(i32.add(offset, CHUNK_BYTES)), VECTOR_BYTES), again),
        ]),
      ]);
    this.body = [];
    this.usesActive = this.branches = false;
    for (const map of [this.known, this.assigned, this.truths]) map.clear();
  }

  private spellOut(value: Value): Chunk {
    const word = (index: number) => this.hoist(v128.loadSplat(this.area, value.home + 4 * index), 'v128');
    const ofWarp = i32.add(
      this.hoist(i32.mul(i32.load(this.area, WarpHead.index), VECTOR_BYTES), 'i32'),
      this.offset,
    );
    const terms = AXES.filter((axis) => (value.axes >>> axis) & 1).map((axis) =>
      i32x4.mul(word(1 + axis), v128.load(ofWarp, stepsAlong(axis))),
    );
    const chunk = [this.keep(terms.reduce((sum, term) => i32x4.add(sum, term), word(0)))];
    this.known.set(value, chunk);
    return chunk;
  }

  private chunkOf(value: Value): Chunk {
    let chunk = this.known.get(value);
    if (chunk) return chunk;
    chunk = Array.from({ length: partsOf(value.type) }, (_, index) =>
      this.keep(v128.load(this.place, value.home + index * VECTOR_BYTES)),
    );
    this.known.set(value, chunk);
    return chunk;
  }
}
