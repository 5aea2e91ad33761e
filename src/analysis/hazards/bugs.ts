// Sorts findings into bugs, so that one mistake gives one report.
import type { Finding } from '../../machine/finding';

/** Findings that share any key are one bug. */
function keysOf({ kind, evidence, thread }: Finding): string[] {
  const kernel = thread?.side === 'device' ? thread.kernel : '';
  switch (evidence.type) {
    case 'race':
      return [`race ${evidence.allocation.serial} ${kernel}`];
    case 'unwritten':
      return evidence.allocation ? [`unwritten ${evidence.allocation.serial}`] : [];
    case 'unordered': {
      const { allocation, first, second } = evidence;
      // One wait would have covered every array that the two share.
      const work = first.by.startsWith('the ') ? `${first.by} ${first.span?.line}` : first.by;
      return [`unordered ${allocation.serial}`, `unordered ${work} ${second.by}`];
    }
    case 'access': {
      const { allocation, isNull } = evidence;
      if (!allocation) return isNull ? ['null'] : [];
      if (kind === 'use-after-free') return [`freed ${allocation.serial}`];
      const array = `${kind} ${allocation.serial} ${kernel}`;
      if (kind !== 'out-of-bounds') return [array];
      // A thread that has no element of its own overruns each array in turn.
      const spare = kernel && allocation.origin !== 'stack' ? [`spare ${JSON.stringify(thread)}`] : [];
      return [array, ...spare];
    }
    case 'free':
      return evidence.allocation && evidence.problem === 'twice'
        ? [`freed ${evidence.allocation.serial}`]
        : [];
    case 'api-error':
      return [evidence.why.includes('null pointer') ? 'null' : `failed ${evidence.error} ${evidence.why}`];
    default:
      return [];
  }
}

/** An array that is too small for a copy is too small for the kernel too. */
function isSameShortage({ evidence: refused }: Finding, { kind, evidence: overrun }: Finding): boolean {
  if (refused.type !== 'api-error' || overrun.type !== 'access' || kind !== 'out-of-bounds') return false;
  return refused.why.includes(`fit in \`${overrun.allocation?.name}\``);
}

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

/** The findings of each bug, led by the one to report. */
export function groupIntoBugs(findings: readonly Finding[]): Finding[][] {
  const bugs: { readonly findings: Finding[]; readonly keys: string[] }[] = [];
  for (const finding of findings.toSorted((a, b) => a.step - b.step)) {
    if (isConsequence(finding, findings)) continue;
    const keys = keysOf(finding);
    const bug = bugs.find(
      (known) =>
        known.keys.some((key) => keys.includes(key)) ||
        known.findings.some((other) => isSameShortage(other, finding) || isSameShortage(finding, other)),
    );
    if (!bug) bugs.push({ findings: [finding], keys });
    bug?.findings.push(finding);
    bug?.keys.push(...keys);
  }
  // A queued kernel meets a null pointer after the calls that follow it have, but its line says more.
  const isRefusal = ({ kind }: Finding) => +(kind === 'api-error');
  return bugs.map(({ findings: bug, keys }) =>
    keys.includes('null') ? bug.sort((a, b) => isRefusal(a) - isRefusal(b)) : bug,
  );
}
