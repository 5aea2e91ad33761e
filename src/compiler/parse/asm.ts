import type { Asm, AsmOperand } from './ast';
import { parseExpression } from './expressions';
import type { Parser } from './parser';
import { parseStringText } from './primary-expressions';
import { expectSemicolon } from './recovery';

/** 'asm' [ 'volatile' ] '(' string [ ':' operands [ ':' operands [ ':' strings ] ] ] ')' ';' */
export function parseAsm(p: Parser): Asm {
  const start = p.position;
  p.advance();
  const volatile = p.accept('volatile');
  // `::` is two colons here, with an empty section between them.
  let colonsRead = 0;
  const section = <T>(parseItem: (p: Parser) => T): T[] => {
    if (colonsRead === 0) colonsRead = p.accept(':') ? 1 : p.accept('::') ? 2 : 0;
    if (colonsRead === 0 || --colonsRead > 0) return [];
    return p.token.kind === 'string' || p.at('[') ? p.commaSeparated(parseItem) : [];
  };
  const parts = p.bracketed('(', ')', () => ({
    template: parseStringText(p),
    outputs: section(parseOperand),
    inputs: section(parseOperand),
    clobbers: section(parseStringText),
  }));
  expectSemicolon(p);
  return { kind: 'asm', volatile, ...parts, span: p.spanFrom(start) };
}

/** operand: [ '[' identifier ']' ] string '(' expression ')' */
function parseOperand(p: Parser): AsmOperand {
  const start = p.position;
  const name = p.at('[')
    ? p.bracketed('[', ']', () => p.expectIdentifier("an operand's name").text)
    : undefined;
  const constraint = parseStringText(p);
  return {
    name,
    constraint,
    expression: p.bracketed('(', ')', () => parseExpression(p)),
    span: p.spanFrom(start),
  };
}
