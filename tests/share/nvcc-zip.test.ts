import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createProject } from '../../src/share';
import { nvccZip } from '../../src/share/nvcc-zip';

function exported(files, settings = {}) {
  const sources = Object.entries(files).map(([name, text]) => ({ name, text: String(text) }));
  const entries = unzipSync(nvccZip({ ...createProject('T', sources, 't4'), ...settings }, 'job'));
  return Object.fromEntries(
    Object.entries(entries).map(([name, bytes]) => [name.replace(/^job\//, ''), strFromU8(bytes)]),
  );
}

test('it holds the sources, the input and both scripts', () => {
  const zip = exported(
    { 'main.cu': '#include "part.cu"\nint main() {}', 'part.cu': '', 'other.cpp': 'int f() { return 1; }' },
    {
      args: `-n 3 "it's $HOME"`,
      stdin: '4\n',
      inputFiles: [{ name: 'data.txt', bytes: new TextEncoder().encode('x') }],
    },
  );
  expect(zip).toMatchObject({
    'main.cu': '#include "part.cu"\nint main() {}',
    'data.txt': 'x',
    'stdin.txt': '4\n',
  });
  expect(zip['build.sh']).toContain('-arch="${ARCH:-sm_75}" -I. main.cu other.cpp -o ./main\n');
  expect(zip['run.sh']).toContain(`./main -n 3 'it'\\''s $HOME' < stdin.txt\n`);
});

test('includes that only Warpwalk would find are made exact, and our helper headers go along', () => {
  const zip = exported(
    { 'a.cu': '#include "..\\common\\Book.h"\r\n#include <helper_cuda.h>\r\nint main() {}', 'book.h': '' },
    { targets: ['sm_80', 'compute_90'] },
  );
  expect(zip['a.cu']).toBe('#include "book.h"\r\n#include <helper_cuda.h>\r\nint main() {}');
  expect(Object.keys(zip)).toEqual(
    expect.arrayContaining(['warpwalk-helpers/helper_cuda.h', 'warpwalk-helpers/helper_string.h']),
  );
  expect(zip['build.sh']).toContain(
    'arch=compute_80,code=sm_80 -gencode arch=compute_90,code=compute_90 -I. -Iwarpwalk-helpers',
  );
});

test('no name leaves the folder, reaches a shell or replaces another file', () => {
  const zip = exported(
    { '../../$(x).cu': 'int main() {}' },
    { inputFiles: [{ name: '/build.sh', bytes: new Uint8Array() }] },
  );
  expect(Object.keys(zip)).toEqual(['_(x).cu', 'build.sh', '_build.sh', 'run.sh']);
  expect(zip['_build.sh']).toContain(`'_(x).cu'`);
});
