import type { Diagnostic } from '../../ir/diagnostic';
import type { Preprocessed } from '../preprocess/preprocessor';
import type { Declaration } from './ast';
import { parseAndRecover } from './declarations';
import { NameTable } from './name-table';
import { type Damage, Parser } from './parser';
import { skimFunction } from './skim';
import { removal, syntaxError } from './syntax-errors';

export interface Parsed {
  /** Each with the position of the token after it. */
  readonly declarations: readonly { readonly declaration: Declaration; readonly end: number }[];
  /** The earlier names, and those declared here. */
  readonly names: NameTable;
  readonly diagnostics: readonly Diagnostic[];
  readonly damage: Damage;
  /** The parser gave up part way. */
  readonly abandoned: boolean;
}

/** file: { declaration } */
export function parse(
  source: Preprocessed,
  earlierNames: NameTable | undefined,
  lazyBodies: boolean,
): Parsed {
  const p = new Parser(source, new NameTable(earlierNames), lazyBodies);
  const declarations: Parsed['declarations'][number][] = [];
  while (!p.done) {
    if (p.at('}')) skipStrayBrace(p);
    else
      declarations.push({
        declaration: skimFunction(p, 'namespace', false) ?? parseAndRecover(p, 'namespace'),
        end: p.position,
      });
  }
  return {
    declarations,
    names: p.names,
    diagnostics: [...p.diagnostics, ...p.warnings],
    damage: p.damage,
    abandoned: p.abandoned,
  };
}

/** After another error, it is more likely that recovery lost count of the braces. */
function skipStrayBrace(p: Parser): void {
  const { token } = p;
  if (p.diagnostics.length === 0) {
    const help = 'Remove it, or add the `{` that it was meant to close.';
    p.complain(syntaxError('unexpected-token', 'this `}` closes nothing', token.span, help, removal(token)));
  }
  p.advance();
}
