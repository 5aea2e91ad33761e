/** With forward slashes, and no `.` or `..` that could be removed. */
export function normalizePath(path: string): string {
  const kept: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '.' && part !== '') kept.push(part);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + kept.join('/');
}

export function resolvePath(folder: string, path: string): string {
  return normalizePath(/^(?:[\\/]|[a-z]:)/i.test(path) || folder === '' ? path : `${folder}/${path}`);
}

export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}
