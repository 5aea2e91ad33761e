import { editFile } from '../store/files';
import { useStore } from '../store/state';

/** For a phone, and for when Monaco cannot be loaded. */
export function PlainEditor() {
  const file = useStore((state) => state.activeFile);
  const { name, text } = useStore((state) => state.project.files[state.activeFile]);
  return (
    <textarea
      className="field plain-editor"
      aria-label={`Source of ${name}`}
      value={text}
      onChange={(event) => editFile(file, event.target.value)}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
    />
  );
}
