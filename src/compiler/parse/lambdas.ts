import type { Span } from '../../ir/span';
import type { Attribute, Capture, FunctionDerivation, Lambda, SpecifierKeyword } from './ast';
import { atAttribute, parseAttributes } from './attributes';
import { declareValue, NO_CV, parseFunctionTail, parseParameters } from './declarators';
import { tryInitializer } from './expressions';
import type { Parser } from './parser';
import { isSpecifierKeyword } from './specifiers';
import { parseBlock } from './statements';

/** lambda: '[' captures ']' keywords [ parameters ] keywords function-tail block */
export function parseLambda(p: Parser): Lambda {
  const start = p.position;
  const keywords = new Map<SpecifierKeyword, Span>();
  let attributes: readonly Attribute[] = [];
  const parseKeywords = () => {
    for (let { text } = p.token; isSpecifierKeyword(text) || atAttribute(p); { text } = p.token) {
      if (isSpecifierKeyword(text)) keywords.set(text, p.advance().span);
      else attributes = parseAttributes(p, attributes);
    }
  };
  return p.inScope('block', () => {
    const { defaultCapture, captures } = p.bracketed('[', ']', () => parseCaptures(p));
    if (p.at('<')) p.unsupported("a lambda's template parameters, which are C++20");
    parseKeywords();
    const signatureStart = p.position;
    const list = p.at('(') ? parseParameters(p) : { parameters: [], variadic: false };
    for (const parameter of list.parameters) declareValue(p, parameter.declarator.name);
    parseKeywords();
    const tail = parseFunctionTail(p);
    const signature: FunctionDerivation = {
      kind: 'function',
      ...list,
      cv: NO_CV,
      ...tail,
      span: p.spanFrom(signatureStart),
    };
    const body = parseBlock(p);
    return {
      kind: 'lambda',
      defaultCapture,
      captures,
      signature,
      keywords,
      attributes,
      body,
      span: p.spanFrom(start),
    };
  });
}

/** captures: [ '=' | '&' | capture ] { ',' capture } */
function parseCaptures(p: Parser): Pick<Lambda, 'defaultCapture' | 'captures'> {
  const alone = p.peek().text === ',' || p.peek().text === ']';
  const defaultCapture = p.accept('=') ? '=' : alone && p.accept('&') ? '&' : undefined;
  const more = defaultCapture ? p.accept(',') : !p.at(']');
  return { defaultCapture, captures: more ? p.commaSeparated(parseCapture) : [] };
}

/** capture: [ '*' ] 'this' | [ '&' ] identifier [ '...' | initializer ] */
function parseCapture(p: Parser): Capture {
  const start = p.position;
  if (p.at('this') || p.at('*')) {
    const byReference = !p.accept('*');
    p.expect('this');
    return { kind: 'this', byReference, span: p.spanFrom(start) };
  }
  const byReference = p.accept('&');
  const name = p.expectIdentifier("a variable's name");
  const pack = p.accept('...');
  const initializer = tryInitializer(p);
  p.names.declare(p.scope, name.text, { kind: 'value' });
  return { kind: 'variable', name, byReference, pack, initializer, span: p.spanFrom(start) };
}
