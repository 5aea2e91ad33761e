import { type Assistant, createAssistant, type Position } from '../engine/assist';
import type { SourceText } from '../share';

type Files = readonly SourceText[];

/** The editor's questions. Those about one version of the text share their work. */
export function createAssistApi() {
  let last: { readonly version: string; readonly assistant: Assistant } | undefined;

  function about(files: Files): Assistant {
    const version = JSON.stringify(files);
    if (last?.version !== version) last = { version, assistant: createAssistant({ files }) };
    return last.assistant;
  }

  return {
    complete: (files: Files, at: Position) => about(files).complete(at),
    signatureHelp: (files: Files, at: Position) => about(files).signatureHelp(at),
    hover: (files: Files, at: Position) => about(files).hover(at),
    definition: (files: Files, at: Position) => about(files).definition(at),
    spaceTokens: (files: Files, file: string) => about(files).spaceTokens(file),
  };
}
