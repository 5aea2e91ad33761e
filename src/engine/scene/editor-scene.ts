// What the editor draws over the source: where everyone is, what this step cost, and the focused thread's values.
import { accessCost } from '../../analysis/narrate/access-cost';
import { laneCount } from '../../analysis/narrate/facts';
import { soleTest } from '../../analysis/narrate/statements';
import { formatBytes } from '../../analysis/narrate/units';
import type { Span } from '../../ir/span';
import { volume } from '../../machine/lanes';
import { WARP_SIZE, type Warp } from '../../machine/state';
import type { Moment } from './moment';
import { sourceText } from './source-text';
import type { Badge, EditorScene, GutterFlag, InlineValue } from './types';
import { SPACE_HUES } from './space-hues';
import { isLibraryObject } from './values';
import type { LiveVariable } from './variables';
import { isAtBarrier, leadingGroup, placeName, residentBlock, spanOfGroup } from './warp-rows';

/** Up to this many warps in a launch all get flags. In a larger one, only the focused block's do. */
const MOST_FLAGGED = 8;
const LONGEST_VALUE = 24;

interface Position {
  readonly span: Span;
  readonly name: string;
  readonly state: GutterFlag['state'];
}

function merged(positions: readonly Position[], side: GutterFlag['side']): GutterFlag[] {
  const lines = new Map<string, Position[]>();
  for (const position of positions) {
    const key = `${position.span.file} ${position.span.line}`;
    lines.set(key, [...(lines.get(key) ?? []), position]);
  }
  return [...lines.values()].map((here) => {
    const { span, name, state } = here.find((each) => each.state === 'stepped') ?? here[0];
    const together = here.map((each) => each.name).join(' ');
    const several =
      together.length <= 7 ? together : here.length < 10 ? `${here.length} warps` : `${here.length} w`;
    const label = state === 'stepped' || side === 'host' ? name : several;
    return { file: span.file, line: span.line, endLine: span.endLine, side, label, state };
  });
}

function positionOf(moment: Moment, warp: Warp, name: string): Position[] {
  const leader = leadingGroup(warp);
  const span = warp === moment.steppedWarp ? undefined : spanOfGroup(moment.machine, leader);
  return span && leader ? [{ span, name, state: isAtBarrier(leader) ? 'barrier' : 'waiting' }] : [];
}

function flags(moment: Moment): GutterFlag[] {
  const { machine, focus, statement } = moment;
  const hostName = (index: number) => (index === 0 ? 'host' : `host ${index}`);
  const hosts = machine.state.threads.flatMap((thread) => positionOf(moment, thread, hostName(thread.index)));
  const blocks = focus ? volume(focus.launch.gridDim) : 0;
  const all = focus && blocks > 1 && blocks * focus.launch.warpsPerBlock <= MOST_FLAGGED;
  const warpName = (block: number, warp: number) => {
    const full = `b${block} w${warp}`;
    return (all || block !== focus?.block) && full.length <= 7 ? full : `w${warp}`;
  };
  const flagged = all ? focus.launch.grid?.resident : focus && [residentBlock(focus.launch, focus.block)];
  const warps = (flagged ?? []).flatMap(
    (block) =>
      block?.warps.flatMap((warp) => positionOf(moment, warp, warpName(block.index, warp.index))) ?? [],
  );
  if (statement && !machine.program.isLibrary(statement.span)) {
    const { actor, span } = statement;
    if (actor.side === 'host') hosts.push({ span, name: hostName(actor.thread), state: 'stepped' });
    else warps.push({ span, name: warpName(actor.block, actor.warp), state: 'stepped' });
  }
  return [...merged(hosts, 'host'), ...merged(warps, 'device')];
}

function badges({ statement, access, events, transfer, machine }: Moment): Badge[] {
  if (transfer?.span) {
    return [
      {
        file: transfer.span.file,
        line: transfer.span.line,
        text: formatBytes(transfer.bytes),
        hue: 'global',
      },
    ];
  }
  if (statement?.actor.side !== 'device' || machine.program.isLibrary(statement.span)) return [];
  const { file, line } = statement.span;
  if (access && access.cost > 0) {
    const { verdict, fraction } = accessCost(access);
    return [
      {
        file,
        line: access.library ? line : access.span.line,
        text: verdict,
        hue: SPACE_HUES[access.space],
        fraction,
      },
    ];
  }
  const test = soleTest({ events, quote: (span) => sourceText(machine.program.module, span) });
  const split = test && test.taken !== 0 && test.taken !== test.mask;
  const lanes = laneCount(split ? test.taken : statement.mask);
  return lanes < WARP_SIZE
    ? [
        {
          file,
          line,
          text: `${split ? 'true in ' : ''}${lanes} of 32 lanes`,
          hue: 'device',
          fraction: lanes / WARP_SIZE,
        },
      ]
    : [];
}

/** Pointers and arrays are left to the Memory view. */
function inlineValues(
  moment: Moment,
  variables: readonly LiveVariable[],
  hue: InlineValue['hue'],
): InlineValue[] {
  return variables.flatMap(({ variable: { name, span }, type, location }) => {
    const value =
      type.kind === 'array' || isLibraryObject(type) ? undefined : moment.speller.variable(location, type);
    if (value === undefined || value.includes('→') || value.length > LONGEST_VALUE) return [];
    return [{ file: span.file, line: span.line, name, value, hue }];
  });
}

/** What the focused lane read, wrote, assigned or tested in this step, on the line that did it. */
function stepValues(moment: Moment, variables: readonly LiveVariable[]): InlineValue[] {
  const { statement, events, access, machine, focus } = moment;
  if (!statement || machine.program.isLibrary(statement.span)) return [];
  const onHost = statement.actor.side === 'host';
  const lane = onHost ? 0 : (focus?.lane ?? 0);
  if ((!onHost && !moment.focusStepped) || !((statement.mask >>> lane) & 1)) return [];
  const { file, line } = statement.span;
  const hue = onHost ? 'host' : 'local';

  const assigned = statement.assigns.map(
    (index) => machine.program.functions[statement.function].variables[index],
  );
  const changed = variables.filter(
    ({ variable }) => assigned.includes(variable) && variable.span.line !== line,
  );
  const values = inlineValues(moment, changed, hue).map((value) => ({ ...value, file, line }));

  const position = access && !access.library ? access.lanes.findIndex((each) => each.lane === lane) : -1;
  const touched = access && position >= 0 ? access.lanes[position] : undefined;
  const store = touched && moment.stores.get(touched.allocation);
  const value = access && store?.lengths.length ? moment.accessedValue(access, position) : undefined;
  if (access && touched && store && value !== undefined) {
    const unwritten = access.operation === 'load' && !touched.written;
    values.push({
      file,
      line,
      name: store.pathAt(touched.offset, access.bytes),
      value: unwritten ? 'never written' : value,
      hue: store.hue,
    });
  }

  const test = soleTest({ events, quote: (span) => moment.quote(span) });
  if (test) values.push({ file, line, name: '', value: `${Boolean((test.taken >>> lane) & 1)}`, hue });
  return values;
}

export function editorScene(moment: Moment): EditorScene {
  const { focus, statement, hostFrames, selection } = moment;
  const starting = moment.runtime.some(({ kind }) => kind === 'kernel-start');
  const onDevice =
    focus?.warp && (statement?.actor.side === 'device' || starting || selection.warp !== undefined);
  const variables =
    onDevice && focus.warp
      ? moment.laneVariables(focus.warp, focus.lane)
      : (hostFrames.at(0)?.variables ?? []);
  const thread =
    focus &&
    `block ${placeName(focus.block, focus.launch.gridDim)}, thread ${focus.warpIndex * WARP_SIZE + focus.lane}`;
  return {
    focus: (onDevice ? thread : undefined) ?? (hostFrames.length > 0 ? 'host' : ''),
    flags: flags(moment),
    badges: badges(moment),
    values: [
      ...inlineValues(moment, variables, onDevice ? 'local' : 'host'),
      ...stepValues(moment, variables),
    ],
  };
}
