// What one file includes, mentions and defines, found without compiling it.
import { DEFAULT_ARCH, type ProgramFile } from '../input';
import { lex } from '../lex/lexer';
import type { Token } from '../lex/token';
import { predefinedMacros } from '../preprocess/predefined';
import { preprocess } from '../preprocess/preprocessor';

export interface Survey {
  /** Under any condition. */
  readonly includes: readonly string[];
  readonly mentions: ReadonlySet<string>;
  /** Functions and variables that other files can link to, each as `name` or `Class::name`. */
  readonly defines: ReadonlySet<string>;
  /** In tokens. */
  readonly cost: number;
}

/** What the preprocessor has spent by the time that it refuses a macro. */
const RUNAWAY_MACRO_TOKENS = 2_000_000;
const INCLUDE = /^[ \t\ufeff]*#[ \t]*include[ \t]*["<“]([^">”\r\n]+)/gm;
const NOT_LINKED = /^(?:static|typedef|using|template|inline|__forceinline__|const|constexpr|enum)$/;
const RECORD = /^(?:struct|class|union)$/;

/** The name that a declaration outside any function defines, given its tokens up to `{`, `=` or `;`. */
function definedBy(head: readonly string[], ending: string): string[] {
  const open = head.findIndex((text, at) => text === '(' && !head[at - 1]?.startsWith('__'));
  const qualified = (end: number) =>
    head[end - 2] === '::' ? head.slice(end - 3, end).join('') : head[end - 1];
  if (open > 0)
    return ending === '{' && !head.includes('static') && !head.includes('inline') ? [qualified(open)] : [];
  const onlyDeclared =
    ending === '{' ||
    (ending === ';' && (head[0] === 'extern' || (RECORD.test(head[0]) && head.length === 2)));
  if (onlyDeclared || head.length < 2 || NOT_LINKED.test(head[0])) return [];
  const ends = [...head, ','].flatMap((text, at) => (text === ',' || text === '[' ? at : []));
  return ends.map(qualified).filter((name) => /^[a-z_]/i.test(name ?? ''));
}

function findDefinitions(tokens: readonly Token[]): Set<string> {
  const defined = new Set<string>();
  let head: string[] = [];
  let depth = 0;
  let initialising = false;
  let hasParameters = false;
  for (const { text } of tokens) {
    if (depth > 0) {
      depth += Number(text === '{') - Number(text === '}');
    } else if (text === '{' || text === ';' || text === '}' || (text === '=' && !hasParameters)) {
      const isScope = head[0] === 'namespace' || (head[0] === 'extern' && head.length === 2);
      if (text === '{' && !isScope) depth = 1;
      if (!isScope && !initialising) for (const name of definedBy(head, text)) defined.add(name);
      initialising = text === '=' || (initialising && text === '{');
      head = [];
      hasParameters = false;
    } else {
      hasParameters ||= text === '(';
      head.push(text);
    }
  }
  return defined;
}

export function survey({ name, text }: ProgramFile): Survey {
  const lexed = lex(text, 0);
  let refused = false;
  // So that a `main` under `#if 0` or `#ifdef TEST` does not count.
  const { tokens } = preprocess(
    { index: 0, name, library: false, lexed },
    {
      macros: new Map(predefinedMacros(DEFAULT_ARCH)),
      once: new Set(),
      report: ({ code }) => void (refused ||= code === 'unsupported'),
      exists: () => true,
      open: () => undefined,
    },
  );
  return {
    includes: Array.from(text.matchAll(INCLUDE), ([, included]) => included),
    mentions: new Set(lexed.tokens.filter(({ kind }) => kind === 'identifier').map((token) => token.text)),
    defines: findDefinitions(tokens),
    cost: tokens.length + (refused ? RUNAWAY_MACRO_TOKENS : 0),
  };
}
