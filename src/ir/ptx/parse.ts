// PTX text to statements: the subset that tutorials write by hand and that inline `asm` uses.

/** `invalid` is what the real assembler would refuse too. */
export class PtxError extends Error {
  constructor(
    readonly kind: 'invalid' | 'unsupported',
    message: string,
  ) {
    super(message);
  }
}

export type PtxOperand =
  | { readonly kind: 'name'; readonly name: string; readonly negated: boolean }
  | { readonly kind: 'number'; readonly text: string }
  | { readonly kind: 'address'; readonly base: string; readonly offset: number }
  /** Two results, as in `d|p`. */
  | { readonly kind: 'pair'; readonly names: readonly string[] }
  | { readonly kind: 'vector'; readonly names: readonly string[] }
  /** A call's results or arguments. */
  | { readonly kind: 'list'; readonly items: readonly PtxOperand[] };

export interface PtxInstruction {
  readonly kind: 'instruction';
  readonly guard?: PtxOperand;
  readonly opcode: string;
  /** What follows the opcode, without the dots. */
  readonly suffixes: readonly string[];
  readonly operands: readonly PtxOperand[];
}

export interface PtxVariable {
  readonly kind: 'variable';
  readonly space: 'global' | 'const' | 'shared';
  readonly name: string;
  readonly type: string;
  /** 0 for the `.extern` array that names the launch's dynamic shared memory. */
  readonly length: number;
  readonly values: readonly PtxOperand[];
}

export type PtxStatement =
  | PtxInstruction
  | PtxVariable
  | { readonly kind: 'label'; readonly name: string }
  | { readonly kind: 'registers'; readonly type: string; readonly names: readonly string[] };

export interface PtxFunction {
  readonly name: string;
  readonly results: PtxFunction['parameters'];
  readonly parameters: readonly { readonly name: string; readonly type: string }[];
  readonly body: readonly PtxStatement[];
}

export interface PtxModule {
  /** As in `sm_90`. */
  readonly target: number;
  readonly kernels: readonly PtxFunction[];
  readonly functions: readonly PtxFunction[];
  readonly variables: readonly PtxVariable[];
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const TOKEN = /"[^"]*"|\d+\.\d*e[+-]\d+|(?:[\w%$.]|::)+|\S/gi;
const MOST_REGISTERS = 100_000;
const MOST_ELEMENTS = 1 << 24;
const VARIABLE_SPACES = new Map<string, PtxVariable['space']>([
  ['.global', 'global'],
  ['.const', 'const'],
  ['.shared', 'shared'],
]);

class Tokens {
  private readonly tokens: string[];
  private position = 0;

  constructor(text: string) {
    this.tokens = text.replace(COMMENT, ' ').match(TOKEN) ?? [];
  }

  peek(ahead = 0): string {
    return this.tokens[this.position + ahead] ?? '';
  }

  next(): string {
    if (this.peek() === '') throw new PtxError('invalid', 'the PTX ends too soon');
    return this.tokens[this.position++];
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.position++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token))
      throw new PtxError('invalid', `the PTX needs \`${token}\` before \`${this.peek()}\``);
  }

  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  /** A list, perhaps empty, and the token that closes it. */
  listUntil<Item>(closer: string, item: () => Item): Item[] {
    const items = this.peek() === closer ? [] : this.list(item);
    this.expect(closer);
    return items;
  }
}

function parseOffset(tokens: Tokens): number {
  if (!tokens.accept('+') && tokens.peek() !== '-') return 0;
  const offset = (tokens.accept('-') ? -1 : 1) * Number(tokens.next());
  if (!Number.isInteger(offset)) throw new PtxError('invalid', "an address's offset must be a whole number");
  return offset;
}

function parseOperand(tokens: Tokens): PtxOperand {
  if (tokens.accept('[')) {
    const address = { kind: 'address', base: tokens.next(), offset: parseOffset(tokens) } as const;
    tokens.expect(']');
    return address;
  }
  if (tokens.accept('{')) {
    const names = tokens.list(() => tokens.next());
    tokens.expect('}');
    return { kind: 'vector', names };
  }
  if (tokens.accept('(')) return { kind: 'list', items: tokens.listUntil(')', () => parseOperand(tokens)) };
  if (tokens.accept('-')) return { kind: 'number', text: `-${tokens.next()}` };
  const negated = tokens.accept('!');
  const text = tokens.next();
  if (tokens.accept('|')) return { kind: 'pair', names: [text, tokens.next()] };
  return /^\d/.test(text) ? { kind: 'number', text } : { kind: 'name', name: text, negated };
}

function parseRegisterNames(tokens: Tokens): string[] {
  const name = tokens.next();
  if (!tokens.accept('<')) return [name];
  const count = Number(tokens.next());
  tokens.expect('>');
  if (!(count <= MOST_REGISTERS)) throw new PtxError('invalid', `\`${name}\` has no valid count`);
  return Array.from({ length: count }, (_, index) => `${name}${index}`);
}

function parseVariable(tokens: Tokens, space: PtxVariable['space']): PtxVariable {
  tokens.next();
  if (tokens.accept('.align')) tokens.next();
  const [type, name] = [tokens.next().slice(1), tokens.next()];
  const [length = 0] = tokens.accept('[') ? tokens.listUntil(']', () => Number(tokens.next())) : [1];
  if (name.startsWith('.') || tokens.peek() === '[' || length > MOST_ELEMENTS)
    throw new PtxError('unsupported', 'a PTX variable of this shape');
  if (!Number.isInteger(length)) throw new PtxError('invalid', `\`${name}\` has no valid length`);
  const value = () => parseOperand(tokens);
  let values: PtxOperand[] = [];
  if (tokens.accept('=')) values = tokens.accept('{') ? tokens.listUntil('}', value) : [value()];
  tokens.expect(';');
  return { kind: 'variable', space, name, type, length: Math.max(length, values.length), values };
}

function parseStatement(tokens: Tokens): PtxStatement {
  if (tokens.peek(1) === ':') {
    const name = tokens.next();
    tokens.next();
    return { kind: 'label', name };
  }
  if (tokens.peek() === '.shared') return parseVariable(tokens, 'shared');
  if (tokens.peek() === '.param') {
    const { type, name } = parseParameter(tokens);
    tokens.expect(';');
    return { kind: 'registers', type, names: [name] };
  }
  if (tokens.peek().startsWith('.reg')) {
    const type = (tokens.next().slice('.reg'.length) || tokens.next()).slice(1);
    const names = tokens.list(() => parseRegisterNames(tokens)).flat();
    tokens.expect(';');
    return { kind: 'registers', type, names };
  }
  if (tokens.peek().startsWith('.'))
    throw new PtxError('unsupported', `the PTX directive \`${tokens.peek()}\``);
  const guard = tokens.accept('@') ? parseOperand(tokens) : undefined;
  const [opcode, ...suffixes] = tokens.next().split('.');
  const operands = tokens.peek() === ';' ? [] : tokens.list(() => parseOperand(tokens));
  tokens.expect(';');
  return { kind: 'instruction', guard, opcode, suffixes, operands };
}

/** Up to the brace that closes the one before, or the end of the text. Inner braces make no scope. */
function parseBody(tokens: Tokens): PtxStatement[] {
  const body: PtxStatement[] = [];
  for (let depth = 0; tokens.peek() !== '' && (depth > 0 || tokens.peek() !== '}');) {
    if (tokens.accept('{')) depth++;
    else if (tokens.accept('}')) depth--;
    else if (tokens.accept('.pragma')) tokens.list(() => tokens.next());
    else if (!tokens.accept(';')) body.push(parseStatement(tokens));
  }
  return body;
}

function parseParameter(tokens: Tokens): PtxFunction['parameters'][number] {
  if (!tokens.accept('.reg')) tokens.expect('.param');
  const type = tokens.next().slice(1);
  if (type === 'align') throw new PtxError('unsupported', 'a struct as a PTX parameter');
  while (tokens.peek().startsWith('.')) if (tokens.next().endsWith('.align')) tokens.next();
  return { type, name: tokens.next() };
}

function parseParameters(tokens: Tokens): PtxFunction['parameters'] {
  return tokens.accept('(') ? tokens.listUntil(')', () => parseParameter(tokens)) : [];
}

/** Gives nothing for a declaration without a body. */
function parseFunction(tokens: Tokens): PtxFunction[] {
  const [results, name, parameters] = [parseParameters(tokens), tokens.next(), parseParameters(tokens)];
  if (tokens.accept(';')) return [];
  if (tokens.peek().startsWith('.'))
    throw new PtxError('unsupported', `the PTX directive \`${tokens.peek()}\``);
  tokens.expect('{');
  const body = parseBody(tokens);
  tokens.expect('}');
  return [{ name, results, parameters, body }];
}

export function parseModule(text: string): PtxModule {
  const tokens = new Tokens(text);
  tokens.expect('.version');
  tokens.next();
  tokens.expect('.target');
  const target = parseInt(tokens.list(() => tokens.next())[0].replace('sm_', ''), 10);
  if (Number.isNaN(target)) throw new PtxError('invalid', 'the PTX names no valid target');
  if (!tokens.accept('.address_size') || tokens.next() !== '64')
    throw new PtxError('invalid', 'the PTX needs `.address_size 64`');
  const [kernels, functions]: PtxFunction[][] = [[], []];
  const variables: PtxVariable[] = [];
  while (tokens.peek() !== '') {
    if (!tokens.accept('.visible')) tokens.accept('.extern');
    const directive = tokens.peek();
    const space = VARIABLE_SPACES.get(directive);
    if (space) variables.push(parseVariable(tokens, space));
    else if (tokens.accept('.entry')) kernels.push(...parseFunction(tokens));
    else if (tokens.accept('.func')) functions.push(...parseFunction(tokens));
    else if (directive.startsWith('.'))
      throw new PtxError('unsupported', `the PTX directive \`${directive}\``);
    else throw new PtxError('invalid', `the PTX has a stray \`${directive}\``);
  }
  return { target, kernels, functions, variables };
}

export function parseStatements(text: string): PtxStatement[] {
  const tokens = new Tokens(text);
  const body = parseBody(tokens);
  if (tokens.peek() !== '') throw new PtxError('invalid', 'the PTX has a stray `}`');
  return body;
}
