// Stream-ordered allocation, and the pools that keep count of it.
import { isNull } from '../../machine/memory/pointer';
import { checkFreeable, reserve } from './allocations';
import type { ApiCall, ApiTable } from './api';
import { checkDevice } from './device-api';
import { invalidValue } from './failures';
import { noteLifetime } from './missing-sync';
import { createPool, DEFAULT_POOL, type Pool } from './state';
import { unsupported } from './structs';
import { streamOf, submit } from './submit';

const Attribute = { FirstSwitch: 1, ReleaseThreshold: 4, Used: 7, MostUsed: 8 } as const;

function poolOf({ context }: ApiCall, handle: number): Pool {
  const pool = context.pools.get(handle);
  if (!pool) throw invalidValue('the pool was never created, or has been destroyed');
  return pool;
}

/** As on the H100, memory that plain `cudaFree` took still counts. */
function usedBytes({ sizes }: Pool): number {
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** A captured allocation is made once, and every launch of its graph has the same address. */
function allocateInStream(call: ApiCall, pool: Pool, streamHandle: number): void {
  const [stream, size] = [streamOf(call, streamHandle), call.native.size(1)];
  const { id } = reserve(call, 'cudaMalloc', size);
  if (stream.capture) return void submit(call, stream, { kind: 'order', standsFor: 'allocation' });
  const work = call.cuda.work.get(submit(call, stream, { kind: 'order' }).work);
  if (work) noteLifetime(call.system, work, id, 'the allocation');
  pool.sizes.set(id, size);
  pool.mostUsedBytes = Math.max(pool.mostUsedBytes, usedBytes(pool));
}

function attributeOf({ native }: ApiCall): number {
  const attribute = native.int(1);
  if (attribute < Attribute.FirstSwitch || attribute > Attribute.MostUsed)
    throw invalidValue('the attribute is not known');
  if (attribute > Attribute.ReleaseThreshold && attribute < Attribute.Used)
    throw unsupported('the memory that a pool holds in reserve');
  return attribute;
}

export const poolApi = {
  cudaMallocAsync: {
    begin: (call) => allocateInStream(call, poolOf(call, DEFAULT_POOL), call.native.size(2)),
  },
  cudaMallocFromPoolAsync: {
    begin: (call) => allocateInStream(call, poolOf(call, call.native.size(2)), call.native.size(3)),
  },

  cudaFreeAsync: {
    begin(call) {
      const pointer = call.native.pointer(0);
      const stream = streamOf(call, call.native.size(1));
      if (isNull(pointer)) return;
      checkFreeable(call, call.name, pointer, ['cudaMalloc']);
      if (stream.capture) submit(call, stream, { kind: 'order', standsFor: 'release' });
      else submit(call, stream, { kind: 'free', allocation: pointer.id });
      call.context.freeing.add(pointer.id);
      for (const { sizes } of call.context.pools.values()) sizes.delete(pointer.id);
    },
  },

  cudaDeviceGetDefaultMemPool: {
    begin(call) {
      checkDevice(call.native.int(1));
      call.give(0, 'u64', BigInt(DEFAULT_POOL));
    },
  },
  cudaMemPoolCreate: { begin: (call) => call.context.pools.set(call.giveHandle(0), createPool()) },
  cudaMemPoolDestroy: {
    begin({ context, native }) {
      if (native.size(0) === DEFAULT_POOL || !context.pools.delete(native.size(0)))
        throw invalidValue('the pool is not one that cudaMemPoolCreate made');
    },
  },
  cudaMemPoolTrimTo: { begin: (call) => poolOf(call, call.native.size(0)) },

  cudaMemPoolGetAttribute: {
    begin(call) {
      const [pool, attribute] = [poolOf(call, call.native.size(0)), attributeOf(call)];
      if (attribute < Attribute.ReleaseThreshold)
        call.give(2, 'i32', Number(!pool.switchedOff.has(attribute)));
      else if (attribute === Attribute.ReleaseThreshold) call.give(2, 'u64', pool.releaseThreshold);
      else call.give(2, 'u64', BigInt(attribute === Attribute.Used ? usedBytes(pool) : pool.mostUsedBytes));
    },
  },

  cudaMemPoolSetAttribute: {
    begin(call) {
      const { native } = call;
      const [pool, attribute, at] = [poolOf(call, native.size(0)), attributeOf(call), call.required(2)];
      if (attribute < Attribute.ReleaseThreshold) {
        if (native.load('i32', at)) pool.switchedOff.delete(attribute);
        else pool.switchedOff.add(attribute);
      } else if (attribute === Attribute.ReleaseThreshold) {
        pool.releaseThreshold = native.load('u64', at);
      } else if (attribute === Attribute.MostUsed && native.load('u64', at) === 0n) {
        pool.mostUsedBytes = usedBytes(pool);
      } else {
        throw invalidValue('only a high-water mark can be set, and only to 0');
      }
    },
  },
} satisfies ApiTable;
