import type { Term } from './model';

/** By its name or another of its names, in any letter case, or by a regular plural of one. */
export function findTerm(terms: readonly Term[], wanted: string): Term | undefined {
  const word = wanted.toLowerCase().replace(/\s+/g, ' ');
  const named = (form: string) =>
    terms.find(({ name, also }) => [name, ...also].some((each) => each.toLowerCase() === form));
  return (
    named(word) ??
    named(word.replace(/s$/, '')) ??
    named(word.replace(/es$/, '')) ??
    named(word.replace(/ies$/, 'y'))
  );
}
