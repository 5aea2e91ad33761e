import type * as ast from '../../parse/ast';
import { requireModifiable } from '../expressions/assignment';
import { make, rvalue } from '../expressions/build';
import { checkExpression } from '../expressions/expression';
import { isScalar, sizeOf, type Expression, type Statement, VOID } from '../model';
import type { Scope } from '../names/scope';
import { fail, poison, unsupported } from '../report';

/** The bytes that each constraint's register holds. `n` is a constant of any size. */
const CONSTRAINT_BYTES = new Map(Object.entries({ h: 2, r: 4, l: 8, f: 4, d: 8, n: 0 }));

function checkOperand(
  scope: Scope,
  { constraint, expression, span }: ast.AsmOperand,
  output: boolean,
): Expression {
  const checked = checkExpression(scope, expression);
  if (checked.kind === 'error' || (output && !requireModifiable(scope, checked))) return poison(span);
  const operand = output ? checked : rvalue(checked);
  const bytes = CONSTRAINT_BYTES.get(constraint.replace(/^[=+]&?/, ''));
  if (bytes === undefined) return unsupported(scope, span, `the \`asm\` constraint \`${constraint}\``);
  const floatAsInteger = operand.type.kind === 'float' && constraint.endsWith('r');
  if (isScalar(operand.type) && !floatAsInteger && (bytes === 0 || bytes === sizeOf(operand.type)))
    return operand;
  return fail(
    scope,
    span,
    'invalid-asm',
    `the constraint \`${constraint}\` needs ${floatAsInteger ? 'an integer' : 'a value'} of ${bytes} bytes`,
    {
      help: 'Use `r` for 32-bit integers, `l` for 64-bit ones and pointers, `f` for `float` and `d` for `double`.',
    },
  );
}

function checkPtx(scope: Scope, node: ast.Asm): Expression {
  const { template, span } = node;
  if ((scope.frame?.function.space ?? 'host') === 'host')
    return unsupported(scope, span, 'inline assembly in host code');
  const outputs = node.outputs.map((operand) => ({
    target: checkOperand(scope, operand, true),
    alsoRead: operand.constraint.startsWith('+'),
  }));
  const inputs = node.inputs.map((operand) => checkOperand(scope, operand, false));
  if ([...outputs.map(({ target }) => target), ...inputs].some(({ kind }) => kind === 'error'))
    return poison(span);
  return make({ kind: 'asm', template, outputs, inputs }, VOID, span);
}

/** Only the operands are checked here. The text is read as it is lowered. */
export function checkAsm(scope: Scope, node: ast.Asm): Statement[] {
  if (node.template.trim() === '') return [];
  return [{ kind: 'expression', expression: checkPtx(scope, node), span: node.span }];
}
