// The statements that one warp runs around a step, learnt by replaying.
import type { EventOf } from '../../analysis/narrate/facts';
import type { Module } from '../../ir/module';
import { spanContains } from '../../ir/span';
import { findWarp, locateVariable, visibleVariables } from '../../machine/inspect';
import { firstLane, lanesOf } from '../../machine/lanes';
import type { Machine } from '../../machine/machine';
import type { Session } from '../session';
import type { Focus } from './focus';
import { sourceText } from './source-text';
import type { TraceColumn } from './types';
import { framesOf } from './variables';
import { firstStatement } from './warp-rows';

/** One replay records every warp over this many steps, so that stepping on costs nothing. */
const CHUNK_STEPS = 2048;
const MOST_CHUNKS_KEPT = 8;
const MOST_CHUNKS_EACH_WAY = 2;
const MOST_QUOTED = 16;
const LONGEST_ROUND = 30;
const COLUMNS_EACH_WAY = 40;
const COLUMNS_KEPT_EACH_WAY = 200;

interface Recorded extends Omit<TraceColumn, 'text'> {
  readonly statement: EventOf<'step'>;
  /** For a loop's test: the value of its counter. */
  readonly counter?: string;
}

type Chunk = Map<string, Recorded[]>;

const chunksOf = new WeakMap<Session, Map<string, Chunk>>();

/** `d = 4`: the newest integer that the test names, if all lanes agree on it. */
function loopCounter(machine: Machine, { actor, span, mask }: EventOf<'step'>): string | undefined {
  const warp = findWarp(machine, actor);
  const frame = warp && framesOf(machine, warp, firstLane(mask), 1).at(0);
  if (!warp || !frame) return undefined;
  const { module } = machine.program;
  const names = new Set(sourceText(module, span).match(/\w+/g));
  const counter = visibleVariables(frame.function, span).findLast(
    ({ name, type, home }) =>
      names.has(name) && home.kind === 'register' && module.types[type].kind === 'integer',
  );
  if (!counter) return undefined;
  const values = new Set(
    lanesOf(mask).map((lane) => {
      const location = locateVariable(machine, warp, frame.address, counter, lane);
      return location?.kind === 'register' && location.written ? location.value : undefined;
    }),
  );
  const [value] = values;
  return values.size === 1 && value !== undefined ? `${counter.name} = ${value}` : undefined;
}

function record(session: Session, from: number, to: number): Chunk {
  const { machine } = session.system;
  const chunk: Chunk = new Map();
  session.replay(from + 1, to, (event) => {
    const { actor } = event;
    if (actor.side !== 'device' || (event.kind !== 'step' && event.kind !== 'barrier')) return;
    const key = `${actor.grid} ${actor.block} ${actor.warp}`;
    const columns = chunk.get(key) ?? [];
    chunk.set(key, columns);
    if (event.kind === 'step') {
      const { step, span, mask, role, part } = event;
      const counter = role === 'loop-test' && part === 'start' ? loopCounter(machine, event) : undefined;
      columns.push({ step, line: span.line, mask, barrier: false, statement: event, counter });
    } else if (columns.length > 0) {
      columns[columns.length - 1] = { ...columns[columns.length - 1], barrier: true };
    }
  });
  return chunk;
}

function chunkAt(session: Session, from: number, to: number): Chunk {
  const chunks = chunksOf.get(session) ?? new Map<string, Chunk>();
  chunksOf.set(session, chunks);
  const key = `${from} ${to}`;
  const chunk = chunks.get(key) ?? record(session, from, to);
  chunks.delete(key);
  chunks.set(key, chunk);
  if (chunks.size > MOST_CHUNKS_KEPT) chunks.delete([...chunks.keys()][0]);
  return chunk;
}

/**
 * The name of the round that begins at each test of a loop, and '' where the loop ends. Of nested loops, the outermost
 * with short rounds is named. Rounds can be numbered only in a trace that is `whole` from the warp's start.
 */
function nameRounds(statements: readonly Recorded[], whole: boolean): Map<number, string> {
  const testsByLine = new Map<number, number[]>();
  statements.forEach(({ line, statement: { role, part } }, index) => {
    if (role === 'loop-test' && part === 'start')
      testsByLine.set(line, [...(testsByLine.get(line) ?? []), index]);
  });
  const names = new Map<number, string>();
  const insideNamed = (test: number) => {
    const begun = [...names.keys()].filter((index) => index < test);
    return Boolean(names.get(Math.max(...begun)));
  };
  const loops = [...testsByLine].sort(([a], [b]) => a - b).map(([, tests]) => tests);
  for (const tests of loops) {
    const length = tests.length > 1 ? tests[1] - tests[0] : Infinity;
    const holdsLoop = loops.some((other) =>
      other.some((test) => test > tests[0] && test < tests[0] + length),
    );
    if (insideNamed(tests[0]) || (length >= LONGEST_ROUND && (holdsLoop || tests.length === 1))) continue;
    const bodyOf = (test: number) => statements.at(test + 1)?.statement.span;
    let round = 0;
    for (const test of tests) {
      round = bodyOf(test) === bodyOf(tests[0]) ? round + 1 : 0;
      names.set(test, round === 0 ? '' : (statements[test].counter ?? (whole ? `round ${round}` : 'round')));
    }
  }
  return names;
}

/** One column for each statement. */
function toColumns(module: Module, recorded: readonly Recorded[], whole: boolean): TraceColumn[] {
  const statements = recorded.filter(({ statement, mask, barrier }, index) => {
    const before = recorded.at(index - 1);
    const continues =
      index > 0 &&
      statement.part !== 'start' &&
      before?.mask === mask &&
      spanContains(statement.span, before.statement.span);
    // A loop's step shares its line with the test that follows it.
    return barrier || !(continues || statement.role === 'loop-step');
  });
  const rounds = nameRounds(statements, whole);
  return statements.map(({ step, line, mask, barrier, statement }, index) => {
    return {
      step,
      line,
      mask,
      barrier,
      text: statements.length <= MOST_QUOTED ? sourceText(module, statement.span) : '',
      round: rounds.get(index),
    };
  });
}

export function traceOf(session: Session, { launch, block, warpIndex }: Focus, step: number): TraceColumn[] {
  const start = launch.startStep;
  const end = Math.min(launch.endStep, session.progress().steps);
  if (end <= start || launch.kernel.library) return [];
  const last = Math.ceil((end - start) / CHUNK_STEPS) - 1;
  const columnsIn = (index: number) => {
    const from = start + index * CHUNK_STEPS;
    return (
      chunkAt(session, from, Math.min(end, from + CHUNK_STEPS)).get(
        `${launch.gridId} ${block} ${warpIndex}`,
      ) ?? []
    );
  };
  // Outside its launch, a warp is looked for from the launch's start.
  const here = step > start && step < end ? Math.floor((step - start - 1) / CHUNK_STEPS) : 0;
  const entry = firstStatement(launch.kernel);
  let recorded = columnsIn(here);
  for (let distance = 1; distance <= MOST_CHUNKS_EACH_WAY; distance++) {
    const past = recorded.filter((column) => column.step <= step).length;
    const future = recorded.length - past;
    const [opening, closing] = [recorded.at(0)?.statement, recorded.at(-1)?.statement];
    const begun = opening?.span === entry;
    const over = closing?.role === 'end' && session.module.functions[closing.function] === launch.kernel;
    if (!begun && here - distance >= 0 && past < COLUMNS_EACH_WAY)
      recorded = [...columnsIn(here - distance), ...recorded];
    if (!over && here + distance <= last && future < COLUMNS_EACH_WAY)
      recorded = [...recorded, ...columnsIn(here + distance)];
  }
  const now = recorded.findLastIndex((column) => column.step <= step);
  const first = Math.max(0, Math.floor(now / COLUMNS_KEPT_EACH_WAY) - 1) * COLUMNS_KEPT_EACH_WAY;
  const kept = recorded.slice(first, first + 3 * COLUMNS_KEPT_EACH_WAY);
  return toColumns(session.module, kept, kept.at(0)?.statement.span === entry);
}
