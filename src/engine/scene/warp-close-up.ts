// The one thing that the focused warp's step is about.
import { eventsOf, type EventOf } from '../../analysis/narrate/facts';
import { coordinates } from '../../machine/lanes';
import { WARP_SIZE } from '../../machine/state';
import { accessCloseUp } from './access-close-up';
import type { Focus } from './focus';
import type { Moment } from './moment';
import type { BarrierCloseUp, CloseUp, ExchangeCloseUp, RegistersCloseUp, ThreadCloseUp } from './types';
import { focusedRow, isAtBarrier, laneTable, residentBlock } from './warp-rows';

const AXES = ['x', 'y', 'z'] as const;

function barrier(moment: Moment, focus: Focus, { arrived, expected }: EventOf<'barrier'>): BarrierCloseUp {
  const open = arrived >= expected;
  const warps = residentBlock(focus.launch, focus.block)?.warps ?? [];
  return {
    kind: 'barrier',
    line: focus.launch.kernel.library ? undefined : moment.statement?.span.line,
    open,
    warps: warps.map(({ groups }) =>
      groups.length === 0 ? 'exited' : open || groups.every(isAtBarrier) ? 'arrived' : 'coming',
    ),
  };
}

function exchange(moment: Moment, focus: Focus, event: EventOf<'collective'>): ExchangeCloseUp {
  const { operator, mask, sources, results, operands } = event;
  const spell = (value: number | bigint | undefined) => {
    if (value === undefined) return '';
    if (typeof value === 'bigint' || Number.isInteger(value)) return `${value}`;
    return moment.speller.scalar(value, {
      kind: 'float',
      name: 'float',
      size: Math.fround(value) === value ? 4 : 8,
    });
  };
  const asMask = operator === 'ballot' || operator.startsWith('match');
  const spellResult = (value: number | bigint) =>
    asMask ? `0x${(Number(value) >>> 0).toString(16)}` : spell(value);
  const byLane = (text: (lane: number) => string) =>
    Array.from({ length: WARP_SIZE }, (_, lane) => ((mask >>> lane) & 1 ? text(lane) : ''));
  const shuffle = operator.startsWith('shuffle');
  return {
    kind: 'exchange',
    warp: focusedRow(moment, focus),
    title: shuffle ? 'Shuffle' : operator.startsWith('reduce') ? 'Warp reduction' : 'Vote',
    expression: moment.statement ? moment.quote(moment.statement.span) : '',
    sources: shuffle ? sources : undefined,
    given: byLane((lane) => spell(operands[lane])),
    received: byLane((lane) => spellResult(results[lane])),
  };
}

export function threadCloseUp({
  launch: { gridDim, blockDim },
  block,
  warpIndex,
  lane,
}: Focus): ThreadCloseUp {
  const thread = warpIndex * WARP_SIZE + lane;
  const [blockIdx, threadIdx] = [coordinates(block, gridDim), coordinates(thread, blockDim)];
  const axes = AXES.map((axis, index) => ({
    axis,
    gridDim: gridDim[index],
    blockIdx: blockIdx[index],
    blockDim: blockDim[index],
    threadIdx: threadIdx[index],
  }));
  return {
    kind: 'thread',
    thread,
    axes: axes.filter((_, index) => index === 0 || gridDim[index] * blockDim[index] > 1),
  };
}

export function registersCloseUp(moment: Moment, focus: Focus): RegistersCloseUp {
  return { kind: 'registers', warp: focusedRow(moment, focus), table: laneTable(moment, focus) };
}

/** Nothing, unless the student has asked for one close-up at every step. */
export function chosenCloseUp(moment: Moment, focus: Focus): CloseUp | undefined {
  const choice = moment.selection.display?.closeUp;
  if (choice === 'thread') return threadCloseUp(focus);
  return choice === 'registers' ? registersCloseUp(moment, focus) : undefined;
}

/** Nothing, unless the focused warp took this step and met memory or other lanes in it. */
export function warpCloseUp(moment: Moment, focus: Focus): CloseUp | undefined {
  if (!moment.focusStepped) return undefined;
  const gate = eventsOf(moment.events, 'barrier').at(-1);
  const collective = eventsOf(moment.events, 'collective').findLast(({ operator }) => operator !== 'sync');
  if (gate?.scope === 'block') return barrier(moment, focus, gate);
  if (collective) return exchange(moment, focus, collective);
  return moment.access && accessCloseUp(moment, moment.access, focusedRow(moment, focus));
}
