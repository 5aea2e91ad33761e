import { shallow } from 'zustand/shallow';
import { showInEditor } from '../store/files';
import { shownHazard } from '../store/hazards';
import { problemsOf } from '../store/problems';
import { type State, useStore } from '../store/state';
import { ask } from './assistant';
import { connectDebugger } from './debugging';
import { colourName, shadeLocked, tintLines } from './decorations';
import { useEditorExtras } from './extras';
import { applyTheme } from './language';
import { fileOf, modelOf, syncModels } from './models';
import { type Editor, monaco, rangeOf } from './monaco';
import { leadingFlag } from './notes';

/** Runs `apply` now, and again whenever one of the picked values changes. */
function watch(pick: (state: State) => unknown[], apply: (state: State) => void): monaco.IDisposable {
  let last = pick(useStore.getState());
  apply(useStore.getState());
  const dispose = useStore.subscribe(() => {
    const next = pick(useStore.getState());
    if (shallow(next, last)) return;
    last = next;
    apply(useStore.getState());
  });
  return { dispose };
}

function markProblems(state: State): void {
  const problems = problemsOf(state);
  for (const file of state.project.files.keys()) {
    const markers = problems.flatMap(({ span, otherSpan, severity, code, message, notes = [], help }) => {
      const marker = {
        severity: severity === 'warning' ? monaco.MarkerSeverity.Warning : monaco.MarkerSeverity.Error,
        code,
        message: [message, ...notes.map(({ text }) => text), help].filter(Boolean).join('\n'),
      };
      // The other place of most hazards is an allocation, which is not at fault.
      const other = /-race$|^missing-sync$|^divergent-barrier$/.test(code) ? otherSpan : undefined;
      return [span, other].flatMap((place) => (place?.file === file ? { ...rangeOf(place), ...marker } : []));
    });
    const model = modelOf(file);
    if (model) monaco.editor.setModelMarkers(model, 'warpwalk', markers);
  }
}

/** Shows the active file, and returns to where its caret and scroll were. */
function fileSwitcher(editor: Editor): (state: State) => void {
  const places = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();
  return ({ project, activeFile }) => {
    syncModels(project.files);
    const [from, to] = [editor.getModel(), modelOf(activeFile)];
    if (from === to || !to) return;
    if (from) places.set(from, editor.saveViewState());
    editor.setModel(to);
    editor.restoreViewState(places.get(to) ?? null);
  };
}

/** While the student types, the colours stay and move with the text. */
function nameColourer(editor: Editor): (state: State) => void {
  const names = editor.createDecorationsCollection();
  return async ({ checking, project: { files }, activeFile }) => {
    if (checking) return;
    const tokens = await ask((engine) => engine.spaceTokens(files, files[activeFile].name));
    const now = useStore.getState();
    if (tokens && now.project.files === files && now.activeFile === activeFile)
      names.set(tokens.map(colourName));
  };
}

function lineTinter(editor: Editor): (state: State) => void {
  const tints = editor.createDecorationsCollection();
  return (state) => {
    const { scene, run, activeFile, stale } = state;
    if (!scene || !run || stale) return tints.clear();
    const found = run.hazards
      .filter((hazard) => hazard.step === scene.step || hazard === shownHazard(state))
      .flatMap(({ span, otherSpan }) =>
        [span ?? [], otherSpan && otherSpan.line !== span?.line ? otherSpan : []].flat(),
      );
    tints.set(tintLines(scene.editor, found, activeFile));
  };
}

/** Shades the locked lines, and refuses typing while the caret is in one. */
function connectLocks(editor: Editor): monaco.IDisposable[] {
  const shades = editor.createDecorationsCollection();
  function lockedRanges() {
    const { project, activeFile } = useStore.getState();
    const all = useEditorExtras.getState().locked?.(project.files.map(({ text }) => text)) ?? [];
    return all.filter(({ file }) => file === activeFile);
  }
  /** The part to write may be far down. */
  function showFirstGap(): void {
    const first = lockedRanges().at(0);
    if (first?.from !== 1 || first.to >= (editor.getModel()?.getLineCount() ?? 0)) return;
    editor.setPosition({ lineNumber: first.to + 1, column: 1 });
    editor.revealLineNearTop(first.to + 1);
  }
  function update(): void {
    const ranges = lockedRanges();
    const line = editor.getPosition()?.lineNumber ?? 0;
    shades.set(ranges.map(shadeLocked));
    editor.updateOptions({ readOnly: ranges.some(({ from, to }) => from <= line && line <= to) });
  }
  const soon = () => queueMicrotask(update);
  return [
    watch((state) => [state.project.files, state.activeFile], soon),
    watch(
      (state) => [state.opened],
      () => queueMicrotask(showFirstGap),
    ),
    { dispose: useEditorExtras.subscribe(soon) },
    editor.onDidChangeCursorPosition(soon),
  ];
}

function followRun(editor: Editor, { scene, activeFile, following }: State): void {
  const flag = scene && leadingFlag(scene.editor.flags);
  if (following && flag?.file === activeFile) editor.revealLineInCenterIfOutsideViewport(flag.line);
}

function reveal(editor: Editor, { reveal: span }: State): void {
  if (!span) return;
  editor.setPosition({ lineNumber: span.line, column: span.column });
  editor.revealRangeInCenterIfOutsideViewport(rangeOf(span));
  editor.focus();
  useStore.setState({ reveal: undefined });
}

/** Keeps an editor in step with the store, until the returned function is called. */
export function connectEditor(editor: Editor): () => void {
  const links = [
    watch(
      (state) => [state.theme],
      ({ theme }) => applyTheme(theme),
    ),
    watch((state) => [state.project.files, state.opened, state.activeFile], fileSwitcher(editor)),
    watch((state) => [state.diagnostics, state.run?.problems.length, state.runNumber], markProblems),
    watch((state) => [state.checking, state.activeFile], nameColourer(editor)),
    watch((state) => [state.scene, state.stale, state.activeFile, state.hazard], lineTinter(editor)),
    watch(
      (state) => [state.scene?.step],
      (state) => followRun(editor, state),
    ),
    watch(
      (state) => [state.reveal],
      (state) => reveal(editor, state),
    ),
    ...connectLocks(editor),
    ...connectDebugger(editor),
    // Playing would scroll the code away from under the caret.
    editor.onDidFocusEditorText(() => useStore.setState({ playing: false })),
    monaco.editor.registerEditorOpener({
      openCodeEditor(_, uri, target) {
        const file = fileOf(uri);
        if (file < 0 || !monaco.Range.isIRange(target)) return false;
        const { startLineNumber: line, startColumn: column, endLineNumber: endLine, endColumn } = target;
        showInEditor({ file, line, column, endLine, endColumn });
        return true;
      },
    }),
  ];
  return () => links.forEach((link) => link.dispose());
}
