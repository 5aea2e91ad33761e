// The call stack, variables and watches of the focused thread at one step.
import type { StackFrame } from '../../machine/inspect';
import { WARP_SIZE, type Warp } from '../../machine/state';
import type { Focus } from '../scene/focus';
import { elementValue, locate } from '../scene/located';
import type { Moment } from '../scene/moment';
import { framesOf, variablesIn } from '../scene/variables';
import { placeName } from '../scene/warp-rows';
import type { Session } from '../session';
import { readyWarps } from './choices';
import { evaluate } from './evaluate';
import { type Expression, parseExpression } from './expression';
import { builtInsOf, globalsOf, localsOf, type Scope } from './scope';
import { choiceOf, followedActor, pauseAt } from './subject';
import type { Inspection, InspectionRequest, WatchResult } from './types';
import { ValueTree } from './variable-rows';

interface Activation {
  readonly warp: Warp;
  readonly lane: number;
  readonly frame: StackFrame;
  readonly depth: number;
}

const MOST_FRAMES = 64;

function threadName({ launch, block, warpIndex, lane }: Focus): string {
  return `block ${placeName(block, launch.gridDim)}, thread ${placeName(warpIndex * WARP_SIZE + lane, launch.blockDim)}`;
}

function activationsOf({ machine }: Moment, warp: Warp | undefined, lane: number): Activation[] {
  return warp
    ? framesOf(machine, warp, lane, MOST_FRAMES).map((frame, depth) => ({ warp, lane, frame, depth }))
    : [];
}

function scopeOf(moment: Moment, { warp, lane, frame, depth }: Activation): Scope {
  const { machine } = moment;
  const variables = variablesIn(
    machine,
    warp,
    frame,
    lane,
    depth === 0 ? moment.statementOf(warp, lane) : undefined,
  );
  return { machine, warp, lane, variables: () => variables };
}

/** Each lane's view from the same call. A lane that is elsewhere looks from where it is. */
function laneScopes(moment: Moment, { warp, frame }: Activation): (Scope | undefined)[] {
  return Array.from({ length: WARP_SIZE }, (_, lane) => {
    const stack = activationsOf(moment, warp, lane);
    const own = stack.find((each) => each.frame.address === frame.address) ?? stack.at(0);
    return own && scopeOf(moment, own);
  });
}

function watchResults(
  moment: Moment,
  activation: Activation,
  { watches, open }: InspectionRequest,
): WatchResult[] {
  const scope = scopeOf(moment, activation);
  const lanes = activation.warp.block && watches.length > 0 ? laneScopes(moment, activation) : undefined;
  return watches.map((expression) => {
    let parsed: Expression | undefined;
    const valueIn = (own: Scope) => () =>
      evaluate(own, (parsed ??= parseExpression(moment.machine.program.module, expression)));
    return {
      expression,
      rows: new ValueTree(moment, scope, open).rows(`=${expression}`, expression, valueIn(scope)),
      lanes: lanes?.map((own) => (own ? new ValueTree(moment, own).spell(valueIn(own)) : null)),
    };
  });
}

function chosenCell(moment: Moment): Inspection['cell'] {
  const { cell, stores } = moment;
  const store = cell && stores.get(cell.id);
  if (!store) return undefined;
  const offset = cell.index * store.elementBytes;
  const located = locate(moment, store);
  const text = located && elementValue(moment, located, cell.index);
  return {
    name: store.pathAt(offset, store.elementBytes),
    hue: store.hue,
    choice: choiceOf(store, offset),
    text: text ?? (located ? 'never written' : 'its block is not running'),
    missing: text === undefined,
  };
}

function whyAbsent({ step }: Moment, { launch, warp, block }: Focus): string {
  const resident = launch.grid?.resident.some((each) => each?.index === block);
  const waiting =
    step < launch.startStep || (!warp && launch.grid && (resident || block >= launch.grid.nextBlock));
  return waiting ? 'has not started' : 'has exited';
}

export function inspect(session: Session, request: InspectionRequest): Inspection {
  const { step, selection, open } = request;
  const moment = pauseAt(session, step, selection);
  const { focus, machine } = moment;
  const actor = followedActor(moment);
  const device = actor.side === 'device' ? focus : undefined;
  const own = activationsOf(moment, device?.warp, device?.lane ?? 0);
  const all = [
    ...own,
    ...activationsOf(moment, machine.state.threads.at(actor.side === 'host' ? actor.thread : 0), 0),
  ];
  const frame = request.frame < all.length ? request.frame : 0;
  const activation = all.at(frame);
  const scope = activation && scopeOf(moment, activation);
  const tree = scope && new ValueTree(moment, scope, open);
  const thread = device ? threadName(device) : 'host';
  const chosen = selection.lane !== undefined && selection.warp !== undefined && focus;
  return {
    step: moment.step,
    thread: activation?.warp.block === null ? 'host' : thread,
    lane: focus?.lane ?? 0,
    frames: all.map(({ frame: { function: source, span }, warp, lane, depth }) => {
      const ran = depth === 0 ? moment.statementOf(warp, lane) : undefined;
      const inSame = ran && machine.program.functions[ran.function] === source;
      return { name: source.name, side: source.side, span: inSame ? ran.span : span };
    }),
    frame,
    absent: device && own.length === 0 ? `${thread} ${whyAbsent(moment, device)}` : undefined,
    variables:
      scope && tree
        ? [
            ...localsOf(scope).flatMap(({ name, value }) =>
              tree.rows(`${activation.frame.function.name}/${name}`, name, () => value),
            ),
            ...tree.group('Built-ins', builtInsOf(scope)),
            ...tree.group('Globals', globalsOf(scope)),
          ]
        : [],
    watches: activation ? watchResults(moment, activation, request) : [],
    ready: readyWarps(session),
    cell: chosenCell(moment),
    chosenThread: chosen
      ? {
          name: threadName(focus),
          key: `${focus.launch.gridId} ${focus.block} ${focus.warpIndex} ${focus.lane}`,
        }
      : undefined,
  };
}
