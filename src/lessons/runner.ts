// Compiles and runs a lesson's programs to their end, and remembers the last few.
import {
  type Compilation,
  compileProgram,
  type Diagnostic,
  runDiagnostics,
  Session,
  type SessionOptions,
  startSession,
} from '../engine';
import type { Project } from '../share';
import { archOf, optionsOf } from '../share/run-options';

/** A lesson reruns as its knobs turn, so its programs must be brief. */
export const MOST_INSTRUCTIONS = 30e6;
/** Launches and library calls are few instructions but much work. This allows 20,000 launches. */
const MOST_EFFORT = 4e9;

export interface Run {
  readonly project: Project;
  readonly diagnostics: readonly Diagnostic[];
  /** It has ended. Absent if the program did not compile. */
  readonly session?: Session;
}

class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly most: number,
    private readonly onDrop?: (value: Value) => void,
  ) {}

  get(key: unknown, make: () => Value): Value {
    const text = JSON.stringify(key);
    const value = this.values.get(text) ?? make();
    this.values.delete(text);
    this.values.set(text, value);
    if (this.values.size > this.most) {
      const [[oldest, dropped]] = this.values;
      this.values.delete(oldest);
      this.onDrop?.(dropped);
    }
    return value;
  }
}

export interface RunOptions extends Pick<SessionOptions, 'maxInstructions' | 'rewindable'> {
  /** Called before the first step, to attach observers. */
  readonly prepare?: (session: Session) => void;
}

export class Runner {
  private readonly compilations = new Recent<Compilation>(24);
  private readonly runs = new Recent<Run>(4, ({ session }) => session?.release());

  compile(project: Project): Compilation {
    const input = { files: project.files, arch: archOf(project) };
    return this.compilations.get(input, () => compileProgram(input));
  }

  /** It can be rewound, and a caller that seeks must seek back to the end. It lasts until a few more are asked for. */
  finished(project: Project): Run {
    return this.runs.get({ ...project, title: '' }, () => this.run(project, { rewindable: true }));
  }

  run(project: Project, options: RunOptions = {}): Run {
    const { maxInstructions = MOST_INSTRUCTIONS, rewindable = false, prepare } = options;
    const { diagnostics, module } = this.compile(project);
    if (!module) return { project, diagnostics };
    const session = startSession(module, {
      ...optionsOf(project),
      maxInstructions,
      maxEffort: MOST_EFFORT,
      rewindable,
    });
    if (!(session instanceof Session)) return { project, diagnostics: [session, ...diagnostics] };
    if (project.stdin !== '') session.provideInput(project.stdin);
    session.provideInput(null);
    prepare?.(session);
    while (session.progress().state === 'running') session.advance();
    return { project, diagnostics: [...diagnostics, ...runDiagnostics(session.progress().outcome)], session };
  }
}

/** What went wrong in a run, in the words of `expect=`. */
export function troublesOf({
  session,
  diagnostics,
}: Run): { kind: string; message: string; line?: number }[] {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error || !session) {
    const ours = error?.code === 'unsupported' || error?.code === 'internal-error';
    return [
      { kind: ours ? error.code : 'compile-error', message: error?.message ?? '', line: error?.span.line },
    ];
  }
  const { hazards, outcome } = session.progress();
  const troubles = hazards.map(({ kind, message, span }) => ({ kind, message, line: span?.line }));
  if (outcome && outcome.status !== 'ok')
    return [...troubles, { kind: outcome.status, message: outcome.reason ?? '', line: outcome.span?.line }];
  if (outcome?.exitCode)
    return [...troubles, { kind: 'exit-code', message: `it exits with ${outcome.exitCode}` }];
  return troubles;
}
