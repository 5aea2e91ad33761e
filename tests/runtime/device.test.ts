import { expect, test } from 'vitest';
import { build, lines, numbers, runMain } from './support';

/** Runs `body` in one block, and gives each thread's `out`. */
function perThread(threads, body, declarations = '') {
  const { stdout, findings } = runMain(
    `int *all; cudaMallocHost(&all, ${4 * threads});
    kernel<<<1, ${threads}>>>(all);
    cudaDeviceSynchronize();
    for (int i = 0; i < ${threads}; i++) printf("%d ", all[i]);
    cudaFreeHost(all);`,
    `${declarations}\n__global__ void kernel(int *all) { int i = threadIdx.x, out = 0; ${body} all[i] = out; }`,
  );
  expect(findings).toEqual([]);
  return numbers(stdout);
}

const GROUPS = '#include <cooperative_groups/reduce.h>\nnamespace cg = cooperative_groups;';
const TILE = 'auto tile = cg::tiled_partition<4>(cg::this_thread_block());';

test.each([
  [`${TILE} out = cg::reduce(tile, i, cg::plus<int>());`, [6, 6, 6, 6, 22, 22, 22, 22]],
  [`${TILE} out = cg::reduce(tile, i, cg::greater<int>());`, [3, 3, 3, 3, 7, 7, 7, 7]],
  [`${TILE} out = cg::exclusive_scan(tile, i);`, [0, 0, 1, 3, 0, 4, 9, 15]],
  [`${TILE} out = tile.shfl_xor(make_int2(0, i), 1).y;`, [1, 0, 3, 2, 5, 4, 7, 6]],
  [`${TILE} out = cg::binary_partition(tile, i % 4 == 1).size();`, [3, 1, 3, 3, 3, 1, 3, 3]],
  [
    'if (i % 2) { auto g = cg::coalesced_threads(); out = cg::inclusive_scan(g, i) * 10 + g.thread_rank(); }',
    [0, 10, 0, 41, 0, 92, 0, 163],
  ],
  [
    'cg::thread_group g = cg::tiled_partition(cg::this_thread_block(), 2); g.sync(); out = g.thread_rank();',
    [0, 1, 0, 1, 0, 1, 0, 1],
  ],
])('cooperative groups: %s', (body, expected) => {
  expect(perThread(8, body, GROUPS)).toEqual(expected);
});

test.each([
  ['asm("mov.u32 %0, %%laneid;" : "=r"(out));', [0, 1, 2, 3]],
  ['asm("mov.u32 %0, %%lanemask_lt;" : "=r"(out));', [0, 1, 3, 7]],
  ['out = 5; asm volatile("mad.lo.s32 %0, %1, -3, %0;" : "+r"(out) : "r"(i));', [5, 2, -1, -4]],
  [
    'asm("{ .reg .pred p; setp.gt.s32 p, %1, 1; selp.s32 %0, 7, 9, p; }" : "=r"(out) : "r"(i));',
    [9, 9, 7, 7],
  ],
  ['asm("cvt.rni.s32.f32 %0, %1;" : "=r"(out) : "f"(i + 0.5f));', [0, 2, 2, 4]],
  ['asm("bfe.u32 %0, %1, %2, 4;" : "=r"(out) : "r"(0x4321), "r"(4 * i));', [1, 2, 3, 4]],
  ['asm("shfl.sync.bfly.b32 %0, %1, 1, 0x1f, 0xf;" : "=r"(out) : "r"(i));', [1, 0, 3, 2]],
  ['asm("shfl.sync.up.b32 %0, %1, 1, 0x1e00, 0xf;" : "=r"(out) : "r"(i));', [0, 0, 2, 2]],
  ['all[i] = 2 * i; asm volatile("ld.global.s32 %0, [%1+0];" : "=r"(out) : "l"(all + i));', [0, 2, 4, 6]],
])('inline PTX: %s', (body, expected) => {
  expect(perThread(4, body)).toEqual(expected);
});

function loadPtx(body) {
  return runMain(
    `CUcontext context; CUmodule module;
    printf("%d ", cuMemFree(0));
    cuInit(0);
    printf("%d ", cuMemFree(0));
    cuCtxCreate(&context, 0, 0, 0);
    printf("%d", cuModuleLoadData(&module, ".version 8.0\\n.target sm_90\\n.address_size 64\\n.entry k() { ${body} }"));`,
    '#include <cuda.h>',
  );
}

test('the driver needs cuInit and a context, and tells wrong PTX from PTX that we cannot run', () => {
  expect(loadPtx('ret;').stdout).toBe('3 201 0');
  expect(loadPtx('mov.u32 %r, 1;').stdout).toBe('3 201 218');
  expect(loadPtx('.reg .f32 %f; add.rz.f32 %f, %f, %f;')).toMatchObject({ status: 'unsupported' });
});

test("the driver launches the runtime's kernels", () => {
  const { stdout } = runMain(
    `cudaFunction_t f; int n = 7; void *arguments[] = {&n};
    cudaGetFuncBySymbol(&f, (void *)say);
    cuLaunchKernel(f, 1, 1, 1, 2, 1, 1, 0, 0, arguments, 0);
    cuCtxSynchronize();`,
    '#include <cuda.h>\n__global__ void say(int n) { printf("%d", n); }',
  );
  expect(stdout).toBe('77');
});

const ARRAY = `
  float texels[2][2] = {{0, 256}, {512, 768}};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, 2, 2);
  cudaMemcpy2DToArray(array, 0, 0, texels, 8, 8, 2, cudaMemcpyHostToDevice);`;

test('a linear filter blends with eight-bit weights', () => {
  const { stdout } = runMain(
    `${ARRAY}
    cudaResourceDesc resource = {};
    resource.res.array.array = array;
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t t;
    cudaCreateTextureObject(&t, &resource, &sampling, 0);
    look<<<1, 1>>>(t);
    cudaFreeArray(array);`,
    `__global__ void look(cudaTextureObject_t t) {
      printf("%g %g %g", tex2D<float>(t, 1, 1), tex2D<float>(t, 0.6f, 0.5f), tex2D<float>(t, 9, -9));
    }`,
  );
  expect(stdout).toBe('384 26 256');
});

test('an old texture reference still works, with a warning', () => {
  const { stdout, warnings } = runMain(
    `${ARRAY} cudaBindTextureToArray(image, array, format); look<<<1, 1>>>(); cudaDeviceSynchronize(); cudaUnbindTexture(image);`,
    'texture<float, 2> image;\n__global__ void look() { printf("%g", tex2D(image, 1, 1)); }',
  );
  expect([stdout, warnings.length]).toEqual(['768', 1]);
});

test('a 3D copy moves a box between pitched slices', () => {
  const { stdout } = runMain(`
    char from[2][2][3] = {{"ab", "cd"}, {"ef", "gh"}}, to[2][2] = {};
    cudaPitchedPtr d;
    cudaMalloc3D(&d, make_cudaExtent(2, 2, 2));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(from, 3, 2, 2); in.dstPtr = d; in.extent = make_cudaExtent(2, 2, 2); in.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&in);
    out.srcPtr = d; out.srcPos = make_cudaPos(1, 1, 0); out.dstPtr = make_cudaPitchedPtr(to, 2, 1, 1);
    out.extent = make_cudaExtent(1, 1, 2); out.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&out);
    printf("%zu\\n%s\\n%s\\n", d.pitch, to[0], to[1]);`);
  expect(lines(stdout)).toEqual(['512', 'd', 'h']);
});

test('API that we cannot run says so', () => {
  expect(() => build('int main() { cudaGraph_t g; cudaGraphClone(&g, g); }')).toThrow(
    /this part of the graph API/,
  );
});
