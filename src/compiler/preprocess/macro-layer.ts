import type { Macro, MacroLookup, MacroTable } from './macro';

interface Change {
  readonly time: number;
  /** Undefined for an `#undef`. */
  readonly macro: Macro | undefined;
  readonly earlier: Change | undefined;
}

/** Changes to a table that it leaves alone. They are dated, so that text which is read late sees the macros of its place. */
export class MacroLayer implements MacroTable {
  private readonly latest = new Map<string, Change>();
  private time = 0;

  constructor(private readonly base: MacroLookup) {}

  get(name: string, time = this.time): Macro | undefined {
    let change = this.latest.get(name);
    while (change && change.time > time) change = change.earlier;
    return change ? change.macro : this.base.get(name);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  set(name: string, macro: Macro | undefined): void {
    this.latest.set(name, { time: ++this.time, macro, earlier: this.latest.get(name) });
  }

  delete(name: string): void {
    this.set(name, undefined);
  }

  /** The macros as they are now, whatever changes later. */
  snapshot(): MacroLookup {
    const { time } = this;
    return { get: (name) => this.get(name, time) };
  }

  /** How it differs from its base. */
  changes(): (readonly [string, Macro | undefined])[] {
    const changes: [string, Macro | undefined][] = [];
    this.latest.forEach(({ macro }, name) => {
      if (macro || this.base.get(name)) changes.push([name, macro]);
    });
    return changes;
  }
}
