import type { Location, NameKind, Position, VariableSpace } from '../../compiler/assist/types';
import { applyFix } from '../store/files';
import { useStore } from '../store/state';
import { ask } from './assistant';
import { LANGUAGE } from './language';
import { fileOf, modelOf } from './models';
import { monaco, rangeOf } from './monaco';

const { CompletionItemKind: Kind } = monaco.languages;
const KINDS: Record<NameKind, monaco.languages.CompletionItemKind> = {
  variable: Kind.Variable,
  field: Kind.Field,
  constant: Kind.Constant,
  function: Kind.Function,
  method: Kind.Method,
  kernel: Kind.Event,
  type: Kind.Struct,
  namespace: Kind.Module,
  macro: Kind.Constant,
  keyword: Kind.Keyword,
};

const SPACES: Record<VariableSpace, string> = {
  host: 'In host memory',
  register: 'In a register, one for each thread',
  local: 'In local memory, one for each thread',
  shared: 'In shared memory, one for each block',
  global: 'In global memory',
  constant: 'In constant memory',
  managed: 'In managed memory',
};

const files = () => useStore.getState().project.files;

function caret(model: monaco.editor.ITextModel, { lineNumber, column }: monaco.Position): Position {
  return { file: files()[fileOf(model.uri)].name, line: lineNumber, column };
}

function rangeAt(location: Location): monaco.Range {
  return rangeOf({ ...location, file: 0 });
}

/** Our messages are plain text with code in backticks, so all other Markdown is escaped. */
function markdown(text: string): monaco.IMarkdownString {
  return { value: text.replace(/(`[^`]*`)|[\\*_[\]<>#~|&]/g, (mark, code?: string) => code ?? `\\${mark}`) };
}

const completion: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['.', '>', ':'],
  async provideCompletionItems(model, position, { triggerCharacter }) {
    const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
    if (triggerCharacter && !/([A-Za-z_]\w*|[)\]>])\s*(\.|->|::)$/.test(before)) return undefined;
    const word = model.getWordUntilPosition(position);
    const range = new monaco.Range(
      position.lineNumber,
      word.startColumn,
      position.lineNumber,
      word.endColumn,
    );
    const found = (await ask((engine) => engine.complete(files(), caret(model, position)))) ?? [];
    return {
      suggestions: found.map(({ label, kind, detail, documentation }, rank) => ({
        label,
        kind: KINDS[kind],
        detail,
        documentation: documentation && markdown(documentation),
        insertText: label,
        sortText: String(rank).padStart(6, '0'),
        range,
      })),
    };
  },
};

const signatures: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ['(', ',', '<'],
  signatureHelpRetriggerCharacters: [')', '>'],
  async provideSignatureHelp(model, position) {
    const help = await ask((engine) => engine.signatureHelp(files(), caret(model, position)));
    if (!help) return undefined;
    const shown = help.signatures.map(({ label, parameters, documentation }) => ({
      label,
      documentation: documentation && markdown(documentation),
      parameters: parameters.map(([start, end]): monaco.languages.ParameterInformation => ({
        label: [start, end],
      })),
    }));
    return { value: { ...help, signatures: shown }, dispose() {} };
  },
};

const hover: monaco.languages.HoverProvider = {
  async provideHover(model, position) {
    const found = await ask((engine) => engine.hover(files(), caret(model, position)));
    if (!found) return undefined;
    const paragraphs = [...(found.space ? [`${SPACES[found.space]}.`] : []), ...found.explanation];
    return {
      range: rangeAt(found.location),
      contents: [{ value: `~~~${LANGUAGE}\n${found.declaration}\n~~~` }, ...paragraphs.map(markdown)],
    };
  },
};

const definition: monaco.languages.DefinitionProvider = {
  async provideDefinition(model, position) {
    const found = await ask((engine) => engine.definition(files(), caret(model, position)));
    const file = files().findIndex(({ name }) => name === found?.file);
    const target = file < 0 ? null : modelOf(file);
    return found && target && { uri: target.uri, range: rangeAt(found) };
  },
};

const APPLY_FIX = 'warpwalk.applyFix';

const fixes: monaco.languages.CodeActionProvider = {
  provideCodeActions(model, range) {
    const { diagnostics, checking } = useStore.getState();
    const actions = diagnostics.flatMap(({ span, fix }) => {
      const here =
        span.file === fileOf(model.uri) &&
        span.line <= range.endLineNumber &&
        range.startLineNumber <= span.endLine;
      if (!fix || !here || checking) return [];
      const title = fix.title.replaceAll('`', '');
      const command = { id: APPLY_FIX, title, arguments: [fix] };
      return [{ title, kind: 'quickfix', isPreferred: true, command }];
    });
    return { actions, dispose() {} };
  },
};

export function registerProviders(): void {
  monaco.editor.registerCommand(APPLY_FIX, (_, fix) => applyFix(fix));
  monaco.languages.registerCompletionItemProvider(LANGUAGE, completion);
  monaco.languages.registerSignatureHelpProvider(LANGUAGE, signatures);
  monaco.languages.registerHoverProvider(LANGUAGE, hover);
  monaco.languages.registerDefinitionProvider(LANGUAGE, definition);
  monaco.languages.registerCodeActionProvider(LANGUAGE, fixes);
}
