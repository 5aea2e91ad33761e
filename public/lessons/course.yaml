format: 1
title: CUDA in twelve weeks
summary: From one thread to a real GPU, in 40 short lessons that run in this page.
weeks:
  - title: Threads
    lessons: [hello-threads.md, one-launch.md, who-am-i.md]
  - title: Getting data there and back
    lessons: [two-memories.md, copies.md, guards.md]
  - title: Whole programs
    lessons: [grids-and-strides.md, who-calls-whom.md, asynchrony.md]
  - title: How threads really run
    lessons: [warps.md, divergence.md, blocks-on-sms.md]
  - title: Memory and its price
    lessons: [memory-spaces.md, coalescing.md, layout.md]
  - title: Working as a block
    lessons: [shared-memory.md, barriers.md, barrier-misuse.md]
  - title: Tiles
    lessons: [stencil.md, tiled-matmul.md, transpose.md]
  - title: Updating one place
    lessons: [atomics.md, histogram.md, fences.md]
  - title: Many values into one
    lessons: [reduction.md, shuffles.md, scan.md]
  - title: The limits of the machine
    lessons: [grid-sync.md, occupancy.md, constant-memory.md]
  - title: Host and device together
    lessons: [pinned-and-managed.md, streams.md, timing.md]
  - title: The whole picture
    lessons: [fusion.md, thrust.md, source-to-sm.md]
  - title: Going further
    label: Extras
    lessons: [textures.md, driver-api.md, sharing-a-gpu.md, real-gpu.md]
glossary:
  arithmetic intensity:
    meaning: The operations that a kernel performs for each byte that it moves to or from device memory. When it is low, memory sets the speed.
    lesson: fusion
  asynchronous:
    meaning: Said of a call that queues work and returns without waiting for it. Every kernel launch is asynchronous.
    lesson: asynchrony
  atomic operation:
    meaning: A read, a change and a write of one location, done as a single step that no other thread can come between.
    also: [atomic, atomics]
    lesson: atomics
  bank:
    meaning: One of the 32 parts of shared memory. Consecutive 4-byte words lie in consecutive banks, and each bank serves one word at a time.
    lesson: transpose
  bank conflict:
    meaning: Lanes of one warp asking one bank for different words. The bank serves them in turn, so the access takes several passes.
    lesson: transpose
  barrier:
    meaning: A point that no thread of a group passes until all have reached it. `__syncthreads()` is the barrier for one block.
    lesson: barriers
  block:
    meaning: Up to 1,024 threads that run on one SM, share its shared memory and can wait for each other at a barrier.
    also: [thread block]
    lesson: who-am-i
  broadcast:
    meaning: One read whose value goes to every lane that asked for that address. Constant and shared memory both do it.
    lesson: constant-memory
  bus:
    meaning: The link between the host and the GPU, usually PCI Express. It is tens of times slower than the GPU's own memory.
    also: [PCIe]
    lesson: two-memories
  cache:
    meaning: A small, fast store of recently used memory. Each SM has an L1 cache, and all SMs share one L2.
    also: [L1, L2]
    lesson: memory-spaces
  coalescing:
    meaning: Serving a warp's 32 accesses with a few sectors, which is possible when the addresses lie close together.
    also: [coalesced]
    lesson: coalescing
  compaction:
    meaning: Packing the elements that pass a test into the front of an array, with no gaps.
    lesson: scan
  compute capability:
    meaning: The version number of a GPU's design, such as 9.0 for the H100. It decides which machine code the GPU can run.
    lesson: real-gpu
  constant memory:
    meaning: 64 KB that the host fills and kernels only read. It has its own cache, and is fastest when a whole warp reads one address.
    lesson: constant-memory
  context:
    meaning: One process's state on a GPU, which holds its allocations, loaded code and streams. The runtime makes one at the first call that needs it.
    lesson: driver-api
  cooperative launch:
    meaning: A launch that makes all blocks resident together, or else fails. Only such a grid may use a grid-wide barrier.
    lesson: grid-sync
  copy engine:
    meaning: Hardware that moves bytes over the bus while the SMs and the host do other work.
    lesson: streams
  cubin:
    meaning: Machine code for one family of GPUs. It runs on the same major compute capability, with an equal or later minor number.
    lesson: real-gpu
  data race:
    meaning: Two threads use one location, at least one writes it, and nothing orders the two. The result then depends on the schedule.
    also: [race, races]
    lesson: barriers
  deadlock:
    meaning: Every thread that could run is waiting for something that only another waiting thread can do.
    lesson: grid-sync
  default stream:
    meaning: The stream that work joins when it names none. It waits for ordinary streams, and they wait for it.
    lesson: streams
  device:
    meaning: The GPU, with its own memory.
    lesson: hello-threads
  device memory:
    meaning: The memory chips on the graphics card. Global, local and constant memory are all kept there, and so is the kernels' code.
    also: [DRAM]
    lesson: memory-spaces
  divergence:
    meaning: Lanes of one warp taking different sides of a branch. The warp runs one side and then the other, with some lanes masked off each time.
    also: [divergent, diverge, diverges]
    lesson: divergence
  driver API:
    meaning: The lower-level CUDA interface, whose calls begin with `cu`. It leaves contexts, modules and argument lists to you.
    lesson: driver-api
  dynamic shared memory:
    meaning: Shared memory whose size in bytes is the third launch argument. The kernel declares it `extern __shared__`.
    lesson: shared-memory
  event:
    meaning: A marker placed in a stream. The host or another stream can wait for it, and two events can time the work between them.
    lesson: streams
  fat binary:
    meaning: The part of an executable that holds its GPU code, often in several versions for different GPUs.
    also: [fatbin]
    lesson: source-to-sm
  fence:
    meaning: An instruction that keeps one thread's memory accesses in order as other threads see them. It waits for no other thread.
    also: [memory fence]
    lesson: fences
  fusion:
    meaning: Merging kernels, so that intermediate values stay in registers instead of going out to memory and back.
    also: [kernel fusion]
    lesson: fusion
  global memory:
    meaning: The memory that `cudaMalloc` gives out. Every thread of every kernel can reach it, and it lasts until it is freed.
    lesson: two-memories
  grid:
    meaning: All the blocks of one launch, in one, two or three dimensions.
    lesson: one-launch
  grid-stride loop:
    meaning: A loop in which each thread starts at its global index and advances by the number of threads in the grid, so that any grid covers any array.
    lesson: grids-and-strides
  guard:
    meaning: A test such as `if (i < n)` that keeps a grid's spare threads away from memory.
    lesson: guards
  halo:
    meaning: The elements just outside a block's tile, which the block reads and its neighbours own.
    lesson: stencil
  hazard:
    meaning: Warpwalk's word for a bug found while a program runs, such as a race, an overrun or a leak.
    lesson: two-memories
  host:
    meaning: The CPU, with the computer's main memory. It runs `main()`.
    lesson: hello-threads
  kernel:
    meaning: A function marked `__global__`. The host launches it, and every thread of the grid runs it once.
    lesson: hello-threads
  lane:
    meaning: A thread's place in its warp, from 0 to 31.
    lesson: warps
  latency:
    meaning: The time from asking for something to getting it. A GPU hides it by running other warps meanwhile.
    lesson: occupancy
  launch:
    meaning: One request from the host that names a kernel, the shape of its grid and its arguments.
    lesson: one-launch
  lazy loading:
    meaning: Copying a kernel's code to the GPU when it is first needed, instead of when the program starts.
    lesson: source-to-sm
  local memory:
    meaning: A thread's private storage for what does not fit in registers. It is local in scope only, and lies in device memory.
    lesson: memory-spaces
  managed memory:
    meaning: Memory from `cudaMallocManaged`. One pointer works on both sides, and each page moves to whichever side uses it.
    also: [unified memory]
    lesson: pinned-and-managed
  mask:
    meaning: 32 bits, one for each lane of a warp, that say which lanes take part in an instruction.
    also: [active mask]
    lesson: divergence
  module:
    meaning: A piece of compiled GPU code, with its variables, that the driver loads into a context.
    lesson: driver-api
  occupancy:
    meaning: The warps resident on an SM, as a share of the most that it can hold.
    lesson: occupancy
  pageable memory:
    meaning: Ordinary host memory, which the operating system may move. CUDA copies it to the GPU through a pinned staging buffer.
    also: [pageable]
    lesson: pinned-and-managed
  pinned memory:
    meaning: Host memory that the operating system has promised not to move, so that the GPU can reach it directly over the bus.
    also: [pinned, page-locked]
    lesson: pinned-and-managed
  privatisation:
    meaning: Giving each block its own copy of a much-updated result, and merging the copies at the end.
    lesson: histogram
  PTX:
    meaning: NVIDIA's portable assembly language. The driver can compile it for any GPU as new as the one it was written for, or newer.
    lesson: real-gpu
  reduction:
    meaning: Combining many values into one, such as their sum or their maximum.
    lesson: reduction
  register:
    meaning: The fastest storage there is, on the SM and private to one thread. The compiler keeps most local variables in registers.
    lesson: memory-spaces
  request:
    meaning: One load or store instruction, as run by one warp.
    lesson: coalescing
  resident:
    meaning: Said of a block that has been given its place on an SM. It keeps the place until its last thread ends.
    lesson: blocks-on-sms
  roofline:
    meaning: A chart of the best speed possible at each arithmetic intensity. Memory bandwidth is its slope and peak arithmetic its ceiling.
    lesson: fusion
  runtime API:
    meaning: The usual CUDA interface, whose calls begin with `cuda`. It is built on the driver API.
    lesson: driver-api
  scan:
    meaning: The running totals of an array. An inclusive scan counts each element in its own total, and an exclusive scan stops just before it.
    also: [prefix sum]
    lesson: scan
  schedule:
    meaning: The order in which warps and blocks happen to run. In Warpwalk a seed chooses it; a correct program works under every one.
    also: [seed]
    lesson: blocks-on-sms
  sector:
    meaning: An aligned run of 32 bytes, the least that global memory delivers.
    lesson: coalescing
  shared memory:
    meaning: Fast memory on the SM. Each block has its own, which lasts as long as the block does.
    lesson: shared-memory
  shuffle:
    meaning: An instruction that passes register values between the lanes of a warp, without using memory.
    lesson: shuffles
  SM:
    meaning: A streaming multiprocessor, one of the GPU's cores. It holds several blocks at once and switches between their warps.
    also: [streaming multiprocessor]
    lesson: blocks-on-sms
  stencil:
    meaning: A computation in which each output depends on the input at the same place and on its neighbours.
    lesson: stencil
  stream:
    meaning: A queue of GPU work that runs in order. Work in different streams may overlap.
    lesson: streams
  stride:
    meaning: The distance between the elements that neighbouring lanes use, or between those of one thread's successive turns.
    lesson: coalescing
  texture:
    meaning: A read-only view of an array, whose hardware can blend neighbouring elements and handle coordinates beyond the edge.
    lesson: textures
  thread:
    meaning: One run of a kernel's body, with its own index and its own local variables.
    lesson: hello-threads
  Thrust:
    meaning: A library of containers and parallel algorithms, in the style of the C++ standard library, that comes with CUDA.
    lesson: thrust
  tile:
    meaning: The piece of an array that one block copies into shared memory to work on.
    also: [tiling]
    lesson: tiled-matmul
  time slice:
    meaning: A stretch of time in which one process has the GPU's SMs to itself.
    lesson: sharing-a-gpu
  vote:
    meaning: An instruction that collects one true-or-false value from each lane of a warp and gives every lane the result.
    also: [ballot]
    lesson: shuffles
  warp:
    meaning: 32 consecutive threads of a block, which the SM schedules as one. They are issued one instruction at a time.
    lesson: warps
  wave:
    meaning: As many blocks as the GPU can hold at once. A bigger grid runs in several waves.
    lesson: blocks-on-sms
  zero-copy:
    meaning: A kernel using pinned host memory where it lies, so that its accesses cross the bus.
    also: [mapped memory]
    lesson: pinned-and-managed
questions:
  B1:
    ask: Is a kernel just a loop?
    answer: It is a loop's body. Each thread runs it once, in no promised order, so a loop whose turns depend on each other does not convert.
    topic: Threads, warps and launches
    verdict: Half true
  C2:
    ask: If a kernel has a loop, do the threads share out its turns?
    answer: No. Every thread runs the whole loop. `#pragma unroll` changes the instructions and adds no threads.
    topic: Threads, warps and launches
  D1:
    ask: Does the CPU make one call for each thread?
    answer: No. One call describes the whole grid, and the GPU creates the blocks and threads.
    topic: Threads, warps and launches
    verdict: Common myth
  C9:
    ask: What is a warp, and do its threads move in lock step?
    answer: It is 32 threads that are scheduled together and whose memory accesses are served together. Since Volta, lock step is not guaranteed.
    topic: Threads, warps and launches
  B2:
    ask: Should three steps on one array be three kernels or one?
    answer: Both work. When each element's steps need only that element, one kernel does the job with fewer launches and less memory traffic.
    topic: Threads, warps and launches
  D11:
    ask: Should I use device functions to keep the CPU out of it?
    answer: A `__device__` function is an ordinary call within one thread. What saves time is making fewer launches and fewer copies.
    topic: Threads, warps and launches
    verdict: Common myth
  B3:
    ask: Can the host allocate registers, local memory or shared memory?
    answer: The compiler decides registers and local memory. The host has one say, which is the amount of dynamic shared memory for each launch.
    topic: Where data lives
  B4:
    ask: Can a kernel allocate memory?
    answer: Yes. `malloc`, `free`, `new` and `delete` work in device code, from a separate heap that holds 8 MB unless you enlarge it.
    topic: Where data lives
    verdict: Outdated advice
  B5:
    ask: Is global memory slow, and what can I do about it?
    answer: Each access takes hundreds of cycles. Have neighbouring lanes use neighbouring addresses, reuse data through shared memory, and launch enough warps to fill the waits.
    topic: Where data lives
  B6:
    ask: Which kinds of memory will I actually use?
    answer: Global memory for arrays, registers for a thread's scalars, and shared memory when a block works together. Local memory is the compiler's overflow.
    topic: Where data lives
  B9:
    ask: Are device memory and global memory the same thing?
    answer: People use them so. Strictly, device memory is the hardware, and it holds local and constant memory as well as global.
    topic: Where data lives
    verdict: Half true
  C1:
    ask: How do I choose the size of shared memory at run time?
    answer: Declare it `extern __shared__`, and pass its size in bytes as the third launch argument. There is one such region for each block.
    topic: Where data lives
  C3:
    ask: Why must results come back through a pointer?
    answer: A kernel gets copies of its arguments. A copy of a pointer still leads to the same memory, provided that the GPU can reach it.
    topic: Where data lives
  C4:
    ask: How long does `cudaMalloc` memory last, and who can use it?
    answer: Until you free it or the program ends, and every thread of every kernel can. It is not cleared for you.
    topic: Where data lives
  E15:
    ask: Why does `*counter = 0` crash in `main`?
    answer: The pointer came from `cudaMalloc`, and the host cannot follow it. Both sides can use pinned and managed memory.
    topic: Where data lives
  E16:
    ask: Can a variable be `__host__ __device__`?
    answer: nvcc warns, ignores `__host__` and makes a device variable. For one variable that both sides use, write `__managed__`.
    topic: Where data lives
  E17:
    ask: What happens if host code uses a `__device__` variable?
    answer: nvcc warns, and the host uses a stand-in of its own while the GPU's value stays as it was. Use `cudaMemcpyToSymbol` and `cudaMemcpyFromSymbol`.
    topic: Where data lives
  E4:
    ask: Is `__host__ __device__` another way to write `__global__`?
    answer: No. It marks an ordinary function that is compiled for both sides. Only a `__global__` function can be launched.
    topic: Host and device functions
    verdict: Common myth
  E5:
    ask: Which threads run a `__host__ __device__` function?
    answer: Whichever thread calls it, on the CPU or on the GPU. It has none of its own.
    topic: Host and device functions
  E6:
    ask: Which functions may call which?
    answer: Host code calls host functions and launches kernels. Device code calls device functions. Either may call a `__host__ __device__` one.
    topic: Host and device functions
  E7:
    ask: May a `__host__ __device__` function call a host-only function?
    answer: Its host copy may. nvcc only warns about the device copy, so keep the call out of that with `__CUDA_ARCH__`.
    topic: Host and device functions
    verdict: Half true
  E8:
    ask: Can a function tell whether it is running on the GPU?
    answer: It can tell which side it is being compiled for, since `__CUDA_ARCH__` is defined only for the device. The two copies are optimised separately.
    topic: Host and device functions
  E14:
    ask: What does `__syncthreads()` do on the host?
    answer: It does not compile there, nor in a `__host__ __device__` function unless `__CUDA_ARCH__` guards it.
    topic: Host and device functions
  D3:
    ask: Is constant memory uncached, and where should a small table go?
    answer: It has its own cache on each SM. Use `__constant__` or a kernel argument when all lanes read the same entry, and global memory when they do not.
    topic: Constant memory and textures
    verdict: Common myth
  D4:
    ask: Is global memory uncached, and constant memory only for broadcasts?
    answer: Global memory is now cached, though coalescing matters as much as ever. Constant memory still serves a warp one address at a time.
    topic: Constant memory and textures
    verdict: Outdated advice
  B7:
    ask: Must a picture be copied back to the host before it is displayed?
    answer: No. A buffer that belongs to OpenGL or Direct3D can be registered and mapped, and a kernel then writes straight into it.
    topic: Constant memory and textures
  B8:
    ask: Are textures faster to read than global memory?
    answer: No longer. Ordinary loads are cached too. Use a texture for its filtering and its handling of edges.
    topic: Constant memory and textures
    verdict: Outdated advice
  A3:
    ask: Is pinned memory used for instructions as well as data?
    answer: Not as far as a program can tell. What you pin is host memory for your own data, and kernels are fetched from device memory.
    topic: Pinned and managed memory
  E9:
    ask: How much memory can I pin?
    answer: There is no set limit. Every pinned page is lost to the operating system's paging, so pinning too much slows the whole computer.
    topic: Pinned and managed memory
  E10:
    ask: Does memory move when the GPU touches it?
    answer: Managed memory does, a page at a time. Pinned memory stays on the host, and the GPU reaches it over the bus.
    topic: Pinned and managed memory
  E11:
    ask: When does the other side see what I wrote?
    answer: With `cudaMalloc`, when you copy. With pinned or managed memory there is nothing to copy, but the host must synchronise before it looks.
    topic: Pinned and managed memory
  E12:
    ask: Is pinned memory cached?
    answer: By the CPU it normally is. For the GPU, NVIDIA's documents are less clear, so plan for every access to cost a trip over the bus.
    topic: Pinned and managed memory
  D5:
    ask: Why is a CPU core at 100% while the GPU works?
    answer: The waiting thread spins, so as to notice the end sooner. `cudaSetDeviceFlags` can make it sleep instead.
    topic: Waiting and sharing
    verdict: Outdated advice
  D6:
    ask: Does CUDA synchronise between two kernels by itself?
    answer: The second kernel in a stream starts after the first has ended. The host waits for neither.
    topic: Waiting and sharing
    verdict: Half true
  D7:
    ask: Which calls wait for the GPU, and where is `cudaThreadSynchronize`?
    answer: '`cudaMemcpy` waits for earlier work when the host is at either end, but not within the device. The old call was removed; write `cudaDeviceSynchronize`.'
    topic: Waiting and sharing
    verdict: Outdated advice
  D8:
    ask: How many launches can be queued?
    answer: The number is not documented. On an H100 the launch call began to block after 1,021.
    topic: Waiting and sharing
  D9:
    ask: How do I free the CPU while a kernel runs?
    answer: Wait on an event made with `cudaEventBlockingSync`. Polling with a sleep also works, but wakes late by up to the length of the sleep.
    topic: Waiting and sharing
  D10:
    ask: Would a faster CPU speed up my CUDA program?
    answer: Only if the GPU is left idle between short kernels or frequent copies. The CPU takes no part in a running kernel.
    topic: Waiting and sharing
  D2:
    ask: Are launches from different host threads independent?
    answer: Only if you give them different streams. A process's threads share one context and, by default, one default stream.
    topic: Waiting and sharing
    verdict: Half true
  C10:
    ask: Do two processes run on one GPU at the same time?
    answer: They take turns. Each has its own context and gets slices of time, unless the Multi-Process Service merges them.
    topic: Waiting and sharing
  E1:
    ask: Why does `grid.sync()` fail?
    answer: The kernel must be started with `cudaLaunchCooperativeKernel`. With `<<<>>>` it compiles, and then fails as it runs.
    topic: Barriers across a grid
  E2:
    ask: Will the GPU swap blocks in and out so that all can reach a barrier?
    answer: No. A block keeps its place until it ends, so a barrier across the grid needs every block to be resident at once.
    topic: Barriers across a grid
    verdict: Common myth
  E3:
    ask: How does `grid.sync()` differ from `__syncthreads()`?
    answer: The first waits for every thread of the launch, and the second only for the threads of one block.
    topic: Barriers across a grid
  E13:
    ask: What is a barrier for the whole grid, a new launch or `cudaDeviceSynchronize`?
    answer: The next launch in the same stream. `cudaDeviceSynchronize` only makes the host wait as well.
    topic: Barriers across a grid
  A1:
    ask: Does a kernel's code travel to the GPU with every launch?
    answer: No. It is loaded once, normally at the kernel's first use. Each launch then carries only the kernel's identity, the grid's shape and the arguments.
    topic: Code and how it is loaded
  A2:
    ask: What happens when the code does not fit in the GPU's memory?
    answer: The load fails with an out-of-memory error. It is rare, since code is small and kernels that are never used are never loaded.
    topic: Code and how it is loaded
  A4:
    ask: Where is a kernel's code kept, and how does it reach an SM?
    answer: It is kept in device memory, and fetched through L2 and then through small instruction caches beside the SMs.
    topic: Code and how it is loaded
  A5:
    ask: Should I study Ocelot to learn how launches work?
    answer: Not any more. That project is no longer maintained, and NVIDIA's programming guide now describes loading and launching itself.
    topic: Code and how it is loaded
    verdict: Outdated advice
  A6:
    ask: Can I see what the compiler turns `<<<>>>` into?
    answer: Yes, with `nvcc -cuda`. The output registers the GPU code at start-up, and turns each launch into a call that stores the configuration and a call that launches.
    topic: Code and how it is loaded
  C5:
    ask: Should I use the runtime API or the driver API?
    answer: The runtime API, unless you load code while the program runs. It is built on the driver API, and one program can use both.
    topic: Code and how it is loaded
  C7:
    ask: Which architectures should I build for?
    answer: Machine code for each GPU that you expect, and PTX so that later ones can compile their own.
    topic: Code and how it is loaded
  C8:
    ask: Do I need to add CUDA 9.0's folder to `LD_LIBRARY_PATH`?
    answer: No. That advice mended one old installation. If a CUDA library is not found, name the folder of the version that you have.
    topic: Code and how it is loaded
    verdict: Outdated advice
  C6:
    ask: Are there higher-level libraries, and can CUDA code run on an AMD GPU?
    answer: Thrust comes with the toolkit. For AMD the usual route is to port the source to HIP; the Ocelot translator is no longer maintained.
    topic: Libraries
    verdict: Outdated advice
  E18:
    ask: How does `thrust::host_vector` differ from `std::vector`?
    answer: Very little. Both hold ordinary, unpinned host memory. `host_vector` can be assigned to and from a `device_vector`.
    topic: Libraries
  E19:
    ask: Which GPU thread runs `D[i] = x` on a `device_vector`?
    answer: None. The host makes a one-element copy and waits for it. Thrust's algorithms are what launch kernels.
    topic: Libraries
