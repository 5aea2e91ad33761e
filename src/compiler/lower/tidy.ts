import type { BlockId, Instruction, Terminator } from '../../ir/instruction';
import type { BasicBlock } from '../../ir/module';
import type { Span } from '../../ir/span';

export interface DraftBlock {
  instructions: Instruction[];
  terminator?: Terminator;
}

interface Block {
  instructions: Instruction[];
  terminator: Terminator;
}

/** Drops empty and unreachable blocks, joins straight runs, and numbers what is left in `order`. */
export function tidyBlocks(
  drafts: readonly DraftBlock[],
  order: readonly BlockId[],
  span: Span,
): BasicBlock[] {
  const unreachable: Terminator = { op: 'trap', reason: 'unreachable code', span };
  const blocks = drafts.map(({ instructions, terminator = unreachable }) => ({ instructions, terminator }));
  skipEmptyBlocks(blocks, order);
  const entries = countEntries(blocks);

  const kept: BlockId[] = [];
  for (const id of order) {
    if (entries[id] === 0) continue;
    const previous = kept.length > 0 ? blocks[kept[kept.length - 1]] : undefined;
    if (previous?.terminator.op === 'jump' && previous.terminator.target === id && entries[id] === 1) {
      for (const instruction of blocks[id].instructions) previous.instructions.push(instruction);
      previous.terminator = blocks[id].terminator;
    } else {
      kept.push(id);
    }
  }

  const numbers: BlockId[] = [];
  kept.forEach((id, index) => (numbers[id] = index));
  const renumber = (target: BlockId) => numbers[target];
  for (const id of kept) retarget(blocks[id], renumber);
  return kept.map((id) => blocks[id]);
}

/** An empty block that jumps backwards stays: it is where a loop's lanes gather before the next round. */
function skipEmptyBlocks(blocks: Block[], order: readonly BlockId[]): void {
  const forward = blocks.map((): BlockId | undefined => undefined);
  for (const id of order.toReversed()) {
    const { instructions, terminator } = blocks[id];
    const onward = instructions.length === 0 && terminator.op === 'jump' && forward[terminator.target];
    forward[id] = onward || id;
  }
  const skipping = (target: BlockId) => forward[target] ?? target;
  for (const id of order) retarget(blocks[id], skipping);
}

function countEntries(blocks: Block[]): number[] {
  const entries = blocks.map(() => 0);
  const pending = [0];
  entries[0] = 1;
  const count = (target: BlockId) => {
    if (entries[target]++ === 0) pending.push(target);
    return target;
  };
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) retarget(blocks[id], count);
  return entries;
}

function retarget(block: Block, map: (target: BlockId) => BlockId): void {
  const { instructions } = block;
  for (let index = 0; index < instructions.length; index++) {
    const it = instructions[index];
    if (it.op !== 'call' || !it.unwind) continue;
    const target = map(it.unwind.block);
    if (target !== it.unwind.block)
      instructions[index] = { ...it, unwind: { block: target, catches: it.unwind.catches } };
  }
  block.terminator = retargetExit(block.terminator, map);
}

function retargetExit(exit: Terminator, map: (target: BlockId) => BlockId): Terminator {
  switch (exit.op) {
    case 'jump':
      return exit.unroll === undefined
        ? { op: 'jump', target: map(exit.target), span: exit.span }
        : { ...exit, target: map(exit.target) };
    case 'branch': {
      const { condition, ifTrue, ifFalse, span } = exit;
      return { op: 'branch', condition, ifTrue: map(ifTrue), ifFalse: map(ifFalse), span };
    }
    case 'switch': {
      const cases = exit.cases.map(({ value, target }) => ({ value, target: map(target) }));
      return { ...exit, cases, otherwise: map(exit.otherwise) };
    }
    case 'throw':
      return exit.unwind ? { ...exit, unwind: { ...exit.unwind, block: map(exit.unwind.block) } } : exit;
    case 'return':
    case 'trap':
      return exit;
  }
}
