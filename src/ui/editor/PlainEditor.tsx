import { editFile } from '../store/files';
import { notify, useStore } from '../store/state';
import { breaksLock } from './extras';

/** For a phone, and for when Monaco cannot be loaded. */
export function PlainEditor() {
  const file = useStore((state) => state.activeFile);
  const { name, text } = useStore((state) => state.project.files[state.activeFile]);
  return (
    <textarea
      className="field plain-editor"
      aria-label={`Source of ${name}`}
      value={text}
      onChange={({ target: { value } }) =>
        breaksLock(file, value) ? notify('That line is locked.') : editFile(file, value)
      }
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
    />
  );
}
