import type { Diagnostic } from '../../ir/diagnostic';
import type { Preprocessed } from '../preprocess/preprocessor';
import { Parser } from './parser';

/** Our own mistake, found too late for the usual report. */
export class HeaderSyntaxError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** Parses what is now at the cursor in one of our headers, or else what `expand` gives, when it is first asked for. */
export function onDemand<Node>(
  p: Parser,
  lazyBodies: boolean,
  parse: (p: Parser) => Node,
  expand?: () => Preprocessed,
): () => Node {
  const { source, names, position, scope } = p;
  let parsed: Node | undefined;
  return () => {
    if (parsed) return parsed;
    const parser = new Parser(expand?.() ?? source, names, lazyBodies);
    parser.scope = scope;
    if (!expand) parser.seek(position);
    const node = parse(parser);
    if (parser.diagnostics.length > 0) throw new HeaderSyntaxError(parser.diagnostics[0]);
    return (parsed = node);
  };
}
