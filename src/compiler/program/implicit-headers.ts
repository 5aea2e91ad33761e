import { wordSet } from '../lex/keywords';
import type { Sources } from './sources';

const ALGORITHMS = wordSet(`
  sort stable_sort find find_if count count_if transform reverse generate for_each unique remove_if shuffle
  min_element max_element all_of any_of none_of clamp`);

const PRELUDE = 'ww/prelude.h';
const usesStd = (use: string) => new RegExp(`(?:\\bstd::|namespace std\\b[^]*[^\\w:])${use}`);
/** Visible without an include, like the prelude, but read only for a program whose text may need them. */
const ON_DEMAND = [
  { name: 'ww/std/implicit.h', neededBy: /\bstd\b/ },
  // `--extended-lambda` brings in <functional>, and that brings the others.
  { name: 'functional', neededBy: usesStd('function\\s*<') },
  { name: 'vector', neededBy: usesStd('vector\\s*<') },
  { name: 'array', neededBy: usesStd('array\\s*<') },
  { name: 'unordered_map', neededBy: usesStd('unordered_map\\s*<') },
  { name: 'tuple', neededBy: usesStd('(?:tuple\\s*<|(?:make_tuple|tie)\\s*\\()') },
  { name: 'algorithm', neededBy: new RegExp(`\\bstd::(?:${[...ALGORITHMS].join('|')})\\s*\\(`) },
  { name: 'ww/cuda/texture-references.h', neededBy: /\btexture\s*<\s*(?:float|int|u|char|short|signed)/ },
];

/** The headers to read before the program's first line. */
export function implicitHeaders(sources: Sources): string[] {
  return [PRELUDE, ...ON_DEMAND.filter(({ neededBy }) => sources.mention(neededBy)).map(({ name }) => name)];
}
