// A library enumeration can be reached through an enumerator before its typedef.
template <class T> bool failed(T status) { return status != cudaSuccess; }
constexpr cudaError_t fine = cudaSuccess;
static_assert(fine == 0);
