// Writes a host loop as one function, which gives the index of its exit.
import { Control, write } from '../area';
import type { Block, Node } from '../region/graph';
import { block, type Label, UNREACHABLE, type Wasm } from '../wasm/code';
import { SCALARS } from '../wasm/instructions';
import { Nesting, type Part } from './control';
import { writeEnding, writeNode } from './emit-nodes';
import { writeQuickLoop } from './quick-loop';
import type { HostWriter } from './writer';

/** A longer loop's quick copy would take more time to compile than it is likely to save. */
const MOST_QUICK_NODES = 600;

export function writeHostFunction(w: HostWriter): Wasm {
  const nesting = new Nesting(w.region.blocks);
  const jump = (from: Block, target: Block) => {
    const label = nesting.labelFor(from, target);
    return label ? w.goTo(label) : w.leave(target.at);
  };
  /** A block has a further part from each node at which the quick copy may come in. */
  const writeBlock = (from: Block, entries?: ReadonlyMap<Node, Label>): Part[] => {
    let code: Wasm[] = [];
    const parts = [{ label: nesting.labelOf(from), code }];
    w.steps = 0;
    w.owed = 0n;
    for (const node of from.nodes) {
      const label = entries?.get(node);
      if (label) parts.push({ label, code: (code = []) });
      code.push(writeNode(w, node));
      if (node.does === 'leave') return parts;
    }
    code.push(writeEnding(w, from, (target) => jump(from, target)));
    return parts;
  };
  const writeInnermost = (loop: readonly Block[]): Part[] => {
    const isShort = loop.reduce((sum, { nodes }) => sum + nodes.length, 0) <= MOST_QUICK_NODES;
    const quick = isShort ? writeQuickLoop(w, loop, nesting.labelOf(loop[0]), jump) : undefined;
    const plain = loop.flatMap((it) => writeBlock(it, quick?.entries));
    return quick ? [{ label: Symbol(), code: quick.code }, ...plain] : plain;
  };

  const loads = w.given.map((value) =>
    w.localOf(value).set(SCALARS[value.type].load(0, w.area + value.home)),
  );
  const body = nesting.arrange(writeBlock, writeInnermost);
  return [
    loads,
    w.prologue,
    block(() => [body, UNREACHABLE], w.out),
    write(Control.ticks, w.progress.ticks),
    write(Control.steps, w.progress.steps),
    write(Control.changed, w.changed),
    w.exit,
  ];
}
