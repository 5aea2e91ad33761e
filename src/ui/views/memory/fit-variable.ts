// A variable's name and value in one pill. The name matters more: the value is also in the editor and on hover.
import { codeWidth, fitName, fitValue, SNUG_ADVANCE } from '../parts/text';

/** A name is never cut shorter than this to make way for a value. */
const LEAST_NAME = 8;
const LEAST_FRACTION = 4;
const LEAST_WORD = 7;

const widthOf = (characters: number) => codeWidth(' ') * (characters + 0.5);

/** The value in `room` characters, or else as short as it can be and still be true. */
function shorten(value: string, room: number): string {
  const tight = value.replaceAll(' × ', '×').replaceAll(', ', ',');
  if (value.length <= room) return value;
  if (tight.length <= room) return tight;
  if (value === 'true' || value === 'false') return value[0].toUpperCase();
  if (value.startsWith('{')) return '{…}';
  if (value.startsWith('"')) return `${value.slice(0, Math.max(1, room - 2))}…"`;
  if (value.startsWith('→')) return room > LEAST_NAME ? fitValue(value, widthOf(room)) : '→…';
  if (!Number.isFinite(Number(value)))
    return room >= LEAST_WORD && /^[a-z]/i.test(value) ? fitValue(value, widthOf(room)) : tight;
  const rounded = fitValue(value, widthOf(Math.max(room, LEAST_FRACTION)));
  if (!rounded.endsWith('…') && !/^-?0\.0*$/.test(rounded)) return rounded;
  const rough = `≈${Number(value).toExponential(1).replace('+', '')}`;
  return rough.length < value.length ? rough : value;
}

/** An `optional` value is left out sooner than any of the name. */
export function fitVariable(name: string, value: string, width: number, optional = false) {
  if (codeWidth(name + value) <= width) return { name, value, snug: false };
  const room = Math.floor(width / SNUG_ADVANCE);
  const short = shorten(value, room - name.length);
  const fits = Math.min(name.length, optional ? Infinity : LEAST_NAME) + short.length <= room;
  const shown = fits ? short : optional ? '' : '…';
  return { name: fitName(name, widthOf(room - shown.length)), value: shown, snug: true };
}
