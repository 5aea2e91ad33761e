import { expect, test } from 'vitest';
import { build, start } from './support';

const headers = import.meta.glob('../../src/headers/include/{cuda,cuda_profiler_api,pthread,ww/cuda/*}.h', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const text = Object.entries(headers)
  .flatMap(([path, source]) => (/math|intrinsics/.test(path) ? [] : [source]))
  .join('\n');
const externBlocks = [...text.matchAll(/^extern "C" \{\n([^]*?)^\}/gm)].map(([, body]) => body);

test('every call that the CUDA headers declare has a native', () => {
  const { natives } = start(build('int main() {}').module).machine.program;
  const declared = externBlocks.flatMap((body) =>
    [...body.matchAll(/^[^/ ].*?(\w+)\((?!\*|")/gm)].map(([, name]) => name),
  );
  const named = [...text.matchAll(/ww::native\("([^"]+)"\)/g)].map(([, name]) => name);
  expect(declared.length).toBeGreaterThan(150);
  expect([...declared, ...named].filter((name) => !(name in natives))).toEqual([]);
});

test('every public call has a comment for the editor to show', () => {
  const bare = externBlocks.flatMap((body) =>
    [...body.matchAll(/(?<!\/\/\/.*\n)^[^/ ].*? \*?(cu\w+)\(/gm)].map(([, name]) => name),
  );
  expect(bare).toEqual([]);
});
