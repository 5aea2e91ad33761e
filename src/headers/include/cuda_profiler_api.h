#pragma once

extern "C" {
/// Puts a mark on the timeline. Warpwalk always profiles the whole run.
cudaError_t cudaProfilerStart();
/// Puts a mark on the timeline. Warpwalk always profiles the whole run.
cudaError_t cudaProfilerStop();
}
