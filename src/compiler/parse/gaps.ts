// What stands for the declarations that a header's digest cut out.
import type { NamesByKind } from '../preprocess/digest';
import type { OpenGap } from '../preprocess/preprocessor';
import type { UnparsedGroup } from './ast';
import { parseDeclarationList } from './declarations';
import type { NameKind } from './name-table';
import { onDemand } from './on-demand';
import type { Parser } from './parser';

export function forEachName(names: NamesByKind, visit: (name: string, kind: NameKind) => void): void {
  for (const kind of Object.keys(names) as NameKind[]) names[kind]?.forEach((name) => visit(name, kind));
}

const parseGroup = (p: Parser) => parseDeclarationList(p, 'namespace');

/** Declares the names in the gap at the cursor, and passes over it. */
export function skipGap(p: Parser, { gap, expand }: OpenGap): UnparsedGroup[] {
  const { names, scope } = p;
  const { span } = p.advance();
  forEachName(gap.names, (name, kind) => names.declare(scope, name, { kind }));
  return gap.groups.map((group) => {
    const read = onDemand(p, true, parseGroup, () => expand(group));
    let reading = false;
    // A class that is being read may search its own scope.
    const parse = () => {
      if (reading) return [];
      reading = true;
      const declarations = read();
      reading = false;
      return declarations;
    };
    if (group.types) forEachName(group.types, (name, kind) => names.declareUnread(scope, name, kind, parse));
    return { kind: 'unparsed-group', names: group.keys, parse, span };
  });
}
