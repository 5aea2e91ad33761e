import type { MachineScene, PlacedBlock, Resource } from '../../../engine/scene/machine/types';
import { plural } from '../../wording';
import { bottom, type Box, columnsOf, inset, right } from '../parts/geometry';
import { firstFitting, wordsWidth } from '../parts/text';
import { amount, occupancyOf } from './words';

const HUES: Record<Resource['name'], string> = {
  Blocks: 'device',
  Warps: 'device',
  Registers: 'local',
  Shared: 'shared',
};
const TITLES: Record<Resource['name'], string> = {
  Blocks: 'Blocks',
  Warps: 'Warps',
  Registers: 'Registers',
  Shared: 'Shared memory',
};
const CAVEATS: Partial<Record<Resource['name'], string>> = {
  Registers: 'estimated',
  Shared: 'reserve included',
};

interface GaugeProps {
  readonly resource: Resource;
  readonly places: readonly (PlacedBlock | null)[];
  readonly box: Box;
}

/** One of the SM's resources, cut into what each block takes of it. */
function Gauge({ resource, places, box }: GaugeProps) {
  const { name, perBlock, capacity, limiting } = resource;
  const height = Math.min(26, Math.max(10, box.height - 28));
  const bar = { ...box, y: box.y + 19, height };
  const width = (bar.width * perBlock) / capacity;
  const used = `${amount(resource, perBlock * places.filter(Boolean).length)} of ${amount(resource, capacity)}`;
  const each = `${amount(resource, perBlock)} a block`;
  const notes =
    name === 'Blocks' || perBlock === 0 ? [] : [[each, CAVEATS[name]].filter(Boolean).join(', '), each];
  const room = box.width - wordsWidth(TITLES[name] + used) - (limiting ? 76 : 10);
  return (
    <g className={`hue-${HUES[name]}`} data-resource={name} data-limiting={limiting}>
      <text x={box.x} y={box.y + 8}>
        <tspan className="v-bold v-hued">{TITLES[name]}</tspan>
        <tspan dx={8}>{firstFitting(notes, room)}</tspan>
      </text>
      <text className="v-end" x={right(box)} y={box.y + 8}>
        {limiting && <tspan className="v-bold v-ink">the limit · </tspan>}
        {used}
      </text>
      <rect className="m-track" {...bar} rx={2} />
      {places.map((block, index) => {
        const share = {
          ...bar,
          x: bar.x + index * width,
          width: Math.max(0.75, width - (width > 5 ? 2 : 0.5)),
        };
        if (!block)
          return (
            width > 3 && (
              <rect key={index} className={width > 24 ? 'm-free' : 'm-free m-fine'} {...share} rx={2} />
            )
          );
        if (name !== 'Warps')
          return <rect key={index} className="m-taken" data-focused={block.focused} {...share} rx={2} />;
        return columnsOf(share, block.warps.length, 1).map((tile, warp) => (
          <rect
            key={`${index} ${warp}`}
            className="m-warp"
            data-state={block.warps[warp]}
            {...tile}
            rx={1.5}
          />
        ));
      })}
    </g>
  );
}

export function SmCloseUp({
  machine,
  box,
  reserved,
}: {
  readonly machine: MachineScene;
  readonly box: Box;
  readonly reserved: number;
}) {
  const { launch, sms, sm, part } = machine;
  const inner = inset(box, 14, 8);
  const top = inner.y + 28;
  const row = (bottom(inner) - top + 4) / 4;
  const room = launch ? `room for ${plural(launch.blocksPerSm, 'block')}` : '';
  const notes = launch
    ? [
        `${room} of this kernel · ${occupancyOf(launch)} occupancy`,
        `${room} · ${occupancyOf(launch)} occupancy`,
        room,
      ]
    : ['whichever runs out first decides how many blocks fit', 'idle'];
  return (
    <g role="group" aria-label={`Inside SM ${sm}`}>
      <rect className="m-outer m-plain" data-lit={part === 'sm'} {...box} rx={10} />
      <text x={inner.x} y={inner.y + 11}>
        <tspan className="v-heading v-ink">SM {sm}</tspan>
        <tspan dx={10}>{firstFitting(notes, inner.width - 44 - reserved)}</tspan>
      </text>
      {machine.resources.map((resource, index) => (
        <Gauge
          key={resource.name}
          resource={resource}
          places={sms[sm].places ?? []}
          box={{ ...inner, y: top + index * row, height: row }}
        />
      ))}
    </g>
  );
}
