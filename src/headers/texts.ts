// The command's build replaces this module: see `scripts/header-file.js`.
const texts = import.meta.glob<string>('./include/**/*', { query: '?raw', import: 'default', eager: true });

export function headerText(name: string): string | undefined {
  return texts[`./include/${name}`];
}
