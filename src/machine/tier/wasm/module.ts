import { Encoder, Local, TYPE_CODES, type Wasm, type WasmType } from './code';
import type { Operator } from './instructions';

interface Signature {
  readonly parameters: readonly WasmType[];
  readonly result?: WasmType;
  index: number;
}

/** Thrown while compiling what is better left to the interpreter. */
export class TooLarge extends Error {}

/** What every engine accepts in one function. */
const MOST_LOCALS = 50_000;
const MOST_BODY_BYTES = 7_000_000;

/** A function being written. */
export class Scope {
  readonly types: WasmType[];

  constructor(
    readonly module: ModuleBuilder,
    parameters: readonly WasmType[],
  ) {
    this.types = [...parameters];
  }

  local(type: WasmType = 'i32'): Local {
    if (this.types.length === MOST_LOCALS) throw new TooLarge();
    return new Local(this.types.push(type) - 1);
  }

  locals(count: number, type: WasmType = 'i32'): Local[] {
    return Array.from({ length: count }, () => this.local(type));
  }
}

export type Body = (scope: Scope, ...parameters: Local[]) => Wasm;
type Callback = (...values: number[]) => unknown;

const Section = { Types: 1, Imports: 2, Functions: 3, Exports: 7, Code: 10, Custom: 0 } as const;
const FUNCTION_NAMES = 1;
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

function unsigned(value: number): number[] {
  const out = new Encoder();
  out.unsigned(value);
  return out.bytes;
}

const sized = (bytes: readonly number[]) => unsigned(bytes.length).concat(bytes);
const list = (items: readonly number[][]) => unsigned(items.length).concat(...items);
const name = (text: string) => sized([...new TextEncoder().encode(text)]);
const section = (id: number, items: readonly number[][]) => [id].concat(sized(list(items)));

/** One module over the arena's memory. Functions are written when first asked for, so it holds only what is used. */
export class ModuleBuilder {
  private readonly known = new Map<unknown, Operator>();
  private readonly imports: (Signature & { callback: Callback })[] = [];
  private readonly functions: (Signature & { key: unknown; locals: WasmType[]; body: Wasm })[] = [];

  /** A call to JavaScript. The same key gives the same import. */
  callback(
    key: unknown,
    parameters: readonly WasmType[],
    result: WasmType | undefined,
    callback: Callback,
  ): Operator {
    const known = this.known.get(key);
    if (known) return known;
    const imported = { parameters, result, index: 0, callback };
    this.imports.push(imported);
    return this.remember(key, imported);
  }

  /** A call to a function of this module. */
  function(
    key: unknown,
    parameters: readonly WasmType[],
    result: WasmType | undefined,
    write: Body,
  ): Operator {
    const known = this.known.get(key);
    if (known) return known;
    const scope = new Scope(this, parameters);
    const body = write(scope, ...parameters.map((_, index) => new Local(index)));
    const defined = { key, parameters, result, index: 0, locals: scope.types.slice(parameters.length), body };
    this.functions.push(defined);
    return this.remember(key, defined);
  }

  /** Ends the module with its one exported function, which takes and gives an `i32`. */
  instantiate(memory: WebAssembly.Memory, main: Body): (argument: number) => number {
    this.function(main, ['i32'], 'i32', main);
    const callbacks = Object.fromEntries(this.imports.map(({ callback }, index) => [index, callback]));
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(this.encode()), {
      machine: { ...callbacks, memory },
    });
    return exports.main as (argument: number) => number;
  }

  private remember(key: unknown, signature: Signature): Operator {
    const call = {
      write(out: Encoder) {
        out.bytes.push(0x10);
        out.unsigned(signature.index);
      },
    };
    const operator: Operator = (...operands) => [operands, call];
    this.known.set(key, operator);
    return operator;
  }

  private encode(): Uint8Array<ArrayBuffer> {
    const { imports, functions } = this;
    const all = [...imports, ...functions];
    all.forEach((signature, index) => (signature.index = index));
    const codes = (types: readonly WasmType[]) => sized(types.map((type) => TYPE_CODES[type]));
    const types = all.map(({ parameters, result }) => [
      0x60,
      ...codes(parameters),
      ...codes(result ? [result] : []),
    ]);
    const callbacks = imports.map(({ index }) => [
      ...name('machine'),
      ...name(`${index}`),
      0,
      ...unsigned(index),
    ]);
    const bodies = functions.map(({ locals, body }) => {
      const out = new Encoder();
      out.add(body);
      if (out.bytes.length > MOST_BODY_BYTES) throw new TooLarge();
      return sized(list(locals.map((type) => [1, TYPE_CODES[type]])).concat(out.bytes, 0x0b));
    });
    // For profilers and stack traces.
    const names = functions.map(({ key, index }) => [
      ...unsigned(index),
      ...name(typeof key === 'function' ? key.name : String(key)),
    ]);
    return Uint8Array.from(
      HEADER.concat(
        section(Section.Types, types),
        section(Section.Imports, [...callbacks, [...name('machine'), ...name('memory'), 2, 0, 0]]),
        section(
          Section.Functions,
          functions.map(({ index }) => unsigned(index)),
        ),
        section(Section.Exports, [[...name('main'), 0, ...unsigned(all.length - 1)]]),
        section(Section.Code, bodies),
        Section.Custom,
        sized([...name('name'), ...section(FUNCTION_NAMES, names)]),
      ),
    );
  }
}
