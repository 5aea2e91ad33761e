// Text that would take Markdown's parser too long, or too deep.
import type { Mistake } from '../model';

/** Quotes and lists nest by recursion in that parser and in ours. */
const DEEPEST = /^(?:\s{0,8}(?:>|[-*+] |\d+[.)] )){40}|[*_]{80}|\[{40}/;
const CODE_COMMENT = /^\s*\/[/*]/;
/** Pairing these within a paragraph costs the square of their number. */
const MARKS = /[*_~]+|[[\]|<@]/g;
const MOST_MARKS = 2000;
/** So do the lines of one list or quotation. */
const MOST_LINES = 10_000;
/** An image's text may hold images, and is read again for each. */
const MOST_IMAGES = 500;
const MOST_OPEN_BLOCKS = 40;
/** The search for a program's constants retries each place in a gap. */
const WIDE_GAP = /(?<![ \t])[ \t]{300}/;

export function findExcess(lines: readonly string[]): Mistake | undefined {
  if (lines.length > MOST_LINES)
    return { line: 1, message: `this is over ${MOST_LINES.toLocaleString('en')} lines long` };
  let [marks, open, images] = [0, 0, 0];
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    if (text.includes(':::')) open = /:::\w/.test(text) ? open + 1 : Math.max(0, open - 1);
    if (open > MOST_OPEN_BLOCKS || (DEEPEST.test(text) && !CODE_COMMENT.test(text)))
      return { line, message: 'this is nested too deeply' };
    if ((images += text.split('![').length - 1) > MOST_IMAGES)
      return { line, message: `there are over ${MOST_IMAGES} images` };
    if (WIDE_GAP.test(text)) return { line, message: 'this has 300 spaces in a row' };
    marks = /^[ \t]*$/.test(text) ? 0 : marks + (text.match(MARKS)?.length ?? 0);
    if (marks > MOST_MARKS)
      return {
        line,
        message: `over ${MOST_MARKS.toLocaleString('en')} marks such as \`*\`, \`[\` and \`|\` come with no blank line between; add one`,
      };
  }
  return undefined;
}
