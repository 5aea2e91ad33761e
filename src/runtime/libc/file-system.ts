import { offsetPointer } from '../../machine/memory/pointer';
import type { Libc } from '.';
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

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '');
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
    return file;
  }

  create(path: string): StoredFile {
    const file = { ...createFile(), written: true };
    this.link(path, file);
    return file;
  }

  /** Null removes the name. Streams that are open on the file keep it. */
  link(path: string, file: StoredFile | null): void {
    this.libc.state.files.set(normalise(path), file);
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

  /** An upload has lost its folder, so `../data/in.txt` finds `in.txt` where no other file has that name. */
  private findInput(name: string): ProgramFile | undefined {
    const { inputFiles } = this.libc.options;
    const namesakes = inputFiles.filter((input) => baseName(input.name) === baseName(name));
    return namesakes.length === 1 ? namesakes[0] : namesakes.find((input) => normalise(input.name) === name);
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
