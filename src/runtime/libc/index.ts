import type { Side } from '../../ir/module';
import type { Span } from '../../ir/span';
import { FaultSignal } from '../../machine/fault';
import { Journal } from '../../machine/journal';
import type { Memory } from '../../machine/memory/memory';
import type { Pointer } from '../../machine/memory/pointer';
import type { NativeTable } from '../../machine/native';
import { mathNatives } from '../math';
import { xorwowNatives } from '../math/xorwow';
import { decode, toBytes } from './byte-string';
import { ctypeNatives } from './ctype';
import { descriptorNatives } from './descriptors';
import { FileSystem, type ProgramFile } from './file-system';
import { heapNatives } from './heap';
import type { LibcHost } from './host';
import { numberNatives } from './numbers';
import { printfNatives } from './printf';
import { processNatives } from './process';
import { randomNatives } from './random';
import { scanfNatives } from './scanf';
import { type ConsoleStream, createLibcState, type LibcState } from './state';
import { stdioNatives } from './stdio';
import { streamInputNatives } from './stream-input';
import { stringNatives } from './strings';
import { timeNatives } from './time';

export type { ConsoleStream, LibcHost, LibcState, ProgramFile };

export interface OutputChunk {
  readonly stream: ConsoleStream;
  readonly text: string;
  /** Exactly what was written, unless it is ASCII. `text` shows a character only once its last byte arrives. */
  readonly bytes?: Uint8Array;
  readonly step: number;
  readonly span?: Span;
  readonly side: Side;
}

export interface LibcOptions {
  /** `argv[0]`, for a failed assertion's message. */
  readonly programName: string;
  readonly inputFiles: readonly ProgramFile[];
}

const MOST_OUTPUT_BYTES = 64 * 1024 * 1024;
const MOST_OUTPUT_CHUNKS = 4_000_000;
const BEYOND_ASCII = /[\x80-\xff]/;
const UNFINISHED_CHARACTER = /(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})$/;

/** The C library of one run, maths included. */
export class Libc {
  /** Clone it for a snapshot, and assign a clone to restore one. */
  state: LibcState = createLibcState();
  readonly output = new Journal<OutputChunk>();
  readonly files: FileSystem;
  readonly natives: NativeTable;

  /** Does not touch `host` yet, so that the machine can be built from `natives` afterwards. */
  constructor(
    readonly host: LibcHost,
    readonly options: LibcOptions,
  ) {
    this.files = new FileSystem(this);
    this.natives = {
      ...mathNatives,
      ...xorwowNatives,
      ...ctypeNatives,
      ...descriptorNatives(this),
      ...heapNatives(this),
      ...numberNatives(this),
      ...printfNatives(this),
      ...processNatives(this),
      ...randomNatives(this),
      ...scanfNatives(this),
      ...stdioNatives(this),
      ...streamInputNatives(this),
      ...stringNatives(this),
      ...timeNatives(this),
    };
  }

  get memory(): Memory {
    return this.host.machine.memory;
  }

  /** Adds to standard input. Null ends it. */
  provideInput(bytes: Uint8Array | null): void {
    const input = this.state.standardInput;
    if (bytes) this.files.write(input, input.size, bytes);
    else input.growing = false;
  }

  /** Copies of the files that the program has written so far, named by the paths that it used. */
  writtenFiles(): ProgramFile[] {
    return this.files.written();
  }

  /** Shows a byte string on the console. Throws a `FaultSignal` once there is too much output. */
  print(stream: ConsoleStream, bytes: string, span: Span | undefined, side: Side): void {
    if (bytes === '') return;
    const { state } = this;
    state.printedBytes += bytes.length;
    if (state.printedBytes > MOST_OUTPUT_BYTES || this.output.length >= MOST_OUTPUT_CHUNKS) {
      throw new FaultSignal(
        'limit',
        `the program printed more than Warpwalk can keep: ${MOST_OUTPUT_BYTES >> 20} MB, in up to ${MOST_OUTPUT_CHUNKS / 1e6} million pieces`,
      );
    }
    const all = state.partialCharacter[stream] + bytes;
    const { step } = this.host.machine.state;
    if (!BEYOND_ASCII.test(all)) return this.output.append({ stream, text: all, step, span, side });
    const partial = UNFINISHED_CHARACTER.exec(all.slice(-3))?.[0] ?? '';
    state.partialCharacter[stream] = partial;
    const text = decode(all.slice(0, all.length - partial.length));
    this.output.append({ stream, text, step, span, side, bytes: toBytes(bytes) });
  }

  /** A byte string in memory that the program may read and need not free. */
  constantString(text: string): Pointer {
    let pointer = this.state.constantStrings.get(text);
    if (!pointer) {
      pointer = this.memory.allocate({ space: 'host', origin: 'runtime', size: text.length + 1 });
      this.memory.write(pointer, toBytes(text + '\0'));
      this.state.constantStrings.set(text, pointer);
    }
    return pointer;
  }
}
