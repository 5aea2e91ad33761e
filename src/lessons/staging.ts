// A stage with its knobs set: its programs, their runs, and what its text says of them.
import type { Moment } from '../engine/moment';
import type { Selection } from '../engine/scene/types';
import type { Lesson, Program, Show, Stage, Turns, Value } from './model';
import { findPlace } from './place';
import { LessonError, projectOf, turned } from './program';
import type { Run, Runner } from './runner';
import type { Amount } from './values/amount';
import { evaluate } from './values/evaluate';

export interface Arrived {
  readonly moment: Moment;
  readonly selection: Selection;
  /** Absent if the program does not compile. */
  readonly step?: number;
  readonly exact: boolean;
}

export class Staging {
  constructor(
    private readonly runner: Runner,
    private readonly lesson: Lesson,
    private readonly stage: Stage,
    private readonly turns: Turns = new Map(),
  ) {}

  program(name: string): Program {
    const program = this.lesson.programs.get(name);
    if (!program) throw new LessonError(`there is no program \`${name}\``);
    return turned(program, this.stage, this.turns);
  }

  run(name: string): Run {
    return this.runner.finished(projectOf(this.program(name)));
  }

  evaluate({ source, program }: Value): Amount {
    const subject = (name = program) =>
      name !== undefined && this.lesson.programs.has(name)
        ? { program: this.program(name), run: () => this.run(name) }
        : undefined;
    return evaluate(source, { subject });
  }

  arrive(show: Show): Arrived {
    const { session } = this.run(show.program);
    if (session) return findPlace(this.program(show.program), session, show);
    const { at } = show.place;
    return { moment: { kind: 'start' }, selection: show.selection, exact: at === 'start' || at === 'end' };
  }
}
