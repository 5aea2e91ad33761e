// Finds the constant that makes a program too large or too slow to run here.
import { lex } from '../compiler/lex/lexer';
import { decodeNumber } from '../compiler/lex/number-literal';
import { isWord, spell, type Token } from '../compiler/lex/token';
import { joinSpans } from '../compiler/spans';
import type { Fix } from '../ir/diagnostic';
import type { Module } from '../ir/module';

/** `#define NAME tokens`, or `NAME = tokens`. */
interface Definition {
  readonly name: string;
  readonly tokens: readonly Token[];
}

interface Constant extends Definition {
  readonly value: number;
}

const SMALLEST = 128;
/** Below this it is probably the side of a matrix, and so counts twice or three times over. */
const SMALLEST_LENGTH = 50_000;
const NOT_A_SIZE = /block|thread|tile|warp|seed|mask|mod|prime|bins?$/i;
const ALLOCATES = /alloc|^new$|vector$/i;

function definitionsIn(tokens: readonly Token[]): Definition[] {
  return tokens.flatMap((token, at) => {
    const isMacro = tokens[at - 1]?.text === 'define' && tokens[at - 2]?.text === '#';
    if (token.kind !== 'identifier' || (!isMacro && tokens[at + 1].text !== '=')) return [];
    const start = at + (isMacro ? 1 : 2);
    let end = start;
    for (let depth = 0; tokens[end].kind !== 'end'; end++) {
      const { text, startsLine } = tokens[end];
      depth += Number(text === '(') - Number(text === ')');
      if (isMacro ? startsLine : depth < 0 || text === ';' || (text === ',' && depth === 0)) break;
    }
    return { name: token.text, tokens: tokens.slice(start, end) };
  });
}

function literalValue(token: Token): number {
  const literal = decodeNumber(token);
  return literal.kind === 'integer' || literal.kind === 'floating' ? Number(literal.value) : NaN;
}

/** A literal, or a product or shift of them. Of `argc > 1 ? atoi(argv[1]) : 1024`, the default. */
function asConstant({ name, tokens: all }: Definition): Constant | undefined {
  const tokens = all.slice(all.findLastIndex(({ text }) => text === ':') + 1);
  const shape = tokens.map(({ kind, text }) => (kind === 'number' ? 'n' : text)).join('');
  if (!/^(\(*n\)*(\*|<<))*\(*n\)*$/.test(shape) || shape.split('(').length !== shape.split(')').length)
    return undefined;
  const terms = tokens.filter(({ text }) => text !== '(' && text !== ')');
  const value = terms.reduce((product, token, at) => {
    if (token.kind !== 'number') return product;
    return product * (terms[at - 1]?.text === '<<' ? 2 ** literalValue(token) : literalValue(token));
  }, 1);
  return Number.isInteger(value) && value >= SMALLEST ? { name, tokens, value } : undefined;
}

/** The names in statements that `begins` picks, and those that they are worked out from. */
function namesBehind(
  tokens: readonly Token[],
  definitions: readonly Definition[],
  begins: (token: Token, at: number) => string | false,
): Set<string> {
  const names = new Set<string>();
  let until: string | false = false;
  for (const [at, token] of tokens.entries()) {
    if (until && isWord(token)) names.add(token.text);
    until = token.text === until ? false : until || begins(token, at);
  }
  for (const name of names) {
    for (const definition of definitions)
      if (definition.name === name) definition.tokens.filter(isWord).forEach(({ text }) => names.add(text));
  }
  return names;
}

function smaller(value: number): number {
  if (value < SMALLEST_LENGTH) return value > 4096 ? 512 : Math.max(32, Math.floor(value / 128) * 32);
  const base = value % 1000 === 0 ? 10 : 2;
  let shrunk = value;
  while (shrunk > Math.min(2 ** 20, value / 50)) shrunk = Math.ceil(shrunk / base);
  return shrunk;
}

/** The new text keeps the type of the old, and its form if that is a shift. */
function respell({ tokens, value }: Constant): string {
  const shrunk = smaller(value);
  const first = tokens.find(({ kind }) => kind === 'number')?.text ?? '';
  if (/^[\d.]*(\.|\de)/i.test(first)) return `${shrunk}.0`;
  const suffix = /[ul]*$/i.exec(first)?.[0] ?? '';
  if (!tokens.some(({ text }) => text === '<<') || !Number.isInteger(Math.log2(shrunk)))
    return `${shrunk}${suffix}`;
  const shift = `1${suffix} << ${Math.log2(shrunk)}`;
  return tokens[0].text === '(' ? `(${shift})` : shift;
}

/** An edit that makes the program's largest size, or else its longest loop, much smaller. Equal constants go together. */
export function suggestShrink({ module }: { readonly module: Module }): Fix | undefined {
  const tokens = module.files.flatMap(({ text, library }, file) => (library ? [] : lex(text, file).tokens));
  const definitions = definitionsIn(tokens);
  const isArray = (at: number) =>
    tokens[at].text === '[' && at > 1 && isWord(tokens[at - 2]) && tokens[at - 2].text !== 'return';
  const sizes = namesBehind(tokens, definitions, ({ text }, at) =>
    ALLOCATES.test(text) || (text === '<<' && tokens[at + 1].text === '<') ? ';' : isArray(at) && ']',
  );
  const bounds = namesBehind(tokens, definitions, ({ text }) => (text === 'for' || text === 'while') && ')');
  const constants = definitions
    .flatMap((definition) => asConstant(definition) ?? [])
    .filter(({ name }) => !NOT_A_SIZE.test(name) && (sizes.has(name) || bounds.has(name)));
  const weight = ({ name, value }: Constant) =>
    sizes.has(name) && value < SMALLEST_LENGTH ? value ** 1.5 : value;
  const largest = constants.toSorted((a, b) => weight(b) - weight(a)).at(0);
  if (!largest) return undefined;

  const chosen = constants.filter(
    ({ name, value }) => value === largest.value && sizes.has(name) === sizes.has(largest.name),
  );
  const names = [...new Set(chosen.map(({ name }) => `\`${name}\``))];
  return {
    title: `Change ${new Intl.ListFormat('en-GB').format(names)} from ${spell(largest.tokens)} to ${respell(largest)}`,
    edits: chosen.map((constant) => ({
      span: joinSpans(constant.tokens[0].span, constant.tokens[constant.tokens.length - 1].span),
      text: respell(constant),
    })),
  };
}
