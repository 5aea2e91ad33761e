import { FolderOpen } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { withPaths } from '../disk';
import './drop.css';
import { useLibrary } from './state';

const MyPrograms = lazy(() => import('./MyPrograms'));
const ProgramPicker = lazy(() => import('./ProgramPicker'));

/** A drag sends `dragover` several times a second, and nothing reliable when it leaves. */
const DRAG_ENDS_MS = 400;

const carriesFiles = (event: DragEvent) =>
  event.dataTransfer?.types.includes('Files') && !event.defaultPrevented;

function drop({ items }: DataTransfer): void {
  // The items can be read only during the event.
  const dropped = Array.from(items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const folders = dropped.flatMap(({ entry }) => (entry?.isDirectory ? entry : []));
  const files = dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : []));
  void import('./from-disk').then(({ takeDropped }) => takeDropped(withPaths(files), folders));
}

/** Whether files are being dragged over the window, which takes them wherever nothing else does. */
function useFileDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer || !carriesFiles(event)) return;
      event.preventDefault();
      clearTimeout(timer);
      timer = setTimeout(() => setDragging(false), DRAG_ENDS_MS);
      setDragging(event.type === 'dragover');
      if (event.type === 'drop') drop(event.dataTransfer);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return dragging;
}

/** Whatever covers the page while the user brings in or manages programs. */
export function Library() {
  const { showingPrograms, picking } = useLibrary();
  const dragging = useFileDrop();
  return (
    <Suspense>
      {showingPrograms && <MyPrograms />}
      {picking && <ProgramPicker {...picking} />}
      {dragging && (
        <div className="drop-target">
          <FolderOpen size={32} strokeWidth={1.5} />
          <strong>Drop files, a folder or a zip</strong>
          <p className="muted">
            A program opens by itself. Headers and data files join the one that is open.
          </p>
        </div>
      )}
    </Suspense>
  );
}
