import { H100 } from './h100';
import type { GpuName, GpuProfile } from './profile';
import { T4 } from './t4';
import { TOY } from './toy';

export type { GpuLimits, GpuName, GpuProfile, GpuSpeeds } from './profile';

export const PROFILES: Readonly<Record<GpuName, GpuProfile>> = { h100: H100, t4: T4, toy: TOY };
