import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../support/run';

test("the samples' helpers choose a GPU, read options, time, compute, compare and check", () => {
  const report = run(
    `#include "../../common/inc/helper_cuda.h"
    #include <helper_functions.h>
    #include <helper_math.h>
    __global__ void turn(float3 *v) { *v = normalize(cross(make_float3(1.f) * 2 + make_float3(0, 1, 2), make_float3(make_int3(1, 0, 0)))); }
    int main(int argc, const char **argv) {
      findCudaDevice(argc, argv);
      char *name;
      getCmdLineArgumentString(argc, argv, "file", &name);
      printf("%d %g %d %d %s\\n", getCmdLineArgumentInt(argc, argv, "n"), getCmdLineArgumentFloat(argc, argv, "tol"),
             checkCmdLineFlag(argc, argv, "quiet"), checkCmdLineFlag(argc, argv, "qui"), name);
      StopWatchInterface *timer = NULL;
      sdkCreateTimer(&timer);
      for (int lap = 0; lap < 2; lap++) { sdkStartTimer(&timer); timespec t = {0, 5000000}; nanosleep(&t, 0); sdkStopTimer(&timer); }
      printf("%.0f %.0f\\n", sdkGetTimerValue(&timer), sdkGetAverageTimerValue(&timer));
      sdkDeleteTimer(&timer);
      float3 *d, h;
      checkCudaErrors(cudaMalloc(&d, sizeof h));
      turn<<<1, 1>>>(d);
      checkCudaErrors(cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost));
      h = clamp(-h, -0.5f, 1.f);
      printf("%.1f %.1f %.1f\\n", h.y, h.z, length(make_float2(3, 4)));
      float image[] = {0, .5f, 1, 1}, *loaded = NULL;
      unsigned width, height;
      sdkSavePGM("a.pgm", image, 2, 2);
      sdkLoadPGM(sdkFindFilePath("a.pgm", argv[0]), &loaded, &width, &height);
      printf("%d %d\\n", compareData(image, loaded, 4, .01f, 0.f), sdkCompareL2fe(image, loaded, 4, 1e-6f));
      checkCudaErrors(cudaSetDevice(9));
    }`,
    { args: ['-n=5', '--tol=0.25', '--QUIET', '--file=in.txt'] },
  );
  expect(report).toMatchObject({
    stdout:
      'GPU Device 0: "Hopper" with compute capability 9.0\n\n5 0.25 1 0 in.txt\n10 5\n-0.5 0.6 5.0\n1 0\n',
    stderr: 'CUDA error at main.cu:27 code=101(cudaErrorInvalidDevice) "cudaSetDevice(9)" \n',
    exitCode: 1,
    diagnostics: [],
  });
});

test('NVTX and profiler calls are marks and ranges on the timeline', () => {
  const { stdout, timeline } = run(`#include <nvToolsExt.h>
    #include <nvtx3/nvtx3.hpp>
    #include <cuda_profiler_api.h>
    void work() { NVTX3_FUNC_RANGE(); cudaFree(0); nvtxMarkW(L"é→"); }
    int main() {
      nvtxEventAttributes_t event = {0};
      event.messageType = NVTX_MESSAGE_TYPE_ASCII;
      event.message.ascii = "overlapping";
      printf("%d", nvtxRangePop());
      printf(" %d", nvtxRangePushA("never ended"));
      nvtxRangeId_t id = nvtxRangeStartEx(&event);
      work();
      nvtxRangeEnd(id);
      cudaProfilerStop();
    }`);
  expect(stdout).toBe('-1 0');
  const marks = timeline.filter(({ track }) => track === 'NVTX');
  expect(marks.map(({ name, startNs, endNs }) => [name, endNs > startNs])).toEqual([
    ['never ended', true],
    ['overlapping', true],
    ['work', true],
    ['é→', false],
    ['profiler stop', false],
  ]);
});

test("cuRAND gives the real library's numbers", () => {
  const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
  expect(run(read('curand.cu'))).toMatchObject({ stdout: read('curand.txt'), diagnostics: [], hazards: [] });
});

test.each([
  ['cudnn.h', 'cuDNN'],
  ['GL/glut.h', 'OpenGL'],
  ['opencv2/opencv.hpp', 'OpenCV'],
  ['Windows.h', 'the Windows API'],
])('<%s> is one `unsupported` error that names %s', (header, library) => {
  const { diagnostics } = run(`#include <${header}>\n#include <mpi.h>\nint main() { Thing thing = make(); }`);
  expect(diagnostics).toMatchObject([
    { code: 'unsupported', line: 1, message: expect.stringContaining(library) },
  ]);
});
