// The debugger's part of the editor: breakpoints in the gutter, the caret's line and the context menu.
import { COMMANDS } from '../commands';
import { toggleBreakpoint, useDebugger } from '../debugger/store';
import { useStore } from '../store/state';
import { type Editor, monaco } from './monaco';

const MENU = ['breakpoint', 'toCursor', 'backToCursor'] as const;

export function connectDebugger(editor: Editor): monaco.IDisposable[] {
  const dots = editor.createDecorationsCollection();
  function drawBreakpoints(): void {
    const own = useDebugger
      .getState()
      .breakpoints.filter(({ file }) => file === useStore.getState().activeFile);
    dots.set(
      own.map(({ line, condition }) => ({
        range: new monaco.Range(line, 1, line, 1),
        options: {
          firstLineDecorationClassName: condition?.trim() ? 'breakpoint conditional' : 'breakpoint',
        },
      })),
    );
  }
  drawBreakpoints();

  const { GUTTER_LINE_NUMBERS, GUTTER_LINE_DECORATIONS } = monaco.editor.MouseTargetType;
  const placeOf = (line: number) => ({ file: useStore.getState().activeFile, line });
  return [
    {
      dispose: useDebugger.subscribe(
        (now, before) => now.breakpoints !== before.breakpoints && queueMicrotask(drawBreakpoints),
      ),
    },
    editor.onDidChangeModel(drawBreakpoints),
    editor.onMouseDown(({ target: { type, position }, event }) => {
      if (
        !event.leftButton ||
        !position ||
        (type !== GUTTER_LINE_NUMBERS && type !== GUTTER_LINE_DECORATIONS)
      )
        return;
      toggleBreakpoint(placeOf(position.lineNumber));
    }),
    // The editor takes the focus on any press, and the stepping keys would then type.
    editor.onMouseUp(({ target: { type } }) => {
      const pressed = type === GUTTER_LINE_NUMBERS || type === GUTTER_LINE_DECORATIONS;
      if (pressed && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }),
    editor.onDidChangeCursorPosition(({ position }) =>
      useDebugger.setState({ caret: placeOf(position.lineNumber) }),
    ),
    ...MENU.map((id, order) =>
      editor.addAction({
        id,
        label: COMMANDS[id].label,
        contextMenuGroupId: '0_debug',
        contextMenuOrder: order,
        run: COMMANDS[id].run,
      }),
    ),
  ];
}
