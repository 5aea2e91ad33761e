import { NULL_POINTER, type Pointer } from '../../machine/memory/pointer';
import type { OddInput } from './input-forms';
import { seedAdditive, type AdditiveGenerator } from './random';

export type ConsoleStream = 'stdout' | 'stderr';

/** Its bytes live in the machine's memory, where a snapshot copies only the pages that changed. */
export interface StoredFile {
  data: Pointer;
  capacity: number;
  size: number;
  written: boolean;
  /** True of standard input while more may be typed. */
  growing: boolean;
  /** What to call a file that came from the user, until the program first reads it. */
  unread?: string;
}

export interface Stream {
  readonly target: StoredFile | ConsoleStream | 'nowhere';
  readonly readable: boolean;
  readonly writable: boolean;
  readonly appending: boolean;
  position: number;
  /** From `ungetc`; the last is read first. */
  pushedBack: number[];
  atEnd: boolean;
  failed: boolean;
}

/** Everything in the C library that changes, outside the machine's memory. A snapshot is a structured clone. */
export interface LibcState {
  readonly standardInput: StoredFile;
  /** By path. Null hides an input file that the program has removed. */
  readonly files: Map<string, StoredFile | null>;
  /** By descriptor. */
  readonly streams: (Stream | null)[];
  /** The first bytes of a character whose last has not been printed yet. */
  readonly partialCharacter: Record<ConsoleStream, string>;
  printedBytes: number;
  readonly oddInputs: OddInput[];
  errno: Pointer;
  /** Strings that the library has handed out and owns, such as `strerror`'s. */
  readonly constantStrings: Map<string, Pointer>;
  readonly environment: Map<string, string>;
  readonly exitHandlers: { readonly handler: Pointer; readonly object: Pointer }[];
  nextToken: Pointer;
  additive: AdditiveGenerator;
  /** The state of `drand48`, as three 16-bit words with the lowest first. */
  congruential: number[];
  deviceHeapBytes: number;
  sleptNanoseconds: number;
}

export function createFile(): StoredFile {
  return { data: NULL_POINTER, capacity: 0, size: 0, written: false, growing: false };
}

export function createStream(target: Stream['target'], mode: string): Stream {
  return {
    target,
    readable: mode[0] === 'r' || mode.includes('+'),
    writable: mode[0] !== 'r' || mode.includes('+'),
    appending: mode[0] === 'a',
    position: mode[0] === 'a' && !mode.includes('+') && typeof target === 'object' ? target.size : 0,
    pushedBack: [],
    atEnd: false,
    failed: false,
  };
}

export function createLibcState(): LibcState {
  const standardInput = { ...createFile(), growing: true, unread: 'Standard input' };
  return {
    standardInput,
    files: new Map(),
    streams: [createStream(standardInput, 'r'), createStream('stdout', 'w'), createStream('stderr', 'w')],
    partialCharacter: { stdout: '', stderr: '' },
    printedBytes: 0,
    oddInputs: [],
    errno: NULL_POINTER,
    constantStrings: new Map(),
    environment: new Map(),
    exitHandlers: [],
    nextToken: NULL_POINTER,
    additive: seedAdditive(1),
    congruential: [0, 0, 0],
    deviceHeapBytes: 0,
    sleptNanoseconds: 0,
  };
}
