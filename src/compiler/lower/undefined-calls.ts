import type { CheckedProgram, FunctionEntity } from '../check/model';
import { forEachNode, isInstance } from '../check/model/walk';
import type { Linker } from './linker';

function isExported(entity: FunctionEntity): boolean {
  const { library, internal, inline, constexpr, synthesized } = entity;
  return !(library || internal || inline || constexpr || synthesized || isInstance(entity));
}

/** A function that other files could call is linked even if nothing does, and so is whatever it calls. */
export function reportUndefinedCalls(linker: Linker, program: CheckedProgram): void {
  for (const caller of program.functions.filter((it) => it.space === 'host' && isExported(it))) {
    const block = program.bodyOf(caller)?.block;
    if (!block) continue;
    forEachNode(block, (node) => {
      if (node.kind !== 'call' || node.virtual || node.function.library) return;
      const callee = program.definitionOf(node.function);
      if (!callee.library && !program.bodyOf(callee)) linker.reportUndefined(callee, node.span);
    });
  }
}
