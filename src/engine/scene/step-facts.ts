// Gathers what the narration needs to know about a step.
import { eventsOf, type Assignment, type StepFacts } from '../../analysis/narrate/facts';
import { locateVariable } from '../../machine/inspect';
import { countLanes, lanesOf, volume } from '../../machine/lanes';
import type { Moment } from './moment';
import { migrationOf } from './pages';
import { isLibraryObject } from './values';
import { framesOf } from './variables';
import { placeName, spanOfGroup } from './warp-rows';

function actorName({ statement, focus }: Moment): string {
  const actor = statement?.actor;
  if (!actor) return 'The GPU';
  if (actor.side === 'host') return actor.thread === 0 ? 'The host' : `Host thread ${actor.thread}`;
  if (!focus || volume(focus.launch.gridDim) === 1) return `Warp ${actor.warp}`;
  return `Warp ${actor.warp} of block ${placeName(actor.block, focus.launch.gridDim)}`;
}

/** The variables that the step assigned, in registers or by a store to the whole of one. */
function assignments(moment: Moment): Assignment[] {
  const { statement, steppedWarp: warp, machine, events } = moment;
  const lanes = warp && statement ? lanesOf(statement.mask & warp.live) : [];
  if (!statement || !warp || lanes.length === 0) return [];
  const frame = framesOf(machine, warp, lanes[0], 1).at(0);
  const moved = events.some(({ kind }) => kind === 'call' || kind === 'return');
  if (frame?.function !== machine.program.functions[statement.function] || moved) return [];
  const stored = new Set(
    eventsOf(events, 'access').flatMap((it) =>
      it.operation === 'load' ? [] : it.lanes.map((lane) => lane.allocation),
    ),
  );
  return frame.function.variables.flatMap((variable, index) => {
    const type = machine.program.module.types[variable.type];
    const assigned = statement.assigns.includes(index);
    if (type.kind === 'array' || (!assigned && variable.home.kind !== 'slot')) return [];
    const values = lanes.flatMap((lane) => {
      const location = locateVariable(machine, warp, frame.address, variable, lane);
      const changed = assigned || (location?.kind === 'memory' && stored.has(location.pointer.id));
      return (location && changed ? moment.speller.variable(location, type) : undefined) ?? [];
    });
    const object =
      isLibraryObject(type) || (type.kind === 'record' && values.some((value) => value.includes('→')));
    const opaque = object || type.kind === 'reference';
    return values.length === lanes.length ? [{ name: variable.name, values, opaque }] : [];
  });
}

function destinations({ statement, steppedWarp, machine }: Moment): StepFacts['destinations'] {
  const lanesByLine = new Map<number, number>();
  for (const group of steppedWarp?.groups.toSorted((a, b) => a.pc - b.pc) ?? []) {
    const lanes = countLanes(group.mask & (statement?.mask ?? 0));
    const line = lanes > 0 ? spanOfGroup(machine, group)?.line : undefined;
    if (line !== undefined) lanesByLine.set(line, lanes + (lanesByLine.get(line) ?? 0));
  }
  return [...lanesByLine].map(([line, lanes]) => ({ line, lanes }));
}

function faultTime({ system, runtime }: Moment): number {
  const end = runtime.find(({ kind }) => kind === 'kernel-end');
  const launch =
    end && 'work' in end ? system.launches.entries.findLast(({ id }) => id === end.work) : undefined;
  if (!launch) return 0;
  const faults = system.timeline.entries.filter(
    ({ kind, stream, direction, startStep }) =>
      kind === 'migration' &&
      stream === undefined &&
      direction === 'host-to-device' &&
      startStep >= launch.startStep &&
      startStep <= launch.endStep,
  );
  return Math.min(
    launch.durationNs,
    faults.reduce((sum, { startNs, endNs }) => sum + endNs - startNs, 0),
  );
}

export function stepFacts(moment: Moment, hazard: string | undefined, waitsForInput: boolean): StepFacts {
  const { step, events, runtime, machine, system } = moment;
  const migration = migrationOf(moment);
  const left = eventsOf(events, 'exit').reduce((mask, event) => mask | event.mask, 0);
  return {
    step,
    events,
    runtime,
    actor: actorName(moment),
    liveLanes: countLanes((moment.steppedWarp?.live ?? 0) | left),
    assignments: assignments(moment),
    destinations: destinations(moment),
    hazard,
    waitsForInput,
    faultNs: faultTime(moment),
    faulted: migration?.fault && migration.to !== undefined ? moment.stores.get(migration.to) : undefined,
    outcome: system.state.outcome ?? undefined,
    quote: (span) => moment.quote(span),
    functionName: (index) => machine.program.functions[index].name,
    memory: (id) => moment.stores.get(id),
    valueOf: (access, position) => moment.accessedValue(access, position),
  };
}
