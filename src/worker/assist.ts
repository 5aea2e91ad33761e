import type { Assistant, Position } from '../engine/assist';
import type { SourceText } from '../share';

type Files = readonly SourceText[];

/** The editor's questions. Those about one version of the text share their work. */
export function createAssistApi() {
  let last: { readonly version: string; readonly assistant: Assistant } | undefined;

  async function about(files: Files): Promise<Assistant> {
    const { createAssistant } = await import('../engine/assist');
    const version = JSON.stringify(files);
    if (last?.version !== version) last = { version, assistant: createAssistant({ files }) };
    return last.assistant;
  }

  return {
    complete: async (files: Files, at: Position) => (await about(files)).complete(at),
    signatureHelp: async (files: Files, at: Position) => (await about(files)).signatureHelp(at),
    hover: async (files: Files, at: Position) => (await about(files)).hover(at),
    definition: async (files: Files, at: Position) => (await about(files)).definition(at),
    spaceTokens: async (files: Files, file: string) => (await about(files)).spaceTokens(file),
  };
}
