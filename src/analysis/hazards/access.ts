import type { Module } from '../../ir/module';
import type { Evidence, HazardKind, LastCopy, Thread } from '../../machine/finding';
import type { Allocation } from '../../machine/memory/allocations';
import { counted } from '../narrate/sentence';
import type { Explanation } from '.';
import { elementOf, nameOf, originNotes, SPACE_NAMES, who } from './words';

const WARP_SIZE = 32;

type Access = Extract<Evidence, { type: 'access' }>;

function actor({ call, write }: Access, thread: Thread | undefined): string {
  const verb = write ? 'writes' : 'reads';
  return call && !call.startsWith('__') ? `\`${call}\` ${verb}` : `${who(thread)} ${verb}`;
}

function countOf(amount: number, type: string): string {
  return /^(unsigned )?(char|short|int|long|float|double|bool)$/.test(type)
    ? counted(amount, type)
    : `${counted(amount, 'element')} of \`${type}\``;
}

function explainOverrun(
  access: Access,
  allocation: Allocation,
  subject: string,
  module: Module,
): Explanation {
  const { offset, bytes } = access;
  const element = elementOf(allocation, module);
  const name = nameOf(allocation);
  const whole = element && allocation.size % element.size === 0;
  const length = whole
    ? countOf(allocation.size / element.size, element.name)
    : counted(allocation.size, 'byte');
  const { span, origin, name: known, hidden } = allocation;
  const made = origin === 'static' || origin === 'stack' ? 'declared' : 'allocated';
  const holds = span && known && !hidden ? `${length} and was ${made} on line ${span.line}` : length;
  if (offset === undefined) {
    return {
      message: `${subject} far outside ${name}, which holds ${holds}`,
      help: 'The index is huge. An unsigned value such as `threadIdx.x - 1` wraps round instead of going negative.',
    };
  }
  if (offset >= 0 && offset + bytes <= allocation.size) {
    return {
      message: `${subject} ${name}, which is read-only`,
      help: 'Copy it into an array of your own first.',
    };
  }
  const part =
    element && bytes <= element.size
      ? `element ${Math.floor(offset / element.size)}`
      : `${counted(bytes, 'byte')} from ${offset === 0 ? 'the start' : `byte ${offset}`}`;
  const dynamic =
    allocation.global !== undefined && module.globals[allocation.global].space === 'dynamic-shared';
  return {
    message: `${subject} ${part} of ${name}, which holds ${holds}`,
    help: dynamic
      ? 'The third value in `<<<grid, block, bytes>>>` sizes an `extern __shared__` array, in bytes.'
      : ['global', 'managed'].includes(allocation.space) && !access.call && offset > 0
        ? 'A grid usually has more threads than elements, so guard the access: `if (i < n)`. Check too that the size was given in bytes: `n * sizeof(type)`.'
        : 'Check the index against the length, and that the size was given in bytes: `n * sizeof(type)`.',
  };
}

function explainInAllocation(
  kind: HazardKind,
  access: Access,
  allocation: Allocation,
  subject: string,
  module: Module,
): Explanation {
  const name = nameOf(allocation);
  switch (kind) {
    case 'host-pointer-on-device':
      return {
        message: `${subject} ${name}, which is in host memory, where a kernel cannot reach`,
        help: 'Allocate with `cudaMalloc`, copy the values over with `cudaMemcpy`, and pass that pointer.',
      };
    case 'device-pointer-on-host':
      return {
        message: `${subject} ${name}, which is in ${SPACE_NAMES[allocation.space]}, where the host cannot reach`,
        help: 'Move the values with `cudaMemcpy`, or allocate with `cudaMallocManaged`.',
      };
    case 'use-after-free':
      if (allocation.space === 'shared') {
        return {
          message: `${subject} ${name}, which is the shared memory of a block of another launch`,
          help: 'Shared memory lasts only as long as its block. Pass values between launches in device memory.',
        };
      }
      return allocation.origin === 'stack'
        ? {
            message: `${subject} ${name} after its scope has ended`,
            help: 'Declare it in the caller, or return it by value.',
          }
        : { message: `${subject} ${name} after it was freed`, help: 'Free it only after its last use.' };
    case 'misaligned':
      return {
        message: `${subject} ${counted(access.bytes, 'byte')} at byte ${access.offset} of ${name}, an address that is not a multiple of ${access.bytes}`,
        help: 'A pointer may be cast to a wider type only where the address is a multiple of that width.',
      };
    default:
      return explainOverrun(access, allocation, subject, module);
  }
}

export function explainAccess(
  kind: HazardKind,
  access: Access,
  thread: Thread | undefined,
  module: Module,
): Explanation {
  const subject = actor(access, thread);
  const { allocation } = access;
  if (allocation)
    return {
      ...explainInAllocation(kind, access, allocation, subject, module),
      notes: originNotes(allocation),
    };
  if (kind === 'use-after-free')
    return { message: `${subject} memory whose life has ended`, help: 'Free it only after its last use.' };
  return {
    message: `${subject} through ${access.isNull ? 'a null pointer' : 'a pointer that points to nothing'}`,
    help: 'Check that the pointer was set, and that the call that allocates it succeeded.',
  };
}

export function explainCall(
  { callee }: Extract<Evidence, { type: 'call' }>,
  thread: Thread | undefined,
): Explanation {
  if (!callee) return { message: `${who(thread)} calls through a pointer that points to no function` };
  return {
    message: `${who(thread)} calls \`${callee}\` through a pointer that was taken on the other side`,
    help: 'The host and the device each have their own copy of a function. Take its address on the side that calls it.',
  };
}

function copyStory({ bytes, source }: LastCopy, allocation: Allocation | undefined): string {
  return allocation && bytes < allocation.size
    ? `this copy fills only ${bytes.toLocaleString('en')} of its ${counted(allocation.size, 'byte')}`
    : `its values came by this copy${source ? `, from \`${source}\`` : ''}`;
}

function describeShortfall(allocation: Allocation, writtenBytes: number, module: Module): string | undefined {
  const size = elementOf(allocation, module)?.size;
  if (!size || writtenBytes % size !== 0) return undefined;
  const [written, length] = [writtenBytes / size, Math.floor(allocation.size / size)];
  const part = `The writing stops after ${written.toLocaleString('en')} of its ${counted(length, 'element')}.`;
  return written % WARP_SIZE === 0
    ? `${part} If a kernel fills it, round the number of blocks up: \`(n + threads - 1) / threads\`.`
    : `${part} Check the bounds of what fills it, and that sizes are given in bytes.`;
}

export function explainUnwritten(
  { allocation, name, from, copy, writtenBytes }: Extract<Evidence, { type: 'unwritten' }>,
  thread: Thread | undefined,
  module: Module,
): Explanation {
  const subject = `${who(thread)} uses`;
  if (name) {
    return {
      message: `${subject} \`${name}\` before anything has been stored in it`,
      notes: [{ span: from, text: 'it is declared here, with no value' }],
      help: 'Give it a starting value.',
    };
  }
  if (from) {
    return {
      message: `${subject} the result of a function that returned no value`,
      notes: [{ span: from, text: 'the function ends here' }],
      help: 'Return a value on every path.',
    };
  }
  const visible =
    allocation && (!allocation.hidden || allocation.origin !== 'stack') ? allocation : undefined;
  const shortCopy = copy && visible && copy.bytes < visible.size;
  const shortfall = visible && writtenBytes && !shortCopy && describeShortfall(visible, writtenBytes, module);
  return {
    message: `${subject} a value${visible ? ` in ${nameOf(visible)}` : ''} that nothing has written`,
    notes: [...originNotes(visible), ...(copy ? [{ span: copy.span, text: copyStory(copy, visible) }] : [])],
    help:
      shortfall ||
      (copy
        ? 'A copy passes on never-written bytes as they are. Check that its size is in bytes, and that all of its source was written.'
        : 'New memory holds no particular value. Store into it, copy into it, or clear it first.'),
  };
}

export function explainPlaceholder({ name, write }: Extract<Evidence, { type: 'placeholder' }>): Explanation {
  return {
    message: `\`${name}\` lives on the GPU, so the host ${write ? 'writes' : 'reads'} only its own placeholder, which no kernel sees`,
    help: `Use \`${write ? 'cudaMemcpyToSymbol' : 'cudaMemcpyFromSymbol'}\`, or declare it \`__managed__\`.`,
  };
}
