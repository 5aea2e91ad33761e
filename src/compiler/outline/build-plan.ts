// A program's files as a real compiler needs them. Ours forgives an `#include` whose path is not exact, and nvcc does not.
import type { CompileInput, HeaderLibrary, ProgramFile } from '../input';
import type { Source } from '../preprocess/open-file';
import { parsePass, Sources } from '../program';
import { normalizePath, resolvePath } from '../program/paths';
import { pointAt } from '../spans';

export interface BuildPlan {
  /** The program's own, and any of our helper headers that they include. Every path stays inside one folder. */
  readonly files: readonly ProgramFile[];
  /** Those to compile and link. */
  readonly units: readonly string[];
  readonly libraries: readonly string[];
}

const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** The toolkit does not have these: they come with NVIDIA's samples. */
const HELPER = /^helper_\w+\.h$/;
const OUR_ATTRIBUTE = /\[\[ww::.*?\]\] ?/g;
export const HELPER_FOLDER = 'warpwalk-helpers';
const LIBRARIES = {
  cuda: /\bcuInit\s*\(/,
  gomp: /\bomp_get_\w+\s*\(/,
  pthread: /\bpthread_create\b|<thread>/,
};

/** nvcc hands file names to a shell, so only plain characters are kept. */
export function plainPath(name: string): string {
  const parts = normalizePath(name).split('/');
  return parts
    .filter((part) => part !== '' && part !== '..')
    .map((part) => part.replace(/^-|[^\p{L}\p{N}_ .+()-]/gu, '_'))
    .join('/');
}

export function buildPlan(input: CompileInput, headers: HeaderLibrary): BuildPlan {
  const sources = new Sources(input, headers);
  const { units } = parsePass(sources, false);
  const paths: string[] = [];
  for (const { name } of input.files) {
    let path = plainPath(name) || 'main.cu';
    while (paths.includes(path)) path = `_/${path}`;
    paths.push(path);
  }

  const helpers = new Map<string, string>();
  const addHelper = (name: string): void => {
    const text = HELPER.test(name) && !helpers.has(name) ? headers.read(name) : undefined;
    if (text === undefined) return;
    helpers.set(name, text.replace(OUR_ATTRIBUTE, ''));
    for (const [, , quoted, angled] of text.matchAll(INCLUDE)) addHelper(quoted ?? angled);
  };
  const exact = (from: Source, text: string) =>
    text.replace(INCLUDE, (line, directive: string, quoted?: string, angled?: string) => {
      const name = quoted ?? angled ?? '';
      const found = sources.find({
        name,
        angled: !quoted,
        from,
        span: pointAt(from.index, 1, 1),
        position: 0,
      });
      if (!found) return line;
      if (found.library) {
        addHelper(found.name);
        return found.name === name ? line : `${directive}<${found.name}>`;
      }
      const path = paths[found.index];
      const beside = quoted && !name.includes('\\') && resolvePath(`${paths[from.index]}/..`, name) === path;
      return beside || name === path ? line : `${directive}"${path}"`;
    });

  const own = sources.own.map((source, index) => ({
    name: paths[index],
    text: exact(source, input.files[index].text),
  }));
  return {
    files: [...own, ...[...helpers].map(([name, text]) => ({ name: `${HELPER_FOLDER}/${name}`, text }))],
    units: units.map(({ file }) => paths[file]),
    libraries: Object.entries(LIBRARIES).flatMap(([library, use]) => (sources.mention(use) ? library : [])),
  };
}
