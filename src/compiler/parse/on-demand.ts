import type { Diagnostic } from '../../ir/diagnostic';
import { Parser } from './parser';

/** Our own mistake, found too late for the usual report. */
export class HeaderSyntaxError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** Parses what is now at the cursor, in one of our headers, when it is first asked for. */
export function onDemand<Node>(p: Parser, lazyBodies: boolean, parse: (p: Parser) => Node): () => Node {
  const { source, names, position, scope } = p;
  let parsed: Node | undefined;
  return () => {
    if (parsed) return parsed;
    const parser = new Parser(source, names, lazyBodies);
    parser.scope = scope;
    parser.seek(position);
    const node = parse(parser);
    if (parser.diagnostics.length > 0) throw new HeaderSyntaxError(parser.diagnostics[0]);
    return (parsed = node);
  };
}
