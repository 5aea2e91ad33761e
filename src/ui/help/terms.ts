// The course's glossary, and the finding of its terms in the page's text.
import { create } from 'zustand';

export interface Glossary {
  /** By each of the term's names, in lower case. */
  readonly entries: ReadonlyMap<string, { readonly term: string; readonly meaning: string }>;
  readonly pattern: RegExp;
}

interface Described {
  readonly meaning: string;
  readonly also?: readonly string[];
}

export interface Mention {
  readonly term: string;
  readonly meaning: string;
  readonly range: Range;
}

export const useGlossary = create<Glossary | undefined>(() => undefined);

/** Read directly, since the lessons' own loader would bring their whole parser into every visit. */
export async function loadGlossary(): Promise<void> {
  const [{ parse }, response] = await Promise.all([import('yaml'), fetch('lessons/course.yaml')]);
  const { glossary } = parse(await response.text()) as { glossary: Record<string, string | Described> };
  const entries = new Map(
    Object.entries(glossary).flatMap(([term, entry]) => {
      const { meaning, also = [] }: Described = typeof entry === 'string' ? { meaning: entry } : entry;
      const shared = { term, meaning };
      return [term, ...also].map((name) => [name.toLowerCase(), shared] as const);
    }),
  );
  const longestFirst = [...entries.keys()]
    .sort((a, b) => b.length - a.length)
    .map((term) => term.replace(/\W/g, '\\$&'));
  useGlossary.setState(
    { entries, pattern: new RegExp(`\\b(${longestFirst.join('|')})(?:e?s)?\\b`, 'gi') },
    true,
  );
}

/** Names from the program are no terms, whatever they are. */
function mentionsIn(text: Node): Mention[] {
  const glossary = useGlossary.getState();
  if (!glossary || !(text instanceof Text) || text.parentElement?.closest('code')) return [];
  return [...text.data.matchAll(glossary.pattern)].flatMap(({ 0: words, 1: term, index }) => {
    const entry = glossary.entries.get(term.toLowerCase());
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + words.length);
    return entry ? { ...entry, range } : [];
  });
}

export function mentionsUnder(element: Element): Mention[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const mentions: Mention[] = [];
  while (walker.nextNode()) mentions.push(...mentionsIn(walker.currentNode));
  return mentions;
}

export function underlineTerms(element?: Element | null): void {
  const ranges = element ? mentionsUnder(element).map(({ range }) => range) : [];
  CSS.highlights.set('term', new Highlight(...ranges));
}
