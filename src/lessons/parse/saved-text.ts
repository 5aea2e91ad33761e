// Files as people really save them.
import { LessonError } from '../program';

export const MOST_LESSON_CHARACTERS = 200_000;

/** The lines of a lesson or a course file. */
export function savedLines(text: string): string[] {
  if (text.length > MOST_LESSON_CHARACTERS)
    throw new LessonError(`the file is over ${MOST_LESSON_CHARACTERS.toLocaleString('en')} characters long`);
  if (text.includes('\0')) throw new LessonError('this is not a text file in UTF-8; save it as one');
  return text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
}

/** Undoes a word processor's quotes around a value, and leaves those within it. */
export function straightenAttributes(line: string): string {
  return line
    .replace(/\u00A0/g, ' ')
    .replace(/=[“”]([^“”]*)[“”]/g, '="$1"')
    .replace(/=[‘’]([^‘’]*)[‘’]/g, "='$1'");
}

export function straightenYaml(line: string): string {
  return line
    .replace(/\u00A0/g, ' ')
    .replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))
    .replace(
      /^([\w -]+:\s+)(?:[“”]([^“”]*)[“”]|‘([^‘]*)’)\s*$/,
      (_, key: string, double?: string, single?: string) => key + JSON.stringify(double ?? single),
    );
}
