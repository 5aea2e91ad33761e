import { useEffect, useLayoutEffect, useReducer, useRef } from 'react';
import type { EditorScene, GutterFlag } from '../../engine/scene/types';
import { Flag, Notes } from './Marks';
import { type Editor, monaco } from './monaco';
import { type LineNotes, notesByLine, widthOfNotes } from './notes';

interface Props {
  readonly editor: Editor;
  readonly scene: EditorScene;
  readonly file: number;
  /** After an edit the marks would be on the wrong lines. Their rows stay, so that the code does not jump. */
  readonly hidden: boolean;
}

function useRedrawOnMove(editor: Editor): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const listeners = [
      editor.onDidScrollChange(redraw),
      editor.onDidLayoutChange(redraw),
      editor.onDidContentSizeChange(redraw),
      editor.onDidChangeModel(redraw),
    ];
    // The last run's rows close just after the first drawing, before anything listens.
    const frame = requestAnimationFrame(redraw);
    return () => {
      cancelAnimationFrame(frame);
      listeners.forEach((listener) => listener.dispose());
    };
  }, [editor]);
}

/** Opens an empty row under each of these lines. A row stays open, so that the code holds still in a run. */
function useRowsBelow(editor: Editor, lines: readonly number[]): void {
  const rows = useRef(new Map<number, string>());
  useLayoutEffect(() => {
    const added = lines.filter((line) => !rows.current.has(line));
    if (added.length === 0) return;
    editor.changeViewZones((zones) => {
      for (const line of added) {
        // Without `suppressMouseDown`, a click on the row would not focus the editor.
        const row = {
          afterLineNumber: line,
          heightInLines: 1,
          suppressMouseDown: true,
          domNode: document.createElement('div'),
        };
        rows.current.set(line, zones.addZone(row));
      }
    });
  });
  useLayoutEffect(() => {
    const opened = rows.current;
    return () => {
      editor.changeViewZones((zones) => opened.forEach((id) => zones.removeZone(id)));
      opened.clear();
    };
  }, [editor]);
}

/** The columns on screen between which a line's text lies, on its last row if it wraps. */
function lastRowOf(editor: Editor, line: number): { start: number; end: number } {
  const model = editor.getModel();
  const text = model?.getLineContent(line).trimEnd() ?? '';
  const tabSize = model?.getOptions().tabSize ?? 0;
  const columnsOf = (part: string) => part.replaceAll('\t', ' '.repeat(tabSize)).length;
  const indent = columnsOf(text.slice(0, text.search(/\S|$/)));

  const top = editor.getTopForPosition(line, text.length + 1);
  if (top === editor.getTopForPosition(line, 1)) return { start: indent, end: columnsOf(text) };
  let first = text.length;
  while (editor.getTopForPosition(line, first) === top) first--;
  // The position at a wrap belongs to both rows, so one more character may be on this one.
  return { start: indent + tabSize, end: indent + tabSize + columnsOf(text.slice(first - 1)) };
}

/** A line has room for one flag, and what just stepped comes first. */
function visibleFlags(flags: readonly GutterFlag[]): GutterFlag[] {
  const ranked = flags.toSorted((a, b) => Number(a.state === 'stepped') - Number(b.state === 'stepped'));
  return [...new Map(ranked.map((flag) => [flag.line, flag])).values()];
}

/** Says where the host is while its line is out of sight, as it often is during a kernel. */
function HostPointer({ editor, line }: { readonly editor: Editor; readonly line: number }) {
  const top = editor.getTopForLineNumber(line) - editor.getScrollTop();
  const above = editor.getBottomForLineNumber(line) < editor.getScrollTop();
  if (!above && top < editor.getLayoutInfo().height) return null;
  return (
    <button
      className="host-pointer hue-host"
      style={above ? { top: 6 } : { bottom: 10 }}
      onClick={() => editor.revealLineInCenter(line)}
    >
      host on line {line} {above ? '↑' : '↓'}
    </button>
  );
}

/** Gutter flags, values and badges, laid over the editor. */
export function Overlay({ editor, scene, file, hidden }: Props) {
  useRedrawOnMove(editor);
  const model = editor.getModel();
  const exists = ({ line }: { line: number }) => !hidden && line <= (model?.getLineCount() ?? 0);
  const { contentLeft, contentWidth } = editor.getLayoutInfo();
  const { typicalHalfwidthCharacterWidth: columnWidth, lineHeight } = editor.getOption(
    monaco.editor.EditorOption.fontInfo,
  );
  const topOf = (line: number) => editor.getTopForLineNumber(line) - editor.getScrollTop();
  const bottomOf = (line: number) => editor.getBottomForLineNumber(line) - editor.getScrollTop();

  const rows = notesByLine(scene, file)
    .filter(exists)
    .map((all) => {
      const { start, end } = lastRowOf(editor, all.line);
      const overflows = (notes: LineNotes) => end * columnWidth + widthOfNotes(notes) + 10 > contentWidth;
      // The outcome of a test is not worth a row of its own.
      const notes = overflows(all) ? { ...all, values: all.values.filter(({ name }) => name) } : all;
      const below = widthOfNotes(notes) > 0 && overflows(notes);
      return { notes, below, indent: below ? start * columnWidth : end * columnWidth + 7 };
    });
  useRowsBelow(
    editor,
    rows.filter((row) => row.below).map((row) => row.notes.line),
  );

  const flags = scene.flags.filter((flag) => flag.file === file && exists(flag));
  const host = flags.find(({ side }) => side === 'host');

  return (
    <div className="editor-overlay">
      {visibleFlags(flags).map((flag) => (
        <div key={flag.line} className="flag-row" style={{ top: topOf(flag.line) }}>
          <Flag flag={flag} />
        </div>
      ))}
      {rows.map(({ notes, below, indent }) => (
        <div
          key={notes.line}
          className="note-row"
          style={{
            top: bottomOf(notes.line) - (below ? 0 : lineHeight),
            left: contentLeft + indent,
          }}
        >
          <Notes notes={notes} />
        </div>
      ))}
      {host && <HostPointer editor={editor} line={host.line} />}
    </div>
  );
}
