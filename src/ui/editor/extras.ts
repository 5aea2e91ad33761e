// What other parts of the page add to the editor.
import { create } from 'zustand';
import type { Badge } from '../../engine/scene/types';
import { editFile } from '../store/files';
import { useStore } from '../store/state';

export interface LineMark {
  readonly file: number;
  readonly line: number;
  /** From 0 to 1: how strongly the line is shaded. */
  readonly heat?: number;
  readonly badges?: readonly Omit<Badge, 'file' | 'line'>[];
}

/** Both ends are included. */
export interface LineRange {
  readonly file: number;
  readonly from: number;
  readonly to: number;
}

interface Extras {
  /** Says which lines of the files, as they now are, may not be edited. */
  readonly locked?: (texts: readonly string[]) => readonly LineRange[];
}

export const useEditorExtras = create<Extras>(() => ({}));

/** With no argument, unlocks everything. */
export function lockLines(locked?: Extras['locked']): void {
  useEditorExtras.setState({ locked });
}

/** Whether giving a file this text would change a locked line. */
export function breaksLock(file: number, text: string): boolean {
  const { locked } = useEditorExtras.getState();
  const before = useStore.getState().project.files.map((each) => each.text);
  const lockedText = (texts: readonly string[]) =>
    locked?.(texts)
      .flatMap((range) => texts[range.file].split(/\r?\n/).slice(range.from - 1, range.to))
      .join('\n');
  return lockedText(before) !== lockedText(before.with(file, text));
}

/** An edit like any other, which Undo takes back and the rerun follows. It ignores locks. */
export function replaceLine(file: number, line: number, text: string): void {
  const lines = useStore.getState().project.files[file].text.split('\n');
  editFile(file, lines.with(line - 1, lines[line - 1].endsWith('\r') ? `${text}\r` : text).join('\n'));
}
