// Whether a whole block takes the same path through a kernel. In doubt, the answer is no.
import type { Outline, Statement } from '../outline';

const ASSIGNMENT = /(\w+)(?:\.\w+)*\s*(?:(?:[-+*/%&|^]|<<|>>)?=(?!=)([^;]*)|\+\+|--)|(?:\+\+|--)\s*(\w+)/g;
/** Memory, or a call other than the few that are known to be pure. */
const UNKNOWN_VALUE = /\[|->|[(=,]\s*\*|^\s*\*|\b(?!(?:if|for|while|switch|sizeof|min|max|ceilf?)\b)\w+\s*\(/;
const JUMP = /\b(return|break|continue|goto)\b/;

/** Whether every thread of a block runs the last statement of `path`, and equally often. */
export function isBlockUniform(outline: Outline, path: readonly Statement[]): boolean {
  const [kernel] = path;
  if (!kernel.head.includes('__global__')) return false;
  const macros = [...outline.text.matchAll(/#\s*define\s+(\w+).*threadIdx/g)].map(([, name]) => name);
  const addressed = [...kernel.code.matchAll(/[(,=]\s*&\s*(\w+)/g)].map(([, name]) => name);
  const varying = new Set(['threadIdx', ...macros, ...addressed]);
  const varies = (code: string) =>
    UNKNOWN_VALUE.test(code) || (code.match(/\w+/g) ?? []).some((name) => varying.has(name));
  const splits = ({ kind, head }: Statement) => (kind === 'branch' || kind === 'loop') && varies(head);
  let leavesEarly = false;

  const visit = (statement: Statement, divergent: boolean): void => {
    for (const part of statement.head.split(/,(?=\s*\w+\s*=[^=])/)) {
      for (const [, target, value = '', incremented] of part.matchAll(ASSIGNMENT))
        if (divergent || varies(value)) varying.add(target ?? incremented);
    }
    leavesEarly ||= divergent && JUMP.test(statement.head);
    for (const child of statement.children) visit(child, divergent || splits(statement));
  };
  for (let known = 0; known < varying.size;) {
    known = varying.size;
    visit(kernel.children[0], false);
  }
  return !leavesEarly && !path.some(splits);
}
