// Sorts findings into bugs, so that one mistake gives one report.
import type { Finding } from '../../machine/finding';

const LARGEST_COUNTER_BYTES = 8;

/** Findings that share any key are one bug. */
function keysOf({ kind, evidence, thread, span }: Finding): string[] {
  const kernel = thread?.side === 'device' ? thread.kernel : '';
  // One bad index often overruns, races and reads garbage on the same line.
  const lineOf = (at = span) => `line ${at?.file} ${at?.line}`;
  switch (evidence.type) {
    case 'race':
      return [`race ${evidence.allocation.serial} ${kernel}`, lineOf(), lineOf(evidence.other.span)];
    case 'unwritten':
      // Such values spread by copying, so memory that holds one is seldom a bug of its own.
      return evidence.from ? [lineOf()] : [lineOf(), `unwritten ${thread?.side}`];
    case 'mask':
      return [`mask ${kernel}`];
    case 'unordered': {
      const { allocation, first, second } = evidence;
      // One wait would have covered every array that the two share.
      const work = first.by.startsWith('the ') ? `${first.by} ${first.span?.line}` : first.by;
      const pair = first.by === 'the copy' ? work : `${work} ${second.by}`;
      return [`unordered ${allocation.serial}`, `unordered ${pair}`];
    }
    case 'access': {
      const { allocation, isNull } = evidence;
      if (!allocation) return isNull ? ['null', lineOf()] : [lineOf()];
      if (kind === 'use-after-free') return [`freed ${allocation.serial}`];
      // Each warp, and each call, has its own copy of a local array.
      const { origin, serial, span: declared } = allocation;
      const array = `${kind} ${origin === 'stack' && declared ? `${lineOf(declared)} ${declared.column}` : serial} ${kernel}`;
      if (kind !== 'out-of-bounds') return [array];
      // A thread that has no element of its own overruns each array in turn.
      const spare = kernel && origin !== 'stack' ? [`spare ${kernel}`] : [];
      return [array, lineOf(), ...spare];
    }
    case 'free':
      return evidence.allocation && evidence.problem === 'twice'
        ? [`freed ${evidence.allocation.serial}`]
        : [];
    case 'api-error':
      return [evidence.why.includes('null pointer') ? 'null' : `failed ${evidence.error} ${evidence.why}`];
    case 'leak':
      // The clean-up as a whole was forgotten or skipped.
      return ['leak'];
    default:
      return [];
  }
}

/** An array that is too small for a copy is too small for the kernel too. */
function isSameShortage({ evidence: refused }: Finding, { kind, evidence: overrun }: Finding): boolean {
  if (refused.type !== 'api-error' || overrun.type !== 'access' || kind !== 'out-of-bounds') return false;
  return refused.why.includes(`fit in \`${overrun.allocation?.name}\``);
}

/** A failed allocation leaves the pointer null. */
function leavesNull({ evidence: failed, step }: Finding, later: Finding): boolean {
  const failedToAllocate = failed.type === 'api-error' && failed.error === 'cudaErrorMemoryAllocation';
  return failedToAllocate && step <= later.step && keysOf(later).includes('null');
}

/** Threads that race on a counter take the same slot, and then race on that too. */
function givesSameSlot({ evidence: counter, thread, step }: Finding, later: Finding): boolean {
  const { evidence: slot } = later;
  if (counter.type !== 'race' || slot.type !== 'race' || step > later.step) return false;
  const sameKernel =
    thread?.side === 'device' && later.thread?.side === 'device' && thread.kernel === later.thread.kernel;
  const bothWrite = slot.action === 'writes' && slot.other.action === 'writes';
  return sameKernel && bothWrite && counter.allocation.size <= LARGEST_COUNTER_BYTES;
}

const CAUSES = [isSameShortage, leavesNull, givesSameSlot];

/** Memory left unwritten by an earlier failure, or read before its racing writer ran, is not a second bug. */
function isConsequence({ evidence, step, thread }: Finding, findings: readonly Finding[]): boolean {
  if (evidence.type !== 'unwritten' || !evidence.allocation) return false;
  return findings.some(({ evidence: cause, step: causeStep, thread: causeThread }) => {
    // A kernel that used unwritten memory has usually copied some of it into its results too.
    if (cause.type === 'unwritten')
      return thread?.side === 'host' && causeThread?.side === 'device' && causeStep <= step;
    if (cause.type !== 'race' && cause.type !== 'unordered') {
      return (cause.type === 'access' || cause.type === 'api-error') && causeStep <= step;
    }
    return causeStep <= step || cause.allocation.id === evidence.allocation?.id;
  });
}

/**
 * The earliest finding leads, with two exceptions. An overrun explains a race beside it. And a queued kernel meets a
 * null pointer after the calls that follow it have, but its line says more.
 */
function ledByCause(bug: Finding[]): Finding[] {
  const [first] = bug;
  const isEffect =
    first.evidence.type === 'race' || (first.kind === 'api-error' && keysOf(first).includes('null'));
  const cause = (isEffect && bug.find(({ evidence }) => evidence.type === 'access')) || first;
  return [cause, ...bug.filter((finding) => finding !== cause)];
}

/** The findings of each bug, led by the one to report. */
export function groupIntoBugs(findings: readonly Finding[]): Finding[][] {
  const kept = findings
    .filter((finding) => !isConsequence(finding, findings))
    .sort((a, b) => a.step - b.step);
  const keys = new Map(kept.map((finding) => [finding, keysOf(finding)]));
  const areLinked = (a: Finding, b: Finding) =>
    keys.get(a)?.some((key) => keys.get(b)?.includes(key)) ||
    CAUSES.some((causes) => causes(a, b) || causes(b, a));
  const ungrouped = new Set(kept);
  const bugs: Finding[][] = [];
  for (const first of ungrouped) {
    const bug = new Set([first]);
    for (const member of bug) {
      ungrouped.delete(member);
      for (const other of ungrouped) if (areLinked(member, other)) bug.add(other);
    }
    bugs.push(ledByCause(kept.filter((finding) => bug.has(finding))));
  }
  return bugs;
}
