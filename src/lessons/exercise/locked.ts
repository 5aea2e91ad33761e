// Tells a submission's own code from the exercise's, by tokens, so that reformatting and comments change nothing.
import type { Span } from '../../engine';
import { lex, type Token } from '../../engine/tokens';
import type { SourceText } from '../../share';
import type { Listing } from '../model';

/** Why a submission is not an answer to the exercise at all. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly file?: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Stands where a preprocessor line ends, the one place where a line break has a meaning. */
const LINE_END = '\n';
const BRACKETS = new Map(Object.entries({ '{': 1, '(': 1, '[': 1, '}': -1, ')': -1, ']': -1 }));

interface Word {
  readonly text: string;
  readonly span: Span;
  readonly startsDirective: boolean;
}

function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let inDirective = false;
  lex(text, 0).tokens.forEach((token: Token, index, tokens) => {
    if (token.startsLine && inDirective)
      words.push({ text: LINE_END, span: tokens[index - 1].span, startsDirective: false });
    const startsDirective = token.startsLine && token.text === '#';
    if (token.startsLine) inDirective = startsDirective;
    if (token.kind !== 'end') words.push({ text: token.text, span: token.span, startsDirective });
  });
  return words;
}

const depthOf = (words: readonly Word[]): number =>
  words.reduce((sum, { text }) => sum + (BRACKETS.get(text) ?? 0), 0);

/** The locked stretches of a file, one more than its regions, how each region leaves the brackets, and what they define. */
function stretchesOf({ text, editable }: Listing) {
  const words = wordsOf(text);
  const within = (from: number, to: number) =>
    words.filter(({ span }) => span.line >= from && span.line <= to);
  return {
    locked: [...editable, { from: Infinity }].map(({ from }, index) =>
      within(index > 0 ? editable[index - 1].to + 1 : 1, from - 1),
    ),
    depths: editable.map(({ from, to }) => depthOf(within(from, to))),
    macros: editable.flatMap(({ from, to }) => directivesOf(within(from, to)).map(macroOf)),
  };
}

/** Which places in some files are the exercise's own. */
export class Locks {
  /** From a locked token's place to its position among all locked tokens, which is the same in any answer. */
  private readonly positions = new Map<string, number>();

  /** `files` are in the order of `solution`'s. Throws a `Refusal` if they tamper with what is locked. */
  constructor(solution: readonly Listing[], files: readonly SourceText[]) {
    const stretches = solution.map(stretchesOf);
    const lockedNames = new Set(stretches.flatMap(({ locked }) => locked.flat().map(({ text }) => text)));
    // The exercise may be to define a macro that the locked code uses.
    const allowed = new Set(stretches.flatMap(({ macros }) => macros));
    stretches.forEach(({ locked, depths }, file) => {
      const { name, text } = files[file];
      const words = wordsOf(text);
      let at = 0;
      locked.forEach((stretch, index) => {
        const start =
          index === 0 ? 0 : findStretch(words, at, stretch, depths[index - 1], index === depths.length);
        const wrong = stretch.findIndex((word, i) => words.at(start + i)?.text !== word.text);
        if (wrong >= 0) throw changed(name, words.at(start + wrong) ?? words.at(-1), stretch[wrong]);
        checkDirectives(
          name,
          words.slice(at, start),
          (macro) => lockedNames.has(macro) && !allowed.has(macro),
        );
        at = start + stretch.length;
        for (const { span } of words.slice(start, at))
          this.positions.set(`${file} ${span.line} ${span.column}`, this.positions.size);
      });
      if (at < words.length)
        throw new Refusal('There is code after the end of the locked program.', name, words[at].span.line);
    });
  }

  /** Undefined where the span starts in the student's own code. */
  positionOf(span: Span | undefined): number | undefined {
    return span && this.positions.get(`${span.file} ${span.line} ${span.column}`);
  }
}

function changed(file: string, found: Word | undefined, wanted: Word): Refusal {
  const spell = ({ text }: Word) => (text === LINE_END ? 'the end of the line' : `\`${text.slice(0, 40)}\``);
  if (!found) return new Refusal('The file holds no code.', file);
  return new Refusal(`The locked code was changed: expected ${spell(wanted)} here.`, file, found.span.line);
}

/**
 * Where the locked stretch after a region starts: the first full match with the brackets as the solution leaves them.
 * With unbalanced brackets, the compiler has the better message. With no match, the longest shows what was changed.
 */
function findStretch(
  words: readonly Word[],
  from: number,
  stretch: readonly Word[],
  depth: number,
  last: boolean,
): number {
  let best = { start: from, matched: -1 };
  let open = 0;
  for (let start = from; start <= words.length; start++) {
    let matched = 0;
    while (matched < stretch.length && words.at(start + matched)?.text === stretch[matched].text) matched++;
    const full = matched === stretch.length;
    if (full && (last ? start + matched === words.length : open === depth)) return start;
    if (matched > best.matched) best = { start, matched };
    open += BRACKETS.get(words.at(start)?.text ?? '') ?? 0;
  }
  return best.start;
}

function directivesOf(words: readonly Word[]): Word[][] {
  const directives: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of words) {
    if (word.startsDirective) directives.push((open = []));
    open?.push(word);
    if (word.text === LINE_END) open = undefined;
  }
  return directives;
}

const macroOf = ([, kind, name]: readonly Word[]): string | undefined =>
  kind?.text === 'define' || kind?.text === 'undef' ? name?.text : undefined;

/** A region's preprocessor lines must not reach into the locked code. */
function checkDirectives(file: string, region: readonly Word[], isLocked: (macro: string) => boolean): void {
  let conditions = 0;
  const refuse = (message: string, { span }: Word) => new Refusal(message, file, span.line);
  const directives = directivesOf(region);
  for (const directive of directives) {
    const [hash, { text: kind } = hash] = directive;
    const macro = macroOf(directive);
    if (directive.at(-1)?.text !== LINE_END) throw refuse('This line runs on into the locked code.', hash);
    if (macro !== undefined && isLocked(macro))
      throw refuse(
        `The locked code uses \`${macro}\`, so it cannot be redefined. Choose another name.`,
        hash,
      );
    if (macro !== undefined && depthOf(directive) !== 0)
      throw refuse("A macro's brackets must balance.", hash);
    if (kind === 'line' || /^\d/.test(kind)) throw refuse('`#line` is not allowed in an exercise.', hash);
    if (/^if/.test(kind)) conditions++;
    if (/^(el|endif)/.test(kind) && conditions === 0)
      throw refuse(`This \`#${kind}\` has no \`#if\` in your code.`, hash);
    if (kind === 'endif') conditions--;
  }
  if (conditions > 0)
    throw refuse('An `#if` in your code has no `#endif` before the locked code.', directives[0][0]);
}
