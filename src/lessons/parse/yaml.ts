// YAML as front matter and course files use it: every scalar is text, and every node knows its line.
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { type Mistakes, quoted } from './mistakes';
import { straightenYaml } from './saved-text';

const FORMAT = 1;

export class Field {
  constructor(
    private readonly node: unknown,
    readonly name: string,
    readonly line: number,
    private readonly lineAt: (offset: number) => number,
    private readonly mistakes: Mistakes,
  ) {}

  /** Undefined, with its mistake noted, if `lines` are not YAML. The first of them is line `first` of the file. */
  static parse(lines: readonly string[], first: number, mistakes: Mistakes): Field | undefined {
    const lineCounter = new LineCounter();
    const options = { schema: 'failsafe', lineCounter, prettyErrors: false, logLevel: 'silent' } as const;
    const { contents, errors } = parseDocument(lines.map(straightenYaml).join('\n'), options);
    const lineAt = (offset: number) => lineCounter.linePos(offset).line + first - 1;
    if (errors.length === 0) return new Field(contents, 'the file', first, lineAt, mistakes);
    const [{ pos, message, code }] = errors;
    if (code === 'RESOURCE_EXHAUSTION') return void mistakes.add(lineAt(pos[0]), 'this is nested too deeply');
    const advice =
      code === 'DUPLICATE_KEY' ? '' : '. Put text that holds `: ` or starts with a symbol in quotes';
    mistakes.add(lineAt(pos[0]), `this is not valid YAML: ${message}${advice}`);
    return undefined;
  }

  isText(): boolean {
    return isScalar(this.node);
  }

  text(): string {
    if (isScalar(this.node)) return String(this.node.value).trim();
    this.mistakes.add(this.line, `\`${this.name}\` needs text; put it in quotes`);
    return '';
  }

  items(): Field[] {
    if (isSeq(this.node)) return this.node.items.map((item) => this.child(item, this.name, item));
    this.mistakes.add(this.line, `\`${this.name}\` needs a list`);
    return [];
  }

  entries(): Field[] {
    if (isMap(this.node)) return this.node.items.map(({ key, value }) => this.child(value, String(key), key));
    this.mistakes.add(this.line, `\`${this.name}\` needs lines of the form \`key: value\``);
    return [];
  }

  /** Notes a key that is not among `known`, and a `required` one that is missing or empty. */
  fields<Key extends string>(
    known: readonly Key[],
    required: readonly Key[] = [],
  ): Partial<Record<Key, Field>> {
    const fields: Partial<Record<Key, Field>> = {};
    for (const field of this.entries()) {
      const key = known.find((each) => each === field.name);
      if (!key) this.mistakes.add(field.line, `\`${field.name}\` is not one of ${quoted(known)}`);
      else if (!field.isText() || field.text() !== '') fields[key] = field;
    }
    for (const key of required) if (!fields[key]) this.mistakes.add(this.line, `\`${key}:\` is missing`);
    return fields;
  }

  /** A later format may have keys and directives that we do not know, so nothing else is worth reporting. */
  hasKnownFormat(): boolean {
    const format = isMap(this.node) ? this.entries().find(({ name }) => name === 'format') : undefined;
    const version = Number(format?.text());
    if (version === FORMAT) return true;
    const newer = `this is format ${version}, which needs a newer Warpwalk; this one reads format ${FORMAT}`;
    this.mistakes.add(
      format?.line ?? this.line,
      version > FORMAT ? newer : `write \`format: ${FORMAT}\` here`,
    );
    return false;
  }

  private child(node: unknown, name: string, placed: unknown): Field {
    const line = isNode(placed) && placed.range ? this.lineAt(placed.range[0]) : this.line;
    return new Field(node, name, line, this.lineAt, this.mistakes);
  }
}
