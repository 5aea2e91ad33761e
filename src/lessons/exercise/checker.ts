// Runs an answer and the solution on the same cases, and compares them.
import type { Session, Span } from '../../engine';
import type { SourceText } from '../../share';
import type { Check, Exercise, Lesson, Program } from '../model';
import { LessonError, projectOf, solutionOf, withCase } from '../program';
import { MOST_INSTRUCTIONS, type Run, type Runner, troublesOf } from '../runner';
import { formatAmount } from '../values/amount';
import { evaluate, isTrue, type Subject } from '../values/evaluate';
import { type Buffer, firstWrongCell, watchBuffers } from './buffers';
import { conductOf, type Contender, didWorkOnHost, shortcutTaken } from './fair-play';
import { Locks, Refusal } from './locked';
import { outputDifference, type PrintedLine, printedLines } from './output';
import type { CheckResult, Failure, Verdict } from './verdict';

const SCHEDULES = 3;
/** An answer may run this many times the solution's instructions, and this many more. */
const PATIENCE = 50;
const SPARE_INSTRUCTIONS = 500_000;

/** One finished run of the solution or of an answer. */
interface Trial extends Contender {
  readonly program: Program;
  readonly run: Run;
  readonly session: Session;
  readonly buffers: readonly Buffer[];
  readonly lines: readonly PrintedLine[];
}

type Flaw = Omit<Failure, 'project'>;

/** Grades answers to one exercise. It runs the solution once for each case, however many answers there are. */
export class Checker {
  private readonly solution: Program;
  private readonly expected = new Map<string, Trial>();

  constructor(
    private readonly runner: Runner,
    lesson: Lesson,
    private readonly exercise: Exercise,
  ) {
    const solution = lesson.programs.get(solutionOf(exercise.program));
    if (!solution) throw new LessonError(`\`${exercise.program}\` has no solution`);
    this.solution = solution;
  }

  /** A file of the exercise that is not among `files` must be one with nothing to edit. Throws only for the lesson's faults. */
  check(files: readonly SourceText[]): Verdict {
    const { checks } = this.exercise;
    const answer = this.answerFrom(files);
    const refusal = this.refusalOf(answer);
    const trials = new Map<string, Failure | Trial>();
    const results = checks.map((check): CheckResult => {
      const failure = refusal ?? this.failureOf(check, answer, trials);
      return { label: check.label, weight: check.weight, passed: !failure, failure };
    });
    const weigh = (some: readonly CheckResult[]) =>
      Number(some.reduce((sum, { weight }) => sum + weight, 0).toFixed(6));
    const passed = results.filter((result) => result.passed);
    return {
      passed: passed.length === checks.length,
      score: weigh(passed),
      outOf: weigh(results),
      refusal,
      checks: results,
    };
  }

  private answerFrom(files: readonly SourceText[]): Program {
    const listings = this.solution.files.map((file) => {
      const given = files.find(({ name }) => name === file.name)?.text;
      const text = given ?? (file.editable.length > 0 ? '' : file.text);
      return { name: file.name, text, labels: new Map(), editable: [] };
    });
    return { ...this.solution, name: this.exercise.program, files: listings };
  }

  private refusalOf(answer: Program): Failure | undefined {
    const project = projectOf(answer);
    try {
      new Locks(this.solution.files, answer.files);
      const first = withCase(answer, this.exercise.checks[0].cases[0]);
      const { module, diagnostics } = this.runner.compile(projectOf(first));
      return module ? undefined : { ...compileFlaw({ project, diagnostics }), project };
    } catch (error) {
      if (error instanceof Refusal)
        return { message: error.message, file: error.file, line: error.line, about: 'source', project };
      if (error instanceof LessonError)
        return { message: `The cases cannot be run: ${error.message}.`, about: 'source', project };
      throw error;
    }
  }

  private failureOf(
    check: Check,
    answer: Program,
    trials: Map<string, Failure | Trial>,
  ): Failure | undefined {
    for (let schedule = 0; schedule < (check.safe ? SCHEDULES : 1); schedule++) {
      for (const words of check.cases) {
        const key = `${schedule} ${words}`;
        const trial = trials.get(key) ?? this.attempt(answer, words, schedule);
        trials.set(key, trial);
        if (!('session' in trial)) return trial;
        const flaw =
          (check.safe ? hazardFlaw(trial) : undefined) ??
          this.resultFlaw(trial, this.solved(words)) ??
          (schedule === 0 ? this.budgetFlaw(check, trial, this.solved(words)) : undefined);
        const seed = schedule > 0 ? trial.project.seed : undefined;
        if (flaw) return { ...flaw, case: words, seed, project: trial.project };
      }
    }
    return undefined;
  }

  private solved(words: string): Trial {
    const known = this.expected.get(words);
    if (known) return known;
    const trial = this.trial(withCase(this.solution, words), MOST_INSTRUCTIONS);
    const trouble = troublesOf('run' in trial ? trial.run : trial).at(0);
    if (trouble || !('run' in trial))
      throw new LessonError(
        `the solution fails on the case \`${words}\`: ${trouble?.kind} on its line ${trouble?.line}: ${trouble?.message}`,
      );
    const lost = this.exercise.results.find((name) => !trial.buffers.some((buffer) => buffer.name === name));
    if (lost)
      throw new LessonError(`the solution has no array, allocation or variable in memory called \`${lost}\``);
    this.expected.set(words, trial);
    return trial;
  }

  private attempt(answer: Program, words: string, schedule: number): Trial | Failure {
    const { instructions } = this.solved(words).session.system.machine.state;
    let program: Program;
    try {
      program = withCase(answer, words);
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      return {
        message: `The case cannot be run: ${error.message}.`,
        about: 'source',
        case: words,
        project: projectOf(answer),
      };
    }
    const settings = { ...program.settings, seed: program.settings.seed + schedule };
    const trial = this.trial({ ...program, settings }, instructions * PATIENCE + SPARE_INSTRUCTIONS, words);
    return 'run' in trial ? trial : { ...compileFlaw(trial), case: words, project: trial.project };
  }

  private trial(program: Program, maxInstructions: number, words?: string): Trial | Run {
    const project = projectOf(program);
    let collect = (): Buffer[] => [];
    const prepare = (session: Session) => void (collect = watchBuffers(session, this.exercise.results));
    const run = this.runner.run(project, { maxInstructions, prepare });
    const { session } = run;
    if (!session) return run;
    const locks = new Locks(
      words === undefined ? program.files : withCase(this.solution, words).files,
      program.files,
    );
    const [buffers, conduct] = [collect(), conductOf(session, locks)];
    session.release();
    return { program, project, run, session, locks, buffers, conduct, lines: printedLines(session, locks) };
  }

  private resultFlaw(mine: Trial, solved: Trial): Flaw | undefined {
    const { output, tolerance, hostWork } = this.exercise;
    const ending = endingFlaw(mine);
    if (ending) return ending;
    const shortcut = shortcutTaken(mine.conduct, solved.conduct);
    // A kernel that writes nothing is best told by the first cell that it missed.
    const wrong = this.bufferFlaw(mine, solved);
    if (wrong && (!shortcut || mine.conduct.launches > 0)) return wrong;
    // A launch that failed says more than that no kernel ran.
    const launchFailed = mine.session.progress().hazards.at(0)?.kind === 'api-error';
    if (shortcut) return launchFailed ? hazardFlaw(mine) : { message: shortcut };
    const difference =
      output && outputDifference(mine.lines, solved.lines, { anyOrder: output === 'any-order', tolerance });
    if (difference) return { message: difference };
    const { exitCode } = mine.session.progress().outcome ?? {};
    if (exitCode !== 0) return { message: `The program exits with ${exitCode}, not 0.` };
    if (hostWork || !didWorkOnHost(this.runner, mine, solved)) return undefined;
    return { message: 'Your host code goes through the data itself. That work must be done on the GPU.' };
  }

  private bufferFlaw(mine: Trial, solved: Trial): Flaw | undefined {
    const unused = [...mine.buffers];
    for (const wanted of solved.buffers) {
      // A buffer of the student's cannot pose as the locked code's by taking its name.
      const position = solved.locks.positionOf(wanted.span);
      const at = unused.findIndex(
        ({ name, span }) => name === wanted.name && mine.locks.positionOf(span) === position,
      );
      if (at < 0) return { message: `\`${wanted.name}\` was never allocated.` };
      const [got] = unused.splice(at, 1);
      if (got.bytes !== wanted.bytes)
        return {
          message: `\`${got.name}\` has ${got.bytes} bytes, and should have ${wanted.bytes}.`,
          ...placeOf(mine, got.span),
        };
      const cell = firstWrongCell(got, wanted, this.exercise.tolerance);
      if (!cell) continue;
      const holds = cell.got === undefined ? 'was never written' : `is ${cell.got}`;
      return { message: `\`${cell.name}\` ${holds}, and should be ${cell.wanted}.`, cell };
    }
    return undefined;
  }

  private budgetFlaw({ budget }: Check, mine: Trial, solved: Trial): Flaw | undefined {
    if (budget === undefined) return undefined;
    const subjectOf = ({ program, run }: Trial): Subject => ({ program, run: () => run });
    const read = new Map<string, string>();
    try {
      const amount = evaluate(budget, {
        subject: (name) =>
          name === undefined ? subjectOf(mine) : name === 'solution' ? subjectOf(solved) : undefined,
        solution: solved.program,
        onRead: (source, value) => read.set(source, formatAmount(value)),
      });
      if (isTrue(amount)) return undefined;
    } catch (error) {
      // Such as a kernel or a launch that the budget names and this answer lacks.
      if (!(error instanceof LessonError)) throw error;
      return { message: `This needs \`${budget}\`, but ${error.message}.`, about: 'budget' };
    }
    const facts = [...read].map(([source, value]) => `\`${source}\` is ${value}`);
    return {
      message: `This needs \`${budget}\`, but ${new Intl.ListFormat('en-GB').format(facts)}.`,
      about: 'budget',
    };
  }
}

const sentence = (text: string): string => text.replace(/[.]?$/, '.');

function placeOf({ project }: Pick<Run, 'project'>, span: Span | undefined): Pick<Failure, 'file' | 'line'> {
  return { file: span && project.files.at(span.file)?.name, line: span?.line };
}

function compileFlaw(run: Run): Flaw {
  const error = run.diagnostics.find(({ severity }) => severity === 'error');
  const unsupported = error?.code === 'unsupported' || error?.code === 'internal-error';
  const lead = unsupported ? 'Warpwalk cannot run this' : 'It does not compile';
  return {
    message: `${lead}: ${sentence(error?.message ?? '')}`,
    about: 'source',
    unsupported,
    ...placeOf(run, error?.span),
  };
}

function hazardFlaw(trial: Trial): Flaw | undefined {
  const hazard = trial.session.progress().hazards.at(0);
  return hazard && { message: sentence(hazard.message), about: 'hazard', ...placeOf(trial, hazard.span) };
}

function endingFlaw(trial: Trial): Flaw | undefined {
  const { status, reason = '', span } = trial.session.progress().outcome ?? {};
  if (status === 'ok') return undefined;
  if (status === 'unsupported') return compileFlaw(trial.run);
  if (status === 'limit')
    return {
      message: `The program was stopped: ${reason}. Is a loop endless?`,
      about: 'limit',
      ...placeOf(trial, span),
    };
  return (
    hazardFlaw(trial) ?? { message: `The program crashed: ${sentence(reason)}`, ...placeOf(trial, span) }
  );
}
