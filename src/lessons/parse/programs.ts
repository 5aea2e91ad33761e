import type { Hazard } from '../../engine';
import type { Gpu, SourceText } from '../../share';
import type { Program, Settings } from '../model';
import {
  hasRegions,
  isName,
  LessonError,
  readSetting,
  setConstant,
  SETTING_NAMES,
  solutionOf,
} from '../program';
import type { Attributes } from './attributes';
import { applyDiff, toListing } from './listing';
import { quoted } from './mistakes';

const HAZARDS: Record<Hazard['kind'], true> = {
  'out-of-bounds': true,
  misaligned: true,
  'use-after-free': true,
  'invalid-free': true,
  leak: true,
  'uninitialized-read': true,
  'shared-race': true,
  'global-race': true,
  'divergent-barrier': true,
  'bad-warp-mask': true,
  deadlock: true,
  'host-pointer-on-device': true,
  'device-pointer-on-host': true,
  'missing-sync': true,
  'api-error': true,
};
const MOST_PROGRAMS = 100;
const TROUBLES = [...Object.keys(HAZARDS), 'compile-error', 'crashed', 'limit', 'exit-code'];

/** The code of a block, which is either a file's text or changes to the program so far. */
export interface Code {
  readonly text: string;
  readonly diff: boolean;
}

/** A program whose files still hold their `//@` comments. */
type Written = Omit<Program, 'files'> & { readonly files: readonly SourceText[] };

/** The programs of a lesson, built up block by block. */
export class ProgramTable {
  readonly programs = new Map<string, Program>();
  private readonly written = new Map<string, Written>();

  constructor(private readonly gpu: Gpu) {}

  get(name: string): Program {
    const program = this.programs.get(name);
    if (program) return program;
    const known =
      this.programs.size > 0
        ? `there are ${quoted(this.programs.keys())}`
        : 'define one with ```cuda program=NAME';
    throw new LessonError(`there is no program \`${name}\`; ${known}`);
  }

  define(name: string, line: number, attributes: Attributes, code?: Code): void {
    if (!isName(name) || name === 'solution' || name.endsWith('_solution'))
      throw new LessonError(
        `a program's name is letters, digits and \`_\`, and does not end in \`solution\`: \`${name}\``,
      );
    if (this.written.size >= MOST_PROGRAMS)
      throw new LessonError(`a lesson can have at most ${MOST_PROGRAMS} programs`);
    const base = this.base(name, line, attributes.text('from'));
    let files = this.filesWith(base, attributes.text('file'), code);
    for (const assignment of attributes.text('set')?.split(/\s+(?=\w+=)/) ?? []) {
      const [constant, value] = assignment.trim().split(/=(.*)/s);
      if (!value) throw new LessonError(`\`set\` needs \`NAME=value\`, not \`${assignment}\``);
      files = setConstant(files, constant, value);
    }
    const written: Written = {
      ...base,
      files,
      title: attributes.text('title') ?? base.title,
      settings: readSettings(attributes, base.settings),
      expect: readTroubles(attributes, 'expect') ?? base.expect,
      allow: readTroubles(attributes, 'allow') ?? base.allow,
    };
    this.publish(written);
    attributes.finish();
  }

  private publish(written: Written): void {
    const { name } = written;
    const listings = (version: 'starter' | 'solution') =>
      written.files.map((file) => toListing(file, version));
    const files = listings('starter');
    this.written.set(name, written);
    this.programs.set(name, { ...written, files });
    if (!hasRegions(files)) return;
    const solved = { name: solutionOf(name), files: listings('solution'), expect: [], allow: [] };
    this.programs.set(solved.name, { ...written, ...solved });
  }

  private base(name: string, line: number, from: string | undefined): Written {
    const earlier = this.written.get(name);
    if (earlier && from !== undefined)
      throw new LessonError(`\`${name}\` is already defined, on line ${earlier.line}`);
    if (earlier) return earlier;
    const fresh = { name, line, expect: [], allow: [] };
    if (from === undefined) {
      const settings = { gpu: this.gpu, seed: 0, args: '', stdin: '', targets: [], secondProcess: false };
      return { ...fresh, files: [], settings };
    }
    const { files, settings } = this.written.get(from) ?? this.get(from);
    const renamed = files.map((file) => ({
      name: file.name === `${from}.cu` ? `${name}.cu` : file.name,
      text: file.text,
    }));
    return { ...fresh, files: renamed, settings };
  }

  private filesWith(
    { name, files }: Written,
    file: string | undefined,
    code: Code | undefined,
  ): readonly SourceText[] {
    if (files.length === 0 && (!code || code.diff)) throw new LessonError('`from=…` is missing');
    if (!code) return files;
    if (code.diff) return applyDiff(files, code.text);
    const added = { name: file ?? `${name}.cu`, text: `${code.text}\n` };
    if (!/^\w[\w-]*(\.\w+)+$/.test(added.name))
      throw new LessonError(`\`${added.name}\` is not a plain file name`);
    const index = files.findIndex((each) => each.name === added.name);
    if (index < 0) return [...files, added];
    if (this.written.has(name)) throw new LessonError(`\`${name}\` already has a file \`${added.name}\``);
    return files.with(index, added);
  }
}

function readSettings(attributes: Attributes, base: Settings): Settings {
  let settings = {
    ...base,
    stdin: attributes.text('stdin')?.replaceAll('\\n', '\n') ?? base.stdin,
    secondProcess: attributes.flag('second-process') || base.secondProcess,
  };
  for (const name of SETTING_NAMES) {
    const value = attributes.text(name);
    if (value !== undefined) settings = { ...settings, ...readSetting(name, value) };
  }
  return settings;
}

function readTroubles(attributes: Attributes, key: string): string[] | undefined {
  const troubles = attributes.words(key);
  const unknown = troubles?.find((trouble) => !TROUBLES.includes(trouble));
  if (unknown)
    throw new LessonError(`\`${key}\` cannot hold \`${unknown}\`; choose from ${quoted(TROUBLES)}`);
  return troubles;
}
