import { CompiledKernel } from './device/kernel';
import { KernelRunner } from './device/runner';
import { CompiledLoop } from './host/loop';

const GENERATORS = { CompiledKernel, KernelRunner, CompiledLoop };

export type Generators = typeof GENERATORS;

/** In the site's worker, `engine/late-generators.ts` stands in for this, and gives nothing until they have come. */
export function generators(): Generators | undefined {
  return GENERATORS;
}
