import type { Span } from '../../ir/span';
import { lookupQualified } from '../check/names/lookup';
import { CONSTRUCTOR, isCallable, type Meaning } from '../check/names/symbols';
import type { Token } from '../lex/token';
import { spellMacro } from '../preprocess/macro';
import { placeOf } from '../spans';
import type { Analysis } from './analysis';
import { declarationOf, documentationOf } from './describe';
import { lookUp, scopeOfMeaning, scopeOfType } from './resolve';
import { skipTemplateArguments, tokenBefore } from './token-list';
import type { Signature, SignatureHelp } from './types';

const LAUNCH = signatureFrom(
  '<<<dim3 blocks, dim3 threads, size_t sharedBytes = 0, cudaStream_t stream = 0>>>',
  2,
  'How many blocks the grid has, how many threads each block has, how many bytes of `extern __shared__` memory each block gets, and which stream queues the launch.',
);

export function signatureHelp(analysis: Analysis, caret: Span): SignatureHelp | undefined {
  const tokens = analysis.tokensOf(caret.file);
  let commas = 0;
  let closed = 0;
  // Back to the nearest bracket that is open at the caret and belongs to something callable.
  for (let at = tokenBefore(tokens, caret); at > 0 && tokens[at].text !== ';'; at--) {
    const { text } = tokens[at];
    if (closesLaunch(tokens, at) || /^[)\]}]$/.test(text)) closed++;
    else if (text === ',' && closed === 0) commas++;
    else if (opensLaunch(tokens, at) || /^[([{]$/.test(text)) {
      if (closed-- > 0) continue;
      const signatures =
        text === '<' ? [LAUNCH] : text === '(' ? signaturesOfCallee(analysis, tokens, at) : [];
      if (signatures.length > 0) return choose(signatures, commas);
      closed = commas = 0;
    }
  }
  return undefined;
}

const opensLaunch = (tokens: readonly Token[], at: number) =>
  tokens[at].text === '<' && tokens[at - 1]?.text === '<<';
const closesLaunch = (tokens: readonly Token[], at: number) =>
  tokens[at].text === '>' && tokens[at - 1]?.text === '>>';

function choose(signatures: readonly Signature[], index: number): SignatureHelp {
  const variadic = ({ label, parameters }: Signature) =>
    label.slice(...(parameters.at(-1) ?? [0, 0])).includes('...');
  const activeSignature = Math.max(
    signatures.findIndex((each) => index < each.parameters.length || variadic(each)),
    0,
  );
  const chosen = signatures[activeSignature];
  const activeParameter = variadic(chosen) ? Math.min(index, chosen.parameters.length - 1) : index;
  return { signatures, activeSignature, activeParameter };
}

function signaturesOfCallee(analysis: Analysis, tokens: readonly Token[], open: number): Signature[] {
  let last = open - 1;
  if (closesLaunch(tokens, last))
    last = tokens.findLastIndex((_, at) => at < open && opensLaunch(tokens, at)) - 2;
  const index = skipTemplateArguments(tokens, last);
  const name = tokens[index];
  if (name?.kind !== 'identifier') return [];
  const macro = analysis.macroOf(name);
  if (macro?.kind === 'function') {
    const label = spellMacro({ ...macro, body: [] }).replace('#define ', '');
    return [signatureFrom(label, label.indexOf('('))];
  }
  const found = lookUp(analysis, tokens, index);
  const callables = (found.length > 0 ? found : analysis.meaningsOf(name)).flatMap((each) =>
    callablesOf(each, name),
  );
  const documentation = documentationOf(analysis, callables);
  const labels = new Map(callables.map((each) => [declarationOf(analysis, each), each.name]));
  return [...labels].map(([label, called]) => {
    const named = label.indexOf(`${called}(`);
    return signatureFrom(label, named >= 0 ? named + called.length : label.indexOf('('), documentation);
  });
}

/** A function, or the constructors of a class or of a variable that is being declared. */
function callablesOf(meaning: Meaning, name: Token): readonly Meaning[] {
  if (isCallable(meaning)) return [meaning];
  const declaredHere = meaning.kind === 'variable' && placeOf(meaning.span) === placeOf(name.span);
  const scope = declaredHere ? scopeOfType(meaning.type) : scopeOfMeaning(meaning);
  const constructors = scope ? lookupQualified(scope, { name: CONSTRUCTOR }) : [];
  return constructors.filter(
    (each) => each.access !== 'private' && !(each.kind === 'function' && each.detail.implicit),
  );
}

/** Finds the parameters in the label, after the bracket at `open`. */
function signatureFrom(label: string, open: number, documentation?: string): Signature {
  const parameters: [number, number][] = [];
  let start = open + 1;
  for (let at = start, depth = 0; at < label.length && depth >= 0; at++) {
    if ('([{<'.includes(label[at])) depth++;
    else if (')]}>'.includes(label[at])) depth--;
    if (depth >= 0 && !(depth === 0 && label[at] === ',')) continue;
    if (at > start && label.slice(start, at) !== 'void') parameters.push([start, at]);
    start = at + (label[at + 1] === ' ' ? 2 : 1);
  }
  return { label, parameters, documentation };
}
