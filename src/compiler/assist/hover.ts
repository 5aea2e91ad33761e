import type { Span } from '../../ir/span';
import type { Meaning } from '../check/names/symbols';
import { spellMacro } from '../preprocess/macro';
import type { Analysis } from './analysis';
import { declarationOf, documentationAt, documentationOf } from './describe';
import { KEYWORD_EXPLANATIONS } from './explanations';
import { lookUp } from './resolve';
import { homeOf, type PointerFlow } from './spaces';
import { wordAt } from './token-list';
import type { Hover, Location } from './types';

const WHERE_IT_RUNS = {
  host: 'Runs on the CPU.',
  device: 'Runs on the GPU, in the thread that calls it.',
  both: 'Runs wherever its caller does, on the CPU or the GPU.',
  kernel: 'A kernel: each thread of a launch runs it once, on the GPU.',
};

function locate(analysis: Analysis, span: Span): Location {
  return { ...span, file: analysis.files[span.file].name };
}

/** The word at the caret, with what the checker took it for first and its other overloads after. */
function subjectAt(analysis: Analysis, caret: Span) {
  const tokens = analysis.tokensOf(caret.file);
  const index = wordAt(tokens, caret);
  if (index < 0) return undefined;
  const token = tokens[index];
  const seen = analysis.meaningsOf(token);
  const meanings = [...seen, ...lookUp(analysis, tokens, index)];
  return { token, meanings, macro: seen.length > 0 ? undefined : analysis.macroOf(token) };
}

export function hover(analysis: Analysis, flow: PointerFlow, caret: Span): Hover | undefined {
  const subject = subjectAt(analysis, caret);
  if (!subject) return undefined;
  const { token, meanings, macro } = subject;
  const location = locate(analysis, token.span);
  const keyword = KEYWORD_EXPLANATIONS.get(token.text);
  if (keyword) return { location, declaration: token.text, explanation: [keyword] };
  if (macro) {
    const predefined = macro.library && !analysis.files[macro.span.file].library;
    const documentation = predefined ? undefined : documentationAt(analysis, macro.span);
    return { location, declaration: spellMacro(macro), explanation: documentation ? [documentation] : [] };
  }
  const meaning = meanings.at(0);
  if (!meaning) return undefined;
  const overloads = meaning.kind === 'function' ? meanings : [meaning];
  return {
    location,
    declaration: declarationOf(analysis, meaning),
    space: meaning.kind === 'variable' ? homeOf(meaning) : undefined,
    explanation: [documentationOf(analysis, overloads), factAbout(meaning, flow)].filter(
      (text) => text !== undefined,
    ),
  };
}

function factAbout(meaning: Meaning, flow: PointerFlow): string | undefined {
  if (meaning.kind === 'function') return meaning.inferredSpace ? undefined : WHERE_IT_RUNS[meaning.space];
  if (meaning.kind === 'class' && meaning.layout && !meaning.library) {
    return `Its size is ${meaning.layout.size} bytes, aligned to ${meaning.layout.align}.`;
  }
  const isPointer =
    (meaning.kind === 'variable' || meaning.kind === 'field') && meaning.type.kind === 'pointer';
  const target = isPointer ? flow.targetOf(meaning) : undefined;
  return target && `It points to ${target} memory.`;
}

export function definition(analysis: Analysis, caret: Span): Location | undefined {
  const subject = subjectAt(analysis, caret);
  const meaning = subject?.meanings.at(0);
  const linked = meaning?.kind === 'function' || meaning?.kind === 'variable';
  const target = subject?.macro ?? (linked ? analysis.program.definitionOf(meaning) : meaning);
  return target && !target.library ? locate(analysis, target.span) : undefined;
}
