import { useMemo } from 'react';
import type { CloseUpChoice, LaunchScene, Scene, WarpsScene } from '../../../engine/scene/types';
import { formatCount, plural } from '../../wording';
import { CloseUpPicture, nameColumn } from '../close-up/CloseUpPicture';
import { PANEL_PADDING } from '../close-up/Panel';
import { bottom, clamp, isNarrow, MARGIN, right, type Box } from '../parts/geometry';
import { laneCountOf, type Selecting } from '../parts/interaction';
import { laneBoxes, LaneMark } from '../parts/Lanes';
import { VALUE_LINE } from '../parts/LaneValueRows';
import { NumberField } from '../parts/NumberField';
import { codeWidth, firstFitting, fitCode, wordsWidth } from '../parts/text';
import { buttonWidth, TextButton } from '../parts/TextButton';
import type { Size } from '../parts/use-size';
import { blockHeight, BlockPicture } from './BlockPicture';
import { Divergence } from './Divergence';
import { blockCount, layoutGrid } from './grid-layout';
import { GridPicture } from './GridPicture';

const HEADING = 24;
const SECTION_GAP = 14;
const PANEL = 150;
const TALL_PANEL = 230;
const LOW_PANEL = 132;
const FIELD = 150;
const NO_TRACE = {
  library: [
    'This kernel is the library’s, so each warp runs it in one step.',
    'A library kernel is one step.',
  ],
  ahead: [
    'While this warp runs, each statement adds a column showing which lanes took part.',
    'Go to a step of this warp.',
  ],
};
const LEAST_CHART = 92;

interface Props extends Selecting {
  readonly step: number;
  readonly size: Size;
  readonly onSeek: (step: number) => void;
}

function gridSummary({ phase, grid: { counts } }: LaunchScene): string {
  if (phase === 'ahead') return 'has not started yet';
  if (phase === 'finished') return 'has finished';
  const parts = [
    counts.done > 0 && `${formatCount(counts.done)} done`,
    counts.resident > 0 && `${formatCount(counts.resident)} running`,
    counts.waiting > 0 && `${formatCount(counts.waiting)} waiting for a free place`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** `16 × 16`, without the lengths of 1 at its end. */
function spellShape(shape: readonly number[]): string {
  return shape
    .slice(0, Math.max(1, shape.findLastIndex((length) => length > 1) + 1))
    .map(formatCount)
    .join(' × ');
}

function GridHeading({ launch, box, onSeek }: { launch: LaunchScene; box: Box } & Pick<Props, 'onSeek'>) {
  const y = box.y + 8;
  const start = launch.phase !== 'running' && (isNarrow(box.width) ? 'Start' : 'Go to its first step');
  const room = box.width - (start ? buttonWidth(start) + 8 : 0);
  const call = fitCode(fitCode(launch.kernel, Math.max(box.width / 4, 80)) + launch.configuration, room);
  const count = blockCount(launch.grid);
  const shape = spellShape(launch.grid.shape);
  const sizes =
    count === 1 ? ['1 block'] : [`${shape} blocks`, shape, plural(count, 'block'), formatCount(count)];
  return (
    <g className="hue-device">
      <text className="v-heading v-ink" x={MARGIN} y={y}>
        Grid
      </text>
      <text x={MARGIN} y={y + HEADING + 2}>
        {firstFitting(sizes, box.x - MARGIN - 4)}
      </text>
      <text x={box.x} y={y}>
        <tspan className="v-code v-bold v-hued">{call}</tspan>
        <tspan dx={12}>
          {firstFitting(
            [gridSummary(launch), gridSummary(launch).replace(' for a free place', '')],
            room - codeWidth(call) - 12,
          )}
        </tspan>
      </text>
      {start && <TextButton text={start} end={right(box)} y={y} onPress={() => onSeek(launch.firstStep)} />}
    </g>
  );
}

function BlockHeading({
  launch,
  box,
  numbered,
  selection,
  onSelect,
}: { launch: LaunchScene; box: Box; numbered: boolean } & Selecting) {
  const { blockShape, blockSm, warps } = launch;
  const y = box.y + 8;
  const name = `Block ${launch.blockName}`;
  const x = Math.max(box.x, MARGIN + wordsWidth(name) * 1.17 + 10);
  const release = selection.warp && (isNarrow(box.width) ? 'Follow' : 'Follow the running warp');
  const fieldEnd = right(box) - (release ? buttonWidth(release) + 8 : 0);
  const threads = `${spellShape(blockShape)} thread${blockShape.some((length) => length > 1) ? 's' : ''}`;
  const size = `${threads} in ${plural(warps.length, 'warp')}`;
  const wordings =
    blockSm === undefined
      ? [size, threads]
      : [`${size}, on SM ${blockSm}`, `${threads}, SM ${blockSm}`, `SM ${blockSm}`];
  return (
    <>
      <text className="v-heading v-ink" x={MARGIN} y={y}>
        {name}
      </text>
      <text x={x} y={y}>
        {firstFitting(wordings, fieldEnd - x - (numbered ? 0 : FIELD))}
      </text>
      {!numbered && (
        <foreignObject className="v-field" x={fieldEnd - FIELD} y={y - 11} width={FIELD} height={22}>
          <NumberField
            label="Go to block"
            value={launch.block}
            least={0}
            most={blockCount(launch.grid) - 1}
            onChange={(block) => onSelect({ ...selection, warp: { block, warp: 0 } })}
          />
        </foreignObject>
      )}
      {release && (
        <TextButton
          text={release}
          end={right(box)}
          y={y}
          onPress={() => onSelect({ ...selection, warp: undefined })}
        />
      )}
    </>
  );
}

/** Where there is room for only one of the chart and the close-up, the close-up gets it on the steps that are about it. */
function lowerParts({ closeUp }: LaunchScene, choice: CloseUpChoice, room: number, scrolls: boolean) {
  if (choice === 'none') return { chart: true, panel: false };
  if (scrolls || room >= LEAST_CHART + PANEL + 2 * VALUE_LINE + 8) return { chart: true, panel: true };
  const panel = choice !== 'auto' || !['thread', 'sectors'].includes(closeUp.kind);
  return { chart: !panel, panel };
}

/** The same object from step to step, since it may place thousands of blocks. */
function useGridLayout({ shape: [nx, ny, nz], blocks }: LaunchScene['grid'], { x, y, width }: Box) {
  const listed = blocks !== undefined;
  return useMemo(
    () => layoutGrid({ shape: [nx, ny, nz] }, { x, y, width, height: 0 }, listed),
    [nx, ny, nz, x, y, width, listed],
  );
}

function Launch({ launch, step, size, onSeek, ...selecting }: Props & { readonly launch: LaunchScene }) {
  const width = size.width - 2 * MARGIN;
  const narrow = isNarrow(width);
  const tight = size.height < 480 && !narrow;
  const names = nameColumn(width);
  const lanes = { x: MARGIN + names, y: tight ? 6 : 12, width: width - names - PANEL_PADDING, height: 0 };
  const gridBox = { ...lanes, y: lanes.y + HEADING };
  const grid = useGridLayout(launch.grid, gridBox);
  const blockTop = gridBox.y + grid.height + SECTION_GAP + 2;
  const valuesTop = blockTop + HEADING + blockHeight(launch, lanes.width, tight);
  const room = size.height - valuesTop - SECTION_GAP - 10;
  const { chart, panel } = lowerParts(launch, selecting.selection.display?.closeUp ?? 'auto', room, narrow);
  const least = chart && panel ? LEAST_CHART + 8 + PANEL : LOW_PANEL;
  const lines = clamp(Math.floor((room - least - 20) / VALUE_LINE), 2, clamp(launch.valueRows + 1, 3, 7));
  const lower = {
    x: MARGIN,
    y: valuesTop + lines * VALUE_LINE + SECTION_GAP,
    width,
    height: Math.max(least, room - lines * VALUE_LINE),
  };
  const panelHeight = !panel ? 0 : chart ? clamp(lower.height * 0.54, PANEL, TALL_PANEL) : lower.height;
  const focused = launch.warps.find((warp) => warp.focused) ?? launch.warps[0];
  const rules = [blockTop, ...(chart ? [lower.y] : [])].map(
    (y) => `M${MARGIN},${Math.round(y) - 8.5}h${width}`,
  );
  return (
    <svg className="v-picture" width={size.width} height={bottom(lower) + 10} role="group" aria-label="Warps">
      <path className="v-rule" d={rules.join('')} />
      <GridHeading launch={launch} box={lanes} onSeek={onSeek} />
      <GridPicture launch={launch} layout={grid} box={gridBox} {...selecting} />
      <BlockHeading launch={launch} box={{ ...lanes, y: blockTop }} numbered={grid.numbered} {...selecting} />
      <BlockPicture
        launch={launch}
        box={{ ...lanes, y: blockTop + HEADING }}
        lines={lines}
        step={step}
        tight={tight}
        {...selecting}
      />
      {chart && (
        <Divergence
          trace={launch.trace}
          warp={focused.warp}
          lanes={laneCountOf(focused)}
          step={step}
          box={{ ...lanes, y: lower.y, height: lower.height - (panel ? panelHeight + 8 : 0) }}
          whenEmpty={launch.library ? NO_TRACE.library : NO_TRACE.ahead}
          onSeek={onSeek}
        />
      )}
      {panel && (
        <CloseUpPicture
          closeUp={launch.closeUp}
          box={{ ...lower, y: bottom(lower) - panelHeight, height: panelHeight }}
          step={step}
          compact
          {...selecting}
        />
      )}
    </svg>
  );
}

const NO_LAUNCH: Record<Scene['runState'], string> = {
  ended: 'No kernel runs',
  running: 'No kernel has run so far',
  'needs-input': 'No kernel yet: input comes first',
};

function NoLaunch({ size, runState }: Pick<Props, 'size'> & Pick<Scene, 'runState'>) {
  const [x, y] = [size.width / 2, size.height / 2 - 40];
  const width = Math.min(560, size.width - 2 * MARGIN);
  return (
    <svg className="v-picture hue-device" {...size} role="group" aria-label="Warps">
      {laneBoxes({ x: x - width / 2, y: y - 30, width, height: 24 }).map((box, lane) => (
        <LaneMark key={lane} state="unborn" box={box} />
      ))}
      <g className="v-middle">
        <text className="v-title v-ink" x={x} y={y + 30}>
          {NO_LAUNCH[runState]}
        </text>
        <g className="v-larger">
          <text x={x} y={y + 60}>
            A launch such as <tspan className="v-code v-hued">{'kernel<<<blocks, threads>>>(…)'}</tspan>
          </text>
          <text x={x} y={y + 82}>
            starts threads on the GPU. They would appear here
          </text>
          <text x={x} y={y + 104}>
            in warps of 32 lanes, which take each step together.
          </text>
        </g>
      </g>
    </svg>
  );
}

export function WarpsView({
  warps: { launch },
  runState,
  ...rest
}: Props & Pick<Scene, 'runState'> & { readonly warps: WarpsScene }) {
  return launch ? <Launch launch={launch} {...rest} /> : <NoLaunch size={rest.size} runState={runState} />;
}
