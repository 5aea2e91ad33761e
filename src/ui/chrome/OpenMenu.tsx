import { useState } from 'react';
import { Menu, MenuHeading, MenuItem } from '../controls/Menu';
import { chooseFiles, download, withPaths } from '../disk';
import { Library } from '../library/Library';
import { showPrograms, useLibrary } from '../library/state';
import { type ListedProgram, listPrograms } from '../store/library';
import { openNewProgram, openSaved } from '../store/open';
import { useStore } from '../store/state';
import { formatWhen } from '../wording';

const RECENT_PROGRAMS = 5;

async function openFromDisk(files: readonly File[]): Promise<void> {
  await (await import('../library/from-disk')).openFromDisk(withPaths(files));
}

async function exportOpenProgram(): Promise<void> {
  (await import('../library/export')).exportProgram(useStore.getState().project);
}

export function OpenMenu() {
  const file = useStore((state) => state.project.files.at(state.activeFile));
  const several = useStore(({ project }) => project.files.length + project.inputFiles.length > 1);
  const [programs, setPrograms] = useState<readonly ListedProgram[]>([]);
  const pickAgain = useLibrary((state) => state.pickAgain);
  const fileName = file?.name.replace(/^.*\//, '') ?? '';
  return (
    <>
      <Menu
        trigger={<button className="quiet-button">Open</button>}
        onOpen={() => listPrograms().then(setPrograms, () => setPrograms([]))}
      >
        <MenuItem label="New program" onSelect={openNewProgram} />
        <MenuItem
          label="Files from disk…"
          detail="Source and data, a zip or a notebook"
          onSelect={() => chooseFiles(openFromDisk)}
        />
        <MenuItem label="Folder from disk…" onSelect={() => chooseFiles(openFromDisk, { folder: true })} />
        {pickAgain && <MenuItem label="Another program from those files…" onSelect={pickAgain} />}
        {file && <MenuItem label={`Download ${fileName}`} onSelect={() => download(fileName, file.text)} />}
        {several && <MenuItem label="Download all as a zip" onSelect={exportOpenProgram} />}
        <MenuItem
          label="My programs…"
          detail="Rename, duplicate, export or delete"
          onSelect={() => showPrograms()}
        />
        {programs.length > 0 && <MenuHeading>Recent</MenuHeading>}
        {programs.slice(0, RECENT_PROGRAMS).map(({ id, project, savedAt }) => (
          <MenuItem
            key={id}
            label={project.title || project.files[0].name}
            detail={formatWhen(savedAt)}
            onSelect={() => openSaved(id)}
          />
        ))}
      </Menu>
      <Library />
    </>
  );
}
