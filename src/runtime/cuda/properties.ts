// A profile as `cudaDeviceGetAttribute` and `cudaGetDeviceProperties` give it.
import { roundUp } from '../../ir/round-up';
import type { GpuProfile } from '../../machine/profiles';
import { type AttributeName, deviceAttributes } from '../../machine/profiles/attributes';
import { ATTRIBUTE_CODES } from './attribute-codes';

const PROPERTIES_BYTES = 1008;
/** Past the name, the UUID, the LUID and its mask. */
const TOTAL_MEMORY_OFFSET = 288;

/** An `int` field's attribute, or that of a `size_t` field. */
type Field = AttributeName | { readonly wide: AttributeName };

const size2 = <Name extends string>(name: Name) => [`${name}Width`, `${name}Height`] as const;
const layers1 = <Name extends string>(name: Name) => [`${name}LayeredWidth`, `${name}LayeredLayers`] as const;
const layers2 = <Name extends string>(name: Name) =>
  [...size2(`${name}Layered`), `${name}LayeredLayers`] as const;

/** `cudaDeviceProp` after `totalGlobalMem`, in the order of ww/cuda/device.h. */
// prettier-ignore
const FIELDS: readonly Field[] = [
  { wide: 'MaxSharedMemoryPerBlock' }, 'MaxRegistersPerBlock', 'WarpSize', { wide: 'MaxPitch' },
  'MaxThreadsPerBlock', 'MaxBlockDimX', 'MaxBlockDimY', 'MaxBlockDimZ', 'MaxGridDimX', 'MaxGridDimY', 'MaxGridDimZ',
  { wide: 'TotalConstantMemory' }, 'ComputeCapabilityMajor', 'ComputeCapabilityMinor',
  { wide: 'TextureAlignment' }, { wide: 'TexturePitchAlignment' },
  'MultiProcessorCount', 'Integrated', 'CanMapHostMemory',
  'MaxTexture1DWidth', 'MaxTexture1DMipmappedWidth', ...size2('MaxTexture2D'), ...size2('MaxTexture2DMipmapped'),
  ...size2('MaxTexture2DLinear'), 'MaxTexture2DLinearPitch', ...size2('MaxTexture2DGather'),
  ...size2('MaxTexture3D'), 'MaxTexture3DDepth',
  'MaxTexture3DWidthAlt', 'MaxTexture3DHeightAlt', 'MaxTexture3DDepthAlt', 'MaxTextureCubemapWidth',
  ...layers1('MaxTexture1D'), ...layers2('MaxTexture2D'), ...layers1('MaxTextureCubemap'),
  'MaxSurface1DWidth', ...size2('MaxSurface2D'), ...size2('MaxSurface3D'), 'MaxSurface3DDepth',
  ...layers1('MaxSurface1D'), ...layers2('MaxSurface2D'), 'MaxSurfaceCubemapWidth', ...layers1('MaxSurfaceCubemap'),
  { wide: 'SurfaceAlignment' },
  'ConcurrentKernels', 'EccEnabled', 'PciBusId', 'PciDeviceId', 'PciDomainId', 'TccDriver', 'AsyncEngineCount',
  'UnifiedAddressing', 'GlobalMemoryBusWidth', 'L2CacheSize', 'MaxPersistingL2CacheSize',
  'MaxThreadsPerMultiProcessor', 'StreamPrioritiesSupported', 'GlobalL1CacheSupported', 'LocalL1CacheSupported',
  { wide: 'MaxSharedMemoryPerMultiprocessor' },
  'MaxRegistersPerMultiprocessor', 'ManagedMemory', 'IsMultiGpuBoard', 'MultiGpuBoardGroupID',
  'HostNativeAtomicSupported', 'PageableMemoryAccess', 'ConcurrentManagedAccess', 'ComputePreemptionSupported',
  'CanUseHostPointerForRegisteredMem', 'CooperativeLaunch', { wide: 'MaxSharedMemoryPerBlockOptin' },
  'PageableMemoryAccessUsesHostPageTables', 'DirectManagedMemAccessFromHost', 'MaxBlocksPerMultiprocessor',
  'MaxAccessPolicyWindowSize', { wide: 'ReservedSharedMemoryPerBlock' },
  'HostRegisterSupported', 'SparseCudaArraySupported', 'HostRegisterReadOnlySupported',
  'TimelineSemaphoreInteropSupported', 'MemoryPoolsSupported', 'GPUDirectRDMASupported',
  'GPUDirectRDMAFlushWritesOptions', 'GPUDirectRDMAWritesOrdering', 'MemoryPoolSupportedHandleTypes',
  'DeferredMappingCudaArraySupported', 'IpcEventSupport', 'ClusterLaunch',
  // `unifiedFunctionPointers` has no attribute of its own, and came with clusters.
  'ClusterLaunch',
  'NumaConfig', 'NumaId', 'MpsEnabled', 'HostNumaId', 'GpuPciDeviceId', 'GpuPciSubsystemId',
  'HostNumaMultinodeIpcSupported',
  // The fields that CUDA 13 removed. The last stays 0.
  'ClockRate', 'MemoryClockRate', 'GpuOverlap', 'KernelExecTimeout', 'ComputeMode', 'MaxTexture1DLinearWidth',
  'SingleToDoublePrecisionPerfRatio',
];

export function attributeValue(profile: GpuProfile, code: number): number | undefined {
  const names = Object.keys(ATTRIBUTE_CODES) as AttributeName[];
  const name = names.find((each) => ATTRIBUTE_CODES[each] === code);
  return name && deviceAttributes(profile)[name];
}

export function propertyBytes(profile: GpuProfile): Uint8Array {
  const attributes = deviceAttributes(profile);
  const bytes = new Uint8Array(PROPERTIES_BYTES);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto(profile.name, bytes);
  view.setBigUint64(TOTAL_MEMORY_OFFSET, BigInt(profile.limits.globalBytes), true);
  let offset = TOTAL_MEMORY_OFFSET + 8;
  for (const field of FIELDS) {
    const [name, size] = typeof field === 'string' ? [field, 4] : [field.wide, 8];
    offset = roundUp(offset, size);
    view.setInt32(offset, attributes[name], true);
    offset += size;
  }
  return bytes;
}
