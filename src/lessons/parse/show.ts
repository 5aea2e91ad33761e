// The attributes of `::show` and `::knob`.
import {
  type BufferDisplay,
  CLOSE_UPS,
  CODE_PANES,
  COLOURINGS,
  type Display,
  MACHINE_PARTS,
  MAPS,
  type Selection,
  SHAPES,
} from '../../engine/scene/selection';
import { TAB_NAMES } from '../../engine/tab-names';
import { EVENTS, type Knob, type Place, type Program, type Show } from '../model';
import { findAnchor, LessonError, readSetting } from '../program';
import type { Attributes } from './attributes';

const MOST_KNOB_VALUES = 33;

export function readShow(attributes: Attributes, program: Program): Omit<Show, 'line' | 'label'> {
  const against = attributes.text('against');
  const place = readPlace(attributes, program);
  const usual = against === undefined ? 'memory' : 'timeline';
  const view = attributes.choice('view', TAB_NAMES) ?? (place.at === 'hazard' ? 'hazard' : usual);
  if (against !== undefined && view !== 'timeline' && view !== 'profile')
    throw new LessonError('`against` needs `view=timeline` or `view=profile`');
  return { kind: 'show', program: program.name, against, place, view, selection: readSelection(attributes) };
}

function readPlace(attributes: Attributes, program: Program): Place {
  const place = {
    at: attributes.text('at') ?? (attributes.text('view') === 'hazard' ? 'hazard' : 'end'),
    launch: attributes.whole('launch', 1),
    visit: attributes.whole('visit', 1),
    block: attributes.whole('block'),
    warp: attributes.whole('warp'),
    thread: attributes.whole('thread'),
  };
  if (!EVENTS.some((event) => event === place.at)) findAnchor(program, place.at);
  if (place.thread !== undefined && place.warp !== undefined && place.thread >> 5 !== place.warp)
    throw new LessonError(`thread ${place.thread} is in warp ${place.thread >> 5}, not warp ${place.warp}`);
  return place;
}

function readSelection(attributes: Attributes): Selection {
  const cellText = attributes.text('cell');
  const cell = cellText === undefined ? undefined : /^(.+?)(?: +|\[)(\d+)\]?$/.exec(cellText);
  if (cell === null) throw new LessonError('`cell` needs a buffer and an index, such as `cell="out 3"`');
  const periodText = attributes.text('period');
  const span = /^(\d+) +(\d+)$/.exec(periodText ?? '');
  if (periodText !== undefined && periodText !== 'gpu' && !span)
    throw new LessonError('`period` is `gpu`, or two times in nanoseconds such as `period="0 5000"`');
  return {
    cell: cell && { buffer: cell[1], index: Number(cell[2]) },
    period: span ? [Number(span[1]), Number(span[2])] : periodText === 'gpu' ? 'gpu' : undefined,
    display: readDisplay(attributes),
  };
}

function readDisplay(attributes: Attributes): Display {
  const names = attributes.keys().flatMap((key) => /^(.+)\.\w+$/.exec(key)?.[1] ?? []);
  const buffers = names.map((name): [string, BufferDisplay] => [
    name,
    {
      shape: attributes.choice(`${name}.shape`, SHAPES),
      columns: attributes.whole(`${name}.columns`, 1),
      colour: attributes.choice(`${name}.colour`, COLOURINGS),
    },
  ]);
  return {
    buffers: buffers.length > 0 ? Object.fromEntries(buffers) : undefined,
    map: attributes.choice('map', MAPS),
    colour: attributes.choice('colour', COLOURINGS),
    only: attributes.words('only'),
    open: attributes.text('open'),
    closeUp: attributes.choice('closeUp', CLOSE_UPS),
    text: attributes.flag('text') || undefined,
    pane: attributes.choice('pane', CODE_PANES),
    function: attributes.text('function'),
    part: attributes.choice('part', MACHINE_PARTS),
    sm: attributes.whole('sm'),
  };
}

export function readKnob(attributes: Attributes): Omit<Knob, 'line' | 'label'> {
  const name = attributes.required('name');
  const text = attributes.required('values');
  const entries = text.includes('|') ? text.split('|') : text.trim().split(/\s+/).flatMap(spread);
  const choices = entries.map((entry) => {
    const [value, label = value] = entry.trim().split(/: +(.*)/s);
    readSetting(name, value);
    return { value, label };
  });
  if (
    new Set(choices.map(({ value }) => value)).size < Math.max(2, choices.length) ||
    choices.length > MOST_KNOB_VALUES
  )
    throw new LessonError(`a knob needs from 2 to ${MOST_KNOB_VALUES} values, all different`);
  return { kind: 'knob', name, program: attributes.text('program'), choices };
}

function spread(word: string): string[] {
  const range = /^(-?\d+)\.\.(-?\d+)$/.exec(word);
  if (!range) return [word];
  const length = Math.min(Number(range[2]) - Number(range[1]), MOST_KNOB_VALUES) + 1;
  return Array.from({ length }, (_, index) => String(Number(range[1]) + index));
}
