#pragma once

extern "C" {
/// Marks where a profiler should start; Warpwalk always profiles the whole run.
cudaError_t cudaProfilerStart();
/// Marks where a profiler should stop; Warpwalk always profiles the whole run.
cudaError_t cudaProfilerStop();
}
