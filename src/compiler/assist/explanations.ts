/** What each of CUDA's keywords does. */
export const KEYWORD_EXPLANATIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    __global__:
      'Marks a kernel: a function that is launched with `<<<blocks, threads>>>` and that every thread of the grid runs on the GPU. It returns `void`.',
    __device__:
      'On a function: it runs on the GPU, in the thread that calls it. On a variable: it lives in global memory for the whole program.',
    __host__:
      'The function runs on the CPU, which is the default. Beside `__device__`, it is compiled for both sides.',
    __shared__:
      'Each block gets one copy of this variable, in fast memory on its SM. It starts with no value, and threads need `__syncthreads()` to see what the others wrote.',
    __constant__:
      'The variable lives in constant memory: the host fills it with `cudaMemcpyToSymbol`, and kernels only read it. It is fastest when a whole warp reads one address.',
    __managed__:
      'One variable that both host and kernels use. The host must synchronise before it reads what a kernel wrote.',
    __restrict__: 'Promises that nothing else in this function reaches the memory that this pointer does.',
    __forceinline__: "Makes the compiler put the function's body at each call.",
    __noinline__: 'Asks the compiler to keep calls to this function as calls.',
    __launch_bounds__: 'Promises that this kernel is never launched with more threads in a block than this.',
    __align__:
      'Makes each object of this type start at a multiple of this many bytes, so that one wide access can load it.',
    __grid_constant__: 'All threads of the grid share one read-only copy of this kernel parameter.',
  }),
);

/** Our headers explain one function of each family. The others add an ending to its name. */
export const VARIANT_EXPLANATIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    f: 'This form works in `float`.',
    l: 'This form works in `long double`.',
    _block: 'This form is indivisible only among the threads of one block.',
    _system: 'This form is also indivisible for the host and for other GPUs.',
  }),
);
