// The attributes of `::exercise` and `::check`.
import type { Check, Exercise, Program, Prose } from '../model';
import { hasRegions, LessonError, withCase } from '../program';
import { parseExpression } from '../values/expression';
import type { Attributes } from './attributes';

const MOST_CASES = 20;

/** An exercise while its stage is being read. */
export class ExerciseDraft {
  readonly hints: Prose[] = [];
  explanation: Prose = [];
  private readonly checks: Check[] = [];
  private readonly cases: readonly string[];
  private readonly rules: Omit<Exercise, 'checks' | 'hints' | 'explanation'>;

  constructor(
    line: number,
    attributes: Attributes,
    readonly program: Program,
  ) {
    if (!hasRegions(program.files)) throw new LessonError(`\`${program.name}\` has no \`//@ edit\` region`);
    const printed = attributes.text('output');
    if (printed && printed !== 'any-order') throw new LessonError('write `output` or `output=any-order`');
    this.cases = this.readCases(attributes) ?? [program.settings.args];
    this.rules = {
      line,
      program: program.name,
      kind: attributes.choice('kind', ['write', 'fix', 'optimise']) ?? 'write',
      results: attributes.words('result') ?? [],
      output: printed === undefined ? undefined : printed === '' ? 'in-order' : 'any-order',
      tolerance: attributes.number('tolerance') ?? 0,
      hostWork: attributes.flag('host-work'),
    };
    if (this.rules.results.length === 0 && !this.rules.output)
      throw new LessonError('say what to compare, with `result=BUFFER` or `output`');
  }

  addCheck(line: number, label: string | undefined, attributes: Attributes): void {
    if (!label) throw new LessonError('a check needs a label: `::check[What it asks for]`');
    const budget = attributes.text('budget');
    if (budget !== undefined) parseExpression(budget);
    const weight = attributes.number('weight') ?? 1;
    if (weight === 0) throw new LessonError('a weight must be more than 0');
    const cases = this.readCases(attributes) ?? this.cases;
    this.checks.push({ line, label, weight, cases, budget, safe: attributes.flag('safe') });
  }

  finish(): Exercise {
    const { checks, cases, hints, explanation, rules } = this;
    const usual = (label: string, safe: boolean): Check => ({
      line: rules.line,
      label,
      weight: 1,
      cases,
      safe,
    });
    const hasPlain = checks.some(({ safe, budget }) => !safe && budget === undefined);
    const first = hasPlain ? [] : [usual('Right results on every case', false)];
    const last = checks.some(({ safe }) => safe) ? [] : [usual('No hazards under three schedules', true)];
    return { ...rules, checks: [...first, ...checks, ...last], hints, explanation };
  }

  private readCases(attributes: Attributes): string[] | undefined {
    const cases = attributes
      .text('cases')
      ?.split('|')
      .map((each) => each.trim());
    if (cases && cases.length > MOST_CASES) throw new LessonError(`there can be at most ${MOST_CASES} cases`);
    for (const each of cases ?? []) withCase(this.program, each);
    return cases;
  }
}
