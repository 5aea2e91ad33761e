// Finding and changing things in a lesson's programs. None of it runs anything.
import type { Project, SourceText } from '../share';
import { GPUS } from '../share/project';
import type { Anchor, Knob, Listing, Program, Settings, Stage, Turns } from './model';

/** A mistake in the lesson, found where its line is not known. Whoever knows the line reports it. */
export class LessonError extends Error {}

export const solutionOf = (program: string): string => `${program}_solution`;

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);

/** A label, or else text that is on exactly one line. */
export function findAnchor({ name, files }: Program, text: string): Anchor {
  for (const [file, { labels }] of files.entries()) {
    const line = labels.get(text);
    if (line !== undefined) return { file, line };
  }
  const found = files.flatMap((listing, file) =>
    listing.text.split('\n').flatMap((code, index) => {
      const column = code.indexOf(text) + 1;
      return column > 0 ? [{ file, line: index + 1, column, length: text.length }] : [];
    }),
  );
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new LessonError(`\`${name}\` has no label or text \`${text}\``);
  throw new LessonError(
    `\`${text}\` is on ${found.length} lines of \`${name}\`; quote more of one, or label it with \`//@ name\``,
  );
}

/** Its first group is all that comes before the value, and its second is the value. */
function constantPattern(name: string): RegExp {
  const define = String.raw`^[ \t]*#[ \t]*define[ \t]+${name}[ \t]+`;
  const declaration = String.raw`^[^/\n]{0,300}\bconst(?:expr)?\b[^;\n]{0,1000}?[ \t*,]${name}[ \t]*=[ \t]*(?![ \t])`;
  const bracketed = String.raw`\((?:[^()\n]|\([^()\n]*\))*\)`;
  const value = String.raw`(?:"[^"\n]*"|${bracketed}|(?!/[/*])[^\n;,("]){1,1000}?`;
  return new RegExp(String.raw`(${define}|${declaration})(${value})(?=[ \t]*(?:[;,]|/[/*]|$))`, 'm');
}

export interface Constant {
  readonly value: string;
  readonly line: number;
  readonly macro: boolean;
}

export function findConstant(files: readonly SourceText[], name: string): Constant | undefined {
  if (!isName(name)) return undefined;
  for (const { text } of files) {
    const match = constantPattern(name).exec(text);
    if (!match) continue;
    const line = text.slice(0, match.index).split('\n').length;
    return { value: match[2], line, macro: match[1].trimStart().startsWith('#') };
  }
  return undefined;
}

export function setConstant<File extends SourceText>(
  files: readonly File[],
  name: string,
  value: string,
): File[] {
  const index = files.findIndex((file) => findConstant([file], name));
  if (index < 0) throw new LessonError(`there is no \`#define ${name}\` or constant \`${name}\` to set`);
  const text = files[index].text.replace(constantPattern(name), (_, before: string) => before + value);
  return files.with(index, { ...files[index], text });
}

export const SETTING_NAMES = ['seed', 'gpu', 'args', 'targets'] as const;

export function readSetting(name: string, value: string): Partial<Settings> | undefined {
  if (name === 'args') return { args: value };
  if (name === 'seed') {
    if (!/^\d{1,9}$/.test(value)) throw new LessonError(`a seed is a whole number, not \`${value}\``);
    return { seed: Number(value) };
  }
  if (name === 'gpu') {
    const gpu = GPUS.find((each) => each === value);
    if (!gpu) throw new LessonError(`\`${value}\` is not a GPU; choose from ${GPUS.join(', ')}`);
    return { gpu };
  }
  if (name !== 'targets') return undefined;
  const targets = value.split(/[\s,]+/).filter(Boolean);
  const bad = targets.find((target) => !/^(sm|compute)_\d{2,3}$/.test(target));
  if (bad) throw new LessonError(`\`${bad}\` is not a build target such as \`sm_80\` or \`compute_80\``);
  return { targets };
}

/** Changes a setting or a constant. */
function withValue(program: Program, name: string, value: string): Program {
  const setting = readSetting(name, value);
  if (setting) return { ...program, settings: { ...program.settings, ...setting } };
  return { ...program, files: setConstant(program.files, name, value) };
}

/** Undefined if the knob does not turn this program. */
export function knobValue({ name, program: only }: Knob, program: Program): string | undefined {
  if (only !== undefined && only !== program.name) return undefined;
  const setting = SETTING_NAMES.find((each) => each === name);
  if (!setting) return findConstant(program.files, name)?.value;
  return setting === 'targets' ? program.settings.targets.join(' ') : String(program.settings[setting]);
}

export function knobsOf({ parts }: Stage): Knob[] {
  return parts.filter((part) => part.kind === 'knob');
}

export function turned(program: Program, stage: Stage, turns: Turns): Program {
  return knobsOf(stage).reduce((result, knob) => {
    const value = turns.get(knob.name);
    const applies = value !== undefined && knobValue(knob, program) !== undefined;
    return applies ? withValue(result, knob.name, value) : result;
  }, program);
}

/** A case is a command line, in which a word `NAME=value` is a setting or a constant instead. */
export function withCase(program: Program, words: string): Program {
  const assignment = /(?<=^|\s)([A-Za-z_]\w*)=(\S+)/g;
  const args = words.replace(assignment, '').trim();
  return [...words.matchAll(assignment)].reduce(
    (result, [, name, value]) => withValue(result, name, value),
    args === '' ? program : withValue(program, 'args', args),
  );
}

export function projectOf({ name, title, files, settings }: Program): Project {
  const { targets, ...rest } = settings;
  return {
    title: title ?? name,
    files: files.map((file) => ({ name: file.name, text: file.text })),
    ...rest,
    targets: targets.length > 0 ? targets : undefined,
    // A lesson never waits at the console: an empty line ends the input.
    typed: [''],
    inputFiles: [],
  };
}

export const hasRegions = (files: readonly Listing[]): boolean =>
  files.some(({ editable }) => editable.length > 0);
