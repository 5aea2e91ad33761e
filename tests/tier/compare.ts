// All that a run leaves behind, in a form that does not depend on which tier ran it.
import { createHash } from 'node:crypto';
import { explainFindings } from '../../src/analysis/hazards';
import { callStack, locateVariable, visibleVariables } from '../../src/machine/inspect';
import { lanesOf } from '../../src/machine/lanes';
import { PROGRAM_START } from '../../src/machine/memory/heap';

function digest(...parts) {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
}

/** Only live allocations count, since a free block holds stale bytes. */
function memoryOf({ machine: { memory, arena } }) {
  const live = memory
    .liveAllocations()
    .filter(({ base, space }) => base >= PROGRAM_START && space !== 'packet' && space !== 'local');
  return live
    .filter(({ origin, hidden }) => origin !== 'stack' && !hidden)
    .map(({ id, name, base, size }) => {
      const bytes = arena.u8.subarray(base, base + size);
      return `${id} ${name} ${base} ${digest(bytes, arena.u8.subarray(base / 8, (base + size) / 8))}`;
    });
}

/** Sites are numbered as functions are first needed, so they are named by their place in the source. */
function countsOf(grid, program) {
  const named = (map) =>
    [...map]
      .map(([site, value]) => `${JSON.stringify(program.spanAt(site))} ${JSON.stringify(value)}`)
      .sort();
  const { counters, countsBySite, blockRuns, addressesBySite, longestWarp, allWarps } = grid;
  return {
    counters,
    longestWarp,
    allWarps,
    sites: named(countsBySite),
    blocks: named(blockRuns),
    addresses: named(addressesBySite),
  };
}

/** Runs a session to its end, or to `steps`, and describes where it got to. */
export function fingerprint(session, steps = Infinity) {
  const { system } = session;
  const { machine } = system;
  const grids = [];
  const startGrid = machine.startGrid.bind(machine);
  machine.startGrid = (...args) => grids[grids.push(startGrid(...args)) - 1];
  const freed = [];
  machine.memory.table.onRemove = (id) => {
    const { origin, base, size, hidden } = machine.memory.describe(id);
    if (origin === 'cudaMalloc' && !hidden) freed.push(digest(machine.arena.u8.subarray(base, base + size)));
  };
  system.provideInput(null);
  machine.stepLimit = steps;
  machine.instructionLimit = Infinity;
  system.run();
  const { step, instructions, findings } = machine.state;
  return {
    outcome: system.outcome,
    step,
    instructions,
    timeNs: system.state.nowNs,
    output: system.output.entries.map(({ text, step }) => `${step} ${text}`),
    findings: findings.map(({ kind, span, step, count, thread }) => ({ kind, span, step, count, thread })),
    reports: explainFindings(findings, session.module).map(({ message, count }) => `${count} ${message}`),
    launches: grids.slice(0, 200).map((grid) => countsOf(grid, machine.program)),
    timeline: system.timeline.entries.map(({ name, startNs, endNs, startStep, endStep }) =>
      [name, startNs, endNs, startStep, endStep].join(),
    ),
    firstKernel: system.timeline.entries
      .filter(({ kind }) => kind === 'kernel')
      .map(({ startStep, endStep }) => ({ startStep, endStep }))[0],
    memory: [...memoryOf(system), ...freed],
  };
}

/** Where every lane is, and what the debugger would show of its numbers and arrays. */
export function threadsOf({ system: { machine } }) {
  const { threads, grids } = machine.state;
  const warps = [
    ...threads,
    ...grids.flatMap(({ resident }) => resident.flatMap((block) => block?.warps ?? [])),
  ];
  const show = (warp, lane, frame, variable) => {
    const type = machine.program.module.types[variable.type];
    const place = locateVariable(machine, warp, frame.address, variable, lane);
    if (place?.kind === 'register') return place.written && (type.kind === 'pointer' || place.value);
    const holdsPointers = type.name === 'View' || type.name.startsWith('std::');
    return (
      place && !holdsPointers && digest(machine.arena.u8.subarray(place.address, place.address + type.size))
    );
  };
  const describe = (warp, group, lane) =>
    callStack(machine, group).map((frame) => {
      const { line, column } = frame.span;
      const declared = visibleVariables(frame.function, frame.span).filter(({ span }) => span.line < line);
      return `${line}:${column} ${declared.map((it) => `${it.name}=${show(warp, lane, frame, it)}`).join(' ')}`;
    });
  return warps.flatMap((warp) =>
    warp.groups
      .flatMap((group) =>
        lanesOf(group.mask).map(
          (lane) => `${warp.id}.${lane} ${group.wait} ${describe(warp, group, lane).join(' < ')}`,
        ),
      )
      .sort(),
  );
}
