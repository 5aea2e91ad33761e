import { type Diagnostic, type Progress, runDiagnostics, type Session, type Span } from '../engine';
import { type Estimate, Estimator } from '../engine/estimate';
import { unreadResults } from '../engine/unread-results';
import type { Project } from '../share';
import { consoleAt, type ConsoleText, type Echo } from './console';

/** A diagnostic, or a hazard with the step that it was found in. */
export interface Problem extends Omit<Diagnostic, 'span'> {
  readonly span?: Span;
  readonly step?: number;
  readonly count?: number;
  readonly otherSpan?: Span;
  /** Its index among the run's hazards. */
  readonly hazard?: number;
}

export interface RunProgress extends Pick<
  Progress,
  'state' | 'steps' | 'outcome' | 'marks' | 'hazards' | 'hints'
> {
  readonly problems: readonly Problem[];
  readonly estimate?: Estimate;
  /** The steps after which warps were chosen by hand. */
  readonly choiceSteps: readonly number[];
  readonly writtenFiles: readonly { readonly name: string; readonly size: number }[];
}

/** A session with a console: typed lines are handed over as the program asks for them, and echoed there. */
export class Run {
  private readonly typed: string[];
  private readonly echoes: Echo[] = [];
  private readonly estimator = new Estimator();
  private estimate?: Estimate;

  constructor(
    readonly session: Session,
    { stdin, typed }: Project,
  ) {
    this.typed = [...typed];
    if (stdin === '') return;
    session.provideInput(stdin);
    session.provideInput(null);
  }

  /** An empty text ends the input. */
  type(text: string): void {
    this.typed.push(text);
  }

  /** Runs one slice, and says whether there is more to run. */
  advance(ms?: number): boolean {
    const { state, steps, outputChunks } = this.session.advance(ms);
    this.estimate =
      state === 'running' ? this.estimator.update(this.session.system.machine.state) : undefined;
    const text = state === 'needs-input' ? this.typed.shift() : undefined;
    if (text === undefined) return state === 'running';
    this.echoes.push({ after: outputChunks, chunk: { stream: 'stdin', text, step: steps, side: 'host' } });
    this.session.provideInput(text || null);
    return true;
  }

  progress(): RunProgress {
    const { state, steps, outcome, marks, hazards, hints } = this.session.progress();
    const found = hazards.map((hazard, index): Problem => ({
      ...hazard,
      hazard: index,
      severity: 'error',
      code: hazard.kind,
    }));
    const writtenFiles = this.session.writtenFiles().map(({ name, bytes }) => ({ name, size: bytes.length }));
    return {
      state,
      steps,
      outcome,
      marks,
      hazards,
      hints,
      problems: [...runDiagnostics(outcome), ...found, ...unreadResults(this.session)],
      writtenFiles,
      estimate: this.estimate,
      choiceSteps: this.session.options.choices?.map(({ step }) => step) ?? [],
    };
  }

  consoleAt(step: number): ConsoleText {
    return consoleAt(this.session, this.echoes, step);
  }
}
