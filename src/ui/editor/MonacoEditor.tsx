import { useCallback, useEffect, useState } from 'react';
import { useStore } from '../store/state';
import { connectEditor } from './connect';
import { shadeHeat } from './decorations';
import { registerLanguage } from './language';
import { useLineMarks, withMarks } from './line-marks';
import { type Editor, monaco } from './monaco';
import { Overlay } from './Overlay';
import { registerProviders } from './providers';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Source code',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: "'JetBrains Mono', ui-monospace, monospace",
  fontSize: 13,
  lineHeight: 21,
  padding: { top: 6, bottom: 6 },
  tabSize: 2,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  // The room left of the numbers holds the gutter flags.
  lineNumbersMinChars: 10,
  lineDecorationsWidth: 14,
  glyphMargin: false,
  folding: false,
  selectOnLineNumbers: false,
  readOnlyMessage: { value: 'This line is locked.' },
  dropIntoEditor: { enabled: false },
  minimap: { enabled: false },
  guides: { indentation: false },
  renderLineHighlight: 'none',
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 8, horizontal: 'hidden' },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
};

registerLanguage();
registerProviders();
// Monaco measures characters once, and may do so before the font has arrived.
void document.fonts.load("13px 'JetBrains Mono'").then(monaco.editor.remeasureFonts);

export default function MonacoEditor() {
  const [editor, setEditor] = useState<Editor>();
  const scene = useStore((state) => state.scene?.editor);
  const stale = useStore((state) => state.stale);
  const file = useStore((state) => state.activeFile);
  const runNumber = useStore((state) => state.runNumber);
  const marks = useLineMarks();
  const heated = marks.some(({ heat }) => heat !== undefined);

  useEffect(() => {
    const own = stale ? [] : marks.filter((mark) => mark.file === file && mark.heat);
    const shades = editor?.createDecorationsCollection(own.map(shadeHeat));
    return () => shades?.clear();
  }, [editor, marks, file, stale]);

  const mount = useCallback((host: HTMLDivElement) => {
    const created = monaco.editor.create(host, OPTIONS);
    const disconnect = connectEditor(created);
    setEditor(created);
    return () => {
      disconnect();
      created.dispose();
    };
  }, []);

  return (
    <>
      <div className="monaco-host" ref={mount} />
      {editor && scene && (
        <Overlay
          key={`${runNumber} ${file} ${heated}`}
          editor={editor}
          scene={withMarks(scene, marks)}
          file={file}
          hidden={stale}
        />
      )}
    </>
  );
}
