import { pointAfter } from '../spans';
import type { Expression } from './ast';
import {
  atLaunchEnd,
  parseArguments,
  parseExpression,
  parseInitializerClause,
  parseList,
} from './expressions';
import { parseName } from './names';
import type { Parser } from './parser';
import { insertion, syntaxError } from './syntax-errors';

const LAUNCH_FORM = 'A launch is written `kernel<<<blocks, threads>>>(arguments)`.';

/** postfix: primary { arguments | '[' expression ']' | ( '.' | '->' ) name | '++' | '--' | launch } */
export function parsePostfix(p: Parser, primary: Expression, start: number): Expression {
  let operand = primary;
  for (let length = 1; p.token.kind === 'punctuator'; p.limitChain(++length)) {
    const { text, span: operatorSpan } = p.token;
    if (text === '(') {
      operand = { kind: 'call', callee: operand, arguments: parseArguments(p), span: p.spanFrom(start) };
    } else if (text === '[') {
      const index = p.bracketed('[', ']', () => (p.at('{') ? parseList(p) : parseExpression(p)));
      operand = { kind: 'subscript', object: operand, index, span: p.spanFrom(start) };
    } else if (text === '.' || text === '->') {
      p.advance();
      const name = parseName(p, 'member');
      operand = {
        kind: 'member',
        object: operand,
        arrow: text === '->',
        operatorSpan,
        name,
        span: p.spanFrom(start),
      };
    } else if (text === '++' || text === '--') {
      p.advance();
      operand = { kind: 'postfix', operator: text, operand, span: p.spanFrom(start) };
    } else if (text === '<<' && (p.peek().text === '<' || isLaunchedKernel(p, operand, start))) {
      operand = parseLaunch(p, operand, start);
    } else {
      break;
    }
  }
  return operand;
}

/** A kernel's name that starts a statement is never shifted. */
function isLaunchedKernel(p: Parser, operand: Expression, start: number): boolean {
  return (
    operand.kind === 'name' && p.startsLine(start) && p.names.resolve(p.scope, operand.name)?.kernel === true
  );
}

/** launch: '<<' '<' initializer-clause { ',' initializer-clause } '>' '>' '>' arguments */
function parseLaunch(p: Parser, callee: Expression, start: number): Expression {
  const open = p.position;
  const { span } = p.advance();
  if (!p.accept('<')) {
    const fix = insertion(pointAfter(span), '<');
    p.fail(syntaxError('invalid-launch', 'a launch opens with three `<`, not two', span, LAUNCH_FORM, fix));
  }
  const configuration = p.withAngle('launch', () => p.commaSeparated(parseInitializerClause));
  if (!atLaunchEnd(p)) failUnclosed(p, open);
  else if (p.peek() !== p.token && p.previous !== p.token)
    p.complain(
      syntaxError('invalid-launch', 'write `>>>` without this space', pointAfter(p.token.span), LAUNCH_FORM),
    );
  p.seek(p.position + 3);
  const configurationSpan = p.spanFrom(open);
  if (!p.at('(')) {
    const gap = pointAfter(p.previous.span);
    const fix = p.at(';') ? insertion(gap, '()') : undefined;
    p.fail(
      syntaxError('invalid-launch', "expected the kernel's arguments after `>>>`", gap, LAUNCH_FORM, fix),
    );
  }
  const given = parseArguments(p);
  return {
    kind: 'launch',
    callee,
    configuration,
    configurationSpan,
    arguments: given,
    span: p.spanFrom(start),
  };
}

/** `>>(arguments)` has been read as a shift by now, so look back for it. */
function failUnclosed(p: Parser, open: number): void {
  if (p.failed) return;
  const read = p.tokens.slice(open, p.position);
  const short = read.findLast((token, at) => token.text === '>' && read[at + 1]?.text === '(');
  const gap = pointAfter((short ?? p.previous).span);
  const fix = short && insertion(gap, read.indexOf(short) < read.lastIndexOf(short) ? '>' : '>>');
  p.fail(
    syntaxError('invalid-launch', 'expected `>>>` to close the launch configuration', gap, LAUNCH_FORM, fix),
  );
}
