// `warpwalk grade`: shares the submissions out among processes, and writes their grades.
import { type ChildProcess, fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Checker, type Lesson, LessonError, parseLesson, Runner, solutionOf } from '../lessons';
import { isSourceName } from '../share/file-kinds';
import { readSource } from './files';
import {
  exercisesOf,
  type Format,
  formatGrades,
  type Grade,
  gradeOf,
  printable,
  ungraded,
} from './grade-report';
import type { Assignment } from './grade-submission';
import { BUILT_IN_FOLDER, describeMistakes } from './lesson-files';
import { UsageError } from './usage-error';

export interface GradeOptions extends Partial<Record<Exclude<Format, 'text'>, boolean>> {
  readonly base: string;
  readonly jobs?: number;
  readonly timeout: number;
}

/** Each process starts by compiling our headers, which a few submissions would not repay. */
const SUBMISSIONS_PER_JOB = 8;
const MOST_JOBS = 8;
const HEAP_MEGABYTES = 2048;

function findLesson(name: string): string {
  if (isSourceName(name)) throw new UsageError(`${name} is a source file; the lesson comes first`);
  const builtIn = path.join(BUILT_IN_FOLDER, `${name}.md`);
  if (name.endsWith('.md') || /[\\/]/.test(name)) return name;
  if (existsSync(builtIn)) return builtIn;
  if (existsSync(name)) return name;
  throw new UsageError(
    `${name} is neither a lesson's file nor the id of a built-in lesson, such as coalescing`,
  );
}

/** A fault in the lesson would fail the whole class, so it stops the batch before it starts. */
function readLesson(text: string, file: string): Lesson {
  const { lesson, mistakes } = parseLesson(text, file);
  if (!lesson || mistakes.length > 0)
    throw new UsageError(`this lesson has mistakes:\n${describeMistakes(file, mistakes).trimEnd()}`);
  if (exercisesOf(lesson).length === 0) throw new UsageError(`${file} has no exercise`);
  const runner = new Runner();
  for (const { exercise } of exercisesOf(lesson)) {
    try {
      const { checks } = new Checker(runner, lesson, exercise).check(
        lesson.programs.get(solutionOf(exercise.program))?.files ?? [],
      );
      const failure = checks.find((check) => check.failure)?.failure;
      if (failure) throw new LessonError(`the solution fails its own checks: ${failure.message}`);
    } catch (error) {
      throw error instanceof LessonError
        ? new UsageError(`${file}:${exercise.line}: ${error.message}`)
        : error;
    }
  }
  return lesson;
}

/** One process, replaced whenever a submission ends it or outstays the time limit. */
class Job {
  private child?: ChildProcess;

  constructor(
    private readonly assignment: Assignment,
    private readonly seconds: number,
  ) {}

  async grade(submission: string): Promise<Grade> {
    if (!this.child) {
      const execArgv = [`--max-old-space-size=${HEAP_MEGABYTES}`];
      this.child = fork(process.argv[1], ['grade-job'], {
        execArgv,
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      });
      await this.ask(this.child, this.assignment);
    }
    return this.ask<Grade>(this.child, submission, this.seconds);
  }

  end(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private ask<Answer>(child: ChildProcess, message: Assignment | string, seconds?: number): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const settle = () => {
        clearTimeout(timer);
        child.off('message', answer).off('exit', died).off('error', died);
      };
      const fail = (reason: string) => {
        settle();
        this.end();
        reject(new Error(reason));
      };
      const died = () => fail('Warpwalk failed while running it');
      const answer = (value: Answer) => {
        settle();
        resolve(value);
      };
      const timer = seconds && setTimeout(() => fail(`It took more than ${seconds} s`), seconds * 1000);
      child.on('message', answer).on('exit', died).on('error', died).send(message);
    });
  }
}

export async function grade(
  name: string,
  submissions: readonly string[],
  options: GradeOptions,
): Promise<void> {
  const format = (['json', 'csv', 'gradescope'] as const).find((each) => options[each]) ?? 'text';
  if (format === 'gradescope' && submissions.length > 1)
    throw new UsageError(
      '--gradescope takes one submission; give its folder, such as /autograder/submission',
    );
  if (!/^https?:\/\//.test(options.base) || !URL.canParse(options.base))
    throw new UsageError('--base needs an address such as https://example.edu/warpwalk/');
  const file = findLesson(name);
  const assignment = { text: readSource(file), file, base: options.base };
  const lesson = readLesson(assignment.text, file);

  const grades: Grade[] = [];
  const queue = submissions.entries();
  let done = 0;
  async function work(): Promise<void> {
    const job = new Job(assignment, options.timeout);
    for (const [index, submission] of queue) {
      const result = await job.grade(submission).catch(({ message }: Error) => {
        const note = `${message}, so it was not graded.`;
        return gradeOf(submission, ungraded(exercisesOf(lesson), note), { status: 'needs-review', note });
      });
      grades[index] = result;
      const status = result.status === 'graded' ? '' : ` (${result.status})`;
      process.stderr.write(
        `[${++done}/${submissions.length}] ${printable(submission)}: ${result.score} of ${result.outOf}${status}\n`,
      );
    }
    job.end();
  }
  const usual = Math.min(
    availableParallelism(),
    MOST_JOBS,
    Math.ceil(submissions.length / SUBMISSIONS_PER_JOB),
  );
  await Promise.all(Array.from({ length: Math.min(options.jobs || usual, submissions.length) }, work));
  process.stdout.write(formatGrades(format, lesson, grades));
}
