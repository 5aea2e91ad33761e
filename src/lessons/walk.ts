import type { Block, Inline, Part, Prose, Stage, Words } from './model';

/** Every block and every inline in some parts, outermost first. */
export function* piecesOf(parts: readonly (Part | Inline)[]): Generator<Part | Inline> {
  for (const part of parts) {
    yield part;
    if ('label' in part && part.label) yield* piecesOf(part.label);
    if ('words' in part) yield* piecesOf(part.words);
    if ('body' in part) yield* piecesOf(part.body);
    if (part.kind === 'list') yield* piecesOf(part.items.flat());
    if (part.kind === 'table') yield* piecesOf(part.rows.flat(2));
    if (part.kind === 'predict')
      yield* piecesOf([
        ...part.question,
        ...part.choices.flatMap(({ words, why }) => [...words, ...why]),
        ...part.reveal,
      ]);
  }
}

export function partsOf({ parts, exercise }: Stage): (Part | Block)[] {
  return [...parts, ...(exercise ? [...exercise.hints.flat(), ...exercise.explanation] : [])];
}

/** `values` are the stage's, already formatted. */
export function plainWords(words: Words, values: readonly string[] = []): string {
  return words
    .map((inline) => {
      if (inline.kind === 'value') return values[inline.index];
      if (inline.kind === 'break') return ' ';
      return 'words' in inline ? plainWords(inline.words, values) : inline.text;
    })
    .join('');
}

export function plainProse(prose: Prose, values: readonly string[] = []): string {
  return prose
    .map((block) => {
      if ('words' in block) return plainWords(block.words, values);
      if (block.kind === 'list') return block.items.map((item) => `- ${plainProse(item, values)}`).join('\n');
      if (block.kind === 'table')
        return block.rows.map((row) => row.map((cell) => plainWords(cell, values)).join(' | ')).join('\n');
      return block.kind === 'quote'
        ? plainProse(block.body, values)
        : block.kind === 'formula'
          ? block.text
          : '';
    })
    .join('\n');
}
