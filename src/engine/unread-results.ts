import type { Diagnostic } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import type { OutputChunk } from '../runtime/libc';
import type { TimelineEntry } from '../runtime/records';
import type { Session } from './session';

/** `mixed` stands for entries that a long run has merged, so it may hold a copy. */
function mayReachHost({ kind, direction }: TimelineEntry): boolean {
  return direction === 'device-to-host' || kind === 'migration' || kind === 'mixed';
}

const MOST_READ = 200;
const LOOKS_WRONG = /(?:^|[=:]|\bis) *-?0(?:\.0+)?(?![\w.])|fail|wrong|mismatch/im;

/** A program that only times its kernels, or says that it is done, has no need of their results. */
function showsResults({ module }: Session, printed: readonly OutputChunk[]): boolean {
  const statements = new Set(printed.flatMap(({ span }) => span ?? []));
  const printsElement = ({ file, line }: Span) =>
    !module.files[file].library && /\w\[[^%]*\]/.test(module.files[file].text.split('\n')[line - 1]);
  return LOOKS_WRONG.test(printed.map(({ text }) => text).join('')) || [...statements].some(printsElement);
}

/**
 * For a finished run that prints after a kernel, though nothing that any kernel stored can have reached the host.
 * That breaks no rule, so it is no hazard, but it is the commonest reason for an output of zeros.
 */
export function unreadResults(session: Session): Diagnostic[] {
  const { outcome, hazards } = session.progress();
  if (outcome?.status !== 'ok' || hazards.length > 0) return [];
  const launches = session.system.launches.entries;
  const timeline = session.system.timeline.entries;
  const output = session.output();
  const first = launches.find(
    ({ counters }) => counters.globalStoreRequests + counters.globalAtomicRequests > 0,
  );
  if (!first?.span || launches.some(({ counters }) => counters.busSectors > 0)) return [];
  const launchedAt = timeline.find(({ work }) => work === first.id)?.startStep ?? first.startStep;
  const later = timeline.filter(({ endStep }) => endStep >= first.startStep);
  if (later.some(mayReachHost) || output.some(({ side }) => side === 'device')) return [];
  const printed = output.filter(({ step }) => step > launchedAt).slice(0, MOST_READ);
  if (!showsResults(session, printed)) return [];

  const backwards = later.findLast(
    ({ direction, startStep }) =>
      direction === 'host-to-device' && startStep >= (launches.at(-1)?.endStep ?? 0),
  );
  const early = timeline.findLast(({ direction }) => direction === 'device-to-host');
  return [
    {
      severity: 'warning',
      code: 'result-not-copied',
      message: `what \`${first.kernel}\` computed is never copied back to the host`,
      span: first.span,
      notes: [
        ...(backwards ? [{ span: backwards.span, text: 'this copy goes the other way, to the GPU' }] : []),
        ...(early ? [{ span: early.span, text: 'this copy comes before the kernel' }] : []),
      ],
      help: 'The GPU has its own memory. After the launch, call `cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost)`.',
    },
  ];
}
