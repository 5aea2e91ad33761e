// The lesson behind each hazard: its name, why the obvious defence fails, and what real hardware does.
import type { Module } from '../../ir/module';
import type { Evidence, Finding } from '../../machine/finding';
import { linesWith } from './outline';
import { raceBackground } from './race-background';
import { nameOf } from './words';

export interface Background {
  readonly title: string;
  /** Why it is a bug, or why the barrier or wait nearby does not help. */
  readonly why: { readonly heading: string; readonly text: string };
  readonly onRealGpu: string;
}

type Of<Type extends Evidence['type']> = Extract<Evidence, { type: Type }>;

function lesson(title: string, heading: string, text: string, onRealGpu: string): Background {
  return { title, why: { heading, text }, onRealGpu };
}

const KERNEL_FAILS = 'The kernel stops, and later CUDA calls return';
const HOST_CRASHES = 'The program would probably crash with a segmentation fault.';

function boundsBackground({ allocation, isNull, call }: Of<'access'>, onDevice: boolean): Background {
  const refused =
    call?.startsWith('cuda') && 'The call would probably return `cudaErrorInvalidValue` and do nothing.';
  if (!allocation) {
    return lesson(
      isNull ? 'An access through a null pointer' : 'A pointer to nothing',
      'Why it compiled',
      'A pointer is only an address. The compiler cannot know whether any memory will be there when the line runs.',
      refused || (onDevice ? `${KERNEL_FAILS} \`cudaErrorIllegalAddress\`.` : HOST_CRASHES),
    );
  }
  if (allocation.readOnly) {
    return lesson(
      'An access that the memory does not allow',
      'Why it compiled',
      'A pointer carries neither the length of its target nor whether that may be written.',
      'A write to read-only memory would probably crash. A read past its end gives whatever lies next to it.',
    );
  }
  const far = onDevice ? 'fails the kernel' : 'crashes the program';
  const limit = allocation.space === 'shared' ? "the block's shared memory" : 'the mapped memory';
  const spareThreads = onDevice && ['global', 'managed'].includes(allocation.space);
  return lesson(
    'An access outside the array',
    'Why nothing stops it',
    `An index is only added to an address. Nothing compares it with the length of ${nameOf(allocation)}${spareThreads ? ', and every thread that is launched runs, whether or not there is an element for it' : ''}.`,
    refused ||
      `A small overrun usually lands in padding or in a neighbour, with no error, and may corrupt it. Only one that leaves ${limit} ${far}.`,
  );
}

function accessBackground(access: Of<'access'>, { kind, thread }: Finding): Background {
  const onDevice = thread?.side === 'device';
  switch (kind) {
    case 'host-pointer-on-device':
      return lesson(
        'A kernel follows a host pointer',
        'Why passing the pointer is not enough',
        'A launch copies its arguments, and a copy of a pointer is still the same address. What it points to stays in host memory, on the other side of the bus.',
        `${KERNEL_FAILS} \`cudaErrorIllegalAddress\`. Only a system that lets the GPU page in ordinary host memory would run it.`,
      );
    case 'device-pointer-on-host':
      return lesson(
        'The host follows a device pointer',
        'Why waiting for the GPU does not help',
        'Waiting moves no data. The host may hold this address and pass it on, but the memory behind it is on the other side of the bus.',
        HOST_CRASHES,
      );
    case 'use-after-free':
      return lesson(
        'Memory is used after its life ended',
        'Why the pointer still looks fine',
        'A pointer keeps its address when the memory behind it is given up. That memory may then be handed to something else.',
        'Often the old values are still there and it seems to work, until the memory is used for something else.',
      );
    case 'misaligned':
      return lesson(
        'A misaligned access',
        'Why the cast does not help',
        `A cast changes the type and leaves the address alone. The GPU moves ${access.bytes} bytes at once only at an address that is a multiple of ${access.bytes}.`,
        `${KERNEL_FAILS} \`cudaErrorMisalignedAddress\`.`,
      );
    default:
      return boundsBackground(access, onDevice);
  }
}

function unorderedBackground({ first, second }: Of<'unordered'>, module: Module): Background {
  const { span } = second;
  const lastLine = (pattern: RegExp) =>
    span && linesWith(pattern, span, module).findLast((line) => line < span.line);
  const hostWait = lastLine(/\bcuda\w+Synchronize\b/g);
  const streamWait = lastLine(/\bcudaStreamWaitEvent\b/g);
  const timing = 'No error is raised. Either may go first, so the values may be old, new or a mixture.';
  return first.by === 'the host' || second.by === 'the host'
    ? lesson(
        'The host runs ahead of the queue',
        `Why the ${hostWait ? `wait on line ${hostWait}` : 'order of the lines'} does not help`,
        'A launch or an asynchronous copy returns as soon as its work is queued. A wait helps only if it covers that work and comes before the host touches the memory.',
        `${timing} The host usually wins.`,
      )
    : lesson(
        'Two streams race for one buffer',
        `Why the ${streamWait ? `wait on line ${streamWait}` : 'order of the calls'} does not help`,
        'Work keeps its order only within one stream. An event orders only what was queued before it was recorded.',
        timing,
      );
}

function freeBackground({ call }: Of<'free'>): Background {
  return lesson(
    'A free that cannot work',
    'Why the pointer is refused',
    'Each allocator keeps its own list of the blocks that it has handed out. It takes each back once, by the address of its start.',
    call.startsWith('cuda')
      ? `\`${call}\` would probably return \`cudaErrorInvalidValue\` and free nothing, which goes unseen unless it is checked.`
      : 'The program may crash at once, or corrupt the heap and fail later.',
  );
}

export function backgroundOf(finding: Finding, module: Module): Background {
  const { evidence } = finding;
  switch (evidence.type) {
    case 'race':
      return raceBackground(evidence, finding, module);
    case 'access':
      return accessBackground(evidence, finding);
    case 'unordered':
      return unorderedBackground(evidence, module);
    case 'free':
      return freeBackground(evidence);
    case 'unwritten':
      return lesson(
        'A value that was never written',
        'Why it need not be zero',
        'Local variables, shared memory and what `malloc` or `cudaMalloc` returns are not cleared. They hold whatever was there before.',
        'Fresh memory is often zero, so it may seem to work, and then fail once the memory has been used before.',
      );
    case 'call':
      return lesson(
        'A call through a bad pointer',
        'Why it compiled',
        'The type of a function pointer does not say whether it points to host code, to device code or to nothing.',
        finding.thread?.side === 'device' ? `${KERNEL_FAILS} an error.` : HOST_CRASHES,
      );
    case 'placeholder':
      return lesson(
        'The host uses a device variable',
        'Why the name is not enough',
        `In host code, \`${evidence.name}\` names a stand-in by which the runtime finds the real variable. Nothing copies between the two.`,
        'No error is raised at run time. The host and the kernels each see their own value.',
      );
    case 'split-barrier':
      return lesson(
        'Threads wait at different barriers',
        'Why two barriers do not make one',
        'Each `__syncthreads()` is a meeting point of its own, and the whole block must come to the same one.',
        'It is undefined. The block may hang, or the barriers may release each other and order the wrong things.',
      );
    case 'mask':
      return lesson(
        'The mask does not match the lanes',
        'Why the mask matters',
        'Bit n of the mask promises that lane n makes this call. The call waits for those lanes, and exchanges values only among them.',
        'It is undefined. The warp may hang, or go on with values that mean nothing.',
      );
    case 'deadlock':
      return lesson(
        'No thread can go on',
        'Why waiting longer does not help',
        evidence.blocksNotResident > 0
          ? 'A block keeps its place on an SM until it ends. The running blocks are stuck, so the others never get a place.'
          : 'Every thread that is left is waiting, so none can do what the others are waiting for.',
        'The program hangs until it is killed, or until a display watchdog ends the kernel.',
      );
    case 'misuse':
      return lesson(
        'A library rule is broken',
        'Why nothing stops it',
        'For speed, the library trusts its caller and does not check this.',
        'It is undefined. The program may crash, or go on with values that mean nothing.',
      );
    case 'leak':
      return lesson(
        'Memory is never freed',
        'Why it does not free itself',
        'The memory outlives the pointer to it. It stays allocated when that pointer goes out of scope or is given a new address.',
        'No error is raised, and the driver takes it back at exit. A program that leaks in a loop runs out of memory.',
      );
    case 'api-error':
      return lesson(
        'A CUDA call failed unnoticed',
        'Why there was no error message',
        'CUDA reports a failure only through a return value, and a launch only through `cudaGetLastError()`. It prints nothing and throws nothing.',
        'The program goes on without that work, so its buffers keep whatever they already held.',
      );
  }
}
