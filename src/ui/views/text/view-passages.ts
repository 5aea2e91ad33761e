// Each view as tables and sentences, made from the same scene as its picture.
import type {
  BufferScene,
  FrameScene,
  LaneState,
  MemoryScene,
  TimelineScene,
  WarpRow,
  WarpsScene,
} from '../../../engine/scene/types';
import { formatCount, plural } from '../../wording';
import { describeBuffer, describeCell, elementOf } from '../memory/cell-words';
import { LANE_WORDS } from '../parts/Lanes';
import { warpStatus } from '../parts/WarpTile';
import { streamName } from '../timeline/arrange-tracks';
import { formatTime, withoutFolds } from '../timeline/time-scale';
import { closeUpPassage, lanesPassage } from './close-up-passage';
import { spellRuns, type Passage } from './passage';

const MOST_VALUES = 32;
const MOST_CELLS = 256;

function framePassage(heading: string, { variables }: FrameScene): Passage {
  const rows = variables.map(({ name, type, value }) => [name, type, value ?? 'never written']);
  return { heading, table: { columns: ['Variable', 'Type', 'Value'], rows } };
}

function bufferRow(buffer: BufferScene): string[] {
  const { name, values = [], marks, trail } = buffer;
  const elements = (label: string, cells: readonly number[] = []) =>
    cells.length > 0
      ? [
          `${label} ${spellRuns([...new Set(cells.map((cell) => elementOf(buffer, cell)))].sort((a, b) => a - b))}`,
        ]
      : [];
  const touched = (wanted: string) => marks.filter(({ touch }) => touch === wanted).map(({ cell }) => cell);
  const accesses = [
    ...elements('this step reads', touched('read')),
    ...elements('this step writes', touched('write')),
    ...elements('the thread has read', trail?.read),
    ...elements('the thread has written', trail?.written),
  ];
  const shown = values.some(Boolean) ? values.slice(0, MOST_VALUES).map((value) => value || '?') : [];
  const more = values.length > shown.length && shown.length > 0 ? ', …' : '';
  return [name, describeBuffer(buffer).slice(name.length + 2), shown.join(', ') + more, accesses.join('; ')];
}

export function memoryPassages({
  host,
  global,
  others,
  stack,
  registers,
  bus,
  closeUp,
  open,
  coverage,
  rememberedStep,
}: MemoryScene): Passage[] {
  const regions = [host, global, ...others].map(({ title, notes, omitted, hidden, buffers }): Passage => ({
    heading: [title, notes.at(0)].filter(Boolean).join(' · '),
    text: hidden
      ? 'Only some buffers are listed.'
      : buffers.length === 0
        ? 'It holds no array.'
        : omitted && `${omitted} are not listed.`,
    table: { columns: ['Buffer', 'State', 'First values', 'Accessed'], rows: buffers.map(bufferRow) },
  }));
  const opened = open && {
    heading: describeBuffer(open),
    text:
      open.written.length > MOST_CELLS
        ? `The first ${MOST_CELLS} of ${plural(open.written.length, 'cell')}.`
        : undefined,
    table: {
      columns: ['Cell'],
      rows: Array.from(open.written.subarray(0, MOST_CELLS), (_, cell) => [describeCell(open, cell)]),
    },
  };
  return [
    rememberedStep === undefined
      ? undefined
      : {
          heading: 'The program has ended',
          text: `This is what it held at step ${formatCount(rememberedStep)}.`,
        },
    coverage && { heading: 'Owners, counts and trails', text: `They cover ${coverage.text}.` },
    opened,
    ...regions,
    {
      heading: 'PCIe bus',
      text: `So far ${bus.toDevice ?? 'nothing'} has gone to the GPU, and ${bus.toHost ?? 'nothing'} to the host.`,
    },
    stack && framePassage(`Variables of ${stack.title}`, stack),
    registers && framePassage(`Registers ${registers.title}`, registers),
    closeUp && closeUpPassage(closeUp),
  ].filter((passage) => passage !== undefined);
}

function spellLanes({ lanes }: WarpRow): string {
  const having = (state: LaneState) =>
    spellRuns(lanes.flatMap((each, lane) => (each === state ? [lane] : [])));
  return [...new Set(lanes)].map((state) => `${having(state)} ${LANE_WORDS[state]}`).join('; ');
}

export function warpsPassages({ launch }: WarpsScene): Passage[] {
  if (!launch)
    return [
      {
        heading: 'No kernel has run',
        text: 'As far as it has got, this run launches no kernel, so it has no warps.',
      },
    ];
  const { kernel, configuration, grid, blockName, blockSm, warps, table, trace, closeUp } = launch;
  const focused = warps.findIndex((warp) => warp.focused);
  const lanesIn = (mask: number) =>
    spellRuns(warps[0].lanes.flatMap((_, lane) => ((mask >>> lane) & 1 ? [lane] : [])));
  return [
    {
      heading: kernel + configuration,
      text: `Blocks: ${Object.entries(grid.counts)
        .map(([state, count]) => `${formatCount(count)} ${state}`)
        .join(', ')}.`,
    },
    {
      heading: `Block ${blockName}${blockSm === undefined ? '' : `, on SM ${blockSm}`}`,
      table: {
        columns: ['Warp', 'State', 'Lanes'],
        rows: warps.map((warp) => [`${warp.warp}`, warpStatus(warp)[0], spellLanes(warp)]),
      },
    },
    closeUpPassage(closeUp),
    lanesPassage(`Values in warp ${focused}`, table),
    {
      heading: `Statements of warp ${focused}`,
      table: {
        columns: ['Step', 'Line', 'Lanes that ran it'],
        rows: trace.map(({ step, line, mask, barrier }) => [
          formatCount(step),
          `${line}${barrier ? ', a barrier' : ''}`,
          lanesIn(mask),
        ]),
      },
    },
  ];
}

export function timelinePassages(timeline: TimelineScene): Passage[] {
  const { bars, links, nowNs, totalNs, queuedNow } = timeline;
  const at = (ns: number) => formatTime(withoutFolds(timeline, ns));
  const rows = bars.map(({ label, track, thread, stream, startNs, endNs, queuedNs }) => [
    label,
    stream === undefined ? (thread ?? track) : streamName(stream),
    at(startNs),
    formatTime(endNs - startNs),
    queuedNs === undefined ? '' : formatTime(startNs - queuedNs),
    endNs <= nowNs ? 'done' : startNs <= nowNs ? 'now' : 'to come',
  ]);
  const waits = links.map(
    ({ fromStream, toStream, fromNs }) =>
      `${streamName(toStream)} waits for an event that ${streamName(fromStream)} reaches at ${at(fromNs)}.`,
  );
  return [
    {
      heading: 'Modelled time',
      text: `It is ${at(nowNs)} of ${at(totalNs)}, leaving out CUDA’s setup. The queue holds ${formatCount(queuedNow)}.`,
    },
    {
      heading: 'Calls, copies and kernels',
      table: { columns: ['What', 'Where', 'Starts', 'Lasts', 'Queued for', 'State'], rows },
    },
    ...(waits.length > 0 ? [{ heading: 'Events', text: waits.join(' ') }] : []),
  ];
}
