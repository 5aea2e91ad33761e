import type * as ast from '../../parse/ast';
import { checkAssignment } from '../expressions/assignment';
import { callCandidates } from '../expressions/calls';
import { checkExpression } from '../expressions/expression';
import type { Statement } from '../model';
import { lookupLibrary } from '../names/lookup';
import type { Scope } from '../names/scope';
import { isCallable } from '../names/symbols';
import { unsupported } from '../report';

const READ_REGISTER = /^mov\.[ub](?:32|64)\s+%0\s*,\s*%+(\w+)\s*;?$/;

/** Of inline assembly, only the empty statement and reads of special registers that our headers offer can run. */
export function checkAsm(scope: Scope, { template, outputs, span }: ast.Asm): Statement[] {
  const text = template.trim();
  if (text === '') return [];
  const register = READ_REGISTER.exec(text)?.[1];
  const readers =
    register && outputs.length === 1
      ? lookupLibrary(scope, `__ww_register_${register}`).filter(isCallable)
      : [];
  if (readers.length === 0)
    return [{ kind: 'expression', expression: unsupported(scope, span, 'this inline assembly'), span }];
  const value = callCandidates(scope, text, readers, { args: [], span, operator: 'asm' });
  return [
    {
      kind: 'expression',
      expression: checkAssignment(
        scope,
        '=',
        checkExpression(scope, outputs[0].expression),
        value,
        span,
        span,
      ),
      span,
    },
  ];
}
