// Nests a host region's blocks in real WebAssembly loops, which run far faster than a dispatch would.
import type { Block } from '../region/graph';
import { END, type Label, openBlock, openLoop, type Wasm } from '../wasm/code';

export class Nesting {
  /** For each loop's first block, its last. */
  private readonly loopEnds = new Map<number, number>();
  private readonly ahead: Label[];
  private readonly again: Label[];

  constructor(private readonly blocks: readonly Block[]) {
    this.ahead = blocks.map(() => Symbol());
    this.again = blocks.map(() => Symbol());
    for (const { index, ending } of blocks)
      for (const target of ending.targets) if (target.index <= index) this.loopEnds.set(target.index, index);
    // A `goto` can make two loops overlap, and then the earlier one is stretched around the later.
    for (const [first, last] of [...this.loopEnds].sort(([a], [b]) => b - a)) {
      let end = last;
      for (let inner = first + 1; inner <= end; inner++) end = Math.max(end, this.loopEnds.get(inner) ?? 0);
      this.loopEnds.set(first, end);
    }
  }

  /** Undefined for a jump into the middle of a loop. */
  labelFor(from: Block, to: Block): Label | undefined {
    if (to.index <= from.index) return this.again[to.index];
    for (const [first, last] of this.loopEnds)
      if (from.index < first && first < to.index && to.index <= last) return undefined;
    return this.ahead[to.index];
  }

  /** `write` gives a block's code, which must end in a jump. */
  arrange(write: (block: Block) => Wasm, first = 0, last = this.blocks.length - 1, inLoop = false): Wasm {
    const parts: { index: number; code: Wasm }[] = [];
    for (let index = first; index <= last; index++) {
      const end = inLoop && index === first ? undefined : this.loopEnds.get(index);
      const code =
        end === undefined
          ? write(this.blocks[index])
          : [openLoop(this.again[index]), this.arrange(write, index, end, true), END];
      parts.push({ index, code });
      index = end ?? index;
    }
    const opens = parts.slice(1).map(({ index }) => openBlock(this.ahead[index]));
    return [opens.reverse(), parts.map(({ code }, place) => [place === 0 ? [] : END, code])];
  }
}
