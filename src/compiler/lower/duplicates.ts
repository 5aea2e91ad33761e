import { qualifiedName } from '../check/model';
import type { Addressable, CheckedProgram } from '../check/model';
import { isInstance } from '../check/model/walk';
import type { Linker } from './linker';

function mustBeUnique(entity: Addressable): boolean {
  if (entity.library || entity.internal || entity.constexpr || isInstance(entity)) return false;
  return entity.kind === 'function'
    ? !entity.synthesized && !entity.inline
    : entity.defined && !entity.detail.inline;
}

/** Reports whatever two files both define. */
export function reportDuplicates(linker: Linker, program: CheckedProgram): void {
  const seen = new Map<string, Addressable>();
  for (const entity of [...program.functions, ...program.variables].filter(mustBeUnique)) {
    const symbol = program.symbolOf(entity);
    const first = seen.get(symbol) ?? entity;
    seen.set(symbol, first);
    if (first === entity) continue;
    const inHeader = first.span.file === entity.span.file;
    const keep = entity.kind === 'function' ? 'only its declaration' : 'an `extern` declaration';
    linker.report({
      code: 'duplicate-definition',
      message: `\`${qualifiedName(entity)}\` is defined in more than one file`,
      span: entity.span,
      notes: [
        inHeader
          ? { text: 'each file that includes this one gets its own definition' }
          : { text: 'the other definition is here', span: first.span },
      ],
      help: `Define it in one file and give the others ${keep}, or mark it \`${inHeader ? 'inline' : 'static'}\`.`,
    });
  }
}
