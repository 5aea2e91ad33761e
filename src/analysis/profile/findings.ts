// The words for what a run wastes.
import type { SourceFile, Span } from '../../ir/span';
import { counted, grouped } from '../narrate/sentence';
import { formatBytes, formatDuration } from '../narrate/units';
import { formatMean, formatShare } from './metrics';
import type { Finding, Observation } from './types';

const LONGEST_QUOTE = 48;

const LIMITS = {
  registers: [
    'Its use of registers',
    'Keep fewer values alive at once, or try `__launch_bounds__`. The register count is an estimate until you set it.',
  ],
  shared: ['Its shared memory', 'Give each block less shared memory, or more threads to share it.'],
  blocks: ['The limit on blocks', 'Use larger blocks, so that as many as an SM can hold fill it.'],
  warps: ['Its block size', 'Choose a block size that divides the SM evenly, such as 256 threads.'],
};

function quote(files: readonly SourceFile[], span: Span | undefined): string {
  const oneLine = span && span.line === span.endLine;
  const text = oneLine
    ? files[span.file].text.split('\n')[span.line - 1].slice(span.column - 1, span.endColumn - 1)
    : '';
  return text && text.length <= LONGEST_QUOTE && !text.includes('`') ? `\`${text}\`` : 'this line';
}

function wordsFor(
  { waste, kernel }: Observation,
  code: string,
): Pick<Finding, 'hue' | 'title' | 'detail' | 'advice'> {
  const name = `\`${kernel?.name}\``;
  switch (waste.kind) {
    case 'uncoalesced':
      return {
        hue: 'global',
        title: waste.sectors < 1.5 * waste.needed ? `Misaligned ${waste.verb}` : `Strided ${waste.verb}`,
        detail: `Each warp's ${waste.verb} of ${code} touches ${formatMean(waste.sectors)} sectors where ${formatMean(waste.needed)} would do, and uses ${formatShare(waste.used)} of their bytes.`,
        advice:
          'Let neighbouring lanes touch neighbouring elements: put `threadIdx.x` in the last index, keep fields in separate arrays, or go through a shared tile.',
      };
    case 'bank-conflict':
      return {
        hue: 'shared',
        title: `${formatMean(waste.ways)}-way bank conflict`,
        detail: `At ${code}, lanes want different words of one bank, so shared memory takes ${formatMean(waste.ways)} times the passes that it needs.`,
        advice: 'Pad each row by one element, or index so that neighbouring lanes touch neighbouring words.',
      };
    case 'constant-serialised':
      return {
        hue: 'constant',
        title: 'Serialised constant reads',
        detail: `At ${code}, a warp asks for ${formatMean(waste.addresses)} addresses, and constant memory broadcasts one at a time.`,
        advice: 'Keep a table that lanes index differently in shared or global memory.',
      };
    case 'atomic-contention':
      return {
        hue: waste.space,
        title: 'Contended atomics',
        detail:
          waste.space === 'global'
            ? `${counted(waste.lanes, 'update')} at ${code} go to few addresses, and wait their turn.`
            : `At ${code}, ${formatMean(waste.together)} lanes of a warp meet on one address, and take turns.`,
        advice:
          waste.space === 'global'
            ? 'Combine within each warp or block first, in registers or shared memory, and then do one atomic.'
            : 'Combine within the warp by shuffles first, or give each warp its own copy.',
      };
    case 'divergence':
      return {
        hue: 'device',
        title: 'Divergent branch',
        detail: `Warps split ${counted(waste.divergent, 'time')} at ${code}, and ${name} runs with ${formatMean(waste.activeLanes)} of 32 lanes on average.`,
        advice: 'Arrange the work so that the lanes of a warp go the same way, and whole warps sit out.',
      };
    case 'accidental-double':
      return {
        hue: 'device',
        title: 'Floats computed as doubles',
        detail: 'This line turns floats into doubles, and the result back into a float.',
        advice:
          'Unless you need the precision, write `0.5f` for `0.5`, and call the functions that end in `f`.',
      };
    case 'partial-warps':
      return {
        hue: 'device',
        title: 'Part-filled warps',
        detail: `A block of ${counted(waste.threads, 'thread')} leaves ${counted(32 - (waste.threads % 32), 'lane')} of a warp idle throughout.`,
        advice: 'Make the block size a multiple of 32.',
      };
    case 'small-blocks':
      return {
        hue: 'device',
        title: 'Too many small blocks',
        detail: `Starting ${counted(waste.blocks, 'block')} of ${counted(waste.threads, 'thread')} takes longer than their work.`,
        advice: 'Give each block more to do: more threads, or several elements for each thread.',
      };
    case 'too-few-blocks':
      return {
        hue: 'device',
        title: 'Too few blocks',
        detail: `${name} has ${counted(waste.blocks, 'block')}, so ${waste.sms - waste.blocks} of ${waste.sms} SMs have nothing to do.`,
        advice: 'Split the work over more blocks, if there is enough of it.',
      };
    case 'low-occupancy':
      return {
        hue: 'device',
        title: 'Low occupancy',
        detail: `${LIMITS[waste.limitedBy][0]} lets ${name} fill only ${formatShare(waste.share)} of an SM's warp slots, which is too few to hide its latency.`,
        advice: LIMITS[waste.limitedBy][1],
      };
    case 'uneven-work':
      return {
        hue: 'device',
        title: 'Uneven work',
        detail: `The longest warp of ${name} does ${formatMean(waste.times)} times the average, and the kernel ends only when it does.`,
        advice: 'Share the work out more evenly, or in smaller pieces.',
      };
    case 'zero-copy':
      return {
        hue: 'global',
        title: 'Kernel works on host memory',
        detail: `${name} asks for ${formatBytes(waste.bytes)} of pinned host memory, which lies across the bus.`,
        advice: 'Keep data that is used more than once in device memory.',
      };
    case 'pageable-copy':
      return {
        hue: 'global',
        title: 'Copy through pageable memory',
        detail: `The driver must pass these ${formatBytes(waste.bytes)} through its own pinned buffers.`,
        advice:
          'Allocate the host buffer with `cudaMallocHost`. That is slow in itself, so it pays only if you reuse the buffer.',
      };
    case 'page-faults':
      return {
        hue: 'global',
        title: 'Page faults',
        detail: `This line waits while managed memory arrives page by page${waste.bytes > 0 ? `, ${formatBytes(waste.bytes)} in all` : ''}.`,
        advice: 'Move it beforehand, in one piece, with `cudaMemPrefetchAsync`.',
      };
    case 'copy-in-loop':
      return {
        hue: 'global',
        title: 'Copy in a loop',
        detail: `This line makes ${grouped(waste.count)} copies of ${formatBytes(waste.bytes / waste.count)}${waste.sameData ? ', between the same two places' : ', and each has a fixed cost'}.`,
        advice: waste.sameData
          ? 'Keep the data on the GPU between launches, and copy once before the loop or after it.'
          : 'Gather the pieces into one buffer, and copy that once.',
      };
    case 'allocation-in-loop':
      return {
        hue: 'host',
        title: 'Allocation in a loop',
        detail: `This line calls \`${waste.call}\` ${grouped(waste.count)} times.`,
        advice: 'Allocate once before the loop, and reuse the memory.',
      };
    case 'sync-in-loop':
      return {
        hue: 'host',
        title: 'Waiting in a loop',
        detail: `This line calls \`${waste.call}\` ${grouped(waste.count)} times, and each time the GPU's queue runs dry.`,
        advice: 'Launches in one stream already run in order. Wait only when the host needs a result.',
      };
    case 'tiny-launches':
      return {
        hue: 'host',
        title: 'Many tiny launches',
        detail: `${name} is launched ${grouped(waste.count)} times, and runs for only ${formatDuration(waste.eachNs)} each time.`,
        advice: 'Do more in each launch, move the loop into the kernel, or replay the launches as a graph.',
      };
    case 'fusable':
      return {
        hue: 'device',
        title: 'Kernels worth fusing',
        detail: `\`${waste.next}\` follows ${name} with the same shape, and loads what that has just stored.`,
        advice:
          'If each thread needs only its own element, do both in one kernel and keep the value in a register.',
      };
  }
}

/** Costliest first. */
export function explainWaste(observations: readonly Observation[], files: readonly SourceFile[]): Finding[] {
  return observations
    .map((observation) => {
      const { waste, ...rest } = observation;
      return { ...rest, kind: waste.kind, ...wordsFor(observation, quote(files, rest.span)) };
    })
    .sort((a, b) => b.savingNs - a.savingNs || (a.span?.line ?? 0) - (b.span?.line ?? 0));
}
