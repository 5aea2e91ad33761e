// Grades one submission. It runs in a process of its own, which the batch can lose without harm.
import path from 'node:path';
import { Checker, type Failure, type Lesson, parseLesson, type Program, Runner } from '../lessons';
import type { LessonText } from '../lessons/desk';
import { locateFailure } from '../lessons/exercise/locate';
import { encodeRoute, LinkError, type SourceText } from '../share';
import { type CheckMark, exercisesOf, type Grade, gradeOf, ungraded } from './grade-report';
import { readSources } from './program';
import { UsageError } from './usage-error';

export interface Assignment extends LessonText {
  /** Where the app is served, for replay links. */
  readonly base: string;
}

/** Of each file. Answers to an exercise are a hundredth of this. */
const MOST_SUBMISSION_CHARACTERS = 200_000;

/** Learning platforms and browsers add to a file's name, as in `lee_2041_rises (1).cu`. */
function findFile(wanted: string, files: readonly SourceText[]): SourceText | undefined {
  const { name: stem, ext } = path.parse(wanted.toLowerCase());
  const named = (test: (base: string) => boolean) =>
    files.filter(({ name }) => test(path.basename(name).toLowerCase()));
  const exact = named((base) => base === stem + ext);
  const found = exact.length > 0 ? exact : named((base) => base.includes(stem) && base.endsWith(ext));
  if (found.length > 1)
    throw new UsageError(`several files could be ${wanted}: ${found.map(({ name }) => name).join(', ')}`);
  return found.at(0);
}

/** The submission's version of each file that the exercise lets its student edit. Nothing else of it is compiled. */
async function readAnswer(
  submission: string,
  { files: own }: Program,
  soleExercise: boolean,
): Promise<SourceText[]> {
  const wanted = own.filter(({ editable }) => editable.length > 0);
  const files = await readSources(submission);
  return wanted.map(({ name }) => {
    const onlyChoice = soleExercise && wanted.length === 1 && files.length === 1 ? files[0] : undefined;
    const file = findFile(name, files) ?? onlyChoice;
    if (!file) throw new UsageError(`it has no file called ${name}`);
    if (file.text.length > MOST_SUBMISSION_CHARACTERS)
      throw new UsageError(
        `${file.name} is over ${MOST_SUBMISSION_CHARACTERS.toLocaleString('en')} characters long`,
      );
    return { name, text: file.text };
  });
}

class Grader {
  private readonly runner = new Runner();
  private readonly lesson: Lesson;
  private readonly checkers;

  constructor(private readonly assignment: Assignment) {
    const { lesson, mistakes } = parseLesson(assignment.text, assignment.file);
    if (!lesson) throw new UsageError(mistakes[0].message);
    this.lesson = lesson;
    this.checkers = exercisesOf(lesson).map((each) => ({
      ...each,
      checker: new Checker(this.runner, lesson, each.exercise),
    }));
  }

  async grade(submission: string): Promise<Grade> {
    const marks: CheckMark[] = [];
    const troubles: Pick<Grade, 'status' | 'note'>[] = [];
    for (const { stage, exercise, checker } of this.checkers) {
      try {
        const program = this.lesson.programs.get(exercise.program);
        const verdict = checker.check(
          program ? await readAnswer(submission, program, this.checkers.length === 1) : [],
        );
        const replays = new Map<string, string | undefined>();
        for (const { label, weight, passed, failure } of verdict.checks) {
          const key = JSON.stringify([failure?.message, failure?.case, failure?.seed]);
          if (failure && !replays.has(key)) replays.set(key, await this.replayOf(failure));
          if (failure?.unsupported) troubles.push({ status: 'needs-review', note: failure.message });
          const { message, case: words, seed, file, line } = failure ?? {};
          const reason =
            message === undefined
              ? undefined
              : { message, case: words, seed, file, line, replay: replays.get(key) };
          marks.push({
            exercise: stage.title,
            label,
            score: passed ? weight : 0,
            outOf: weight,
            passed,
            failure: reason,
          });
        }
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        const note = `The submission could not be read: ${error.message}.`;
        troubles.push({ status: 'unreadable', note });
        marks.push(...ungraded([{ stage, exercise }], note));
      }
    }
    return gradeOf(submission, marks, troubles.at(0));
  }

  private async replayOf(failure: Failure): Promise<string | undefined> {
    try {
      const fragment = await encodeRoute({
        kind: 'program',
        project: failure.project,
        at: locateFailure(this.runner, failure),
      });
      return new URL(fragment, this.assignment.base).href;
    } catch (error) {
      if (error instanceof LinkError) return undefined;
      throw error;
    }
  }
}

/** The first message is the assignment, and each later one a submission's path. */
export function serveGrades(): void {
  process.once('message', (assignment: Assignment) => {
    const grader = new Grader(assignment);
    process.on(
      'message',
      (submission: string) => void grader.grade(submission).then((grade) => process.send?.(grade)),
    );
    process.send?.('ready');
  });
}
