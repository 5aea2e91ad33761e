import { H100 } from './h100';
import type { GpuProfile } from './profile';

/** An H100's SMs, but few and small. Any block that fits the H100 without an opt-in still fits here. */
export const TOY: GpuProfile = {
  id: 'toy',
  name: 'Warpwalk Toy GPU',
  basis: 'invented',
  description:
    'A made-up GPU with 4 SMs that hold two blocks each, so that even a small launch has blocks waiting.',
  capability: 90,
  limits: {
    ...H100.limits,
    sms: 4,
    blocksPerSm: 2,
    warpsPerSm: 32,
    globalBytes: 2 ** 31,
    freeBytes: 2 ** 31 - 2 ** 26,
    l2Bytes: 2 ** 21,
  },
  speeds: {
    ...H100.speeds,
    dramBytesPerNs: 96,
    l2BytesPerNs: 228,
    l2WriteBytesPerNs: 102,
    l2LinesPerNs: { read: 4, write: 2 },
  },
  attributes: { MemoryClockRate: 3000000, GlobalMemoryBusWidth: 128, MaxPersistingL2CacheSize: 0 },
};
