// The whole-number constants of a program that can be swept.
import type { Project } from '../../share';

export interface Constant {
  readonly name: string;
  readonly file: number;
  readonly line: number;
  readonly value: number;
  /** Its line, on either side of the value. */
  readonly before: string;
  readonly after: string;
}

export const MOST_VALUES = 12;

const VALUE = String.raw`(\d+(?:\s*(?:<<|\*)\s*\d+)?)`;
const FORMS = [
  new RegExp(String.raw`^(\s*#\s*define\s+(\w+)\s+\(?\s*)${VALUE}([uUlL]*\s*\)?\s*(?:/[/*].*)?\s*)$`),
  new RegExp(
    String.raw`^(\s*(?:static\s+)?const(?:expr)?\s+(?:unsigned\s+|long\s+)*(?:int|unsigned|long|size_t)\s+(\w+)\s*=\s*)${VALUE}([uUlL]*\s*;[^]*)$`,
  ),
];

function evaluate(text: string): number {
  const [left, right = 1] = text.split(/<<|\*/).map(Number);
  return left * (text.includes('<<') ? 2 ** right : right);
}

export function constantsOf(files: Project['files']): Constant[] {
  return files.flatMap(({ text }, file) =>
    text.split(/\r?\n/).flatMap((source, index) => {
      const [, before, name, value, after] = FORMS.map((form) => form.exec(source)).find(Boolean) ?? [];
      return name ? [{ name, file, line: index + 1, value: evaluate(value), before, after }] : [];
    }),
  );
}

export function lineWith({ before, after }: Constant, value: number): string {
  return `${before}${value}${after}`;
}

export function projectWith(project: Project, constant: Constant, value: number): Project {
  const { name, text } = project.files[constant.file];
  const changed = text
    .split(/(\r?\n)/)
    .with(2 * (constant.line - 1), lineWith(constant, value))
    .join('');
  return {
    ...project,
    files: project.files.with(constant.file, { name, text: changed }),
    choices: undefined,
  };
}

/** Halvings and doublings around the present value. */
export function suggestedValues({ value }: Constant): number[] {
  if (value < 2) return [0, 1, 2, 4, 8, 16, 32].filter((each) => each >= value);
  return [1 / 8, 1 / 4, 1 / 2, 1, 2, 4].map((factor) => value * factor).filter(Number.isInteger);
}

/** Undefined unless the text is a short list of whole numbers. */
export function parseValues(text: string): number[] | undefined {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const valid =
    words.length > 0 && words.length <= MOST_VALUES && words.every((word) => /^\d{1,12}$/.test(word));
  return valid ? [...new Set(words.map(Number))].sort((a, b) => a - b) : undefined;
}
