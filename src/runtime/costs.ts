// What things cost on the host, in nanoseconds. They were measured beside an H100, and serve for every GPU.

export const MEGABYTE = 2 ** 20;

export const COSTS = {
  /** One IR instruction of host code, which nvcc does not optimise unless told to. */
  instruction: 0.3,
  threadStart: 20_000,
  driverStart: 107_490_000,
  contextCreation: 118_362_000,
  firstAllocation: 178_000,
  /** A call that only reads or sets something in the driver. */
  simpleCall: 250,
  synchronize: 465,
  streamCreate: 2576,
  eventRecord: 1279,
  launch: 3600,
  /** On top of a launch: loading the module, compiling its PTX, and loading each further kernel. */
  moduleLoad: 154_000,
  moduleCompile: 19_000_000,
  kernelLoad: 11_000,
  copy: 1800,
  deviceCopy: 4400,
  memset: 1300,
  /** From the end of a call until the GPU can start its work. */
  submission: 2000,
  /** From the end of the work until a waiting thread goes on. */
  wakeSpinning: 1600,
  wakeAsleep: 24_500,
  /** On the GPU: an event, and the fixed parts of a copy and a memset. */
  event: 1200,
  copyStart: 2000,
  memsetStart: 900,
} as const;

/** Launches that fit in the queue, and the room for their arguments. */
export const QUEUE_DEPTH = 1021;
export const QUEUE_ARGUMENT_BYTES = 733 * 4000;

/** The driver takes this much of a pageable source at once, and so need not wait for the GPU. */
export const STAGING_BYTES = 2 * MEGABYTE;

/** Up to this size a pageable source travels inside the stream's commands, which is slower than a buffer. */
const INLINE_BYTES = 64 * 1024;

/** The CPU moving pageable memory into the driver's pinned buffers, which is quicker while it fits in cache. */
export function stageInNs(bytes: number): number {
  if (bytes <= INLINE_BYTES) return bytes / 5.5;
  const cached = Math.min(bytes, STAGING_BYTES);
  return cached / 13 + (bytes - cached) / 6.3;
}

export function stageOutNs(bytes: number): number {
  return bytes / 10.2;
}

/** Up to a megabyte comes from a slab that the driver already holds. */
export function allocationNs(bytes: number, pinned: boolean): number {
  if (bytes <= MEGABYTE) return 2000;
  return pinned ? (480_000 * bytes) / MEGABYTE : 45_000;
}

export function freeingNs(bytes: number, pinned: boolean): number {
  if (bytes <= MEGABYTE) return 1700;
  return pinned ? (110_000 * bytes) / MEGABYTE : 38_000 + (320 * bytes) / MEGABYTE;
}
