// A library enumeration can be reached through an enumerator before its typedef.
template <class T> bool failed(T status) { return status != cudaSuccess; }
constexpr cudaError_t fine = cudaSuccess;
static_assert(fine == 0);

// nvcc folds `ceil` and `abs`, though not their relatives.
const int blocks = ceil(7 / 2.0);
static_assert(blocks == 4 && abs(-2) == 2);
