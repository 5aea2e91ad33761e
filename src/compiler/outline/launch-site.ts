import { type Span, spanContains } from '../../ir/span';
import { describeType, type ExpressionOf } from '../check/model';
import { spell, type Token } from '../lex/token';
import { packetLayout } from '../lower/abi';
import type { LaunchSite } from './types';

const CONFIGURATION = /<\s*<\s*<(.*?)>\s*>\s*>\s*\(/;

/** Splits at the commas that are in no bracket. */
function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim());
}

/** `tokens` are the pass's, so that a launch inside a macro is shown expanded. */
export function launchSite(
  { kernel, signature, args, span }: ExpressionOf<'launch'>,
  tokens: readonly Token[],
  quote: (span: Span) => string,
): LaunchSite {
  const expanded = spell(tokens.filter((token) => spanContains(span, token.span)));
  const [, configuration = '…, …'] = CONFIGURATION.exec(quote(span)) ?? CONFIGURATION.exec(expanded) ?? [];
  const named = kernel.kind === 'address' && kernel.operand.kind === 'function' ? kernel.operand : undefined;
  const { offsets, size } = packetLayout(signature.parameters);
  return {
    kernel: quote(kernel.span).includes('(') ? (named?.function.name ?? 'kernel') : quote(kernel.span),
    span,
    text: quote(span),
    configuration: splitList(configuration),
    args: signature.parameters.map((type, index) => {
      const name = named?.function.detail.parameterNames[index] || `argument${index + 1}`;
      const bytes = packetLayout([type]).size;
      const declaration = describeType(type, name);
      return { name, declaration, text: quote(args[index].span), offset: offsets[index], size: bytes };
    }),
    packetBytes: size,
  };
}
