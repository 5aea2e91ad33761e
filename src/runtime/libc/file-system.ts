import { offsetPointer } from '../../machine/memory/pointer';
import type { Libc } from '.';
import { makeRoom } from '../limits';
import { createFile, type StoredFile } from './state';

export interface ProgramFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const LEAST_CAPACITY = 1024;

function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** How many folders and names two paths share at their ends. */
function sharedEnding(first: string, second: string): number {
  const [a, b] = [first, second].map((path) =>
    path
      .toLowerCase()
      .split(/[/\\]+/)
      .reverse(),
  );
  const differs = a.findIndex((part, index) => part !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** The files that a program sees: its input files and whatever it writes. Every folder exists. */
export class FileSystem {
  constructor(private readonly libc: Libc) {}

  find(path: string): StoredFile | undefined {
    const name = normalise(path);
    const known = this.libc.state.files.get(name);
    if (known !== undefined) return known ?? undefined;

    const input = this.findInput(name);
    if (!input) return undefined;
    const file = this.create(name);
    this.write(file, 0, input.bytes);
    file.written = false;
    file.unread = `\`${name}\``;
    return file;
  }

  create(path: string): StoredFile {
    const file = { ...createFile(), written: true };
    this.link(path, file);
    return file;
  }

  /** Null removes the name. Streams that are open on the file keep it. */
  link(path: string, file: StoredFile | null): void {
    const { files } = this.libc.state;
    const name = normalise(path);
    if (!file && !this.findInput(name)) return void files.delete(name);
    if (!files.has(name)) makeRoom('files', files.size);
    files.set(name, file);
  }

  /** A view, valid until the next allocation. */
  contents(file: StoredFile): Uint8Array {
    return this.libc.memory.read(file.data, file.size);
  }

  /** `bytes` must not be a view of the machine's memory, which this may move. */
  write(file: StoredFile, position: number, bytes: Uint8Array): void {
    const { memory } = this.libc;
    const end = position + bytes.length;
    if (end > file.capacity) this.grow(file, Math.max(end, file.capacity * 2, LEAST_CAPACITY));
    if (position > file.size) memory.fill(offsetPointer(file.data, file.size), 0, position - file.size);
    memory.write(offsetPointer(file.data, position), bytes);
    file.size = Math.max(file.size, end);
    file.written = true;
  }

  truncate(file: StoredFile): void {
    file.size = 0;
    file.written = true;
  }

  written(): ProgramFile[] {
    return [...this.libc.state.files].flatMap(([name, file]) =>
      file?.written ? { name, bytes: this.contents(file).slice() } : [],
    );
  }

  /**
   * An input may have lost its folder or gained one, and Windows ignores letter case. So `..\Data\in.txt` finds the
   * input that shares most of the end of its path, unless two share as much.
   */
  private findInput(name: string): ProgramFile | undefined {
    const { inputFiles } = this.libc.options;
    const exact = inputFiles.find((input) => normalise(input.name) === name);
    if (exact) return exact;
    const [best, next] = inputFiles
      .map((input) => ({ input, shared: sharedEnding(input.name, name) }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared);
    // The command line gives one file under two names.
    return best && (best.shared !== next?.shared || best.input.bytes === next.input.bytes)
      ? best.input
      : undefined;
  }

  private grow(file: StoredFile, capacity: number): void {
    const { memory } = this.libc;
    const data = memory.allocate({ space: 'host', origin: 'runtime', size: capacity });
    if (file.capacity > 0) {
      memory.copy(data, file.data, file.size);
      memory.free(file.data.id);
    }
    file.data = data;
    file.capacity = capacity;
  }
}
