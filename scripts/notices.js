// Gathers the licences of every package and font that the site or the command may bundle.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const ROOT = path.dirname(import.meta.dirname);
/** The build writes these into the service worker, so no source file imports them. */
const IN_SERVICE_WORKER = ['workbox-precaching', 'workbox-window'];
/** Only its client is bundled, and not the build tools that it depends on. */
const CLIENT_ONLY = ['vite', 'vite-plugin-pwa'];
const IMPORTED_PACKAGE = /(?:from|import|url)[ (]+'((?:@[\w-]+\/)?\w[\w.-]*)['/]/g;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i;
/** Fonts whose terms are not in the licence file of the package that brings them. */
const FONTS = [
  `KaTeX's fonts

Copyright (c) 2009-2010 Design Science, Inc., and 2014-2018 Khan Academy, with the reserved font names KaTeX_*.
Under the SIL Open Font License 1.1, whose text is given above for Inter.`,
  `Codicons, the icon font of monaco-editor

Copyright (c) Microsoft Corporation. Unchanged, under CC BY 4.0: https://creativecommons.org/licenses/by/4.0/`,
];
const RULE = `\n\n${'='.repeat(80)}\n`;

const read = (...parts) => readFileSync(path.join(...parts), 'utf8');

function importedPackages() {
  const files = readdirSync(path.join(ROOT, 'src'), { recursive: true }).filter((name) =>
    /\.(?:tsx?|css)$/.test(name),
  );
  return files.flatMap((name) =>
    Array.from(read(ROOT, 'src', name).matchAll(IMPORTED_PACKAGE), ([, id]) => id),
  );
}

/** As Node finds it, for a package that `from` depends on. */
function folderOf(name, from) {
  const folder = path.join(from, 'node_modules', name);
  if (existsSync(path.join(folder, 'package.json'))) return folder;
  return from === ROOT ? undefined : folderOf(name, path.dirname(from));
}

function noticeOf(folder, { name, version, license, author }) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => read(folder, entry.name).trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const stated = `Under the ${license} licence${author ? `, copyright ${author.name ?? author}` : ''}.`;
  return { heading: `${name} ${version}`, text: texts.join('\n\n') || stated };
}

export function noticesText() {
  const roots = [...importedPackages(), ...IN_SERVICE_WORKER, ...CLIENT_ONLY];
  const folders = new Set(roots.flatMap((name) => folderOf(name, ROOT) ?? []));
  const headingsByText = new Map();
  for (const folder of folders) {
    const manifest = JSON.parse(read(folder, 'package.json'));
    const { heading, text } = noticeOf(folder, manifest);
    headingsByText.set(text, [...(headingsByText.get(text) ?? []), heading]);
    const dependencies = CLIENT_ONLY.includes(manifest.name) ? [] : Object.keys(manifest.dependencies ?? {});
    for (const name of dependencies.filter((each) => !each.startsWith('@types/')))
      folders.add(folderOf(name, folder));
  }
  const notices = Array.from(
    headingsByText,
    ([text, headings]) => `${headings.sort().join('\n')}\n\n${text}`,
  ).sort();
  const introduction = 'The site and the command may contain parts of the packages and fonts below.';
  return `${[`Warpwalk\n\n${read(ROOT, 'LICENSE')}\n${introduction}`, ...notices, ...FONTS].join(RULE)}\n`;
}

/** A Vite plugin that puts them in the site, as `notices.txt`. */
export function notices() {
  return {
    name: 'notices',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'notices.txt', source: noticesText() });
    },
  };
}
