import { wordSet } from '../lex/keywords';
import type { Sources } from './sources';

const ALGORITHMS = wordSet(`
  sort stable_sort find find_if count count_if transform reverse generate for_each unique remove_if shuffle
  min_element max_element all_of any_of none_of clamp`);

export const PRELUDE = 'ww/prelude.h';
const usesStd = (use: string) => new RegExp(`(?:\\bstd::|namespace std\\b[^]*[^\\w:])${use}`);
/** Visible without an include, like the prelude, but read only for a program whose text may need them. */
const ON_DEMAND = [
  { name: 'ww/std/implicit.h', neededBy: /\bstd\b/ },
  { name: 'ww/gcc-atomics.h', neededBy: /\b__(?:sync|atomic)_[a-z]/ },
  { name: 'ww/cuda/texture-references.h', neededBy: /\btexture\s*<\s*(?:float|int|u|char|short|signed)/ },
];

/** `--extended-lambda` brings in <functional>, which brings the others, and so do many of the real headers. */
const BROUGHT_ALONG = [
  { name: 'functional', neededBy: usesStd('function\\s*<') },
  { name: 'vector', neededBy: usesStd('vector\\s*<') },
  { name: 'array', neededBy: usesStd('array\\s*<') },
  { name: 'unordered_map', neededBy: usesStd('unordered_map\\s*<') },
  { name: 'tuple', neededBy: usesStd('(?:tuple\\s*<|(?:make_tuple|tie)\\s*\\()') },
  { name: 'algorithm', neededBy: new RegExp(`\\bstd::(?:${[...ALGORITHMS].join('|')})\\s*\\(`) },
];
const EXTENDED_LAMBDA = /\]\s*(?:\([^()]*\)\s*)?__(?:host|device)__/;
/** Any header but these, which are known to bring neither <vector> nor <algorithm>. */
const RICH_INCLUDE =
  /#\s*include\s*(?!\s|<(?:[a-z]+\.h|sys\/\w+\.h|c(?:std\w+|math|time|string|assert|limits|float|ctype)|cuda_runtime\.h|iostream|iomanip|[fs]stream|string|chrono|numeric|map|vector)>)/;
const OFTEN_FORGOTTEN = new Set(['vector', 'algorithm']);

/** The headers to read before the program's first line. */
export function implicitHeaders(sources: Sources): string[] {
  const mayBringMore = sources.mention(EXTENDED_LAMBDA) || sources.mention(RICH_INCLUDE);
  const brought = BROUGHT_ALONG.filter(({ name }) => mayBringMore || !OFTEN_FORGOTTEN.has(name));
  const needed = [...ON_DEMAND, ...brought].filter(({ neededBy }) => sources.mention(neededBy));
  return [PRELUDE, ...needed.map(({ name }) => name)];
}
