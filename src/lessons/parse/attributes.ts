import { LessonError } from '../program';
import { quoted } from './mistakes';

/** The `key=value` pairs of a directive or a code block. A key that nobody asked for is a mistake. */
export class Attributes {
  private readonly asked = new Set<string>();

  constructor(private readonly values: ReadonlyMap<string, string>) {}

  static fromInfo(info: string): Attributes {
    const values = new Map<string, string>();
    const rest = info.replace(
      /(?<![\w.-])([\w.-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?(?=\s|$)/g,
      (_, key: string, double?: string, single?: string, bare?: string) => {
        values.set(key, double ?? single ?? bare ?? '');
        return '';
      },
    );
    if (rest.trim() !== '') throw new LessonError(`cannot read \`${rest.trim()}\`; is a quote missing?`);
    return new Attributes(values);
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  text(key: string): string | undefined {
    this.asked.add(key);
    return this.values.get(key);
  }

  required(key: string): string {
    const value = this.text(key);
    if (!value) throw new LessonError(`\`${key}=…\` is missing`);
    return value;
  }

  flag(key: string): boolean {
    const value = this.text(key);
    if (value) throw new LessonError(`\`${key}\` takes no value`);
    return value !== undefined;
  }

  words(key: string): string[] | undefined {
    return this.text(key)
      ?.split(/[\s,]+/)
      .filter(Boolean);
  }

  number(key: string): number | undefined {
    const value = this.text(key);
    if (value === undefined) return undefined;
    if (!/^(\d+\.?\d*|\.\d+)(e-?\d{1,2})?$/i.test(value))
      throw new LessonError(`\`${key}\` needs a number, not \`${value}\``);
    return Number(value);
  }

  whole(key: string, least = 0): number | undefined {
    const value = this.number(key);
    if (value !== undefined && (!Number.isSafeInteger(value) || value < least))
      throw new LessonError(`\`${key}\` needs a whole number from ${least}`);
    return value;
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.text(key);
    const choice = choices.find((each) => each === value);
    if (value !== undefined && choice === undefined)
      throw new LessonError(`\`${key}\` cannot be \`${value}\`; choose from ${quoted(choices)}`);
    return choice;
  }

  finish(): void {
    const unknown = this.keys().find((key) => !this.asked.has(key));
    if (unknown === undefined) return;
    const known = this.asked.size > 0 ? `it takes ${quoted(this.asked)}` : 'it takes none';
    throw new LessonError(`there is no attribute \`${unknown}\` here; ${known}`);
  }
}
