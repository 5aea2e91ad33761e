#pragma once
#include <system_error>

namespace thrust {

namespace system {
/// What Thrust throws when a CUDA call fails.
class system_error : public std::runtime_error {
    std::error_code cause;

  public:
    system_error(int error, const std::error_category &category, const std::string &text = "")
        : runtime_error(text + (text.empty() ? "" : ": ") + cudaGetErrorName(cudaError_t(error)) + ": " +
                        cudaGetErrorString(cudaError_t(error))),
          cause(error, category) {}
    const std::error_code &code() const noexcept { return cause; }
};

inline const std::error_category &cuda_category() { return std::generic_category(); }
} // namespace system

using system::cuda_category;
using system::system_error;

} // namespace thrust
