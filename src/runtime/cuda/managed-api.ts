// Prefetching managed memory, and advice about it.
import { offsetPointer } from '../../machine/memory/pointer';
import { COSTS } from '../costs';
import type { ApiCall, ApiTable } from './api';
import { checkDevice } from './device-api';
import { invalidValue } from './failures';
import { liveAllocation } from './memory-api';
import { pagesOf } from './migration';
import { streamOf, submit } from './submit';

const CPU_DEVICE = -1;
const Location = { Device: 1, Last: 4 } as const;
const Advice = { SetReadMostly: 1, UnsetReadMostly: 2, UnsetPreferredLocation: 4, Last: 6 } as const;

function checkManagedRange(call: ApiCall): void {
  const [pointer, bytes] = [call.native.pointer(0), call.native.size(1)];
  if (liveAllocation(call, pointer)?.space !== 'managed')
    throw invalidValue('the pointer is not to managed memory');
  if (bytes === 0 || !call.system.machine.memory.holds(pointer, bytes))
    throw invalidValue('the range is not inside the allocation');
}

/** The device number that a `cudaMemLocation` argument means. */
function locatedDevice({ native }: ApiCall, index: number): number {
  const location = native.pointer(index);
  const type = native.load('i32', location);
  if (type < Location.Device || type > Location.Last) throw invalidValue('the location has no valid type');
  return type === Location.Device ? native.load('i32', offsetPointer(location, 4)) : CPU_DEVICE;
}

function prefetch(call: ApiCall, device: number, stream: number): void {
  checkManagedRange(call);
  if (device !== CPU_DEVICE) checkDevice(device);
  const [pointer, bytes] = [call.native.pointer(0), call.native.size(1)];
  submit(call, streamOf(call, stream), { kind: 'prefetch', pointer, bytes, toDevice: device !== CPU_DEVICE });
}

function advise(call: ApiCall, readDevice: () => number): void {
  checkManagedRange(call);
  const advice = call.native.int(2);
  if (advice < Advice.SetReadMostly || advice > Advice.Last) throw invalidValue('the advice is not known');
  if (advice <= Advice.UnsetReadMostly) {
    pagesOf(call.system, call.native.pointer(0).id).readMostly = advice === Advice.SetReadMostly;
  }
  if (advice <= Advice.UnsetReadMostly || advice === Advice.UnsetPreferredLocation) return;
  const device = readDevice();
  if (device !== CPU_DEVICE) checkDevice(device);
}

export const managedApi: ApiTable = {
  cudaMemPrefetchAsync: {
    costNs: COSTS.copy,
    begin: (call) => prefetch(call, locatedDevice(call, 2), call.native.size(4)),
  },
  'cudaMemPrefetchAsync/device': {
    costNs: COSTS.copy,
    begin: (call) => prefetch(call, call.native.int(2), call.native.size(3)),
  },
  cudaMemAdvise: { begin: (call) => advise(call, () => locatedDevice(call, 3)) },
  'cudaMemAdvise/device': { begin: (call) => advise(call, () => call.native.int(3)) },

  // Every GPU here lets the host use managed memory while kernels run, so attaching changes nothing.
  cudaStreamAttachMemAsync: {
    begin(call) {
      streamOf(call, call.native.size(0));
      if (liveAllocation(call, call.native.pointer(1))?.space !== 'managed')
        throw invalidValue('the pointer is not to managed memory');
    },
  },
};
