import { narrate } from '../../analysis/narrate';
import type { MachineEvent } from '../../machine/observer';
import type { Session } from '../session';
import { needsFootprint } from './buffers';
import { codeScene } from './code/code-scene';
import { editorScene } from './editor-scene';
import { footprintOf } from './footprint';
import { holdsArrays, remembered, stepsToRemember } from './last-look';
import { machineScene } from './machine/machine-scene';
import { memoryScene } from './memory-scene';
import { Moment } from './moment';
import { learnRowLengths } from './row-lengths';
import { stepFacts } from './step-facts';
import { timeOf } from './time-map';
import { timelineScene } from './timeline-scene';
import { traceOf } from './trace';
import type { MemoryScene, Scene, SceneRequest, Selection, ViewScene } from './types';
import { warpStrip } from './warp-rows';
import { warpsScene } from './warps-scene';

export { stepAtTime } from './time-map';

/** Others may finish a statement of theirs during a step, as when a barrier lets them go. */
function ownEvents(events: readonly MachineEvent[]): MachineEvent[] {
  const keyOf = ({ actor }: MachineEvent) =>
    actor.side === 'host' ? actor.thread : `${actor.grid} ${actor.block} ${actor.warp}`;
  const step = events.find(({ kind }) => kind === 'step');
  return step ? events.filter((event) => keyOf(event) === keyOf(step)) : [];
}

/** The memory that an ended program held last, unless it left some on the GPU, which is then the thing to see. */
function lastMemory(session: Session, step: number, selection: Selection, end: MemoryScene): MemoryScene {
  const kept = end.global.buffers.length > 0 || end.global.hidden;
  for (const earlier of kept ? [] : stepsToRemember(session, step)) {
    const look = () => {
      session.seek(earlier);
      return new Moment(session.system, [], [], selection);
    };
    const { focus } = look();
    const footprint =
      focus && needsFootprint(selection) ? footprintOf(session, focus.launch, earlier) : undefined;
    const memory = memoryScene(look(), true, footprint);
    session.seek(step);
    if (holdsArrays(memory)) return remembered(end, memory, earlier);
  }
  return end;
}

/** What is on screen after one step. Like any query, it leaves the run as it would have been. */
export function buildScene(session: Session, { step, view, selection }: SceneRequest): Scene {
  const { system } = session;
  const look = () => {
    const { machine, runtime } = session.seek(step);
    return new Moment(system, ownEvents(machine), runtime, selection);
  };
  if (view === 'memory') learnRowLengths(session);
  let moment = look();
  const trace = view === 'warps' && moment.focus ? traceOf(session, moment.focus, moment.step) : [];
  const footprint =
    view === 'memory' && moment.focus && needsFootprint(selection)
      ? footprintOf(session, moment.focus.launch, moment.step)
      : undefined;
  // A replay puts new objects in place of the machine's warps and grids.
  if (view === 'warps' || footprint) moment = look();

  const { state, steps, hazards, timeNs } = session.progress();
  const nowNs = timeOf(moment);
  const views: Record<typeof view, () => ViewScene> = {
    memory: () => ({
      name: 'memory',
      memory: memoryScene(moment, state === 'ended', footprint),
      strip: warpStrip(moment),
    }),
    warps: () => ({ name: 'warps', warps: warpsScene(moment, trace) }),
    machine: () => ({ name: 'machine', machine: machineScene(moment) }),
    code: () => ({ name: 'code', code: codeScene(moment) }),
    timeline: () => ({ name: 'timeline', timeline: timelineScene(system, nowNs, timeNs, selection.period) }),
  };
  const hazard = hazards.find((each) => each.step === moment.step);
  const scene: Scene = {
    step: moment.step,
    narration: narrate(stepFacts(moment, hazard?.message, state === 'needs-input' && moment.step === steps)),
    runState: state,
    editor: editorScene(moment),
    view: views[view](),
    overview: timelineScene(system, nowNs, timeNs),
  };
  if (scene.view.name !== 'memory') return scene;
  // This comes last, since it moves the run away from `moment`.
  const memory = lastMemory(session, scene.step, selection, scene.view.memory);
  return { ...scene, view: { ...scene.view, memory }, unfinished: memory.coverage?.growing };
}
