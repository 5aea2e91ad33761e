import type { LaunchScene, WarpsScene } from '../../../engine/scene/types';
import { CloseUpPicture, NAME_COLUMN } from '../close-up/CloseUpPicture';
import { PANEL_PADDING } from '../close-up/Panel';
import { clamp, MARGIN, right, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { laneBoxes, LaneMark } from '../parts/Lanes';
import { VALUE_LINE } from '../parts/LaneValueRows';
import { codeWidth, counted, firstFitting, fitCode, grouped, wordsWidth } from '../parts/text';
import { TextButton } from '../parts/TextButton';
import type { Size } from '../parts/use-size';
import { blockHeight, BlockPicture } from './BlockPicture';
import { Divergence } from './Divergence';
import { layoutGrid } from './grid-layout';
import { GridPicture } from './GridPicture';

const HEADING = 24;
const SECTION_GAP = 14;
const PANEL = 150;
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
    counts.done > 0 && `${grouped(counts.done)} done`,
    counts.resident > 0 && `${grouped(counts.resident)} on an SM`,
    counts.waiting > 0 && `${grouped(counts.waiting)} waiting for a free place`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function GridHeading({ launch, box, onSeek }: { launch: LaunchScene; box: Box } & Pick<Props, 'onSeek'>) {
  const { shape } = launch.grid;
  const y = box.y + 8;
  const call = fitCode(launch.kernel, box.width / 4) + launch.configuration;
  const dimensions = shape.slice(0, shape.findLastIndex((length) => length > 1) + 1);
  const total = counted(shape[0] * shape[1] * shape[2], 'block');
  const sizes =
    dimensions.length > 1 ? [`${dimensions.join(' × ')} blocks`, total] : [total, grouped(shape[0])];
  return (
    <g className="hue-device">
      <text className="v-heading v-ink" x={MARGIN} y={y}>
        Grid
      </text>
      <text x={MARGIN} y={y + HEADING + 2}>
        {firstFitting(sizes, NAME_COLUMN - 4)}
      </text>
      <text x={box.x} y={y}>
        <tspan className="v-code v-bold v-hued">{call}</tspan>
        <tspan dx={12}>{firstFitting([gridSummary(launch)], box.width - codeWidth(call) - 16)}</tspan>
      </text>
      {launch.phase !== 'running' && (
        <TextButton
          text="Go to its first step"
          end={right(box)}
          y={y}
          onPress={() => onSeek(launch.firstStep)}
        />
      )}
    </g>
  );
}

function BlockHeading({ launch, box, selection, onSelect }: { launch: LaunchScene; box: Box } & Selecting) {
  const y = box.y + 8;
  const threads = launch.warps.flatMap(({ lanes }) => lanes).filter((state) => state !== 'absent').length;
  const name = `Block ${launch.blockName}`;
  const place = launch.blockSm === undefined ? '' : `, on SM ${launch.blockSm}`;
  return (
    <>
      <text className="v-heading v-ink" x={MARGIN} y={y}>
        {name}
      </text>
      <text x={Math.max(box.x, MARGIN + wordsWidth(name) * 1.17 + 10)} y={y}>
        {counted(threads, 'thread')} in {counted(launch.warps.length, 'warp')}
        {place}
      </text>
      {selection.warp && (
        <TextButton
          text="Follow the running warp"
          end={right(box)}
          y={y}
          onPress={() => onSelect({ ...selection, warp: undefined })}
        />
      )}
    </>
  );
}

function Launch({ launch, step, size, onSeek, ...selecting }: Props & { readonly launch: LaunchScene }) {
  const width = size.width - 2 * MARGIN;
  const lanes = { x: MARGIN + NAME_COLUMN, y: 12, width: width - NAME_COLUMN - PANEL_PADDING, height: 0 };
  const gridBox = { ...lanes, y: lanes.y + HEADING };
  const grid = layoutGrid(launch.grid, gridBox);
  const blockTop = gridBox.y + grid.height + SECTION_GAP + 2;
  const fixed = blockTop + HEADING + blockHeight(launch, 0) + SECTION_GAP + 8 + PANEL + 10;
  const lines = clamp(
    Math.floor((size.height - fixed - LEAST_CHART - 20) / VALUE_LINE),
    3,
    clamp(launch.valueRows + 1, 4, 7),
  );
  const chartTop = blockTop + HEADING + blockHeight(launch, lines) + SECTION_GAP;
  const chartHeight = Math.max(LEAST_CHART, size.height - fixed - lines * VALUE_LINE);
  const panel = { x: MARGIN, y: chartTop + chartHeight + 8, width, height: PANEL };
  const rules = [blockTop, chartTop].map((y) => `M${MARGIN},${Math.round(y) - 8.5}h${width}`);
  return (
    <svg
      className="v-picture"
      width={size.width}
      height={panel.y + PANEL + 10}
      role="group"
      aria-label="Warps"
    >
      <path className="v-rule" d={rules.join('')} />
      <GridHeading launch={launch} box={lanes} onSeek={onSeek} />
      <GridPicture launch={launch} layout={grid} box={gridBox} {...selecting} />
      <BlockHeading launch={launch} box={{ ...lanes, y: blockTop }} {...selecting} />
      <BlockPicture launch={launch} box={{ ...lanes, y: blockTop + HEADING }} lines={lines} {...selecting} />
      <Divergence
        trace={launch.trace}
        warp={launch.warps.findIndex(({ focused }) => focused)}
        step={step}
        box={{ ...lanes, y: chartTop, height: chartHeight }}
        whenEmpty="While this warp runs, each statement adds a column showing which lanes took part."
        onSeek={onSeek}
      />
      <CloseUpPicture closeUp={launch.closeUp} box={panel} step={step} compact {...selecting} />
    </svg>
  );
}

function NoLaunch({ size }: { readonly size: Size }) {
  const [x, y] = [size.width / 2, size.height / 2 - 40];
  return (
    <svg className="v-picture hue-device" {...size} role="group" aria-label="Warps">
      {laneBoxes({ x: x - 280, y: y - 30, width: 560, height: 24 }).map((box, lane) => (
        <LaneMark key={lane} state="unborn" box={box} />
      ))}
      <g className="v-middle">
        <text className="v-title v-ink" x={x} y={y + 30}>
          No kernel runs
        </text>
        <text className="v-larger" x={x} y={y + 60}>
          A launch such as <tspan className="v-code v-hued">{'kernel<<<blocks, threads>>>(…)'}</tspan> starts
          threads on the GPU.
        </text>
        <text className="v-larger" x={x} y={y + 82}>
          They would appear here in warps of 32 lanes, which take each step together.
        </text>
      </g>
    </svg>
  );
}

export function WarpsView({ warps: { launch }, ...rest }: Props & { readonly warps: WarpsScene }) {
  return launch ? <Launch launch={launch} {...rest} /> : <NoLaunch size={rest.size} />;
}
