import type { SourceText } from '../../share';
import { editFile } from '../store/files';
import { notify, useStore } from '../store/state';
import { breaksLock } from './extras';
import { LANGUAGE } from './language';
import { monaco } from './monaco';

// Each source file has a Monaco model, which holds its undo history. The store stays the truth.

/** Every opened project gets models of its own, so that Undo never crosses into another. */
function uriOf(name: string): monaco.Uri {
  return monaco.Uri.from({
    scheme: 'project',
    authority: String(useStore.getState().opened),
    path: `/${name}`,
  });
}

export function modelOf(file: number): monaco.editor.ITextModel | null {
  const source = useStore.getState().project.files.at(file);
  return source ? monaco.editor.getModel(uriOf(source.name)) : null;
}

/** The index of the file with this address, or -1. */
export function fileOf(uri: monaco.Uri): number {
  return useStore.getState().project.files.findIndex(({ name }) => uriOf(name).toString() === uri.toString());
}

/** The text that each model last agreed on with the store. Monaco's own may differ in its line ends. */
const agreedText = new WeakMap<monaco.editor.ITextModel, string>();

function createModel({ name, text }: SourceText): void {
  const model = monaco.editor.createModel(text, LANGUAGE, uriOf(name));
  model.updateOptions({
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  agreedText.set(model, text);
  model.onDidChangeContent(() => {
    const edited = model.getValue();
    if (edited === agreedText.get(model)) return;
    agreedText.set(model, edited);
    const file = fileOf(model.uri);
    if (!breaksLock(file, edited)) return editFile(file, edited);
    notify('That edit was undone, because it changed a locked line.');
    queueMicrotask(() => syncModels(useStore.getState().project.files));
  });
}

/** Leaves the caret, the scroll and the colours alone wherever the text is the same. */
function smallestEdit(model: monaco.editor.ITextModel, text: string): monaco.editor.ISingleEditOperation {
  const [old, now] = [model.getLinesContent(), text.split(/\r\n?|\n/)];
  const shared = Math.min(old.length, now.length) - 1;
  let [above, below] = [0, 0];
  while (above < shared && old[above] === now[above]) above++;
  while (above + below < shared && old.at(-1 - below) === now.at(-1 - below)) below++;
  const last = old.length - below;
  return {
    range: new monaco.Range(above + 1, 1, last, model.getLineMaxColumn(last)),
    text: now.slice(above, now.length - below).join('\n'),
  };
}

export function syncModels(files: readonly SourceText[]): void {
  for (const model of monaco.editor.getModels()) {
    if (model.uri.scheme === 'project' && fileOf(model.uri) < 0) model.dispose();
  }
  for (const [index, file] of files.entries()) {
    const model = modelOf(index);
    if (!model) createModel(file);
    else if (agreedText.get(model) !== file.text) {
      // A change from outside the editor, such as a fix, goes in as an edit that Undo can take back.
      agreedText.set(model, file.text);
      model.pushStackElement();
      model.pushEditOperations(null, [smallestEdit(model, file.text)], () => null);
      model.pushStackElement();
    }
  }
}
