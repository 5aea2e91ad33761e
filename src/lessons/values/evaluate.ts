import { PROFILES } from '../../engine';
import { splitArguments } from '../../share/project';
import type { Program } from '../model';
import { findAnchor, findConstant, LessonError } from '../program';
import type { Run } from '../runner';
import { type Amount, formatAmount } from './amount';
import { type Expression, type Link, parseExpression } from './expression';
import { type Narrowing, type Quantity, quantityOf } from './quantities';

export interface Subject {
  readonly program: Program;
  /** Called only if a quantity needs it. */
  readonly run: () => Run;
}

export interface Scope {
  /** Given no name, the program that a bare quantity belongs to. */
  readonly subject: (name?: string) => Subject | undefined;
  /** Set for a budget. Nothing modelled or printed may be used, and constants are the solution's, not the student's. */
  readonly solution?: Program;
  /** Told of each quantity that was read. */
  readonly onRead?: (source: string, amount: Amount) => void;
}

export function evaluate(source: string, scope: Scope): Amount {
  return new Evaluator(scope).evaluate(parseExpression(source));
}

export function isTrue({ value }: Amount): boolean {
  if (typeof value !== 'boolean') throw new LessonError('this needs a comparison, such as `sectors <= 8`');
  return value;
}

function numberOf({ value }: Amount): number {
  const number = value === '' ? NaN : Number(value);
  if (!Number.isFinite(number)) throw new LessonError(`\`${value}\` is not a number`);
  return number;
}

const isNumeric = ({ value }: Amount): boolean => value !== '' && Number.isFinite(Number(value));

function applyBinary(operator: string, left: Amount, right: Amount): Amount {
  if (operator === '==' || operator === '!=') {
    const same =
      isNumeric(left) && isNumeric(right) ? numberOf(left) === numberOf(right) : left.value === right.value;
    return { value: same === (operator === '==') };
  }
  const [a, b] = [numberOf(left), numberOf(right)];
  const unit = left.unit ?? right.unit;
  if (b === 0 && (operator === '/' || operator === '%')) throw new LessonError('this divides by zero');
  const results: Record<string, Amount> = {
    '<': { value: a < b },
    '<=': { value: a <= b },
    '>': { value: a > b },
    '>=': { value: a >= b },
    '<<': { value: a * 2 ** b },
    '+': { value: a + b, unit },
    '-': { value: a - b, unit },
    '*': { value: a * b, unit },
    '/': { value: a / b, unit: right.unit ? undefined : left.unit },
    '%': { value: a % b, unit: left.unit },
  };
  return results[operator];
}

type Callable = (first: Amount, ...rest: Amount[]) => Amount;

const keepingUnit =
  (apply: (...values: number[]) => number): Callable =>
  (...args) => ({ value: apply(...args.map(numberOf)), unit: args[0].unit });

const FUNCTIONS = new Map<string, Callable>(
  Object.entries({
    floor: keepingUnit(Math.floor),
    ceil: keepingUnit(Math.ceil),
    abs: keepingUnit(Math.abs),
    min: keepingUnit(Math.min),
    max: keepingUnit(Math.max),
    round(x, places = { value: 0 }) {
      const digits = Math.min(Math.max(numberOf(places), 0), 20);
      return { value: digits < 1 ? Math.round(numberOf(x)) : numberOf(x).toFixed(digits) };
    },
    percent: (x) => ({ value: `${formatAmount({ value: 100 * numberOf(x) })}%` }),
    bytes: (x) => ({ value: numberOf(x), unit: 'bytes' }),
    nanoseconds: (x) => ({ value: numberOf(x), unit: 'time' }),
    plural(x, one = { value: '' }, many = { value: `${one.value}s` }) {
      const value = numberOf(x);
      return { value: `${formatAmount({ value })} ${(value === 1 ? one : many).value}` };
    },
  } satisfies Record<string, Callable>),
);

const DEEPEST_CONSTANT = 8;

class Evaluator {
  constructor(private readonly scope: Scope) {}

  evaluate(expression: Expression): Amount {
    switch (expression.kind) {
      case 'literal':
        return { value: expression.value };
      case 'unary': {
        const operand = this.evaluate(expression.operand);
        return expression.operator === '!'
          ? { value: !isTrue(operand) }
          : { ...operand, value: -numberOf(operand) };
      }
      case 'binary': {
        const { operator } = expression;
        const left = this.evaluate(expression.left);
        if (operator !== '&&' && operator !== '||')
          return applyBinary(operator, left, this.evaluate(expression.right));
        return {
          value: isTrue(left) === (operator === '||') ? left.value : isTrue(this.evaluate(expression.right)),
        };
      }
      case 'path':
        return this.call(expression.links) ?? this.read(expression.links, expression.source);
    }
  }

  private call([{ name, args }, ...rest]: readonly Link[]): Amount | undefined {
    if (!args || rest.length > 0) return undefined;
    if (name === 'if') {
      if (args.length !== 3) throw new LessonError('write `if(test, a, b)`');
      return this.evaluate(isTrue(this.evaluate(args[0])) ? args[1] : args[2]);
    }
    const apply = FUNCTIONS.get(name);
    if (!apply) return undefined;
    const [first, ...others] = args.map((arg) => this.evaluate(arg));
    return apply(first, ...others);
  }

  private read(links: readonly Link[], source: string): Amount {
    const named = links.length > 1 && !links[0].args ? this.scope.subject(links[0].name) : undefined;
    const subject = named ?? this.scope.subject();
    if (!subject) throw new LessonError(`\`${source}\` needs a program, and this lesson has none`);
    const { timed, ...amount } = this.quantity(subject, named ? links.slice(1) : links);
    if (this.scope.solution && (timed || links.some(({ name }) => /^(output|printed(Line)?)$/.test(name))))
      throw new LessonError(`a budget is on counts, and \`${source}\` is ${timed ? 'modelled' : 'printed'}`);
    this.scope.onRead?.(source, amount);
    return amount;
  }

  private quantity({ program, run }: Subject, links: readonly Link[]): Quantity {
    const last = links[links.length - 1];
    if (links.length === 2 && links[0].name === 'gpu') return gpuField(program, last.name);
    const part = links.slice(0, -1).reduce((so, link) => ({ ...so, ...this.narrowing(program, link) }), {});
    if (links.length === 1 && last.name === 'seed') return { value: program.settings.seed };
    if (last.name === 'arg')
      return { value: splitArguments(program.settings.args)[this.position(last) - 1] ?? '' };
    const constant = links.length === 1 ? constantOf(this.scope.solution ?? program, last.name) : undefined;
    // No quantity starts with a capital, so most constants need no run.
    if (constant && /^[A-Z]/.test(last.name)) return constant;

    const { session, diagnostics } = run();
    if (last.name === 'error') {
      const error = diagnostics.find(({ severity }) => severity === 'error');
      const { message } = error ?? session?.progress().hazards[0] ?? diagnostics.at(0) ?? {};
      if (message === undefined) throw new LessonError(`\`${program.name}\` has no error, hazard or warning`);
      return { value: message };
    }
    const found = (session && quantityOf(session, last.name, this.word(last), part)) ?? constant;
    if (found) return found;
    if (!session)
      throw new LessonError(`\`${program.name}\` does not compile, so it has no \`${last.name}\``);
    throw new LessonError(`\`${last.name}\` is neither a quantity nor a constant of \`${program.name}\``);
  }

  private narrowing(program: Program, link: Link): Narrowing {
    if (!link.args) throw new LessonError(`there is no program \`${link.name}\``);
    if (link.name === 'launch') return { launch: this.position(link) };
    if (link.name === 'kernel') return { kernel: this.word(link) };
    if (link.name !== 'line')
      throw new LessonError(`narrow with \`launch\`, \`kernel\` or \`line\`, not \`${link.name}\``);
    const { file, line } = findAnchor(program, this.word(link));
    return { file: program.files[file].name, line };
  }

  private position({ name, args }: Link): number {
    const position = args ? numberOf(this.evaluate(args[0])) : 0;
    if (!Number.isInteger(position) || position < 1) throw new LessonError(`\`${name}(…)\` counts from 1`);
    return position;
  }

  /** An argument that is a bare name stands for itself, as in `kernel(blur)`. */
  private word({ args }: Link): string {
    if (!args) return '';
    return args[0].kind === 'path' ? args[0].source : String(this.evaluate(args[0]).value);
  }
}

function gpuField({ settings }: Program, name: string): Amount {
  const profile = PROFILES[settings.gpu];
  const fields = Object.entries({ ...profile, ...profile.limits, ...profile.speeds }).flatMap(
    ([key, value]: [string, unknown]) =>
      typeof value === 'number' || typeof value === 'string' ? [{ key, value }] : [],
  );
  const field = fields.find(({ key }) => key === name);
  if (field) return { value: field.value };
  throw new LessonError(`a GPU has no \`${name}\`; it has ${fields.map(({ key }) => key).join(', ')}`);
}

/** A number if its text is integer arithmetic over other constants, as C would compute it. Otherwise the text. */
function constantOf(program: Program, name: string, depth = 0): Amount | undefined {
  const text = findConstant(program.files, name)?.value;
  if (text === undefined || depth > DEEPEST_CONSTANT) return undefined;
  if (/^-?(\d+\.\d*|\d*\.\d+)f?$/i.test(text)) return { value: text.replace(/f$/i, '') };
  const fold = (it: Expression): number => {
    if (it.kind === 'literal') return Number.isInteger(it.value) ? Number(it.value) : NaN;
    if (it.kind === 'unary') return it.operator === '-' ? -fold(it.operand) : NaN;
    if (it.kind === 'path') {
      const value = constantOf(program, it.source, depth + 1)?.value;
      return typeof value === 'number' ? value : NaN;
    }
    if (it.operator === '&&' || it.operator === '||') return NaN;
    return Math.trunc(
      numberOf(applyBinary(it.operator, { value: fold(it.left) }, { value: fold(it.right) })),
    );
  };
  try {
    return {
      value: /\d\.|^0\d/.test(text)
        ? text
        : numberOf({ value: fold(parseExpression(text.replace(/(?<=\d)[ul]+\b/gi, ''))) }),
    };
  } catch (error) {
    if (!(error instanceof LessonError)) throw error;
    return { value: text };
  }
}
