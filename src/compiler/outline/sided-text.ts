import type { Side } from '../../ir/module';
import { type Span, spanContains } from '../../ir/span';
import { spell, type Token } from '../lex/token';
import type { SidedLine } from './types';

const MOST_LINES = 400;

/** What is left of each line after preprocessing. A macro's expansion stays on the line where its use begins. */
function linesOf(tokens: readonly Token[], body: Span): Map<number, Token[]> {
  const lines = new Map<number, Token[]>();
  for (const token of tokens) {
    if (!spanContains(body, token.span)) continue;
    const line = lines.get(token.span.line) ?? [];
    lines.set(token.span.line, line);
    line.push(token);
  }
  return lines;
}

/** A definition's source beside what the host pass and the device pass make of it. */
export function sidedLines(
  source: readonly string[],
  tokens: Record<Side, readonly Token[]>,
  body: Span,
): SidedLine[] {
  const [host, device] = [linesOf(tokens.host, body), linesOf(tokens.device, body)];
  const texts = source.slice(body.line - 1, Math.min(body.endLine, body.line - 1 + MOST_LINES));
  return texts.map((text, index) => {
    const line = body.line + index;
    const written = text.replaceAll('\t', '    ');
    const spelt = (kept?: Token[]) => kept && ' '.repeat(written.search(/\S|$/)) + spell(kept);
    return { line, source: written, host: spelt(host.get(line)), device: spelt(device.get(line)) };
  });
}
