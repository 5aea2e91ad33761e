import { callStack, locateVariable } from '../../machine/inspect';
import { firstLane } from '../../machine/lanes';
import type { Actor } from '../../machine/observer';
import type { LaneGroup, Warp } from '../../machine/state';
import { type LiveVariable, variablesIn } from '../scene/variables';
import type { Listeners, Session } from '../session';
import { evaluate, isTrue } from './evaluate';
import { type Expression, parseExpression } from './expression';
import { hostRanges, launchExtents, rangeOfLaunch, type StepRange } from './launches';
import type { Scope } from './scope';
import { mayReach, statementNear, statementsOf } from './statements';
import { isActor } from './subject';
import type { Breakpoint, Halt } from './types';
import { attempt, EvaluationError, Unreadable } from './value';

interface Placed {
  readonly file: number;
  readonly line: number;
  /** A string says why the condition could not be read. */
  readonly condition?: Expression | string;
}

/** One on a line with no statement moves down to the next. */
function place({ module }: Session, breakpoints: readonly Breakpoint[]): Placed[] {
  return breakpoints.flatMap(({ condition = '', ...where }) => {
    const span = statementNear(module, where)?.span;
    if (!span || span.endLine < where.line) return [];
    const parsed =
      condition.trim() === ''
        ? undefined
        : attempt<Expression | string>(
            () => parseExpression(module, condition),
            (reason) => reason,
          );
    return { file: span.file, line: span.line, condition: parsed };
  });
}

/** The steps in which any of them can be reached. Seek afterwards. */
export function rangesOfBreakpoints(session: Session, breakpoints: readonly Breakpoint[]): StepRange[] {
  const { module } = session;
  const placed = place(session, breakpoints);
  const holders = statementsOf(module)
    .filter(({ span }) => placed.some(({ file, line }) => span.file === file && span.line === line))
    .map((statement) => statement.function);
  const ranges = holders.some(({ side }) => side === 'host') ? hostRanges(session) : [];
  if (!holders.some(({ side }) => side === 'device')) return ranges;
  const launches = launchExtents(session);
  const kernels = [...new Set(launches.map(({ kernel }) => kernel))].filter((kernel) =>
    mayReach(module, kernel, (source) => holders.includes(source)),
  );
  return [...ranges, ...launches.filter(({ kernel }) => kernels.includes(kernel)).map(rangeOfLaunch)];
}

/** A lane whose operands cannot be read does not meet the condition. Any other fault halts, to be seen. */
function test(
  { system: { machine } }: Session,
  warp: Warp,
  group: LaneGroup,
  condition: Expression,
): Pick<Halt, 'lane' | 'problem'> | undefined {
  let visible: { readonly address: number; readonly variables: LiveVariable[] } | undefined;
  function variablesNamed(lane: number, name?: string): LiveVariable[] {
    if (!visible) {
      const frame = callStack(machine, group, 1).at(0);
      visible = {
        address: frame?.address ?? 0,
        variables: frame ? variablesIn(machine, warp, frame, lane) : [],
      };
    }
    const live = visible.variables.findLast(({ variable }) => variable.name === name);
    const location = live && locateVariable(machine, warp, visible.address, live.variable, lane);
    return live && location ? [{ variable: live.variable, type: live.type, location }] : [];
  }

  let lane = 0;
  let askedForLane = true;
  const scope: Scope = {
    machine,
    warp,
    get lane() {
      askedForLane = true;
      return lane;
    },
    variables: (name) => variablesNamed(scope.lane, name),
  };
  // What was false without asking which lane it was for is false in all of them.
  for (let rest = group.mask; rest !== 0 && askedForLane; rest &= rest - 1) {
    lane = firstLane(rest);
    askedForLane = false;
    try {
      if (isTrue(scope, evaluate(scope, condition))) return { lane };
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      if (!(error instanceof Unreadable)) return { lane, problem: error.message };
    }
  }
  return undefined;
}

/** Adds a halt for each statement that meets a breakpoint, by anyone or `only` by one. */
export function listenForBreakpoints(
  session: Session,
  breakpoints: readonly Breakpoint[],
  only: Actor | undefined,
  halts: Halt[],
): Listeners['step'] {
  const placed = place(session, breakpoints);
  return (warp, group, { span, part, role }) => {
    // A loop's step shares its line with the test that follows it.
    if (part !== 'start' || role === 'loop-step') return;
    for (const { file, line, condition } of placed) {
      if (span.line !== line || span.file !== file || (only && !isActor(warp, only))) continue;
      const met =
        typeof condition === 'object' ? test(session, warp, group, condition) : { problem: condition };
      if (met) halts.push({ step: session.system.machine.state.step, cause: 'breakpoint', ...met });
    }
  };
}
