import type { MachineScene, PlacedBlock, SmScene } from '../../../engine/scene/machine/types';
import { plural } from '../../wording';
import { bottom, type Box, columnsOf, inset, middleY, rectanglePath, right } from '../parts/geometry';
import { asSlider, withDisplay, type Selecting } from '../parts/interaction';
import { wordsWidth } from '../parts/text';
import { stretched, tilesIn } from './machine-layout';

function Lanes({ lanes, box }: { readonly lanes: NonNullable<PlacedBlock['lanes']>; readonly box: Box }) {
  const pitch = Math.min(8, box.height / lanes.length);
  const top = middleY(box) - (pitch * lanes.length) / 2;
  return lanes.flatMap((states, warp) => {
    const boxes = columnsOf(
      { ...box, y: top + warp * pitch + 0.5, height: pitch - 1.25 },
      32,
      box.width / 110,
    );
    return [...new Set(states)].map((state) => (
      <path
        key={`${warp} ${state}`}
        className="m-warp"
        data-state={state}
        d={boxes
          .filter((_, lane) => states[lane] === state)
          .map(rectanglePath)
          .join('')}
      />
    ));
  });
}

function centred(tiles: readonly Box[], box: Box): Box[] {
  const spare = bottom(box) - Math.max(...tiles.map(bottom));
  return tiles.map((tile) => ({ ...tile, y: tile.y + spare / 2 }));
}

function Place({ block, box }: { readonly block: PlacedBlock | null; readonly box: Box }) {
  if (!block) return <rect className="v-placeholder" {...box} rx={4} />;
  const label = `${block.index}`;
  const start = box.x + 7 + wordsWidth(label.padEnd(box.width > 50 ? 2 : 1, '0'));
  const inside = { x: start, y: box.y + 3, width: right(box) - start - 3, height: box.height - 6 };
  return (
    <g className="m-place" data-block={block.index} data-focused={block.focused}>
      <title>{`Block ${block.name}`}</title>
      <rect {...box} rx={4} />
      <text className="v-bold v-hued" x={box.x + 4} y={middleY(box)}>
        {label}
      </text>
      {block.lanes && inside.width >= 32 ? (
        <Lanes lanes={block.lanes} box={inside} />
      ) : (
        inside.width > 8 &&
        centred(tilesIn(inside, block.warps.length, 11), inside).map((tile, warp) => (
          <rect key={warp} className="m-warp" data-state={block.warps[warp]} {...tile} rx={1} />
        ))
      )}
    </g>
  );
}

function SmRow({
  index,
  places = [],
  box,
}: Pick<SmScene, 'places'> & { readonly index: number; readonly box: Box }) {
  const labelled = box.width > 110;
  const start = labelled ? 38 : 18;
  return (
    <>
      <text x={box.x + 6} y={middleY(box)}>
        {labelled ? `SM${index}` : index}
      </text>
      {columnsOf(
        { ...inset(box, 0, 3.5), x: box.x + start, width: box.width - start - 4 },
        places.length,
        4,
      ).map((place, at) => (
        <Place key={`${at} ${places[at]?.index}`} block={places[at]} box={place} />
      ))}
    </>
  );
}

/** Rows with their blocks on a small GPU, and else a tile for each SM that fills with its blocks. */
export function Sms({
  machine,
  box,
  selection,
  onSelect,
}: Selecting & { readonly machine: MachineScene; readonly box: Box }) {
  const { sms, sm, launch, part } = machine;
  const detailed = sms.every(({ places }) => places);
  const pitch = (box.height + 4) / sms.length;
  const boxes = detailed
    ? sms.map((_, index) => ({ ...box, y: box.y + index * pitch, height: pitch - 4 }))
    : stretched(tilesIn(inset(box, 7), sms.length), inset(box, 7));
  const choose = (index: number | undefined) => onSelect(withDisplay(selection, { sm: index }));
  const slider = asSlider({
    label: 'SM in the close-up',
    value: sm,
    count: sms.length,
    text: `SM ${sm}, ${plural(sms[sm].resident, 'block')}`,
    down: boxes.filter(({ y }) => y === boxes[0].y).length,
    onMove: choose,
  });
  return (
    <g className="hue-device v-pressable" {...slider}>
      {!detailed && <rect className="m-outer m-plain" data-lit={part === 'sms'} {...box} rx={9} />}
      {boxes.map((tile, index) => {
        const { resident, places } = sms[index];
        const filled =
          launch && resident > 0 ? Math.max(2, (tile.height * resident) / launch.blocksPerSm) : 0;
        return (
          <g
            key={index}
            data-sm={index}
            data-resident={resident}
            onClick={() => choose(selection.display?.sm === index ? undefined : index)}
          >
            <rect className={detailed ? 'm-sm' : 'm-sm m-sm-tile'} {...tile} rx={detailed ? 7 : 2} />
            {detailed ? (
              <SmRow index={index} places={places} box={tile} />
            ) : (
              <rect className="v-solid" {...tile} y={bottom(tile) - filled} height={filled} rx={2}>
                <title>{`SM ${index}: ${plural(resident, 'block')}`}</title>
              </rect>
            )}
            {index === sm && launch?.phase === 'running' && (
              <rect className="v-outline" {...tile} rx={detailed ? 7 : 2} />
            )}
          </g>
        );
      })}
    </g>
  );
}
