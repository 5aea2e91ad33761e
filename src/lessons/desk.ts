// What the page asks about lessons. Each question carries the lesson's text, so a new worker can answer it as well.
import type { Viewpoint } from '../engine/viewpoint';
import type { SourceText } from '../share';
import { type Captured, captureShow } from './capture';
import { Checker } from './exercise/checker';
import type { Verdict } from './exercise/verdict';
import type { Course, Lesson, Mistake, Show, Turns } from './model';
import { parseLesson, type ParsedLesson } from './parse/lesson';
import { LessonError } from './program';
import { Runner } from './runner';
import { type Arrived, Staging } from './staging';
import { formatAmount } from './values/amount';

export interface LessonText {
  readonly text: string;
  readonly file?: string;
}

export interface StageRequest extends LessonText {
  readonly stage: number;
  readonly turns: Turns;
}

/** What the course's pages need of a lesson. */
export interface Outline extends Pick<Lesson, 'title' | 'summary' | 'misconception' | 'terms'> {
  readonly stages: readonly {
    readonly id: string;
    readonly title: string;
    readonly answers: readonly string[];
  }[];
}

export function outlineOf({ text, file }: LessonText): Outline | undefined {
  const { lesson, mistakes } = parseLesson(text, file);
  if (!lesson || mistakes.length > 0) return undefined;
  const { title, summary, misconception, terms, stages } = lesson;
  return {
    title,
    summary,
    misconception,
    terms,
    stages: stages.map(({ id, title, answers }) => ({ id, title, answers })),
  };
}

export class Desk {
  readonly runner = new Runner();
  private last?: LessonText & { readonly parsed: ParsedLesson; readonly checkers: Map<number, Checker> };

  parse(source: LessonText): ParsedLesson {
    return this.open(source).parsed;
  }

  /** One that cannot be computed is `?`. The author is told why by `validate`. */
  values(request: StageRequest): string[] {
    const staging = this.staging(request);
    return this.lesson(request).stages[request.stage].values.map((value) => {
      try {
        return formatAmount(staging.evaluate(value));
      } catch (error) {
        if (error instanceof LessonError) return '?';
        throw error;
      }
    });
  }

  arrive(request: StageRequest, show: Show): Arrived {
    return this.staging(request).arrive(show);
  }

  capture(request: StageRequest, program: string, viewpoint: Viewpoint): Captured {
    const staging = this.staging(request);
    return captureShow(staging.program(program), staging.run(program).session, viewpoint);
  }

  check(request: StageRequest, files: readonly SourceText[]): Verdict {
    const lesson = this.lesson(request);
    const { exercise } = lesson.stages[request.stage];
    if (!exercise) throw new LessonError('this stage has no exercise');
    const { checkers } = this.open(request);
    const checker = checkers.get(request.stage) ?? new Checker(this.runner, lesson, exercise);
    checkers.set(request.stage, checker);
    return checker.check(files);
  }

  async validate(source: LessonText, course?: Course): Promise<readonly Mistake[]> {
    const { validateLesson } = await import('./validate');
    return validateLesson(this.runner, this.lesson(source), course).mistakes;
  }

  staging(request: StageRequest): Staging {
    const lesson = this.lesson(request);
    return new Staging(this.runner, lesson, lesson.stages[request.stage], request.turns);
  }

  private lesson(source: LessonText): Lesson {
    const { lesson, mistakes } = this.parse(source);
    if (!lesson) throw new LessonError(mistakes[0].message);
    return lesson;
  }

  private open({ text, file }: LessonText) {
    if (this.last?.text !== text || this.last.file !== file)
      this.last = { text, file, parsed: parseLesson(text, file), checkers: new Map() };
    return this.last;
  }
}
