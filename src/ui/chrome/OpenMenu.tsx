import { useState } from 'react';
import { Menu, MenuHeading, MenuItem } from '../controls/Menu';
import { chooseFiles, download } from '../disk';
import { listPrograms } from '../store/library';
import { openFromDisk, openNewProgram, openSaved } from '../store/open';
import { useStore } from '../store/state';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function downloadActiveFile(): void {
  const { project, activeFile } = useStore.getState();
  download(project.files[activeFile].name, project.files[activeFile].text);
}

export function OpenMenu() {
  const fileName = useStore((state) => state.project.files[state.activeFile].name);
  const [programs, setPrograms] = useState<Awaited<ReturnType<typeof listPrograms>>>([]);
  return (
    <Menu
      trigger={<button className="quiet-button">Open</button>}
      onOpen={() => listPrograms().then(setPrograms, () => setPrograms([]))}
    >
      <MenuItem label="New program" onSelect={openNewProgram} />
      <MenuItem label="Files from disk…" onSelect={() => chooseFiles(openFromDisk)} />
      <MenuItem label={`Download ${fileName}`} onSelect={downloadActiveFile} />
      {programs.length > 0 && <MenuHeading>My programs</MenuHeading>}
      {programs.map(({ id, project, savedAt }) => (
        <MenuItem
          key={id}
          label={project.title || project.files[0].name}
          detail={WHEN.format(savedAt)}
          onSelect={() => openSaved(id)}
        />
      ))}
    </Menu>
  );
}
