// Runs everything that a lesson would run, and reports what its reader would find broken.
import katex from 'katex';
import { buildScene } from '../engine/scene/build';
import { Checker } from './exercise/checker';
import type { Verdict } from './exercise/verdict';
import { findTerm } from './glossary';
import type { Course, Exercise, Lesson, Mistake, Program, Show, Stage, Turns } from './model';
import { applyDiff } from './parse/listing';
import { Mistakes } from './parse/mistakes';
import { knobsOf, LessonError, projectOf, solutionOf } from './program';
import { type Run, type Runner, troublesOf } from './runner';
import { Staging } from './staging';
import { formatAmount } from './values/amount';
import { isTrue } from './values/evaluate';
import { partsOf, piecesOf } from './walk';

/** What a stage says and shows at one setting of its knobs. */
export interface Reading {
  readonly turns: Turns;
  readonly values: readonly string[];
  readonly narrations: ReadonlyMap<Show, string>;
}

export interface StageReport {
  readonly stage: Stage;
  /** With no knob turned, and then with each value of each knob. */
  readonly readings: readonly Reading[];
  readonly starter?: Verdict;
}

export interface LessonReport {
  readonly mistakes: readonly Mistake[];
  readonly stages: readonly StageReport[];
}

/** Links to lessons and questions are checked only if there is a `course`. */
export function validateLesson(runner: Runner, lesson: Lesson, course?: Course): LessonReport {
  const mistakes = new Mistakes();
  checkReferences(lesson, course, mistakes);
  const unjudged = new Set(lesson.programs.keys());
  const stages = lesson.stages.map((stage) => {
    checkMaths(stage, mistakes);
    const turnings = knobsOf(stage).flatMap(({ name, choices }) =>
      choices.map(({ value }) => new Map([[name, value]])),
    );
    const readings = [new Map(), ...turnings].map((turns) =>
      read(runner, lesson, stage, turns, unjudged, mistakes),
    );
    const { exercise } = stage;
    if (!exercise) return { stage, readings };
    unjudged.delete(exercise.program);
    return {
      stage,
      readings,
      starter: mistakes.at(exercise.line, () => checkExercise(runner, lesson, exercise, mistakes)),
    };
  });
  for (const program of lesson.programs.values())
    if (unjudged.has(program.name))
      mistakes.at(program.line, () => judge(program, runner.finished(projectOf(program)), true));
  return { mistakes: mistakes.list(), stages };
}

function checkReferences(
  { references, terms }: Lesson,
  course: Course | undefined,
  mistakes: Mistakes,
): void {
  for (const { kind, name, line } of references) {
    if (kind === 'term' && !findTerm([...terms, ...(course?.terms ?? [])], name))
      mistakes.add(line, `\`${name}\` is not in the glossary; define it with \`:::term[${name}]\``);
    if (
      kind === 'lesson' &&
      course &&
      !course.weeks.some(({ lessons }) => lessons.some(({ id }) => id === name))
    )
      mistakes.add(line, `the course has no lesson \`${name}\``);
    if (kind === 'question' && course && !course.questions.some(({ id }) => id === name))
      mistakes.add(line, `the course has no question \`${name}\``);
  }
}

function checkMaths(stage: Stage, mistakes: Mistakes): void {
  for (const piece of piecesOf(partsOf(stage))) {
    if (piece.kind !== 'maths' && piece.kind !== 'formula') continue;
    try {
      katex.renderToString(piece.text, { displayMode: piece.kind === 'formula', strict: false });
    } catch (error) {
      mistakes.add(
        piece.line,
        `cannot typeset this: ${error instanceof katex.ParseError ? error.rawMessage : 'it is too deep'}`,
      );
    }
  }
}

/** With a knob turned, what is expected may also stay away. */
function judge({ name, expect, allow }: Program, run: Run, asWritten: boolean): void {
  const troubles = troublesOf(run);
  const surprise = troubles.find(({ kind }) => !expect.includes(kind) && !allow.includes(kind));
  if (surprise) {
    const where = surprise.line === undefined ? '' : ` on its line ${surprise.line}`;
    throw new LessonError(`\`${name}\` has an unexpected \`${surprise.kind}\`${where}: ${surprise.message}`);
  }
  const missing = asWritten && expect.find((wanted) => !troubles.some(({ kind }) => kind === wanted));
  if (missing) throw new LessonError(`\`${name}\` is expected to have \`${missing}\`, and does not`);
}

function read(
  runner: Runner,
  lesson: Lesson,
  stage: Stage,
  turns: Turns,
  unjudged: Set<string>,
  mistakes: Mistakes,
): Reading {
  const staging = new Staging(runner, lesson, stage, turns);
  const prefix = [...turns].map(([name, value]) => `with ${name}=${value}, `).join('');
  const shows = new Set([stage.opening, ...stage.parts].filter((part) => part?.kind === 'show'));
  const narrations = new Map<Show, string>();
  for (const show of shows) {
    for (const name of show.against === undefined ? [show.program] : [show.program, show.against]) {
      const program = staging.program(name);
      // A starter is meant to be wrong, in whatever way.
      if (name !== stage.exercise?.program)
        mistakes.at(program.line, () => judge(program, staging.run(name), turns.size === 0), prefix);
      if (turns.size === 0) unjudged.delete(name);
    }
    // An exercise opens at its first kernel's end if it has one, which is not for its author to mend.
    if (stage.exercise && show.line === stage.line) continue;
    mistakes.at(show.line, () => narrations.set(show, narrationOf(staging, show)), prefix);
  }
  for (const claim of stage.claims) {
    const check = () => {
      if (!isTrue(staging.evaluate(claim))) throw new LessonError(`the claim \`${claim.source}\` is false`);
    };
    if (claim.always || turns.size === 0) mistakes.at(claim.line, check, prefix);
  }
  const values = stage.values.map(
    (value) => mistakes.at(value.line, () => formatAmount(staging.evaluate(value)), prefix) ?? '?',
  );
  return { turns, values, narrations };
}

function narrationOf(staging: Staging, show: Show): string {
  const { step, exact, selection } = staging.arrive(show);
  const { session, diagnostics } = staging.run(show.program);
  if (!exact) throw new LessonError(`\`${show.program}\` never gets to this moment`);
  if (!session || step === undefined)
    return diagnostics.find(({ severity }) => severity === 'error')?.message ?? '';
  const { hazards, steps } = session.progress();
  if (show.view === 'hazard' && hazards.length === 0)
    throw new LessonError(`\`${show.program}\` has no hazard to show`);
  const names = session.module.files.flatMap(({ text }, index) =>
    index < staging.program(show.program).files.length ? text : [],
  );
  const { cell, display = {} } = selection;
  for (const name of [
    cell?.buffer,
    display.open,
    display.function,
    ...(display.only ?? []),
    ...Object.keys(display.buffers ?? {}),
  ])
    if (name !== undefined && !names.some((text) => text.includes(name)))
      throw new LessonError(`\`${show.program}\` has no \`${name}\``);
  // Building the stage's own picture shows that it can be drawn. The other two tabs are not scenes.
  const view = show.view === 'profile' || show.view === 'hazard' ? 'memory' : show.view;
  const { narration } = buildScene(session, { step, view, selection });
  session.seek(steps);
  return narration.map(({ text }) => text).join('');
}

const reasonOf = ({ checks }: Verdict): string => {
  const failure = checks.find((check) => check.failure)?.failure;
  return `${failure?.case ? `on the case \`${failure.case}\`: ` : ''}${failure?.message}`;
};

function checkExercise(runner: Runner, lesson: Lesson, exercise: Exercise, mistakes: Mistakes): Verdict {
  const checker = new Checker(runner, lesson, exercise);
  const filesOf = (name: string) => lesson.programs.get(name)?.files ?? [];
  const solved = checker.check(filesOf(solutionOf(exercise.program)));
  solved.checks.forEach((check, index) => {
    if (!check.passed)
      mistakes.add(
        exercise.checks[index].line,
        `the solution fails, ${reasonOf({ ...solved, checks: [check] })}`,
      );
  });
  const starter = checker.check(filesOf(exercise.program));
  if (starter.passed) mistakes.add(exercise.line, 'the starter already passes');
  return starter;
}

export interface WrongAnswer {
  readonly line: number;
  readonly title: string;
  /** Why the checks fail it. Absent if they do not, or if it is no fair test of them. */
  readonly reason?: string;
  readonly mistake?: string;
}

/** `text` holds `# title` lines, each followed by changes to the solution of the lesson's first exercise that they fit. */
export function tryWrongAnswers(runner: Runner, lesson: Lesson, text: string): WrongAnswer[] {
  const exercises = lesson.stages.flatMap(({ exercise }) =>
    exercise
      ? {
          checker: new Checker(runner, lesson, exercise),
          solution: lesson.programs.get(solutionOf(exercise.program)),
        }
      : [],
  );
  let line = 1;
  return text
    .replace(/\r\n?/g, '\n')
    .split(/^(?=# )/m)
    .flatMap((section): WrongAnswer[] => {
      const [heading, ...changes] = section.split('\n');
      const answer = { line, title: heading.slice(2) };
      line += changes.length;
      if (section.trim() === '') return [];
      let mistake = 'the lesson has no exercise';
      for (const { checker, solution } of exercises) {
        try {
          const verdict = checker.check(applyDiff(solution?.files ?? [], changes.join('\n')));
          if (verdict.refusal) return [{ ...answer, mistake: `it never runs: ${verdict.refusal.message}` }];
          return [
            verdict.passed ? { ...answer, mistake: 'it passes' } : { ...answer, reason: reasonOf(verdict) },
          ];
        } catch (error) {
          if (!(error instanceof LessonError)) throw error;
          mistake = error.message;
        }
      }
      return [{ ...answer, mistake }];
    });
}
