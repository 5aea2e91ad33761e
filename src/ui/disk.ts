import type { ChosenFile } from '../worker/files';

/** Shows the system's chooser, for files or for one folder. */
export function chooseFiles(onChosen: (files: File[]) => void, { folder = false } = {}): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: folder,
  });
  input.addEventListener('change', () => onChosen([...(input.files ?? [])]));
  input.click();
}

export function withPaths(files: readonly File[]): ChosenFile[] {
  return files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
