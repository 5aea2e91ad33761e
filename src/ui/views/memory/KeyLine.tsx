import type { BufferScene, MemoryScene } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { isNarrow, right, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { firstFitting, fitWords, wordsWidth } from '../parts/text';
import { buttonWidth, TextButton } from '../parts/TextButton';
import { cornerPath } from './BufferPicture';
import { blocksPerHue, ownerUnit, showsAccesses } from './shades';

export const KEY_LINE = 26;
const SWATCH = 11;

/** What the colours mean, from the fullest wording to the shortest. */
function colourKey(buffers: readonly BufferScene[]): string[] {
  const { paint } = buffers.find(showsAccesses) ?? {};
  const binned = buffers.some((buffer) => showsAccesses(buffer) && buffer.elementsPerCell > 1);
  if (paint?.kind === 'owner') {
    const together = blocksPerHue(paint, binned);
    const unit = together > 1 ? `run of ${formatCount(together)} blocks` : ownerUnit(paint);
    const hues =
      unit === 'thread' ? 'a hue for each thread' : `a hue for each ${unit}, stronger for its later threads`;
    return [
      `Last writer, or only reader: ${hues}. Grey is several readers.`,
      `Owners: ${hues}.`,
      `Owners by ${unit}.`,
    ];
  }
  return paint ? [`Stronger cells have had more ${paint.kind}.`, `Counts of ${paint.kind}.`] : [];
}

interface Props extends Selecting {
  readonly memory: MemoryScene;
  readonly box: Box;
}

/** Says that the picture is of an earlier step than the last, which is shown. */
export function RememberedLine({
  step,
  box,
  onSeek,
}: {
  step: number;
  box: Box;
  onSeek: (step: number) => void;
}) {
  const back = isNarrow(box.width) ? 'Go there' : 'Go to that step';
  const then = `step ${formatCount(step)}`;
  const wordings = [
    `The program has ended, and its memory is gone. This is what it held at ${then}.`,
    `Gone now. It held this at ${then}.`,
    `As at ${then}.`,
  ];
  return (
    <g data-remembered={step}>
      <text className="v-ink" x={box.x} y={box.y + 8}>
        {firstFitting(wordings, box.width - buttonWidth(back) - 8)}
      </text>
      <TextButton text={back} end={right(box)} y={box.y + 8} onPress={() => onSeek(step)} />
    </g>
  );
}

/** Explains the owners, the counts or the chosen thread's trail, and how much of the launch they cover. */
export function KeyLine({ memory, box, selection, onSelect }: Props) {
  const { coverage, thread, open, global, host, others } = memory;
  const buffers = open ? [open] : [global, ...others, host].flatMap((region) => region.buffers);
  const trailed = thread !== undefined && selection.warp !== undefined && selection.lane !== undefined;
  const release = box.width > 600 ? 'Follow the running warp' : 'Follow';
  const y = box.y + 8;
  const keys = trailed ? ['read', 'wrote'] : [];
  const keyWidth = SWATCH + 8 + wordsWidth('wrote') + 14;
  const x = box.x + keys.length * keyWidth;
  const room = right(box) - x - (selection.warp ? buttonWidth(release) + 8 : 0);
  const colours = colourKey(buffers);
  const subjects = trailed
    ? [`By ${thread}.`, '']
    : colours.length > 0
      ? colours
      : selection.warp
        ? ['The focus is held on one warp.']
        : ['No access to colour by.'];
  const covers = coverage ? [` Covers ${coverage.text}.`, coverage.whole ? '' : ' Partial.'] : [''];
  const pairs =
    coverage?.whole === false
      ? covers.flatMap((end) => subjects.map((start) => start + end))
      : subjects.flatMap((start) => covers.map((end) => start + end));
  return (
    <g data-coverage={coverage && (coverage.whole ? 'whole' : 'part')}>
      {keys.map((word, index) => {
        const swatch = { x: box.x + index * keyWidth + 1, y: y - SWATCH / 2, width: SWATCH, height: SWATCH };
        return (
          <g key={word}>
            <rect className="v-trail" {...swatch} />
            {index > 0 && <path className="v-spot" d={cornerPath(swatch)} />}
            <text x={right(swatch) + 6} y={y}>
              {word}
            </text>
          </g>
        );
      })}
      <text className={coverage?.whole === false ? 'v-ink v-bold' : undefined} x={x} y={y}>
        {firstFitting(pairs, room) || fitWords(pairs[pairs.length - 1], room)}
      </text>
      {selection.warp && (
        <TextButton
          text={release}
          end={right(box)}
          y={y}
          onPress={() => onSelect({ ...selection, warp: undefined })}
        />
      )}
    </g>
  );
}
