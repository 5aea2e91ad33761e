// WebAssembly as nested expressions. A `number` is an `i32` constant, a `bigint` an `i64` one, and a `Local` its value.

export type WasmType = 'i32' | 'i64' | 'f32' | 'f64' | 'v128';

export const TYPE_CODES: Record<WasmType, number> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};
const NO_RESULT = 0x40;

/** Something that writes its own bytes. */
interface Piece {
  write(out: Encoder): void;
}

export type Wasm = number | bigint | Piece | readonly Wasm[];

/** Names a block, to leave it, or a loop, to go round it again. */
export type Label = symbol;

export class Encoder {
  readonly bytes: number[] = [];
  readonly labels: (Label | undefined)[] = [];

  unsigned(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.bytes.push((rest & 0x7f) | 0x80);
    this.bytes.push(rest);
  }

  depthOf(label: Label): number {
    const index = this.labels.lastIndexOf(label);
    if (index < 0) throw new Error('compiled code jumps to a label that is not around it');
    return this.labels.length - 1 - index;
  }

  add(code: Wasm): void {
    if (typeof code === 'number') this.int32(code | 0);
    else if (typeof code === 'bigint') this.int64(BigInt.asIntN(64, code));
    else if ('write' in code) code.write(this);
    else for (const part of code) this.add(part);
  }

  private int32(value: number): void {
    this.bytes.push(0x41);
    let rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) this.bytes.push((rest & 0x7f) | 0x80);
    this.bytes.push(rest & 0x7f);
  }

  private int64(value: bigint): void {
    this.bytes.push(0x42);
    let rest = value;
    for (; rest < -0x40n || rest >= 0x40n; rest >>= 7n) this.bytes.push(Number(rest & 0x7fn) | 0x80);
    this.bytes.push(Number(rest & 0x7fn));
  }
}

/** An opcode's bytes, and then its immediates, each an unsigned number. */
export class Instruction implements Piece {
  constructor(
    private readonly opcode: Iterable<number>,
    private readonly immediates: readonly number[] = [],
  ) {}

  write(out: Encoder): void {
    for (const byte of this.opcode) out.bytes.push(byte);
    for (const value of this.immediates) out.unsigned(value);
  }
}

export class Local implements Piece {
  constructor(private readonly index: number) {}

  write(out: Encoder): void {
    out.bytes.push(0x20);
    out.unsigned(this.index);
  }

  set(value: Wasm): Wasm {
    return [value, new Instruction([0x21], [this.index])];
  }

  /** Sets it, and gives the value too. */
  tee(value: Wasm): Wasm {
    return [value, new Instruction([0x22], [this.index])];
  }
}

function open(opcode: number, label?: Label, result?: WasmType): Piece {
  return {
    write(out) {
      out.bytes.push(opcode, result ? TYPE_CODES[result] : NO_RESULT);
      out.labels.push(label);
    },
  };
}

function jump(opcode: number, labels: readonly Label[]): Piece {
  return {
    write(out) {
      out.bytes.push(opcode);
      if (opcode === 0x0e) out.unsigned(labels.length - 1);
      for (const label of labels) out.unsigned(out.depthOf(label));
    },
  };
}

/** With `END`, these serve where blocks are too many to nest as expressions. */
export const openBlock = (label: Label): Wasm => open(0x02, label);
export const openLoop = (label: Label): Wasm => open(0x03, label);
export const END: Wasm = {
  write(out) {
    out.bytes.push(0x0b);
    out.labels.pop();
  },
};

const ELSE = new Instruction([0x05]);
export const UNREACHABLE: Wasm = new Instruction([0x00]);

export function block(body: (end: Label) => Wasm, label: Label = Symbol()): Wasm {
  return [openBlock(label), body(label), END];
}

export function loop(body: (again: Label) => Wasm): Wasm {
  const label = Symbol();
  return [openLoop(label), body(label), END];
}

export function when(condition: Wasm, body: Wasm, otherwise?: Wasm): Wasm {
  return [condition, open(0x04), body, otherwise === undefined ? [] : [ELSE, otherwise], END];
}

/** Evaluates only the side that it gives. */
export function either(type: WasmType, condition: Wasm, ifTrue: Wasm, ifFalse: Wasm): Wasm {
  return [condition, open(0x04, undefined, type), ifTrue, ELSE, ifFalse, END];
}

/** Evaluates both sides, and then the condition. */
export function select(condition: Wasm, ifTrue: Wasm, ifFalse: Wasm): Wasm {
  return [ifTrue, ifFalse, condition, new Instruction([0x1b])];
}

export const discard = (value: Wasm): Wasm => [value, new Instruction([0x1a])];
export const goTo = (label: Label): Wasm => jump(0x0c, [label]);
export const goToIf = (condition: Wasm, label: Label): Wasm => [condition, jump(0x0d, [label])];
/** An index past the end takes the last label. */
export const goToNth = (index: Wasm, labels: readonly Label[]): Wasm => [index, jump(0x0e, labels)];
export const give = (value: Wasm = []): Wasm => [value, new Instruction([0x0f])];
