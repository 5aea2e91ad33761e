// Where each way of stepping ends.
import { Frame } from '../../machine/code/registers';
import type { Actor, MachineEvent } from '../../machine/observer';
import type { RuntimeEvent } from '../../runtime/records';
import type { Listeners, Session } from '../session';
import { launchExtents, rangeOfLaunch, rangesOfActor, type StepRange } from './launches';
import { isActor, isSameActor } from './subject';
import type { Direction, Goal, Halt } from './types';
import { watchSteps } from './watch-steps';

export interface Pursuit extends Listeners {
  readonly ranges: readonly StepRange[];
  /** Where to end if the search finds nothing. */
  readonly lastResort?: () => number | undefined;
}

interface Origin {
  readonly step: number;
  readonly direction: Direction;
  /** Whose steps count, if not everyone's. */
  readonly only?: Actor;
}

/** One line, as one warp runs it in one call. */
interface Stretch {
  readonly key: string;
  readonly depth: number;
}

const RUNTIME_STEPS: readonly RuntimeEvent['kind'][] = [
  'kernel-start',
  'kernel-end',
  'copy',
  'memset',
  'migration',
  'host-function',
];
/** How far back the followed warp's latest step is looked for. */
const RECENT_STEPS = 4000;

function listenForStretches(session: Session, only: Actor | undefined, hear: (stretch: Stretch) => void) {
  const { arena } = session.system.machine;
  return ((warp, { frame }, { span }) => {
    if (only && !isActor(warp, only)) return;
    hear({
      key: `${warp.id} ${frame} ${span.file} ${span.line}`,
      depth: arena.i32[(frame >>> 2) + Frame.Depth],
    });
  }) satisfies Listeners['step'];
}

function stretchAt(session: Session, { step, only }: Origin): Stretch | undefined {
  let latest: Stretch | undefined;
  const listener = listenForStretches(session, only, (stretch) => (latest = stretch));
  for (const reach of only ? [0, RECENT_STEPS] : [0])
    if (!latest)
      watchSteps(session, step - reach, step, (...heard) => void listener(heard[0], heard[1], heard[2]));
  return latest;
}

/** A line's last step is where it ends, so that going either way shows the line wholly run. */
function pursueLine(
  session: Session,
  goal: Goal,
  origin: Origin,
  reach: (step: number) => void,
): Omit<Pursuit, 'ranges'> {
  const { machine } = session.system;
  const start = stretchAt(session, origin);
  const deepest =
    start && (goal === 'over' || goal === 'out') ? start.depth - Number(goal === 'out') : Infinity;
  let open: { key: string; step: number } | undefined;
  let furthest: number | undefined;

  function hear({ key, depth }: Stretch): void {
    const { step } = machine.state;
    furthest = origin.direction > 0 ? step : Math.min(step, furthest ?? step);
    if (depth > deepest) return;
    if (origin.direction < 0) {
      if (key !== start?.key) reach(step);
      return;
    }
    if (open && open.key !== key) reach(open.step);
    open = { key, step };
  }

  return {
    step: listenForStretches(session, origin.only, hear),
    runtime: origin.only
      ? undefined
      : ({ kind, step }) => RUNTIME_STEPS.includes(kind) && hear({ key: `${step}`, depth: 0 }),
    lastResort: () => open?.step ?? furthest,
  };
}

function isSharedAccess(event: MachineEvent): boolean {
  return event.kind === 'access' && event.space !== 'local' && event.space !== 'packet';
}

/** Adds a halt at each step that meets the goal. Seek afterwards. */
export function pursue(session: Session, goal: Goal, origin: Origin, halts: Halt[]): Pursuit {
  const { machine } = session.system;
  const { only } = origin;
  const reach = (step = machine.state.step) => void halts.push({ step, cause: 'goal' });
  const everything: StepRange[] = [[1, session.progress().steps]];
  const ranges = only ? rangesOfActor(session, only) : everything;
  const onRuntime =
    (...kinds: RuntimeEvent['kind'][]) =>
    (event: RuntimeEvent) =>
      kinds.includes(event.kind) && reach(event.step);
  const onMachine = (wanted: (event: MachineEvent) => boolean) => (event: MachineEvent) =>
    wanted(event) && (only ? isSameActor(event.actor, only) : event.actor.side === 'device') && reach();

  switch (goal) {
    case 'breakpoint':
      return { ranges: [] };
    case 'statement':
      return {
        ranges,
        step: (warp) => (!only || isActor(warp, only)) && reach(),
        runtime: only ? undefined : onRuntime(...RUNTIME_STEPS),
      };
    case 'call':
      return { ranges: everything, runtime: onRuntime('call') };
    case 'launch':
      return { ranges: everything, runtime: onRuntime('kernel-queued', 'kernel-start', 'kernel-end') };
    case 'barrier':
      return {
        ranges: only ? ranges : launchExtents(session).map(rangeOfLaunch),
        machine: onMachine(({ kind }) => kind === 'barrier'),
      };
    case 'access': {
      if (only) return { ranges, machine: onMachine(isSharedAccess) };
      const work = session.system.timeline.entries.filter(({ stream }) => stream !== undefined);
      return {
        ranges: [
          ...launchExtents(session).map(rangeOfLaunch),
          ...work.map(({ startStep, endStep }): StepRange => [startStep, endStep]),
        ],
        machine: onMachine(isSharedAccess),
        runtime: onRuntime('copy', 'memset'),
      };
    }
    default:
      return { ranges, ...pursueLine(session, goal, origin, reach) };
  }
}
