// A run's profile. Every query here covers the run as far as it has got, whatever step is shown.
import { explainWaste } from '../../analysis/profile/findings';
import { figuresOf, METRICS } from '../../analysis/profile/metrics';
import type { KernelProfile, RunProfile } from '../../analysis/profile/types';
import { programVerdict } from '../../analysis/profile/verdicts';
import type { GpuProfile } from '../../machine/profiles';
import { WARP_SIZE } from '../../machine/state';
import { timelineScene } from '../scene/timeline-scene';
import type { TimelineScene } from '../scene/types';
import type { Session } from '../session';
import { kernelWaste } from './kernel-waste';
import { factsOf, kernelNames, profileKernel, samplesOf, totalsOfLaunch } from './kernels';
import { addCounts, countsOf, createCounts, Lines } from './lines';
import { programTime, setupFolds } from './program';
import { programWaste } from './program-waste';

export { formatMetric, METRIC_NAMES, type MetricName, METRICS } from '../../analysis/profile/metrics';
export type * from '../../analysis/profile/types';
export { plainText } from '../../analysis/narrate/sentence';
export { formatDuration } from '../../analysis/narrate/units';
export { chromeTrace, countsCsv } from './exports';
export { measure, type MeasureQuery } from './measure';
export { stepOfSighting } from './sighting';

/** All that is needed to compare a run with another, once its session has gone. */
export interface RunSnapshot {
  readonly label: string;
  readonly profile: RunProfile;
  /** Its folds are all of CUDA's setting up, so that its lengths are those of the profile. */
  readonly timeline: TimelineScene;
  /** Why its figures may mislead: it did not end well, or has a hazard. */
  readonly trouble?: string;
}

function describeGpu({ name, basis, limits: { sms }, speeds }: GpuProfile): RunProfile['gpu'] {
  const peak = (perCycle: number) => 2 * WARP_SIZE * perCycle * sms * speeds.cyclesPerNs;
  const peaks = { float: peak(speeds.pipesPerCycle.all), double: peak(speeds.pipesPerCycle.double) };
  return { name, basis, sms, dramBytesPerNs: speeds.dramBytesPerNs, peaks };
}

export function profileRun(session: Session): RunProfile {
  const { system, module } = session;
  const names = kernelNames(system);
  const lines = new Lines(system).addHost();
  const counts = lines
    .all()
    .map((line) => line.counts)
    .reduce(addCounts, createCounts());
  const observations = programWaste(system, names);
  const kernels = [...system.totals.kernels].map(([id, totals]) => {
    const name = names.get(id) ?? '';
    const samples = samplesOf(system, totals);
    const kernel = profileKernel(system, name, totals, samples);
    addCounts(counts, countsOf(totals));
    lines.addKernel(totals);
    for (const line of kernel.lines) lines.addTime(line, line.ns);
    // What goes on inside a library's kernel is not the student's to mend.
    if (!system.machine.program.functions[id].library)
      observations.push(...kernelWaste(system, name, samples));
    return kernel;
  });
  const program = programTime(session);
  return {
    gpu: describeGpu(system.profile),
    metrics: METRICS,
    program,
    verdict: programVerdict(program),
    figures: figuresOf({ counts, program, launch: factsOf(system, [...system.totals.kernels.values()]) }),
    kernels: kernels.sort((a, b) => b.durationNs - a.durationNs),
    lines: lines.profiles(),
    findings: explainWaste(observations, module.files),
  };
}

/** `id` is one of a kernel's `listed` launches. */
export function profileLaunch({ system }: Session, kernel: number, id: number): KernelProfile | undefined {
  const launch = system.totals.kernels.get(kernel)?.detailed.find((each) => each.id === id);
  if (!launch) return undefined;
  const totals = totalsOfLaunch(system, launch);
  return profileKernel(system, kernelNames(system).get(kernel) ?? '', totals, samplesOf(system, totals));
}

function troubleOf(session: Session): string | undefined {
  const { state, outcome, hazards } = session.progress();
  if (hazards.length > 0) return `It has a hazard: ${hazards[0].message}`;
  if (state !== 'ended') return 'It had not ended.';
  if (outcome?.status !== 'ok') return `It did not end well: ${outcome?.reason}.`;
  return outcome.exitCode === 0 ? undefined : `It exited with ${outcome.exitCode}.`;
}

export function snapshotRun(session: Session, label: string): RunSnapshot {
  const { timeNs } = session.progress();
  const timeline = { ...timelineScene(session.system, timeNs, timeNs, 'gpu'), folds: setupFolds(session) };
  return { label, profile: profileRun(session), timeline, trouble: troubleOf(session) };
}
