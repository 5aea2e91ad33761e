import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { Menu, MenuItem } from '../controls/Menu';
import { chooseFiles, withPaths } from '../disk';
import { NameField } from '../library/NameField';
import { addNewFile, closeFile, renameFile, showFile } from '../store/files';
import { type SaveStatus, useStore } from '../store/state';

const SAVE_LABELS: Record<SaveStatus, string> = {
  unedited: '',
  saving: 'Saving…',
  saved: 'Saved',
  failed: 'Not saved',
};

async function addFromDisk(files: readonly File[]): Promise<void> {
  await (await import('../library/from-disk')).addFromDisk(withPaths(files));
}

/** Without its folders, unless another file has the same name. */
function labelOf(path: string, files: readonly { name: string }[]): string {
  const name = path.replace(/^.*\//, '');
  return files.some((other) => other.name !== path && `/${other.name}`.endsWith(`/${name}`)) ? path : name;
}

export function FileTabs() {
  const files = useStore((state) => state.project.files);
  const activeFile = useStore((state) => state.activeFile);
  const saveStatus = useStore((state) => state.saveStatus);
  const [renaming, setRenaming] = useState(false);
  const several = files.length > 1;

  function finishRenaming(name: string) {
    setRenaming(false);
    renameFile(activeFile, name);
  }

  return (
    <>
      <nav className="file-tabs" aria-label="Files">
        {files.map(({ name }, index) => {
          const active = index === activeFile;
          if (active && renaming)
            return (
              <NameField
                key={name}
                label="File name"
                className="file-name-field"
                name={name}
                onDone={finishRenaming}
              />
            );
          return (
            <span key={name} className="file-tab" data-underlined={active && several}>
              <button
                aria-current={active}
                title={active ? `${name}: click to rename` : name}
                onClick={() => (active ? setRenaming(true) : showFile(index))}
              >
                <code>{labelOf(name, files)}</code>
              </button>
              {active && several && (
                <button
                  className="icon-button small"
                  aria-label={`Close ${name}`}
                  onClick={() => closeFile(index)}
                >
                  <X size={13} />
                </button>
              )}
            </span>
          );
        })}
      </nav>
      <Menu
        trigger={
          <button className="icon-button small" aria-label="Add a file" title="Add a file">
            <Plus size={14} />
          </button>
        }
      >
        <MenuItem label="New source file" onSelect={() => addNewFile('source.cu')} />
        <MenuItem label="New header" onSelect={() => addNewFile('header.cuh')} />
        <MenuItem label="Add files from disk…" onSelect={() => chooseFiles(addFromDisk)} />
      </Menu>
      <span className="save-status" data-status={saveStatus}>
        {SAVE_LABELS[saveStatus]}
      </span>
    </>
  );
}
