// Grades, and the forms that they are written in.
import { toCsv } from '../engine/csv';
import type { Exercise, Lesson, Stage } from '../lessons';

export interface CheckMark {
  /** The title of the exercise's stage. */
  readonly exercise: string;
  readonly label: string;
  readonly score: number;
  readonly outOf: number;
  readonly passed: boolean;
  readonly failure?: {
    readonly message: string;
    readonly case?: string;
    readonly seed?: number;
    readonly file?: string;
    readonly line?: number;
    /** Opens the failing run, at the step that matters. */
    readonly replay?: string;
  };
}

/** Scripts depend on it: fields may be added, and none may change meaning. */
export interface Grade {
  readonly submission: string;
  /** `needs-review`: Warpwalk could not run it, which may be no fault of the student's. */
  readonly status: 'graded' | 'unreadable' | 'needs-review';
  readonly note?: string;
  readonly score: number;
  readonly outOf: number;
  readonly passed: boolean;
  readonly checks: readonly CheckMark[];
}

export type Exercises = readonly { readonly stage: Stage; readonly exercise: Exercise }[];

export function exercisesOf({ stages }: Lesson): Exercises {
  return stages.flatMap((stage) => (stage.exercise ? { stage, exercise: stage.exercise } : []));
}

export function ungraded(exercises: Exercises, message: string): CheckMark[] {
  return exercises.flatMap(({ stage, exercise }) =>
    exercise.checks.map(({ label, weight }) => ({
      exercise: stage.title,
      label,
      score: 0,
      outOf: weight,
      passed: false,
      failure: { message },
    })),
  );
}

export function gradeOf(
  submission: string,
  checks: readonly CheckMark[],
  trouble?: Pick<Grade, 'status' | 'note'>,
): Grade {
  const total = (key: 'score' | 'outOf') =>
    Number(checks.reduce((sum, check) => sum + check[key], 0).toFixed(6));
  const passed = checks.every((check) => check.passed);
  return {
    submission,
    status: 'graded',
    ...trouble,
    score: total('score'),
    outOf: total('outOf'),
    passed,
    checks,
  };
}

function explain({ message, case: words, seed, file, line }: NonNullable<CheckMark['failure']>): string {
  const where = [
    words && `case ${words}`,
    seed !== undefined && `seed ${seed}`,
    line && `${file}:${line}`,
  ].filter(Boolean);
  return where.length > 0 ? `${message} (${where.join(', ')})` : message;
}

function nameOf({ exercise, label }: CheckMark, { checks }: Grade): string {
  return checks.some((other) => other.exercise !== exercise) ? `${exercise}: ${label}` : label;
}

/** A student's text must not reach the terminal as commands to it. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function asText(grades: readonly Grade[]): string {
  const lines = grades.flatMap((grade) => [
    `${grade.submission}: ${grade.score} of ${grade.outOf}${grade.status === 'graded' ? '' : ` (${grade.status})`}`,
    ...grade.checks.flatMap((check, index) => {
      const { failure } = check;
      if (!failure) return [];
      const repeated = grade.checks
        .slice(0, index)
        .some((earlier) => earlier.failure?.message === failure.message);
      if (repeated) return `  ${nameOf(check, grade)}: for the same reason`;
      return [
        `  ${nameOf(check, grade)}: ${explain(failure)}`,
        ...(failure.replay ? [`    ${failure.replay}`] : []),
      ];
    }),
  ]);
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function asCsv(grades: readonly Grade[]): string {
  const names = grades[0].checks.map((check) => nameOf(check, grades[0]));
  const rows = grades.map(({ submission, status, score, outOf, checks }) => [
    submission,
    status,
    score,
    outOf,
    ...checks.map((check) => check.score),
    ...checks.flatMap(({ failure }) => [failure ? explain(failure) : '', failure?.replay ?? '']),
  ]);
  const details = names.flatMap((name) => [`${name}: reason`, `${name}: replay`]);
  return toCsv([['submission', 'status', 'score', 'out of', ...names, ...details], ...rows]);
}

function asGradescope([grade]: readonly Grade[]) {
  const tests = grade.checks.map((check) => ({
    name: nameOf(check, grade),
    name_format: 'text',
    score: check.score,
    max_score: check.outOf,
    status: check.passed ? 'passed' : 'failed',
    output: check.failure
      ? [explain(check.failure), check.failure.replay && `Replay: ${check.failure.replay}`]
          .filter(Boolean)
          .join('\n\n')
      : '',
    output_format: 'text',
    visibility: 'visible',
  }));
  const review = grade.status === 'needs-review' ? ' Ask for it to be graded by hand.' : '';
  return { score: grade.score, output: (grade.note ?? '') + review, output_format: 'text', tests };
}

export type Format = 'text' | 'json' | 'csv' | 'gradescope';

/** There is at least one grade, and for Gradescope exactly one. */
export function formatGrades(format: Format, { id, title }: Lesson, grades: readonly Grade[]): string {
  if (format === 'text') return asText(grades);
  if (format === 'csv') return asCsv(grades);
  return `${JSON.stringify(format === 'json' ? { version: 1, lesson: { id, title }, grades } : asGradescope(grades), null, 2)}\n`;
}
