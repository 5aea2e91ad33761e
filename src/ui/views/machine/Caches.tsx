import type { CacheLevel, MachineScene } from '../../../engine/scene/machine/types';

import { arrowhead, bottom, type Box, inset, middleX, middleY, right } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import { trafficOf } from './words';

interface LevelProps {
  readonly box: Box;
  readonly hue: string;
  readonly titles: readonly string[];
  readonly details: readonly string[];
  readonly used: boolean;
}

function Level({ box, hue, titles, details, used }: LevelProps) {
  const tall = box.height >= 24 + details.length * 17;
  const oneLine = firstFitting([details.join(' · '), details[0] ?? ''], box.width);
  const lines = (
    tall
      ? details.map((text) => firstFitting([text, text.replace(' cycles', ' cyc.')], box.width - 2))
      : [oneLine]
  ).filter(Boolean);
  const top = middleY(box) - lines.length * (tall ? 8.5 : 7);
  return (
    <g className={`hue-${hue} v-middle m-level`} data-level={titles[0]} data-used={used}>
      <rect {...box} rx={7} />
      <text className="v-bold v-hued" x={middleX(box)} y={top}>
        {firstFitting(titles, box.width - 16) || titles.at(-1)}
      </text>
      {lines.map((text, index) => (
        <text key={text} x={middleX(box)} y={top + (index + 1) * (tall ? 17 : 14)}>
          {text}
        </text>
      ))}
    </g>
  );
}

function Link({ from, to, y, hue, used }: { from: Box; to: Box; y: number; hue: string; used: boolean }) {
  return (
    <g className={`hue-${hue} m-link`} data-used={used}>
      <path className="m-shaft" d={`M${right(from)},${y}H${to.x - 4}`} />
      <path className="m-head" d={arrowhead({ x: to.x, y }, 'right')} />
    </g>
  );
}

const figures = ({ size, cycles }: CacheLevel) =>
  [size, cycles && `${cycles} cycles`].filter((text) => typeof text === 'string');

/** The way from device memory to a warp, for data, constants and instructions. */
export function Caches({
  machine,
  box,
  reserved,
}: {
  readonly machine: MachineScene;
  readonly box: Box;
  readonly reserved: number;
}) {
  const { caches, fetched, launch, part, basis, fitsInL2, bufferCount } = machine;
  const inner = inset(box, 14, 8);
  const area = { ...inner, y: inner.y + 26, height: inner.height - 48 };
  const column = (from: number, to: number) => ({
    ...area,
    x: area.x + area.width * from,
    width: area.width * (to - from),
  });
  const [dram, l2, sm] = [column(0, 0.2), column(0.245, 0.435), column(0.47, 1)];
  const warp = inset(column(0.87, 0.988), 0, 6);
  const height = (area.height - 12 - 8) / 3;
  const near = [
    {
      hue: fetched === 'shared' ? 'shared' : 'global',
      titles: ['L1 and shared memory', 'L1, shared'],
      details: figures(caches.l1),
      used: fetched === 'global' || fetched === 'shared',
      far: fetched === 'global',
    },
    {
      hue: 'constant',
      titles: ['Constant cache', 'Constants'],
      details: figures(caches.constant),
      used: fetched === 'constant',
      far: fetched === 'constant',
    },
    {
      hue: 'device',
      titles: ['Instruction caches', 'Instructions'],
      details: [],
      used: fetched !== undefined,
      far: fetched !== undefined,
    },
  ].map((level, index) => ({
    ...level,
    box: { ...column(0.485, 0.83), y: area.y + 6 + index * (height + 4), height },
  }));

  const counts = trafficOf(launch);
  return (
    <g role="group" aria-label="Caches and the instruction fetch path">
      <rect className="m-outer m-plain" data-lit={part === 'caches'} {...box} rx={10} />
      <text x={inner.x} y={inner.y + 11}>
        <tspan className="v-heading v-ink">Caches</tspan>
        <tspan dx={10}>
          {firstFitting(
            [
              `schematic, with ${basis} figures; hits are not simulated`,
              'schematic; hits are not simulated',
              'schematic',
            ],
            inner.width - 44 - reserved,
          )}
        </tspan>
      </text>
      <rect className="hue-device v-region" {...sm} rx={9} />
      {near.map(({ box: level, hue, used, far }, index) => (
        <g key={index}>
          <Link from={dram} to={l2} y={middleY(level)} hue={hue} used={far} />
          <Link from={l2} to={level} y={middleY(level)} hue={hue} used={far} />
          <Link from={level} to={warp} y={middleY(level)} hue={hue} used={used} />
        </g>
      ))}
      <Level
        box={dram}
        hue="global"
        titles={['Device memory', 'Memory']}
        details={[...figures(caches.dram), 'code, data']}
        used={false}
      />
      <Level
        box={l2}
        hue="global"
        titles={['L2 cache', 'L2']}
        details={[
          ...figures(caches.l2),
          bufferCount === 0 ? 'for all SMs' : fitsInL2 ? 'the data fits' : 'too small',
        ]}
        used={false}
      />
      {near.map((level, index) => (
        <Level key={index} {...level} />
      ))}
      <Level
        box={warp}
        hue="device"
        titles={['Warp']}
        details={['on an', 'SM']}
        used={fetched !== undefined}
      />
      <text x={inner.x} y={bottom(inner) - 7} data-traffic>
        {firstFitting(
          [
            `Counted so far: ${counts.join(' · ')}`,
            `Counted: ${counts.slice(0, 2).join(' · ')}`,
            `Counted: ${counts[0]}`,
          ],
          inner.width + 20,
        )}
      </text>
    </g>
  );
}
