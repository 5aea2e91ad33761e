import type { Span } from '../../ir/span';
import { describeArguments, describeType, qualifiedName } from '../check/model';
import { lookupQualified } from '../check/names/lookup';
import type { Meaning } from '../check/names/symbols';
import { normalizeText } from '../lex/spliced-text';
import { spell, type Token } from '../lex/token';
import type { Analysis } from './analysis';
import { VARIANT_EXPLANATIONS } from './explanations';
import { tokenBefore } from './token-list';
import type { NameKind } from './types';

const SPACE_KEYWORDS = {
  host: '',
  device: '__device__ ',
  both: '__host__ __device__ ',
  kernel: '__global__ ',
};

/** In our headers: a macro that declared the members before, attributes, and internal namespaces. */
const HEADER_NOISE = /^.*__WW_\w+(?:\(.*?\))? |\[\[.*?\]\] ?|\binline |__ww::/g;

export function kindOf(meaning: Meaning): NameKind {
  switch (meaning.kind) {
    case 'namespace':
      return 'namespace';
    case 'enumerator':
      return 'constant';
    case 'field':
    case 'indirect-field':
      return 'field';
    case 'variable':
    case 'variable-pack':
    case 'variable-template':
      return 'variable';
    case 'function':
      return meaning.space === 'kernel' ? 'kernel' : meaning.role === 'free' ? 'function' : 'method';
    case 'function-template':
      if (meaning.declaration.node.specifiers.keywords.has('__global__')) return 'kernel';
      return meaning.parent.kind === 'class' ? 'method' : 'function';
    case 'binding':
      return meaning.value.kind === 'value' ? 'constant' : 'type';
    default:
      return 'type';
  }
}

/** As C++. A function is shown as it was written, which keeps its aliases and default arguments. */
export function declarationOf(analysis: Analysis, meaning: Meaning): string {
  const { name } = meaning;
  switch (meaning.kind) {
    case 'namespace':
    case 'enum':
      return `${meaning.kind} ${qualifiedName(meaning)}`;
    case 'class':
      return `${meaning.key} ${describeType({ kind: 'class', entity: meaning, cv: 0 })}`;
    case 'enumerator':
      return `${describeType(meaning.type, name)} = ${meaning.value}`;
    case 'field':
      return describeType(meaning.type, name);
    case 'indirect-field':
      return describeType(meaning.path[meaning.path.length - 1].type, name);
    case 'variable': {
      const keyword = meaning.memory && !meaning.attributes?.special ? `__${meaning.memory}__ ` : '';
      return keyword + describeType(meaning.type, name);
    }
    case 'alias':
      return `using ${name} = ${describeType(meaning.type)}`;
    case 'binding':
      return `${name} = ${describeArguments([meaning.value]).slice(1, -1)}`;
    case 'variable-pack':
      return `${name}...`;
    case 'function':
      return (
        writtenHeading(analysis, meaning) ??
        SPACE_KEYWORDS[meaning.space] + describeType(meaning.type, name).replace(HEADER_NOISE, '')
      );
    default:
      return writtenHeading(analysis, meaning) ?? name;
  }
}

/** The tokens of a declaration, from its first up to its body or initializer. */
function headingTokens(analysis: Analysis, span: Span): readonly Token[] {
  const tokens = analysis.tokensOf(span.file);
  const name = tokenBefore(tokens, span) + 1;
  let start = name;
  while (start > 0 && !/^[;{}:]$/.test(tokens[start - 1].text) && !followsDirective(tokens, start)) start--;
  let end = name;
  for (let open = 0; tokens[end].kind !== 'end' && (open > 0 || !/^[;{:=]$/.test(tokens[end].text)); end++) {
    open += Number(tokens[end].text === '(') - Number(tokens[end].text === ')');
  }
  return tokens.slice(start, end);
}

function followsDirective(tokens: readonly Token[], index: number): boolean {
  if (!tokens[index].startsLine) return false;
  let first = index - 1;
  while (!tokens[first].startsLine) first--;
  return tokens[first].text === '#';
}

/** Nothing for a declaration that a macro or the compiler wrote. */
function writtenHeading(analysis: Analysis, { name, span, kind }: Meaning): string | undefined {
  const tokens = headingTokens(analysis, span);
  const at = tokens.findIndex((token) => token.span.line === span.line && token.span.column === span.column);
  if (tokens[at]?.text !== name || (kind === 'function' && !/^[(<]$/.test(tokens[at + 1]?.text)))
    return undefined;
  return spell(tokens).replace(HEADER_NOISE, '').replaceAll('( ', '(');
}

/** Remembered for our headers, whose files outlive an analysis. */
const linesOfFile = new WeakMap<object, string[]>();

/** The comment just above a declaration: `///` in our headers, and any `//` in the student's files. */
export function documentationAt(analysis: Analysis, span: Span): string | undefined {
  const file = analysis.files[span.file];
  const lines = linesOfFile.get(file) ?? normalizeText(file.text).split('\n');
  linesOfFile.set(file, lines);
  const comment = file.library ? /^\s*\/\/\/ ?(.*)/ : /^\s*\/\/+ ?(.*)/;
  let line = span.line - 1;
  while (/^\s*(?:template ?<.*>|\[\[.*\]\])\s*$/.test(lines[line - 1] ?? '')) line--;
  const found: string[] = [];
  for (let match; (match = comment.exec(lines[--line] ?? ''));) found.unshift(match[1]);
  return found.join(' ').trim() || undefined;
}

/** Overloads share the first comment among them. A parameter does not take its function's. */
export function documentationOf(analysis: Analysis, meanings: readonly Meaning[]): string | undefined {
  for (const meaning of meanings) {
    const isParameter =
      meaning.kind === 'binding' || (meaning.kind === 'variable' && meaning.storage === 'parameter');
    const text =
      isParameter || meaning.kind === 'namespace' ? undefined : documentationAt(analysis, meaning.span);
    if (text) return text;
  }
  return meanings.length > 0 ? variantDocumentation(analysis, meanings[0]) : undefined;
}

function variantDocumentation(analysis: Analysis, { name, parent, library }: Meaning): string | undefined {
  const variant = [...VARIANT_EXPLANATIONS].find(([ending]) => name.endsWith(ending));
  if (!variant || !library || parent?.kind !== 'namespace') return undefined;
  const [ending, difference] = variant;
  const base = lookupQualified(parent.scope, { name: name.slice(0, -ending.length) });
  const text = documentationOf(analysis, base);
  return text && `${text} ${difference}`;
}
