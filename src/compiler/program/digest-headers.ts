// Run by the build. Reads all our headers in full, and notes where each name is declared.
import type { Diagnostic } from '../../ir/diagnostic';
import { keysDeclaredBy } from '../check/declarations/lazy';
import { declaredName } from '../check/templates/out-of-line';
import { DEFAULT_ARCH, type HeaderLibrary } from '../input';
import { makeToken, type Token } from '../lex/token';
import { parse } from '../parse';
import type { Declaration } from '../parse/ast';
import { type Entry, type NameKind, NameTable, type Scope } from '../parse/name-table';
import { type Digest, type Excerpt, type Gap, GAP_MARK, type NamesByKind } from '../preprocess/digest';
import { MacroLayer } from '../preprocess/macro-layer';
import type { Source } from '../preprocess/open-file';
import { preprocess } from '../preprocess/preprocessor';
import { PRELUDE } from './implicit-headers';
import { Library } from './library';

/** Lines that a digest cuts out: a `#define`, or declarations. */
interface Cut {
  readonly first: number;
  readonly last: number;
  readonly macro?: string;
  readonly keys?: readonly string[];
  readonly entries?: readonly (readonly [string, Entry])[];
}

/** What reading one header showed. */
interface Reading {
  readonly cuts: Cut[];
  readonly members: NamesByKind;
}

/** Any other makes a header depend on where it is included, so it is read each time. */
const PLAIN_DIRECTIVE = /^(?:define|undef|include|pragma once)\b/;

function addName(names: NamesByKind, name: string, kind: NameKind): void {
  if (!names[kind]?.includes(name)) (names[kind] ??= []).push(name);
}

class MemberRecorder extends NameTable {
  constructor(
    parent: NameTable | undefined,
    private readonly members: NamesByKind,
  ) {
    super(parent);
  }

  override declareMember(name: string, kind: NameKind): void {
    addName(this.members, name, kind);
    super.declareMember(name, kind);
  }
}

/** By header name. Throws if a header has a mistake. */
export function digestHeaders(headers: HeaderLibrary, names: readonly string[]): Map<string, Digest> {
  const library = new Library({ ...headers, digest: undefined }, 0, DEFAULT_ARCH);
  const readings = readAll(library, [PRELUDE, ...names]);
  return new Map(
    library.files.flatMap(({ name, text }, index) => {
      const source = library.source(name);
      const digest = source && digestOf(source, text, readings[index]);
      return digest ? [[name, digest] as const] : [];
    }),
  );
}

function readAll(library: Library, headerNames: readonly string[]): Reading[] {
  const readings: Reading[] = [];
  const readingOf = (file: number) => (readings[file] ??= { cuts: [], members: {} });
  const report = ({ message, span }: Diagnostic) => {
    throw new Error(`${library.files[span.file].name}:${span.line}: ${message}`);
  };
  const macros = new MacroLayer(library.predefined);
  const once = new Set<number>();
  let names: NameTable | undefined;
  for (const source of headerNames.flatMap((name) => library.source(name) ?? [])) {
    if (once.has(source.index)) continue;
    const preprocessed = preprocess(source, library.hostFor(macros, once, report));
    for (const tokens of splitByFile(preprocessed.tokens)) {
      const { cuts, members } = readingOf(tokens[0].span.file);
      names = new MemberRecorder(names, members);
      const { declarations, diagnostics } = parse({ ...preprocessed, tokens }, names, true);
      diagnostics.forEach(report);
      const nodes = declarations.map(({ declaration }) => declaration);
      cuts.push(...findCuts(nodes, names, names.global, 0, Infinity));
    }
  }
  return library.files.map((_, file) => readingOf(file));
}

function splitByFile(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [];
  for (const token of tokens.slice(0, -1)) {
    if (parts.at(-1)?.[0].span.file !== token.span.file) parts.push([]);
    parts[parts.length - 1].push(token);
  }
  return parts.map((part) => [...part, makeToken('end', '', part[part.length - 1].span)]);
}

/** The declarations that have lines to themselves, between the lines `open` and `close`, and can wait to be named. */
function findCuts(
  nodes: readonly Declaration[],
  names: NameTable,
  scope: Scope,
  open: number,
  close: number,
) {
  const sharingLines: { first: number; last: number; nodes: Declaration[] }[] = [];
  for (const node of nodes) {
    const { line, endLine } = node.span;
    const previous = sharingLines.at(-1);
    if (previous && line <= previous.last) {
      previous.nodes.push(node);
      previous.last = Math.max(previous.last, endLine);
    } else {
      sharingLines.push({ first: line, last: endLine, nodes: [node] });
    }
  }
  return sharingLines.flatMap(({ first, last, nodes: together }): Cut[] => {
    const [node] = together;
    if (first <= open || last >= close) return [];
    if (together.length === 1 && (node.kind === 'namespace' || (node.kind === 'linkage' && node.braced))) {
      const inner =
        node.kind === 'linkage' ? scope : names.declaredIn(scope, node.name?.text ?? '', true)?.scope;
      return inner ? findCuts(node.declarations, names, inner, first, last) : [];
    }
    const keys = [...new Set(together.flatMap(keysDeclaredBy))];
    if (keys.length === 0 || !together.every(canWait)) return [];
    const entries = keys.flatMap((key) => {
      const entry = names.declaredIn(scope, key);
      return [entry?.hidden, entry].flatMap((each) => (each ? [[key, each] as const] : []));
    });
    return [{ first, last, keys, entries }];
  });
}

function canWait(node: Declaration): boolean {
  if (node.kind === 'empty') return true;
  return keysDeclaredBy(node).length > 0 && !declaredName(node)?.qualifiers.length;
}

function directivesOf({ lexed: { tokens } }: Source) {
  return tokens.flatMap(({ text, startsLine, span }, at) => {
    if (text !== '#' || !startsLine) return [];
    let end = at + 1;
    while (!tokens[end].startsLine) end++;
    const words = tokens.slice(at + 1, end).map((token) => token.text);
    return { first: span.line, last: tokens[end - 1].span.endLine, words };
  });
}

function digestOf(source: Source, text: string, { cuts, members }: Reading): Digest | undefined {
  const directives = directivesOf(source);
  if (!directives.every(({ words }) => PLAIN_DIRECTIVE.test(words.join(' ')))) return undefined;
  const lines = text.split('\n');
  const definitions = directives.flatMap(({ first, last, words }): Cut[] =>
    words[0] === 'define' ? [{ first, last, macro: words[1] }] : [],
  );
  const allCuts = [...cuts, ...definitions].sort((a, b) => a.first - b.first);
  const skeleton = lines.map((line) => (/^\s*\/\//.test(line) ? '' : line));
  for (const { first, last } of allCuts) skeleton.fill('', first - 1, last);
  // An `#undef` in the middle of a class must hold even if the class is never read.
  for (const { first, words } of directives) if (words[0] === 'undef') skeleton[first - 1] = lines[first - 1];

  const gaps: Gap[] = [];
  let previous = 0;
  for (const cut of allCuts) {
    const last = gaps.at(-1);
    const definesLate = cut.macro !== undefined && last?.groups.length;
    if (!last || definesLate || skeleton.slice(previous, cut.first).some((line) => line.trim() !== '')) {
      skeleton[cut.first - 1] = GAP_MARK;
      gaps.push({ macros: [], groups: [], names: {} });
    }
    addToGap(gaps[gaps.length - 1], cut);
    previous = cut.first;
  }
  return { skeleton: skeleton.join('\n').trimEnd(), gaps, members };
}

function addToGap(
  { macros, groups, names }: Gap,
  { first, last, macro, keys = [], entries = [] }: Cut,
): void {
  const excerpt: Excerpt = { line: first, count: last - first + 1 };
  if (macro) return void macros.push({ ...excerpt, name: macro });
  const types: NamesByKind = {};
  for (const [name, { kind, scope }] of entries) addName(scope ? types : names, name, kind);
  const previous = groups.at(-1);
  // Overloads are needed together.
  if (previous && previous.line + previous.count === first && previous.keys.join() === keys.join())
    groups[groups.length - 1] = { ...previous, count: previous.count + excerpt.count };
  else groups.push({ ...excerpt, keys, types: Object.keys(types).length > 0 ? types : undefined });
}
