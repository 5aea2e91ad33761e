import type { AccessScene, CloseUp, LaneTable } from '../../../engine/scene/types';
import { plural } from '../../wording';
import { captionOf } from '../close-up/elements-layout';
import { spellRuns, type Passage } from './passage';

function accessPassage(
  { kind, expression, lanes }: AccessScene,
  text: string,
  column: string,
  cellOf: (lane: number) => string,
): Passage {
  const rows = lanes.map(({ lane, element, value }) => [`${lane}`, element, value, cellOf(lane)]);
  return {
    heading: `This step’s ${kind}: ${expression}`,
    text,
    table: { columns: ['Lane', 'Element', 'Value', column], rows },
  };
}

export function lanesPassage(heading: string, { varying, uniform }: LaneTable): Passage {
  const lanes = varying
    .at(0)
    ?.values.map((_, lane) => [`${lane}`, ...varying.map(({ values }) => values[lane])]);
  return {
    heading,
    text:
      uniform.length > 0
        ? `In every lane: ${uniform.map(({ name, value }) => `${name} is ${value}`).join(', ')}.`
        : undefined,
    table: lanes && {
      columns: ['Lane', ...varying.map(({ name }) => name)],
      rows: lanes.filter((row) => row.slice(1).some(Boolean)),
    },
  };
}

export function closeUpPassage(closeUp: CloseUp): Passage {
  switch (closeUp.kind) {
    case 'sectors':
    case 'constant': {
      const { fetches, usedBytes, kind } = closeUp;
      const text =
        kind === 'sectors'
          ? `${plural(fetches.length, 'sector')} of 32 bytes, of which ${plural(usedBytes, 'byte')} are used.`
          : `${plural(fetches.length, 'address', 'addresses')}, served one at a time.`;
      return accessPassage(
        closeUp.access,
        text,
        'Served by',
        (lane) => fetches.find(({ pieces }) => pieces.flat().includes(lane))?.title ?? '',
      );
    }
    case 'banks':
      return accessPassage(
        closeUp.access,
        `${plural(closeUp.passes, 'pass', 'passes')}: ${closeUp.verdict}.`,
        'Served by',
        (lane) => {
          const word = closeUp.words.find(({ lanes }) => lanes.includes(lane));
          return word ? `bank ${word.bank}, pass ${word.pass + 1}` : '';
        },
      );
    case 'atomics':
      return accessPassage(
        closeUp.access,
        `The lanes queue at ${plural(closeUp.queues.length, 'cell')}.`,
        'Turn',
        (lane) => `${Math.max(...closeUp.queues.map(({ lanes }) => lanes.indexOf(lane))) + 1}`,
      );
    case 'pages': {
      const on = (side: string) =>
        spellRuns(closeUp.homes.flatMap((home, page) => (home === side || home === 'both' ? [page] : []))) ||
        'none';
      return {
        heading: `Pages of ${closeUp.name}, ${closeUp.markSize} each`,
        text: `On the host: ${on('host')}. On the GPU: ${on('device')}. Just moved: ${spellRuns(closeUp.moved) || 'none'}.`,
      };
    }
    case 'exchange': {
      const { title, expression, given, received, sources } = closeUp;
      const rows = received.flatMap((value, lane) =>
        value ? [[`${lane}`, given[lane], value, sources ? `lane ${sources[lane]}` : 'all']] : [],
      );
      return {
        heading: `${title}: ${expression}`,
        table: { columns: ['Lane', 'Gives', 'Gets', 'From'], rows },
      };
    }
    case 'barrier': {
      const coming = spellRuns(closeUp.warps.flatMap((state, warp) => (state === 'coming' ? [warp] : [])));
      return {
        heading: closeUp.line ? `Barrier on line ${closeUp.line}` : 'Barrier',
        text: closeUp.open ? 'It is open.' : `It is closed. Warps still to come: ${coming}.`,
      };
    }
    case 'registers':
      return lanesPassage(`Variables of warp ${closeUp.warp.warp}`, closeUp.table);
    case 'thread': {
      const rows = closeUp.axes.map(({ axis, blockIdx, blockDim, threadIdx }) =>
        [axis, blockIdx, blockDim, threadIdx, blockIdx * blockDim + threadIdx].map(String),
      );
      return {
        heading: `Thread ${closeUp.thread}`,
        table: { columns: ['Axis', 'blockIdx', 'blockDim', 'threadIdx', 'In the grid'], rows },
      };
    }
    case 'elements': {
      const { rows: arrays, route } = closeUp;
      const rows = arrays[0].cells.map(({ index }, at) => [
        `${index}`,
        ...arrays.map(({ cells }) => cells[at].value ?? 'never written'),
      ]);
      return {
        heading: `Close-up: ${captionOf(closeUp, arrays)}`,
        text: route && `It goes ${route}.`,
        table: { columns: ['Index', ...arrays.map(({ name }) => name)], rows },
      };
    }
    case 'summary':
      return {
        heading: closeUp.title,
        text: `${closeUp.figures.map(({ figure, label }) => `${figure} ${label}`).join(', ')}.`,
      };
  }
}
