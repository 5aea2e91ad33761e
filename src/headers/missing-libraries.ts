const LIBRARIES: readonly (readonly [RegExp, string])[] = [
  [/^cudnn\w*\.h$/, 'cuDNN'],
  [/^cublas\w*\.h$/, 'this part of cuBLAS'],
  [/^cufft\w*\.h$/, 'cuFFT'],
  [/^curand\w*\.h$/, 'this part of cuRAND'],
  [/^cusparse\w*\.h$/, 'cuSPARSE'],
  [/^cusolver\w*\.h$/, 'cuSOLVER'],
  [/^cutensor\w*\.h$/, 'cuTENSOR'],
  [/^npp\w*\.h$/, 'NPP'],
  [/^nccl\.h$/, 'NCCL'],
  [/^nvml\.h$/, 'NVML'],
  [/^nvrtc\.h$/, 'NVRTC'],
  [/^nvjpeg\.h$/, 'nvJPEG'],
  [/^cupti\w*\.h$/, 'CUPTI'],
  [/^(nvToolsExt\w*\.h$|nvtx3\/)/, 'this part of NVTX'],
  [/^NvInfer\w*\.h$/, 'TensorRT'],
  [/^cub\//, 'CUB'],
  [
    /^(helper_(cuda_\w+|cusolver|multiprocess|nvJPEG)|nvrtc_helper)\.h(xx)?$/,
    "this part of the CUDA samples' helpers",
  ],
  [/^cutil(_\w+)?\.h$/, 'the `cutil` library of CUDA 4 and earlier'],
  [/^wb\.h$/, "libwb, the WebGPU course's library"],
  [/^cuda_(d3d\d+|egl|vdpau)_interop\.h$/, 'graphics interoperation'],
  [/^nvshmemx?\.h$/, 'NVSHMEM'],
  [/^optix\w*\.h$/, 'OptiX'],
  [/^(tbb|oneapi)\//, 'oneTBB'],
  [/^gsl\//, 'the GNU Scientific Library'],
  [/^(gmp|gmpxx)\.h$/, 'GMP'],
  [/^openssl\//, 'OpenSSL'],
  [/^(X11\/|graphics\.h$)/, 'windows and graphics'],
  [/^mex\.h$/, "MATLAB's C API"],
  [/^thrust\//, 'this part of Thrust'],
  [/^(cutlass|cute)\//, 'CUTLASS'],
  [/^cuda\//, 'libcu++'],
  [/^cooperative_groups\//, 'this part of cooperative groups'],
  [/^mma\.h$/, 'the tensor core API (WMMA)'],
  [/^cuda_(fp8|fp6|fp4)\.h$/, "CUDA's narrow floating-point types"],
  [/^cuda_(pipeline|awbarrier)\w*\.h$/, "CUDA's asynchronous copies and barriers"],
  [/^(cuda_occupancy|cudaEGL|cudaProfiler|cudaTypedefs)\.h$/, 'this part of the CUDA toolkit'],
  [
    /^(GL|gl|GLES\d?|EGL|GLUT|GLFW|OpenGL|glad|glm)\/|^(cuda_gl_interop|cudaGL|helper_gl|glut|freeglut|glew)\.h$/,
    'OpenGL',
  ],
  [/^vulkan\//, 'Vulkan'],
  [/^(CL|OpenCL)\//, 'OpenCL'],
  [/^hip\//, 'HIP'],
  [/^openacc\.h$/, 'OpenACC'],
  [/^mpi\.h$/, 'MPI'],
  [/^opencv2?\//, 'OpenCV'],
  [/^(torch|ATen|c10)\//, 'PyTorch'],
  [/^(pybind11\/|Python\.h$)/, "Python's C API"],
  [/^boost\//, 'Boost'],
  [/^(eigen3\/)?Eigen\//, 'Eigen'],
  [/^SDL[23]?(\/|\.h$)/, 'SDL'],
  [/^SFML\//, 'SFML'],
  [/^gtest\//, 'GoogleTest'],
  [/^(cblas|lapacke|mkl)\.h$/, 'BLAS and LAPACK'],
  [/^fftw3\.h$/, 'FFTW'],
  [/^png\.h$/, 'libpng'],
  [/^jpeglib\.h$/, 'libjpeg'],
  [/^zlib\.h$/, 'zlib'],
  [/^n?curses\.h$/, 'ncurses'],
  [/^([wW]indows|conio|tchar|direct|process|intrin|io|[wW]in[sS]ock2?)\.h$/, 'the Windows API'],
  [/^(imm|[xept]mm|smm|nmm|x86)intrin\.h$/, 'x86 vector intrinsics'],
  [/^(ext|tr1|experimental|parallel)\/|^cxxabi\.h$/, "GCC's library extensions"],
];

const words = (list: string) => new Set(list.trim().split(/\s+/));

const STANDARD_C = words('complex.h stdatomic.h threads.h uchar.h cuchar');

const STANDARD_CPP = words(`
  algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts
  condition_variable coroutine deque exception execution filesystem format forward_list fstream functional
  future initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory
  memory_resource mutex new numbers numeric optional ostream queue random ranges ratio regex scoped_allocator
  semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf string
  string_view strstream syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map
  unordered_set utility valarray variant vector version`);

const POSIX = words(`
  aio.h arpa/inet.h byteswap.h dirent.h dlfcn.h endian.h err.h error.h execinfo.h fnmatch.h ftw.h
  glob.h grp.h iconv.h langinfo.h mqueue.h net/if.h netdb.h netinet/in.h netinet/tcp.h poll.h
  pwd.h regex.h sched.h search.h spawn.h syslog.h termios.h utime.h wordexp.h
  sys/epoll.h sys/file.h sys/io.h sys/ioctl.h sys/ipc.h sys/msg.h
  sys/select.h sys/sem.h sys/shm.h sys/socket.h sys/statvfs.h sys/syscall.h sys/sysinfo.h
  sys/uio.h sys/un.h`);

/** The name of the library that provides `header` on a real system, to follow "does not support". */
export function missingLibrary(header: string): string | undefined {
  if (STANDARD_C.has(header)) return 'this part of the C standard library';
  if (STANDARD_CPP.has(header)) return 'this part of the C++ standard library';
  if (POSIX.has(header)) return 'this part of the POSIX library';
  return LIBRARIES.find(([pattern]) => pattern.test(header))?.[1];
}
