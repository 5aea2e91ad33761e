// `warpwalk lesson`: checks lessons and courses for their author.
import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  type Course,
  type Lesson,
  type Mistake,
  parseCourse,
  parseLesson,
  type Part,
  plainProse,
  plainWords,
  Runner,
} from '../lessons';
import { type Reading, type StageReport, tryWrongAnswers, validateLesson } from '../lessons/validate';
import { readSource, saveOutputFiles } from './files';
import { courseAround, describeMistakes } from './lesson-files';

export interface LessonOptions {
  readonly quiet?: boolean;
  readonly programs?: string;
  readonly wrong?: string;
}

class Review {
  mistakes = 0;
  lessons = 0;
  private readonly runner = new Runner();

  constructor(private readonly options: LessonOptions) {}

  course(file: string): void {
    const { course, mistakes } = parseCourse(readSource(file));
    this.report(file, mistakes);
    for (const entry of course?.weeks.flatMap(({ lessons }) => lessons) ?? []) {
      const lesson = path.join(path.dirname(file), entry.file);
      if (existsSync(lesson)) this.lesson(lesson, course);
      else this.report(file, [{ line: entry.line, message: `there is no file \`${entry.file}\`` }]);
    }
  }

  lesson(file: string, course: Course | undefined): void {
    this.lessons++;
    const { lesson, mistakes } = parseLesson(readSource(file), file);
    if (!lesson || mistakes.length > 0) return this.report(file, mistakes);
    const report = validateLesson(this.runner, lesson, course);
    this.print(`# ${lesson.title}\n\n${report.stages.map(describeStage).join('\n')}`);
    this.report(file, report.mistakes);
    const { programs, wrong } = this.options;
    if (programs !== undefined) savePrograms(lesson, programs);
    if (wrong !== undefined) this.wrongAnswers(lesson, path.join(wrong, `${lesson.id}.diff`));
  }

  private wrongAnswers(lesson: Lesson, file: string): void {
    if (!existsSync(file)) return this.print(`There are no wrong answers in ${file}.\n`);
    for (const { line, title, reason, mistake } of tryWrongAnswers(this.runner, lesson, readSource(file))) {
      if (mistake === undefined) this.print(`[wrong] ${title}: ${reason}\n`);
      else this.report(file, [{ line, message: `${title}: ${mistake}` }]);
    }
  }

  private print(text: string): void {
    if (!this.options.quiet) process.stdout.write(text);
  }

  private report(file: string, mistakes: readonly Mistake[]): void {
    this.mistakes += mistakes.length;
    process.stderr.write(describeMistakes(file, mistakes));
  }
}

/** Gives the process's exit code. */
export function reviewLessons(files: readonly string[], options: LessonOptions): number {
  const review = new Review(options);
  for (const file of files) {
    const inside = path.join(file, 'course.yaml');
    if (existsSync(inside)) review.course(inside);
    else if (/\.ya?ml$/i.test(file)) review.course(file);
    else review.lesson(file, courseAround(file));
  }
  const plural = (count: number, word: string) => `${count} ${word}${count === 1 ? '' : 's'}`;
  process.stderr.write(`${plural(review.lessons, 'lesson')}, ${plural(review.mistakes, 'mistake')}\n`);
  return review.mistakes > 0 ? 1 : 0;
}

/** Each program gets a folder, with a `program.json` that says how it is run and what should go wrong. */
function savePrograms({ id, programs, stages }: Lesson, folder: string): void {
  for (const { name, files, settings, expect, allow } of programs.values()) {
    const starter = stages.some(({ exercise }) => exercise?.program === name);
    const about = {
      name: 'program.json',
      text: `${JSON.stringify({ ...settings, expect, allow, starter }, null, 2)}\n`,
    };
    const saved = [...files, about].map((file) => ({
      name: file.name,
      bytes: new TextEncoder().encode(file.text),
    }));
    saveOutputFiles(saved, path.join(folder, id, name));
  }
}

function describePart(part: Part, { values, narrations }: Reading): string {
  switch (part.kind) {
    case 'show':
      return `[${part.program} at ${part.place.at}, ${part.view}] ${narrations.get(part) ?? '?'}`;
    case 'knob':
      return `[knob ${part.name}]`;
    case 'excerpt':
      return `[${part.program}, lines ${part.lines.from} to ${part.lines.to}]`;
    case 'note':
    case 'then-now':
      return `[${part.kind}] ${plainWords(part.label ?? [], values)} ${plainProse(part.body, values)}`;
    case 'predict': {
      const choices = part.choices.map(
        ({ words, right }) => `  [${right ? 'x' : ' '}] ${plainWords(words, values)}`,
      );
      return [
        `[predict] ${plainWords(part.question, values)}`,
        ...choices,
        plainProse(part.reveal, values),
      ].join('\n');
    }
    default:
      return plainProse([part], values);
  }
}

function describeStage({ stage, readings: [usual, ...turned], starter }: StageReport): string {
  const knobs = turned.map(({ turns, values, narrations }) => {
    const changes = new Set([
      ...values.flatMap((value, index) =>
        value === usual.values[index] ? [] : `${stage.values[index].source} = ${value}`,
      ),
      ...[...narrations].flatMap(([show, text]) => (text === usual.narrations.get(show) ? [] : text)),
    ]);
    return `[${[...turns].map(([name, value]) => `${name}=${value}`).join(' ')}] ${[...changes].join('; ') || 'The same.'}`;
  });
  const checks = (starter?.checks ?? []).map(
    ({ label, failure }) => `[starter] ${label}: ${failure?.message ?? 'passes'}`,
  );
  return [
    `## ${stage.title}`,
    ...stage.parts.map((part) => describePart(part, usual)),
    ...knobs,
    ...checks,
    '',
  ].join('\n');
}
