import { pbkdf2Sync } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { INTAKE_LIMITS } from '../../src/share/file-kinds';
import { Intake } from '../../src/share/intake';
import { exportedZip } from '../../src/ui/library/export';
import { createProject } from '../../src/share';
import { FOLDER } from './forms';

function entry(name, content, more = {}) {
  const bytes = typeof content === 'string' ? strToU8(content) : content;
  return { name, size: bytes.length, read: async () => bytes, ...more };
}

const folder = (files) =>
  Intake.of(Object.entries(files).map(([name, text]) => entry(name, text, { inFolder: true })));
const names = (files) => files.map(({ name }) => name);

describe('a program in a folder', () => {
  test('has the source that defines what it uses, and no other', async () => {
    const intake = await folder({
      'a/main.cu':
        '#include "m.h"\nextern int count;\nint main() { Matrix m; return m.at() + count + ns::f(); }',
      'inc/m.h': 'struct Matrix { int at(); }; namespace ns { int f(); }',
      'lib/matrix.cpp': '#include "m.h"\nint helper();\nint Matrix::at() { return helper(); }',
      'lib/helper.c': 'int helper(void) { return 1; }\n#ifdef TEST\nint main() {}\n#endif',
      'lib/globals.cu': 'int table[2] = {1, 2};\nint count = 3;',
      'lib/ns.cu': 'namespace ns { int f() { return 2; } }',
      'lib/unused.cu': '// int main() {}\nvoid draw() {}\nstatic int helper() { return 0; }',
    });
    expect(names(intake.mains())).toEqual(['a/main.cu']);
    const [first, ...rest] = names((await intake.program('a/main.cu')).files);
    expect([first, ...rest.sort()]).toEqual([
      'a/main.cu',
      'inc/m.h',
      'lib/globals.cu',
      'lib/helper.c',
      'lib/matrix.cpp',
      'lib/ns.cu',
    ]);
  });

  test('has the nearest of two namesakes, and the data beside it or named by it', async () => {
    const main = '#include "util.h"\nint main() { f("../shared/in.bin"); }';
    const intake = await folder({
      'hw1/src/main.cu': main,
      'hw1/include/util.h': '',
      'hw2/src/main.cu': main,
      'hw2/include/util.h': '',
      'hw2/src/test1.txt': '',
      'hw2/src/Makefile': '',
      'hw1/src/other.txt': '',
      'shared/in.bin': '',
    });
    const { files, inputFiles } = await intake.program('hw2/src/main.cu');
    expect(names(files)).toEqual(['hw2/src/main.cu', 'hw2/include/util.h']);
    expect(names(inputFiles)).toEqual(['shared/in.bin', 'hw2/src/test1.txt']);
  });

  test('leaves out data that is too large, and says so', async () => {
    const huge = entry('a/huge.bin', '', { inFolder: true, size: INTAKE_LIMITS.fileBytes + 1 });
    const intake = await Intake.of([entry('a/main.cu', 'int main() {}', { inFolder: true }), huge]);
    expect(await intake.program('a/main.cu')).toMatchObject({ inputFiles: [], leftOut: ['a/huge.bin'] });
  });
});

describe('a zip', () => {
  const open = (bytes) => Intake.of([entry('hw.zip', bytes)]);

  test("may have Windows' backslashes, and names that lead out of it", async () => {
    const intake = await open(
      zipSync({ '..\\..\\hw\\a.cu': strToU8('int main() {}'), '/b.cu': strToU8('int main() {}') }),
    );
    expect(names(intake.mains())).toEqual(['b.cu', 'hw/a.cu']);
  });

  test('that is cut short, or is another kind of archive, says so', async () => {
    await expect(open(zipSync(FOLDER).subarray(0, 900))).rejects.toThrow('hw.zip cannot be unpacked');
    await expect(Intake.of([entry('hw.rar', 'Rar!')])).rejects.toThrow(
      'an archive that Warpwalk cannot unpack',
    );
  });

  test('is refused, before any of it is unpacked, if it holds too much or too many', async () => {
    // Data that does not compress, whose size is then raised to what a bomb as long would unpack to.
    const bomb = zipSync({ 'a.cu': pbkdf2Sync('a', 'b', 1, 300_000, 'sha512') });
    const directory = Buffer.from(bomb).lastIndexOf('PK\x01\x02');
    new DataView(bomb.buffer).setUint32(directory + 24, INTAKE_LIMITS.totalBytes + 1, true);
    await expect(open(bomb)).rejects.toMatchObject({
      isLimit: true,
      message: expect.stringContaining('256 MB'),
    });
    const many = Array.from({ length: INTAKE_LIMITS.files + 1 }, (_, index) => [
      `${index}.h`,
      new Uint8Array(),
    ]);
    await expect(open(zipSync(Object.fromEntries(many), { level: 0 }))).rejects.toThrow(
      'more than 10,000 files',
    );
  });

  test('that the page exported opens as the same program', async () => {
    const files = [
      { name: 'src/main.cu', text: '#include "../é.h"\r\nint main() {}' },
      { name: 'é.h', text: '// 答案' },
    ];
    const inputFiles = [{ name: 'in.bin', bytes: Uint8Array.of(0, 255) }];
    const intake = await open(exportedZip({ ...createProject('A', files, 't4'), inputFiles }));
    expect(await intake.program('src/main.cu')).toEqual({ files, inputFiles, leftOut: [] });
  });
});

test('a notebook gives the files that its cells write', async () => {
  const cells = [
    '!nvidia-smi',
    ['%%writefile util.h\n', 'int old;'],
    '%%writefile util.h\nint one;\n',
    '%%writefile -a util.h\nint two;',
    '%%cuda\n#include "util.h"\nint main() {}',
  ].map((source) => ({ cell_type: 'code', source }));
  const intake = await Intake.of([entry('lab.ipynb', JSON.stringify({ cells }))]);
  expect((await intake.program(intake.mains()[0].name)).files).toEqual([
    { name: 'cell5.cu', text: '#include "util.h"\nint main() {}' },
    { name: 'util.h', text: 'int one;\nint two;' },
  ]);
});
