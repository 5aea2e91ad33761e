/** Layouts run without a browser, so text is measured by these advances at the label size of 12 px. */
const CODE_ADVANCE = 7.2;
/** Code in the class `v-snug`. */
export const SNUG_ADVANCE = 6.6;
const NARROW = /[ijlftrI.,:;()[\] ·|']/g;

export function codeWidth(text: string): number {
  return text.length * CODE_ADVANCE;
}

export function wordsWidth(text: string): number {
  const narrow = text.match(NARROW)?.length ?? 0;
  return narrow * 3.8 + (text.length - narrow) * 7.5;
}

export function fitCode(text: string, width: number): string {
  return cut(text, Math.floor(width / CODE_ADVANCE));
}

/** Names that begin alike are told apart by their ends, so the middle goes. */
export function fitName(name: string, width: number): string {
  const room = Math.floor(width / CODE_ADVANCE);
  if (name.length <= room || room < 5) return cut(name, room);
  const tail = Math.min(/\[\w+\]$/.exec(name)?.[0].length ?? Math.floor(room / 3), room - 2);
  return `${name.slice(0, room - tail - 1)}…${name.slice(-tail)}`;
}

export function fitWords(text: string, width: number): string {
  const needed = wordsWidth(text);
  return needed <= width ? text : cut(text, Math.floor((text.length * width) / needed) - 1);
}

/** The first wording that fits whole, or nothing. */
export function firstFitting(wordings: readonly string[], width: number): string {
  return wordings.find((text) => wordsWidth(text) <= width) ?? '';
}

/** Rounds away a fraction's last digits to fit. A whole number takes an exponent. Anything else is cut, with an ellipsis to say so. */
export function fitValue(value: string, width: number): string {
  const room = Math.floor(width / CODE_ADVANCE);
  if (value.length <= room) return value;
  if (value.startsWith('→ ')) return fitPointer(value.slice(2), room);
  if (/^-?\d+(\.\d+|(\.\d+)?e[-+]\d+)$/.test(value)) {
    for (let digits = room; digits > 1; digits--) {
      const rounded = Number(value).toPrecision(digits);
      if (rounded.length <= room) return rounded;
    }
  }
  if (/^-?\d+$/.test(value)) {
    const exact = Number(value).toExponential().replace('+', '');
    const rough = `≈${Number(value).toExponential(1).replace('+', '')}`;
    const wordings = Number.isSafeInteger(Number(value)) ? [exact, rough] : [rough];
    return wordings.find(({ length }) => length <= room) ?? cut(value, room);
  }
  if (value.startsWith('{') && room >= 3 && room < 6) return '{…}';
  const brief = (number: string) => `${Number(Number(number).toPrecision(2))}`;
  return cut(
    value.startsWith('{') ? value.replace(/\b\d{1,2}\.\d{2,}/g, brief).replaceAll(', ', ',') : value,
    room,
  );
}

/** A stump of a name says nothing, so a narrow cell keeps only the index. */
function fitPointer(target: string, room: number): string {
  if (target.length < room || room > 8) return `→${fitName(target, (room - 0.5) * CODE_ADVANCE)}`;
  const index = /\[\d+\]$/.exec(target)?.[0] ?? '';
  return cut(index.length < room ? `→${index}` : '→', room);
}

function cut(text: string, room: number): string {
  if (text.length <= room) return text;
  return room < 1 ? '' : `${text.slice(0, room - 1)}…`;
}

/** `5`, or `(1, 2)` where there is more than one dimension. */
export function placeName(index: number, [width, height, depth]: readonly [number, number, number]): string {
  if (height * depth === 1) return `${index}`;
  const place = [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
  return `(${place.slice(0, depth > 1 ? 3 : 2).join(', ')})`;
}
