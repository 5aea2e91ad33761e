import { type Span, spanContains } from '../../ir/span';
import { describeType, type ExpressionOf } from '../check/model';
import { spell, type Token } from '../lex/token';
import { packetLayout } from '../lower/abi';
import type { LaunchSite } from './types';

/** Splits at the commas that are in no bracket. */
function splitList(tokens: readonly Token[]): string[] {
  const items: Token[][] = tokens.length > 0 ? [[]] : [];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(/^[([{]$/.test(token.text)) - Number(/^[)\]}]$/.test(token.text));
    if (token.text === ',' && depth === 0) items.push([]);
    else items[items.length - 1].push(token);
  }
  return items.map(spell);
}

/** `tokens` are the pass's, so that a launch inside a macro is shown expanded. */
export function launchSite(
  { kernel, signature, args, span }: ExpressionOf<'launch'>,
  tokens: readonly Token[],
  quote: (span: Span) => string,
): LaunchSite {
  const own = tokens.filter((token) => spanContains(span, token.span));
  const text = spell(own);
  const configuration = own.slice(own.findIndex((token) => token.text === '<<<') + 1);
  const end = configuration.findIndex((_, at) => /^>>>\s*\(/.test(spell(configuration.slice(at, at + 4))));
  const named = kernel.kind === 'address' && kernel.operand.kind === 'function' ? kernel.operand : undefined;
  const { offsets, size } = packetLayout(signature.parameters);
  return {
    kernel: quote(kernel.span).includes('(') ? (named?.function.name ?? 'kernel') : quote(kernel.span),
    span,
    text: quote(span) || text,
    configuration: splitList(configuration.slice(0, end)),
    args: signature.parameters.map((type, index) => {
      const name = named?.function.detail.parameterNames[index] || `argument${index + 1}`;
      const bytes = packetLayout([type]).size;
      const declaration = describeType(type, name);
      return { name, declaration, text: quote(args[index].span), offset: offsets[index], size: bytes };
    }),
    packetBytes: size,
  };
}
