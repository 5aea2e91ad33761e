// Why the barrier, fence or atomic near a race does not prevent it.
import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Finding, Race } from '../../machine/finding';
import type { Background } from './background';
import { barrierBefore, barrierBetween, linesWith } from './outline';
import { shortName } from './words';

type Why = Background['why'];

const LUCK =
  'No error is raised. The answer depends on timing, so it may be right on one run or one card and wrong on the next.';

/** An atomic whose result steers the code, as a lock's or a ticket's does. */
const SIGNAL = /\batomic(CAS|Exch|Inc)\b|\b(if|while)\s*\(\s*!?atomic\w+|=\s*\(?atomic\w+[^;]*\bgridDim\b/g;

/** For threads that try to signal each other through memory. */
export function whySignalFails(
  { between, action, other }: Race,
  span: Span | undefined,
  module: Module,
): Why | undefined {
  if (!span || between === 'grids' || between === 'host-threads') return undefined;
  const find = (pattern: RegExp) =>
    [span, other.span ?? span].flatMap((at) => linesWith(pattern, at, module)).at(0);
  const [blockFence, fence, signal] = [/__threadfence_block\b/g, /__threadfence(_system)?\b/g, SIGNAL].map(
    find,
  );
  if (blockFence && !fence && between === 'blocks') {
    return {
      heading: `Why the fence on line ${blockFence} does not help`,
      text: '`__threadfence_block()` orders writes only as its own block sees them. These two threads are in different blocks, which takes `__threadfence()`.',
    };
  }
  if (fence && between === 'blocks') {
    return {
      heading: `Why the fence on line ${fence} does not help`,
      text: 'A fence makes no thread wait. It orders two threads only if one makes its access, fences and then sets a flag, and the other reads that same flag before its own access.',
    };
  }
  if (!signal || fence || blockFence || between !== 'blocks' || [action, other.action].includes('updates'))
    return undefined;
  return {
    heading: `Why the atomic on line ${signal} does not help`,
    text: 'An atomic orders only its own word. Without `__threadfence()` before the flag is set or the lock is released, another thread can see the flag change and still read the old data.',
  };
}

function whyBarrierFails(race: Race, { span, thread }: Finding, module: Module): Why {
  const { other } = race;
  const [second, first] = [thread ?? other.thread, other.thread].map((racer) => shortName(racer, race));
  const lanes = race.between === 'lanes' ? ' Even two threads of one warp have no such promise.' : '';
  const unordered = `No barrier falls between these two accesses, so nothing makes ${second} wait for ${first}, or the other way round.${lanes}`;
  const between = span && other.span && barrierBetween(other.span, span, module);
  // The later line ran first, so the code has come round again.
  if (between && other.span.line > span.line) {
    return {
      heading: `Why the barrier on line ${between} does not help`,
      text: `It stands on the way from line ${span.line} to line ${other.span.line}, but none stands on the way back. One thread can reach line ${span.line} again while another is still on line ${other.span.line}.`,
    };
  }
  const line = span && other.span && barrierBefore(other.span, span, module);
  return line
    ? {
        heading: `Why the barrier on line ${line} does not help`,
        text: `A barrier orders what comes before it against what comes after it. ${unordered}`,
      }
    : {
        heading: 'Why the order of the lines does not help',
        text: `Each thread goes through the code at its own pace. ${unordered}`,
      };
}

function whyOf(race: Race, finding: Finding, module: Module): Why {
  const { between, action, other, launch } = race;
  if (between === 'host-threads') {
    return {
      heading: 'Why the order of the lines does not help',
      text: 'Each host thread runs at its own pace. Only starting or joining a thread, a lock that both take, or an atomic that one sets and the other reads puts their accesses in order.',
    };
  }
  if (between === 'grids') {
    return {
      heading: `Why the launch${launch ? ` on line ${launch.line}` : ''} does not order them`,
      text: 'A child grid sees what its launching thread had done, or had waited for, before the launch. It may start at once, while that thread and the rest of the parent go on.',
    };
  }
  if (race.blockAtomic && between === 'blocks' && action === other.action) {
    return {
      heading: 'Why the atomic does not help',
      text: 'An atomic whose name ends in `_block` is indivisible only for the threads of one block, and these two threads are in different blocks.',
    };
  }
  if (between === 'warps' && race.volatile) {
    return {
      heading: 'Why `volatile` does not help',
      text: '`volatile` makes each access go to memory, but makes no thread wait for another. Two warps never ran in lockstep, on any GPU.',
    };
  }
  const signal = whySignalFails(race, finding.span, module);
  if (signal) return signal;
  if (between !== 'blocks') return whyBarrierFails(race, finding, module);
  return {
    heading: 'Why `__syncthreads()` cannot help',
    text: 'A barrier holds only the threads of one block, and these two threads are in different blocks. Blocks run in any order, or at the same time.',
  };
}

export function raceBackground(race: Race, finding: Finding, module: Module): Background {
  const title =
    race.between === 'grids' ? 'A child grid races with its parent' : 'Two threads race for one cell';
  if (race.between !== 'lanes' || !race.volatile)
    return { title, why: whyOf(race, finding, module), onRealGpu: LUCK };
  return {
    title,
    why: {
      heading: 'Why `volatile` does not help',
      text: '`volatile` makes each access go to memory, but makes no lane wait for another. That was enough before Volta, when the lanes of a warp ran in lockstep.',
    },
    onRealGpu:
      'It will often give the right answer, because the lanes usually do stay together. Nothing promises that they will.',
  };
}
