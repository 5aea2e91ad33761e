// Turns an OpenMP directive into code for `omp.h`, where a team's threads run one after another.
import { lex } from '../lex/lexer';
import { makeToken, spell, type Token } from '../lex/token';

/** `omp.h` defines it. Without that header the directives are ignored, as nvcc ignores them. */
export const OPENMP_MARK = '__WW_OPENMP';

const FIRST_THREAD_ONLY = 'if (omp_get_thread_num() != 0) {} else';
const SHARED_WORK = new Set(['for', 'sections', 'single', 'master']);

function argumentOf(line: readonly Token[], clause: string): string | undefined {
  const start = line.findIndex(({ text }) => text === clause) + 1;
  if (start === 0) return undefined;
  let depth = 0;
  const last = line.slice(start).findIndex(({ text }) => (depth += +(text === '(') - +(text === ')')) === 0);
  return spell(line.slice(start, start + last + 1));
}

function codeFor(line: readonly Token[]): string {
  const [directive, next] = line.slice(1).map(({ text }) => text);
  if (SHARED_WORK.has(directive)) return FIRST_THREAD_ONLY;
  if (directive === 'barrier')
    return '__ww_omp_need_one_thread("an OpenMP barrier between several threads");';
  if (directive !== 'parallel' || SHARED_WORK.has(next)) return '';
  const size = argumentOf(line, 'num_threads') ?? 'omp_get_max_threads()';
  const team = `for (__ww_omp_team __ww_team(${argumentOf(line, 'if') ?? 'true'} ? ${size} : 1); __ww_team.next();)`;
  return argumentOf(line, 'firstprivate')
    ? `${team} if (__ww_omp_need_one_thread("firstprivate in a team of several threads"); true)`
    : team;
}

/** The tokens to put before the directive's statement. */
export function translateOpenMp(line: readonly Token[]): Token[] {
  const { span } = line[0];
  const tokens = lex(codeFor(line), span.file).tokens.filter(({ kind }) => kind !== 'end');
  return tokens.map(({ kind, text }) => makeToken(kind, text, span));
}
