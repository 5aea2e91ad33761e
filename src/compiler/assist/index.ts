import type { Span } from '../../ir/span';
import type { CompileInput, HeaderLibrary } from '../input';
import { pointAt } from '../spans';
import { Analysis } from './analysis';
import { complete } from './completion';
import { definition, hover } from './hover';
import { signatureHelp } from './signatures';
import { PointerFlow } from './spaces';
import type { Assistant, Position, SpaceToken } from './types';

export type * from './types';

/** Does no work until it is asked something. Make a new one when the text changes. */
export function createAssistant(input: CompileInput, headers: HeaderLibrary): Assistant {
  let analysis: Analysis | undefined;
  let flow: PointerFlow | undefined;
  const analyse = () => (analysis ??= new Analysis(input, headers));
  const pointerFlow = () => (flow ??= new PointerFlow(analyse().program));
  const indexOf = (file: string) => input.files.findIndex(({ name }) => name === file);
  const ask = <Answer>(
    { file, line, column }: Position,
    answer: (analysis: Analysis, caret: Span) => Answer,
  ) => (indexOf(file) < 0 ? undefined : answer(analyse(), pointAt(indexOf(file), line, column)));
  return {
    complete: (position) => ask(position, complete) ?? [],
    signatureHelp: (position) => ask(position, signatureHelp),
    definition: (position) => ask(position, definition),
    hover: (position) => ask(position, (analysed, caret) => hover(analysed, pointerFlow(), caret)),
    spaceTokens: (file) => (indexOf(file) < 0 ? [] : spaceTokens(analyse(), pointerFlow(), indexOf(file))),
  };
}

/** A name in a template is coloured only if all instantiations agree. */
function spaceTokens(analysis: Analysis, flow: PointerFlow, file: number): SpaceToken[] {
  return analysis.tokensOf(file).flatMap((token) => {
    const [space, ...others] = analysis
      .meaningsOf(token)
      .map((meaning) =>
        meaning.kind === 'variable' || meaning.kind === 'field' ? flow.dataSpaceOf(meaning) : undefined,
      );
    const { line, column } = token.span;
    return space && others.every((other) => other === space)
      ? { line, column, length: token.text.length, space }
      : [];
  });
}
