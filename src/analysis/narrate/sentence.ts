/** Where something lives or runs. Each is a colour token of the page. */
export type Hue = 'host' | 'device' | 'global' | 'shared' | 'constant' | 'local' | 'hazard';

/** A run of words. Plain unless it is `code` (a name from the program) or `strong` (the point being made). */
export interface Part {
  readonly text: string;
  readonly style?: 'code' | 'strong';
  readonly hue?: Hue;
}

export type Sentence = readonly Part[];

type Piece = string | number | Part | Sentence;

/** A template tag that keeps the parts that it is given, and groups the digits of numbers. */
export function say(words: TemplateStringsArray, ...pieces: readonly Piece[]): Sentence {
  const parts = words.flatMap((text, index) => [{ text }, ...toParts(pieces[index] ?? '')]);
  return parts.filter((part) => part.text !== '');
}

function toParts(piece: Piece): Sentence {
  if (typeof piece === 'string') return [{ text: piece }];
  if (typeof piece === 'number') return [{ text: grouped(piece) }];
  return 'text' in piece ? [piece] : piece;
}

export function code(text: string, hue?: Hue): Part {
  return { text, style: 'code', hue };
}

export function strong(text: string, hue?: Hue): Part {
  return { text, style: 'strong', hue };
}

/** Made when first needed, since loading the locale data takes a sixth of a short run. */
let grouping: Intl.NumberFormat | undefined;

export function grouped(count: number): string {
  return (grouping ??= new Intl.NumberFormat('en-US')).format(count);
}

/** `1 lane`, `2,048 lanes`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function plainText(sentence: Sentence): string {
  return sentence.map((part) => part.text).join('');
}

/** Ends a sentence with a message whose names are in backticks. */
export function fromMessage(message: string): Sentence {
  const parts = message.replace(/\.?$/, '.').split('`');
  return parts.map((text, index) => (index % 2 === 1 ? code(text) : { text }));
}
