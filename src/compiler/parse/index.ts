import type { Diagnostic } from '../../ir/diagnostic';
import type { Preprocessed } from '../preprocess/preprocessor';
import type { Declaration } from './ast';
import { parseNext } from './declarations';
import type { NameTable } from './name-table';
import { type Damage, Parser } from './parser';
import { removal, syntaxError } from './syntax-errors';

export interface Parsed {
  /** Each with the position of the token after it. */
  readonly declarations: readonly { readonly declaration: Declaration; readonly end: number }[];
  readonly diagnostics: readonly Diagnostic[];
  readonly damage: Damage;
  /** The parser gave up part way. */
  readonly abandoned: boolean;
}

/** file: { declaration }, whose names are added to `names` */
export function parse(source: Preprocessed, names: NameTable, lazyBodies: boolean): Parsed {
  const p = new Parser(source, names, lazyBodies);
  const declarations: Parsed['declarations'][number][] = [];
  while (!p.done) {
    if (p.at('}')) skipStrayBrace(p);
    else
      for (const declaration of parseNext(p, 'namespace'))
        declarations.push({ declaration, end: p.position });
  }
  return {
    declarations,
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
