import type { Diagnostic } from '../../../ir/diagnostic';
import type { CheckedProgram } from '../model';
import { forEachNode, isInstance, rootsOf } from '../model/walk';
import { checkBarriers } from './barriers';
import { checkExpression } from './expressions';
import { checkReturns } from './flow';
import { checkFormat } from './formats';
import { checkLocals, checkUnusedGlobals } from './variables';

export type Warn = (warning: Omit<Diagnostic, 'severity'>) => void;

/** What nvcc warns about by default, and two slips that it lets pass, in a program that has no errors. */
export function findWarnings(program: CheckedProgram): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const warn: Warn = (warning) => warnings.push({ severity: 'warning', ...warning });
  for (const entity of program.functions) {
    const body = entity.library || entity.synthesized ? undefined : program.bodyOf(entity);
    if (!body) continue;
    // What looks pointless with one set of template arguments may be needed with another.
    const generic = isInstance(entity);
    checkReturns(entity, body, warn, entity === program.main);
    checkLocals(program, body, warn, generic);
    if (entity.space !== 'host') checkBarriers(body, warn);
    for (const root of rootsOf(body)) {
      forEachNode(root, (node) => {
        if (node.kind === 'call') checkFormat(node, warn);
        if (!generic) checkExpression(node, warn);
      });
    }
  }
  checkUnusedGlobals(program, warn);
  return warnings;
}
