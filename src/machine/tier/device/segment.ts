// A run of arithmetic becomes one loop over a warp's chunks, so that its temporaries never reach memory.
import { CHUNK_BYTES, Fixed, VECTOR_BYTES } from '../area';
import { type Chunk, type ChunkLoop, partsOf, splat, words } from '../operations/chunk';
import { constant } from '../operations/scalar';
import type { VectorOperand } from '../operations/vector';
import { type Input, isValue, type Value } from '../region/graph';
import { goToIf, type Local, loop, type Wasm, type WasmType } from '../wasm/code';
import { i32, i32x4, SCALARS, v128 } from '../wasm/instructions';
import type { Scope } from '../wasm/module';

/** Scalar code goes straight to `out`. What is added to the loop follows it there, at `finish`. */
export class Segment implements ChunkLoop {
  readonly active: Local;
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
    this.active = scope.local('v128');
    [this.activeBits, this.offset, this.place] = scope.locals(3);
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
    const uses = this.assigned.get(input);
    if (uses !== undefined && forGood) this.assigned.set(input, uses + 1);
    return { chunk: this.chunkOf(input) };
  }

  spread({ type }: Input, scalar: Wasm): Chunk {
    return splat(type, scalar).map((part) => this.hoist(part, 'v128'));
  }

  /** With `blend`, the lanes that are not running keep what they have. */
  assign(value: Value, chunk: Chunk, blend: boolean): void {
    const masks =
      value.type === 'f64'
        ? [
            [0, 0, 1, 1],
            [2, 2, 3, 3],
          ].map((lanes) => v128.shuffle(this.active, this.active, lanes))
        : [this.active, this.active];
    const old = blend ? this.chunkOf(value) : [];
    this.known.set(
      value,
      chunk.map((part, index) => this.keep(blend ? v128.choose(masks[index], part, old[index]) : part)),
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
    const { offset, place, active, activeBits, body } = this;
    for (const [value, uses] of this.assigned) {
      if (uses === value.uses && value.definitions === 1 && !value.named && !this.pinned.has(value)) continue;
      this.chunkOf(value).forEach((part, index) =>
        body.push(v128.store(place, part, value.home + index * VECTOR_BYTES)),
      );
    }
    this.out([
      offset.set(0),
      activeBits.set(this.mask),
      loop((again) => [
        place.set(i32.add(this.area, offset)),
        active.set(v128.load(i32.shl(i32.and(activeBits, 15), 4), Fixed.laneMasks)),
        body,
        activeBits.set(i32.shrU(activeBits, 4)),
        goToIf(i32.ne(offset.tee(i32.add(offset, CHUNK_BYTES)), VECTOR_BYTES), again),
      ]),
    ]);
    this.body = [];
    for (const map of [this.known, this.assigned, this.truths]) map.clear();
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
