import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { HazardIcon } from '../controls/HazardIcon';
import { isSavedHere, retrySaving, saveIsSettled } from '../store/autosave';
import { countRecords, describeStorageFailure, type ListedProgram, listPrograms } from '../store/library';
import { openSaved } from '../store/open';
import { formatSize, formatWhen, plural } from '../wording';
import { exportProgram } from './export';
import { duplicate, remove, rename, titleOf } from './manage';
import { NameField } from './NameField';
import { Filter, Sheet } from './Sheet';
import { showPrograms } from './state';

interface Shelf {
  readonly programs: readonly ListedProgram[];
  /** Records that are damaged, or from a newer release. */
  readonly unreadable: number;
}

interface Deletion {
  readonly title: string;
  readonly undo: () => Promise<void>;
}

async function readShelf(): Promise<Shelf> {
  await saveIsSettled();
  const programs = await listPrograms();
  return { programs, unreadable: (await countRecords()) - programs.length };
}

function describe({ project: { files, inputFiles }, savedAt }: ListedProgram): string {
  const bytes = inputFiles.reduce((sum, file) => sum + file.bytes.length, 0);
  const contents = files.length > 1 ? plural(files.length, 'file') : files[0].name;
  return [contents, ...(bytes > 0 ? [`${formatSize(bytes)} of data`] : []), formatWhen(savedAt)].join(' · ');
}

interface RowProps {
  readonly program: ListedProgram;
  readonly onRename: (title: string) => void;
  readonly onDuplicate: () => void;
  readonly onDelete: () => void;
}

function Row({ program, onRename, onDuplicate, onDelete }: RowProps) {
  const [renaming, setRenaming] = useState(false);
  const title = titleOf(program);
  const action = (verb: string, icon: ReactNode, onClick: () => void) => (
    <button className="icon-button" aria-label={`${verb} ${title}`} title={verb} onClick={onClick}>
      {icon}
    </button>
  );

  function finishRenaming(name: string) {
    setRenaming(false);
    onRename(name);
  }

  return (
    <li>
      {renaming ? (
        <NameField label="New name" name={title} onDone={finishRenaming} />
      ) : (
        <button
          className="sheet-choice"
          onClick={() => openSaved(program.id).then(() => showPrograms(false))}
        >
          <span>
            {title} {isSavedHere(program.id) && <span className="sheet-tag">Open</span>}
          </span>
          <small>{describe(program)}</small>
        </button>
      )}
      {action('Rename', <Pencil size={15} />, () => setRenaming(true))}
      {action('Duplicate', <Copy size={15} />, onDuplicate)}
      {action('Export', <Download size={15} />, () => exportProgram(program.project))}
      {action('Delete', <Trash2 size={15} />, onDelete)}
    </li>
  );
}

/** Outlives the dialog, so that closing it by mistake loses nothing. */
let undoable: readonly Deletion[] = [];

function useDeletions() {
  const [deletions, setDeletions] = useState(undoable);
  useEffect(() => void (undoable = deletions), [deletions]);
  return [deletions, setDeletions] as const;
}

export default function MyPrograms() {
  const [shelf, setShelf] = useState<Shelf>();
  const [failure, setFailure] = useState('');
  const [filter, setFilter] = useState('');
  const [deletions, setDeletions] = useDeletions();

  useEffect(() => {
    const refresh = () => readShelf().then(setShelf, (error) => setFailure(describeStorageFailure(error)));
    void refresh();
    // Another tab may have changed the list.
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);

  function change(work: () => Promise<void>) {
    setFailure('');
    work()
      .then(readShelf)
      .then(setShelf, (error) => setFailure(describeStorageFailure(error)));
  }

  async function deleteOne(program: ListedProgram) {
    const deletion = { title: titleOf(program), undo: await remove(program) };
    setDeletions((earlier) => [...earlier, deletion]);
    retrySaving();
  }

  async function undo(deletion: Deletion) {
    await deletion.undo();
    setDeletions((all) => all.filter((each) => each !== deletion));
  }

  const programs = shelf?.programs ?? [];
  const shown = programs.filter((program) => titleOf(program).toLowerCase().includes(filter));
  const latest = deletions.at(-1);
  return (
    <Sheet
      title="My programs"
      description="Kept in this browser only. Export or share one to keep it elsewhere."
      onClose={() => showPrograms(false)}
    >
      {failure && (
        <p className="sheet-note" role="alert">
          <HazardIcon warning /> <span>That did not work, because {failure}.</span>
        </p>
      )}
      <Filter count={filter ? Infinity : programs.length} onChange={setFilter} />
      <ul className="sheet-list">
        {shown.map((program) => (
          <Row
            key={program.id}
            program={program}
            onRename={(title) => change(() => rename(program, title))}
            onDuplicate={() => change(() => duplicate(program, programs))}
            onDelete={() => change(() => deleteOne(program))}
          />
        ))}
        {shelf && shown.length === 0 && (
          <li className="sheet-empty">
            {filter
              ? 'No program has that in its name.'
              : 'Nothing yet. Whatever you edit or open from disk is saved here.'}
          </li>
        )}
      </ul>
      {shelf && shelf.unreadable > 0 && (
        <p className="sheet-note">
          Not listed: {plural(shelf.unreadable, 'program')} that a newer Warpwalk saved, or that cannot be
          read.
        </p>
      )}
      {latest && (
        <p className="sheet-note" role="status">
          <span>Deleted “{latest.title}”.</span>
          <button
            key={deletions.length}
            className="button small"
            autoFocus
            onClick={() => change(() => undo(latest))}
          >
            Undo
          </button>
        </p>
      )}
    </Sheet>
  );
}
