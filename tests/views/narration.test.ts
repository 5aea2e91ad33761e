import { describe, expect, test } from 'vitest';
import { explore, kernel } from './stepping';

const told = (...args) => explore(kernel(...args)).sentences();

describe('a warp', () => {
  test.each([
    ['float v = in[t];', 'reads 32 neighbouring floats of in: 128 bytes in 4 sectors, with nothing wasted.'],
    [
      'float v = in[2 * t];',
      'reads every second float of in, so 128 useful bytes cost 8 sectors instead of 4.',
    ],
    [
      'out[t + 1] = 0;',
      'writes 32 neighbouring floats of out, so 128 useful bytes cost 5 sectors instead of 4.',
    ],
    [
      'float v = in[32 * t];',
      'reads floats of in that lie 32 apart, so 128 useful bytes cost 32 sectors instead of 4.',
    ],
    [
      'float v = in[7];',
      'reads d_in[7] in all 32 active lanes: 4 bytes in 1 sector, as only whole sectors move.',
    ],
    [
      '__shared__ int s[128]; s[4 * t] = t;',
      'writes every fourth int of s, which pile into 8 banks: 4 passes instead of 1.',
    ],
    [
      '__shared__ int s[99]; s[3 * t] = t;',
      'writes every third int of s: no two words share a bank, so it takes 1 pass.',
    ],
    ['atomicAdd(&in[3], 1.0f);', 'updates d_in[3] atomically: its 32 lanes take turns, leaving 35.'],
    [
      'atomicAdd(&in[t % 4], 1.0f);',
      'updates 4 cells of d_in atomically, and up to 8 lanes take turns at one cell.',
    ],
    [
      'int u = __shfl_down_sync(~0u, t, 4);',
      'shuffles registers, with no trip to memory: 28 lanes get the value of the lane 4 above.',
    ],
    ['int u = t * 2;', 'sets u to 0, 2 … 62: one instruction, and each lane its own value.'],
    ['int u = t / 16;', 'sets u to 0 or 1: one instruction, and each lane its own value.'],
    ['int u = t % 8;', 'sets u to 0, 1, 2 …: one instruction, and each lane its own value.'],
    [
      'if (t < 5)\n out[t] = 1;\n out[t] = 2;',
      'diverges: t < 5 is true in 5 of 32 lanes, so 5 run line 5 while 27 wait at line 6.',
    ],
    [
      'if (!(t < 5))\n out[t] = 1;\n out[t] = 2;',
      'diverges: t < 5 is true in 5 of 32 lanes, so 27 run line 5 while 5 wait at line 6.',
    ],
    ['if (t >= 20) return;\n out[t] = 1;', 'loses 12 lanes to the end of the kernel, and 20 go on.'],
  ])('%s', (body, sentence) => {
    expect(told(body)).toContain(`Warp 0 ${sentence}`);
  });

  test('constant memory broadcasts one address and serialises several', () => {
    const sentences = told('out[t] = w[1] + w[t % 4];', '1, 32', '__constant__ float w[4];').join('\n');
    expect(sentences).toContain('constant memory broadcasts one address in one pass');
    expect(sentences).toContain('one address at a time: 4 passes');
  });

  test('a barrier counts the threads that have come', () => {
    const sentences = told('__syncthreads();', '1, 96').filter((text) => text.includes('barrier'));
    expect(sentences).toEqual([
      'Warp 0 waits at the barrier: 32 of 96 threads of the block are there.',
      'Warp 1 waits at the barrier: 64 of 96 threads of the block are there.',
      'Warp 2 is the last to reach the barrier, so it opens for all 96 threads.',
    ]);
  });
});

describe('the host and the GPU', () => {
  test('a program is told from its start to its end', () => {
    const sentences = told('out[t] = 1;', '12, 64');
    expect(sentences[0]).toMatch(/^Nothing has run yet/);
    expect(sentences).toEqual(
      expect.arrayContaining([
        'The host writes 5 to h_in[5].',
        'cudaMalloc reserves 4 KB on the GPU for d_in. The host holds the pointer, but cannot follow it.',
        'A copy engine carries 4 KB over the bus, from h_in on the host to d_in on the GPU, and cudaMemcpy returns.',
        'The host queues k as 12 blocks of 64 threads, and carries on without waiting for it.',
        'The GPU starts k: 8 blocks fit on its SMs, and 4 must wait for a free place.',
        'cudaFree gives back the 4 KB of d_out.',
      ]),
    );
    expect(sentences.at(-1)).toBe('The program ends with exit code 0.');
  });

  test('names carry the hue of their memory', () => {
    const run = explore(kernel('__shared__ float s[32]; s[t] = in[t];'));
    const named = (pattern) => run.scene(run.stepOf(pattern)).narration.find(({ style }) => style === 'code');
    expect(named(/Warp 0 reads/)).toMatchObject({ text: 'in', hue: 'global' });
    expect(named(/Warp 0 writes/)).toMatchObject({ text: 's', hue: 'shared' });
  });

  test('containers, pointers and long fractions are told in words', () => {
    const run = explore(
      '#include <vector>\nint main() { std::vector<int> a(2), b(2); int *p[1]; p[0] = a.data(); double third = 1.0 / 3; }',
    );
    expect(run.sentences()).toEqual(
      expect.arrayContaining([
        'The host sets up a and b.',
        'The host points p[0] at a.',
        'The host sets third to 0.3333….',
      ]),
    );
  });

  test('a hazard takes the place of the usual sentence', () => {
    expect(told('out[t + 1000] = 1;').filter((text) => text.startsWith('Hazard: '))).not.toEqual([]);
  });

  test('a test inside a macro is not quoted as if the macro were true or false', () => {
    const run = explore('#define CHECK(x) if ((x) != 0) return 1\nint main() {\n int a = 0;\n CHECK(a);\n}');
    expect(run.sentences()).toContain('The host makes the test on line 4 and goes to line 5.');
  });
});
