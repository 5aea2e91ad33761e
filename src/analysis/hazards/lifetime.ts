import type { Evidence } from '../../machine/finding';
import type { Origin } from '../../machine/memory/allocations';
import { counted } from '../narrate/sentence';
import type { Explanation } from '.';
import { nameOf, originNotes, SPACE_NAMES } from './words';

export const DEALLOCATORS: Partial<Record<Origin, string>> = {
  malloc: 'free',
  new: 'delete',
  'new[]': 'delete[]',
  cudaMalloc: 'cudaFree',
  cudaMallocHost: 'cudaFreeHost',
  cudaMallocManaged: 'cudaFree',
  cudaMallocArray: 'cudaFreeArray',
};

export function explainFree({ call, problem, allocation }: Extract<Evidence, { type: 'free' }>): Explanation {
  const notes = originNotes(allocation);
  const name = allocation ? nameOf(allocation) : 'this pointer';
  const right = allocation && DEALLOCATORS[allocation.origin];
  if (problem === 'twice') {
    return {
      message: `\`${call}\` frees ${name} a second time`,
      notes,
      help: 'Free each allocation once, through one pointer.',
    };
  }
  if (problem === 'interior') {
    return {
      message: `\`${call}\` is given a pointer into the middle of ${name}`,
      notes,
      help: 'Keep the pointer that the allocation returned, and free that one.',
    };
  }
  if (problem === 'wrong-deallocator' && right) {
    return {
      message: `\`${call}\` cannot free ${name}, which came from \`${allocation.origin}\``,
      notes,
      help: `Use \`${right}\`.`,
    };
  }
  return {
    message: `\`${call}\` is given ${name}, which was never allocated`,
    notes,
    help: 'Remove the call.',
  };
}

export function explainLeak({ allocation }: Extract<Evidence, { type: 'leak' }>): Explanation {
  const what = `${counted(allocation.size, 'byte')} of ${SPACE_NAMES[allocation.space]}`;
  return {
    message: allocation.name
      ? `\`${allocation.name}\`, ${what}, is never freed`
      : `This allocation, ${what}, is never freed`,
    help: `Call \`${DEALLOCATORS[allocation.origin] ?? 'cudaFree'}\` on it after its last use.`,
  };
}

export function explainApiError({
  call,
  error,
  why,
  cure,
}: Extract<Evidence, { type: 'api-error' }>): Explanation {
  const subject = call.startsWith('launch ')
    ? `The launch of \`${call.slice('launch '.length)}\``
    : call.startsWith('the ')
      ? call.replace('the', 'The')
      : `\`${call}\``;
  return {
    message: `${subject} failed with \`${error}\`, and the program never looked: ${why}`,
    help: `${cure ? `${cure} Also check` : 'Check'} what each CUDA call returns, and \`cudaGetLastError()\` after each launch.`,
  };
}
