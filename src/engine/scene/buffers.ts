// One allocation as cells: which are written, what they hold, and which this step touched.
import { SECTOR_BYTES } from '../../analysis/narrate/access-cost';
import { eventsOf } from '../../analysis/narrate/facts';
import { counted, grouped } from '../../analysis/narrate/sentence';
import { AccessPainter } from './access-paint';
import { displayOf, formOf, type BufferForm } from './buffer-shape';
import { CellMap, type CellPlan } from './cell-map';
import type { Footprint } from './footprint';
import { elementValue, type Located } from './located';
import type { Moment } from './moment';
import { managedPlace, pagesOf } from './pages';
import type { Store } from './stores';
import type { BufferScene, CellMark, Paint, Selection } from './types';
import { heatPaint, imagePaint } from './value-paint';
import { PARTLY, statesOf, writtenShare, writtenShares } from './written-cells';

/** The most cells whose values are sent: in the map, and for the open buffer. */
const MOST_VALUES = { map: 512, open: 2000 };
const MOST_MARKS = 512;

function isThreadChosen({ lane, warp }: Selection): boolean {
  return lane !== undefined && warp !== undefined;
}

/** Whether the Memory view needs to know what the launch did before this step. */
export function needsFootprint(selection: Selection): boolean {
  const { display = {} } = selection;
  const colourings = [display, ...Object.values(display.buffers ?? {})];
  return isThreadChosen(selection) || colourings.some(({ colour = 'state' }) => colour !== 'state');
}

function marksOf(moment: Moment, store: Store, map: CellMap): CellMark[] {
  const { id, space } = store.allocation;
  const { focus, statement } = moment;
  const actor = statement?.actor;
  const sameBlock = actor?.side === 'device' && actor.block === focus?.block;
  if ((space === 'shared' && !sameBlock) || (space === 'local' && !moment.focusStepped)) return [];
  const marks = new Map<number, { cell: number; touch: CellMark['touch']; lanes: number[] }>();
  const mark = (cell: number, touch: CellMark['touch'], lane?: number) => {
    const known = marks.get(cell) ?? { cell, touch, lanes: [] };
    if (touch === 'write' || known.touch === 'unused') known.touch = touch;
    if (lane !== undefined && !known.lanes.includes(lane)) known.lanes.push(lane);
    marks.set(cell, known);
  };
  for (const { operation, cost, lanes, bytes } of eventsOf(moment.events, 'access')) {
    if (marks.size > MOST_MARKS) break;
    const fetches = operation === 'load' && cost > 0 && space !== 'shared' && space !== 'constant';
    const touch = operation === 'load' ? 'read' : 'write';
    for (const { lane, allocation, offset, address } of lanes) {
      if (allocation !== id || (space === 'local' && lane !== focus?.lane)) continue;
      if (fetches)
        map.eachCellIn(offset - (address % SECTOR_BYTES), SECTOR_BYTES, (cell) => mark(cell, 'unused'));
      map.eachCellIn(offset, bytes, (cell) => mark(cell, touch, moment.focusStepped ? lane : undefined));
    }
  }
  return [...marks.values()];
}

function sweptBy(
  { transfer }: Moment,
  { allocation: { id }, elementBytes }: Store,
  map: CellMap,
): BufferScene['swept'] {
  if (!transfer?.contiguous || (transfer.to !== id && transfer.from !== id)) return undefined;
  const start = ((transfer.to === id ? transfer.toOffset : transfer.fromOffset) ?? 0) / elementBytes;
  const end = start + transfer.bytes / elementBytes;
  let [first, last] = [0, map.cells - 1];
  while (first < last && map.firstElement(first) < Math.floor(start)) first++;
  while (last >= first && map.firstElement(last) >= end) last--;
  const outside = last < first || map.firstElement(first) < Math.floor(start);
  return outside ? undefined : { first, last, touch: transfer.to === id ? 'write' : 'read' };
}

function placeOf(moment: Moment, store: Store): string {
  const { space, origin } = store.allocation;
  if (space === 'managed') return managedPlace(moment, store);
  if (space === 'pinned') return 'pinned';
  if (origin === 'cudaMallocArray') return 'texture';
  if (space !== 'host') return '';
  return origin === 'stack' ? '' : origin === 'static' ? origin : 'heap';
}

function noteOf({ count, type }: Store, share: number): string {
  if (share === 1) return count > 1 ? 'all written' : '';
  if (share === 0) return 'never written';
  const whole = share * count;
  if (type.kind === 'record' || Math.abs(whole - Math.round(whole)) > 1e-6) return 'partly written';
  return `${grouped(Math.round(whole))} of ${grouped(count)} written`;
}

function scaleOf(
  { element }: Store,
  { binning: { across, down } }: CellMap,
  { channels, firstColumns }: CellPlan,
): string {
  if (across * down === channels) return firstColumns ? `first ${firstColumns} columns` : '';
  const one =
    channels > 1 ? 'pixel' : /^(float|double|int|char|short|long|byte)$/.test(element) ? element : 'element';
  return `1 cell = ${down > 1 ? `${across / channels} × ${down} ${one}s` : counted(across, one)}`;
}

function cellValue(moment: Moment, located: Located, map: CellMap, cell: number): string | undefined {
  const index = map.firstElement(cell);
  if (!map.members) return elementValue(moment, located, index);
  return moment.speller.field(
    located.address + index * located.store.elementBytes,
    map.members[cell % map.members.length],
  );
}

/** What the student has pointed at, or else what the step touched. */
function centreOf(moment: Moment, { allocation: { id }, elementBytes }: Store): number {
  const { cell, access } = moment;
  if (cell?.id === id) return cell.index;
  return Math.floor((access?.lanes.find(({ allocation }) => allocation === id)?.offset ?? 0) / elementBytes);
}

function valuePaint(
  { machine }: Moment,
  located: Located,
  { shape, plan }: BufferForm,
  map: CellMap,
): Paint | undefined {
  if (shape === 'image') return imagePaint(machine, located, map, plan.channels);
  return shape === 'heat' ? heatPaint(machine, located, map) : undefined;
}

export interface DrawnBuffer {
  readonly scene: BufferScene;
  readonly map: CellMap;
  readonly located: Located;
}

export function drawBuffer(
  moment: Moment,
  located: Located,
  open: boolean,
  footprint?: Footprint,
): DrawnBuffer {
  const { store } = located;
  const { machine, focus, selection, cell: chosen } = moment;
  const { id } = store.allocation;
  const form = formOf(moment, store, open, open ? centreOf(moment, store) : 0);
  const map = new CellMap(store, form.plan);
  const perCell = map.binning.across * map.binning.down;
  const share = writtenShare(machine, located);
  const shares = writtenShares(machine, located, map, share);
  const written = statesOf(shares);
  const colour = displayOf(moment, store).colour ?? selection.display?.colour ?? 'state';
  const painter = footprint && focus && new AccessPainter(footprint, focus, store, map);
  const paint =
    (colour === 'state' ? undefined : colour === 'owner' ? painter?.owners() : painter?.counts(colour)) ??
    (share > 0 ? valuePaint(moment, located, form, map) : undefined) ??
    (perCell > 1 && written.includes(PARTLY)
      ? { kind: 'share', figures: shares, low: 0, high: 1 }
      : undefined);
  const valued = perCell === 1 && map.cells <= MOST_VALUES[open ? 'open' : 'map'];
  const chosenCell = chosen?.id === id ? map.cellAt(chosen.index * store.elementBytes) : -1;
  const { probe } = selection;
  const probed = probe?.buffer === `${id}` && probe.index < store.count ? probe.index : undefined;
  const scene: BufferScene = {
    key: `${id}`,
    name: store.name,
    type: store.element + store.lengths.map((length) => `[${length}]`).join(''),
    hue: store.hue,
    place: placeOf(moment, store),
    note: noteOf(store, share),
    scale: scaleOf(store, map, form.plan),
    elements: store.count,
    elementsPerCell: perCell,
    shape: form.shape,
    shapes: form.shapes,
    colour,
    binning: map.binning,
    columns: form.plan.rowLength && map.columns,
    members: map.members?.map(({ name }) => name),
    written,
    values: valued
      ? Array.from(written, (_, cell) => cellValue(moment, located, map, cell) ?? '')
      : undefined,
    paint,
    marks: marksOf(moment, store, map),
    swept: sweptBy(moment, store, map),
    trail: isThreadChosen(selection) ? painter?.trail() : undefined,
    pages: pagesOf(moment, store),
    chosen: chosenCell >= 0 ? chosenCell : undefined,
    probed:
      probed === undefined ? undefined : { index: probed, value: elementValue(moment, located, probed) },
  };
  return { scene, map, located };
}
