import type { Token } from '../lex/token';
import type { Macro, MacroTable } from './macro';

/** The pragmas that keep state. The preprocessor itself deals with `once`, `unroll` and `omp`, and ignores the rest. */
export class Pragmas {
  /** The largest alignment of a class member. */
  pack: number | undefined;
  private readonly savedPacks: (number | undefined)[] = [];
  private readonly savedMacros = new Map<string, (Macro | undefined)[]>();

  constructor(private readonly macros: MacroTable) {}

  apply(line: readonly Token[]): void {
    const [name, , operand = ''] = line.map((token) => token.text);
    if (name === 'pack') this.setPack(operand, line);
    else if (name === 'push_macro') this.pushMacro(operand.slice(1, -1));
    else if (name === 'pop_macro') this.popMacro(operand.slice(1, -1));
  }

  /** pack: '(' [ 'push' [ ',' number ] | 'pop' | number ] ')' */
  private setPack(action: string, line: readonly Token[]): void {
    const size = line.find((token) => /^(?:1|2|4|8|16)$/.test(token.text));
    if (action === 'push') this.savedPacks.push(this.pack);
    if (action === 'pop') this.pack = this.savedPacks.pop();
    else if (size) this.pack = Number(size.text);
    else if (action !== 'push') this.pack = undefined;
  }

  private pushMacro(name: string): void {
    this.savedMacros.set(name, [...(this.savedMacros.get(name) ?? []), this.macros.get(name)]);
  }

  private popMacro(name: string): void {
    const saved = this.savedMacros.get(name);
    if (!saved?.length) return;
    const macro = saved.pop();
    if (macro) this.macros.set(name, macro);
    else this.macros.delete(name);
  }
}
