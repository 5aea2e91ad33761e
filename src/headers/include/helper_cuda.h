// What the CUDA samples expect for checking errors and choosing a GPU.
#pragma once
#include <stdint.h>
#include <helper_string.h>

#define MAX(a, b) (a > b ? a : b)

inline const char *_cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
// cuRAND's status, of which only these can occur.
template <class Status> const char *_cudaGetErrorEnum(Status status) {
    switch ((int)status) {
    case 101: return "CURAND_STATUS_NOT_INITIALIZED";
    case 102: return "CURAND_STATUS_ALLOCATION_FAILED";
    case 103: return "CURAND_STATUS_TYPE_ERROR";
    case 105: return "CURAND_STATUS_LENGTH_NOT_MULTIPLE";
    default: return "<unknown>";
    }
}

template <class Status> void check(Status status, const char *call, const char *file, int line) {
    if (!status) return;
    fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\" \n", file, line, (int)status, _cudaGetErrorEnum(status), call);
    exit(EXIT_FAILURE);
}

namespace __ww {
inline void reportLastError(const char *message, const char *file, int line, bool fatal) {
    cudaError_t error = cudaGetLastError();
    if (!error) return;
    fprintf(stderr, "%s(%i) : getLastCudaError() CUDA error : %s : (%d) %s.\n", file, line, message, (int)error, cudaGetErrorString(error));
    if (fatal) exit(EXIT_FAILURE);
}
} // namespace __ww

/// Makes the call; if it fails, prints the place and the error, and exits.
#define checkCudaErrors(call) check((call), #call, __FILE__, __LINE__)
/// If a launch or call has failed, prints the message and the error, and exits.
#define getLastCudaError(message) __ww::reportLastError(message, __FILE__, __LINE__, true)
/// If a launch or call has failed, prints the message and the error.
#define printLastCudaError(message) __ww::reportLastError(message, __FILE__, __LINE__, false)

/// Rounds to the nearest integer.
inline int ftoi(float value) { return (int)(value + (value < 0 ? -0.5 : 0.5)); }

/// How many 32-bit floating-point lanes one SM has at this compute capability.
inline int _ConvertSMVer2Cores(int major, int minor) {
    if (major == 3) return 192;
    return major == 7 || (minor == 0 && (major == 6 || major == 8)) ? 64 : 128;
}

/// The name of the architecture that has this compute capability.
inline const char *_ConvertSMVer2ArchName(int major, int minor) {
    switch (major) {
    case 3: return "Kepler";
    case 5: return "Maxwell";
    case 6: return "Pascal";
    case 7: return minor == 0 ? "Volta" : minor == 2 ? "Xavier" : "Turing";
    case 8: return minor == 9 ? "Ada" : "Ampere";
    case 9: return "Hopper";
    default: return "Blackwell";
    }
}

namespace __ww {
struct Capability {
    int major, minor;
    explicit Capability(int device) {
        cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
        cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    }
    const char *architecture() const { return _ConvertSMVer2ArchName(major, minor); }
};
} // namespace __ww

/// The fastest GPU. The GPUs that Warpwalk models at once are all alike, so it is the first.
inline int gpuGetMaxGflopsDeviceId() { return 0; }

/// Selects this GPU and prints its architecture. The result is negative if there is no such GPU.
inline int gpuDeviceInit(int device) {
    int count;
    checkCudaErrors(cudaGetDeviceCount(&count));
    if (device >= count) {
        fprintf(stderr, "\n>> %d CUDA capable GPU device(s) detected. <<\n", count);
        fprintf(stderr, ">> gpuDeviceInit (-device=%d) is not a valid GPU device. <<\n\n", device);
        return -device;
    }
    device = max(device, 0);
    checkCudaErrors(cudaSetDevice(device));
    printf("gpuDeviceInit() CUDA Device [%d]: \"%s\n", device, __ww::Capability(device).architecture());
    return device;
}

/// Selects the GPU that `--device=N` names, or else the fastest, and prints what it is.
inline int findCudaDevice(int argc, const char **argv) {
    if (checkCmdLineFlag(argc, argv, "device")) {
        int asked = getCmdLineArgumentInt(argc, argv, "device=");
        if (asked >= 0 && gpuDeviceInit(asked) >= 0) return asked;
        puts(asked < 0 ? "Invalid command line parameter" : "exiting...");
        exit(EXIT_FAILURE);
    }
    int device = gpuGetMaxGflopsDeviceId();
    checkCudaErrors(cudaSetDevice(device));
    __ww::Capability gpu(device);
    printf("GPU Device %d: \"%s\" with compute capability %d.%d\n\n", device, gpu.architecture(), gpu.major, gpu.minor);
    return device;
}

/// A GPU that shares the host's memory, or -1: every GPU that Warpwalk models is a separate card.
inline int findIntegratedGPU() {
    fputs("CUDA error: No GLES-CUDA Interop capable GPU found.\n", stderr);
    return -1;
}

/// Whether the current GPU has at least this compute capability. It prints the answer too.
inline bool checkCudaCapabilities(int major, int minor) {
    int device;
    checkCudaErrors(cudaGetDevice(&device));
    __ww::Capability gpu(device);
    bool enough = gpu.major != major ? gpu.major > major : gpu.minor >= minor;
    if (enough) printf("  Device %d: <%16s >, Compute SM %d.%d detected\n", device, gpu.architecture(), gpu.major, gpu.minor);
    else printf("  No GPU device was found that can support CUDA compute capability %d.%d.\n", major, minor);
    return enough;
}
