// Between steps and the moments that links, lessons and reruns keep. Seek after either question.
import { eventsOf } from '../analysis/narrate/facts';
import { type Span, spanContains } from '../ir/span';
import type { StepInfo } from '../machine/code/op';
import type { Warp } from '../machine/state';
import {
  clipRanges,
  hostRanges,
  type LaunchExtent,
  type StepRange,
  launchExtents,
  rangeOfBlock,
  rangeOfLaunch,
  stepBeforeBlock,
} from './debug/launches';
import {
  coversLine,
  mayReach,
  pointAt,
  type SourcePlace,
  statementNear,
  statementsOf,
} from './debug/statements';
import { type StepWatcher, watchSteps } from './debug/watch-steps';
import {
  type Arrival,
  type DeviceMoment,
  type HostMoment,
  type Landmark,
  LANDMARKS,
  type Moment,
} from './moment-types';
import type { Session } from './session';

export type * from './moment-types';

/** Naming a step replays at most this many, and finding one at most ten times as many. */
const MOST_COUNTED_STEPS = 200_000;
const MOST_PARTS = 64;

function landmarkSteps(session: Session, launches: readonly LaunchExtent[], kind: Landmark): number[] {
  const { entries } = session.system.timeline;
  switch (kind) {
    case 'kernel-start':
      return launches.map(({ startStep }) => startStep);
    case 'kernel-end':
      return launches.filter(({ ended }) => ended).map(({ endStep }) => endStep);
    case 'launch': {
      const calls = new Map(
        entries.filter((entry) => entry.kind === 'call').map(({ work, endStep }) => [work, endStep]),
      );
      return launches.map(({ id, startStep }) => calls.get(id) ?? startStep);
    }
    case 'hazard':
      return session.progress().hazards.map(({ step }) => step);
    default:
      return entries
        .filter((entry) => entry.kind === kind)
        .map(({ startStep }) => startStep)
        .sort((a, b) => a - b);
  }
}

/** From the end of a launch, or the start of the run, to the start of the next. */
function gapAfter(session: Session, launches: readonly LaunchExtent[], launch: number): StepRange {
  const from = launches[launch - 1]?.endStep ?? 0;
  return [from, launches.find(({ startStep }) => startStep > from)?.startStep ?? session.progress().steps];
}

function shareMoment(session: Session, launches: readonly LaunchExtent[], step: number): Moment {
  const during = launches.findLastIndex(({ startStep, endStep }) => startStep <= step && step <= endStep) + 1;
  const launch = during || launches.findLastIndex(({ endStep }) => endStep < step) + 1;
  const [from, to] = during
    ? [launches[launch - 1].startStep, launches[launch - 1].endStep]
    : gapAfter(session, launches, launch);
  return {
    kind: during ? 'during' : 'after',
    launch,
    share: Math.min(1, (step - from) / Math.max(1, to - from)),
  };
}

/** For a moment that the run does not have: a wait for input or a hazard may be why, and at its very end there is nothing to see. */
function lastResort(session: Session): number {
  const { hazards, outputChunks, steps, state } = session.progress();
  if (state === 'needs-input') return steps;
  return hazards.at(0)?.step ?? session.output(Math.max(0, outputChunks - 1)).at(0)?.step ?? steps;
}

function isActor(warp: Warp, moment: DeviceMoment | HostMoment, gridId?: number): boolean {
  if (moment.kind === 'host') return !warp.block && warp.index === (moment.thread ?? 0);
  const { block } = warp;
  if (!block || block.grid.id !== gridId) return false;
  return block.index === (moment.block ?? block.index) && warp.index === (moment.warp ?? warp.index);
}

/** Names a step. */
export function momentAt(session: Session, step: number): Moment {
  const { steps, state } = session.progress();
  if (step <= 0) return { kind: 'start' };
  if (step >= steps && state !== 'running') return { kind: 'end' };
  const statement = eventsOf(session.seek(step).machine, 'step').at(0);
  const launches = launchExtents(session);
  if (!statement || session.system.machine.program.isLibrary(statement.span)) {
    for (const kind of LANDMARKS) {
      const nth = landmarkSteps(session, launches, kind).indexOf(step) + 1;
      if (nth > 0) return { kind, nth };
    }
    return shareMoment(session, launches, step);
  }

  const { actor, span } = statement;
  const place = { file: span.file, line: span.line };
  let moment: DeviceMoment | HostMoment;
  let ranges: StepRange[];
  if (actor.side === 'device') {
    const index = launches.findIndex(({ gridId }) => gridId === actor.grid);
    if (index < 0) return shareMoment(session, launches, step);
    moment = { kind: 'device', launch: index + 1, block: actor.block, warp: actor.warp, ...place };
    ranges = [[stepBeforeBlock(session, launches[index], actor.block, step) + 1, step]];
  } else {
    const after = launches.findLastIndex(({ endStep }) => endStep < step) + 1;
    moment = { kind: 'host', thread: actor.thread, after, ...place };
    ranges = clipRanges(hostRanges(session), (launches[after - 1]?.endStep ?? 0) + 1, step);
  }
  const length = ranges.reduce((sum, [from, to]) => sum + to - from, 0);
  if (length > MOST_COUNTED_STEPS || ranges.at(-1)?.[1] !== step) return shareMoment(session, launches, step);

  let [visit, part] = [0, 0];
  const gridId = actor.side === 'device' ? actor.grid : undefined;
  const count: StepWatcher = (warp, _, info) => {
    if (info.span.line !== span.line || info.span.file !== span.file || !isActor(warp, moment, gridId))
      return;
    [visit, part] = info.part === 'start' ? [visit + 1, 0] : [visit, part + 1];
    return false;
  };
  for (const [from, to] of ranges) watchSteps(session, from, to, count);
  return visit === 0 ? shareMoment(session, launches, step) : { ...moment, visit, part };
}

/** The steps of the visit that a moment names, or of the last visit before it. */
function findVisit(
  session: Session,
  moment: DeviceMoment | HostMoment,
  statement: Span,
  ranges: readonly StepRange[],
  gridId?: number,
): { steps: number[]; reached: boolean } {
  const wanted = moment.visit ?? 1;
  const matches = ({ span }: StepInfo) =>
    span.line === statement.line &&
    span.file === statement.file &&
    (moment.column === undefined || span.column === statement.column);
  let steps: number[] = [];
  let [visits, watched] = [0, 0];
  let visitor: number | undefined;
  let frame = 0;
  const watcher: StepWatcher = (warp, group, info, step) => {
    if (++watched > 10 * MOST_COUNTED_STEPS) return true;
    if (visitor === undefined ? !isActor(warp, moment, gridId) : warp.id !== visitor) return false;
    // The visit is over once its frame goes on to another statement.
    if (!matches(info)) return visits === wanted && group.frame === frame && typeof moment.part !== 'number';
    visitor = warp.id;
    if (info.part === 'start') {
      if (visits === wanted) return true;
      [visits, steps, frame] = [visits + 1, [], group.frame];
    }
    steps.push(step);
    return visits === wanted && steps.length > (typeof moment.part === 'number' ? moment.part : MOST_PARTS);
  };
  ranges.some(([from, to]) => watchSteps(session, from, to, watcher));
  return { steps, reached: visits === wanted };
}

function chooseLaunch(session: Session, launches: readonly LaunchExtent[], moment: DeviceMoment, span: Span) {
  if (moment.launch !== undefined) return launches.at(moment.launch - 1);
  const holders = statementsOf(session.module).filter((statement) => coversLine(statement.span, span));
  return launches.find(({ kernel }) =>
    mayReach(session.module, kernel, (source) => holders.some((statement) => statement.function === source)),
  );
}

function arriveAtLine(
  session: Session,
  launches: readonly LaunchExtent[],
  moment: DeviceMoment | HostMoment,
): Arrival {
  const { steps: last, state } = session.progress();
  const over = state !== 'running';
  const place: SourcePlace = { file: moment.file ?? 0, line: moment.line, column: moment.column };
  const span = statementNear(session.module, place, moment.kind)?.span;
  const launch =
    moment.kind === 'host'
      ? launches[(moment.after ?? 0) - 1]
      : span && chooseLaunch(session, launches, moment, span);
  if (!span || (!launch && (moment.kind === 'device' || moment.after)))
    return { step: launches.at(-1)?.startStep ?? lastResort(session), exact: false, settled: over };

  let ranges = clipRanges(hostRanges(session), (launch?.endStep ?? 0) + 1, last);
  let nearest = launch?.endStep ?? 0;
  if (moment.kind === 'device' && launch) {
    ranges = [
      moment.block === undefined ? rangeOfLaunch(launch) : rangeOfBlock(session, launch, moment.block),
    ];
    nearest = launch.startStep;
  }
  const { steps, reached } = findVisit(session, moment, span, ranges, launch?.gridId);
  const accesses = (step: number) =>
    eventsOf(session.seek(step).machine, 'access').some((access) =>
      spanContains(access.span, pointAt(place)),
    );
  const { part } = moment;
  const step = part === 'access' ? steps.find(accesses) : steps.at(part ?? -1);
  const found = reached && step !== undefined;
  return {
    step: step ?? steps.at(-1) ?? nearest,
    exact: found && coversLine(span, place),
    settled: over || (found && step < last) || (moment.kind === 'device' && Boolean(launch?.ended)),
  };
}

/** The step that a moment names in the run so far, or the nearest. */
export function stepOfMoment(session: Session, moment: Moment): Arrival {
  const { steps, state } = session.progress();
  const over = state !== 'running';
  switch (moment.kind) {
    case 'start':
      return { step: 0, exact: true, settled: true };
    case 'end':
      return { step: steps, exact: over, settled: over };
    case 'device':
    case 'host':
      return arriveAtLine(session, launchExtents(session), moment);
    case 'during':
    case 'after': {
      const launches = launchExtents(session);
      const launch = launches[moment.launch - 1];
      if (!launch && (moment.launch > 0 || moment.kind === 'during'))
        return { step: lastResort(session), exact: false, settled: over };
      const [from, to] =
        moment.kind === 'during'
          ? [launch.startStep, launch.endStep]
          : gapAfter(session, launches, moment.launch);
      const settled = over || to < steps;
      return { step: Math.round(from + moment.share * (to - from)), exact: settled, settled };
    }
    default: {
      const all = landmarkSteps(session, launchExtents(session), moment.kind);
      const step = all.at((moment.nth ?? 1) - 1);
      return {
        step: step ?? all.at(-1) ?? lastResort(session),
        exact: step !== undefined,
        settled: over || step !== undefined,
      };
    }
  }
}
