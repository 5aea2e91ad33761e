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
  for (const id of kept) retarget(blocks[id], (target) => numbers[target]);
  return kept.map((id) => blocks[id]);
}

/** An empty block that jumps backwards stays: it is where a loop's lanes gather before the next round. */
function skipEmptyBlocks(blocks: Block[], order: readonly BlockId[]): void {
  const forward = new Map<BlockId, BlockId>();
  for (const id of order.toReversed()) {
    const { instructions, terminator } = blocks[id];
    const onward = instructions.length === 0 && terminator.op === 'jump' && forward.get(terminator.target);
    forward.set(id, onward || id);
  }
  for (const id of order) retarget(blocks[id], (target) => forward.get(target) ?? target);
}

function countEntries(blocks: Block[]): number[] {
  const entries = blocks.map(() => 0);
  const pending = [0];
  entries[0] = 1;
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    retarget(blocks[id], (target) => {
      if (entries[target]++ === 0) pending.push(target);
      return target;
    });
  }
  return entries;
}

function retarget(block: Block, map: (target: BlockId) => BlockId): void {
  block.instructions.forEach((it, index) => {
    if (it.op !== 'call' || !it.unwind) return;
    block.instructions[index] = { ...it, unwind: { ...it.unwind, block: map(it.unwind.block) } };
  });
  block.terminator = retargetExit(block.terminator, map);
}

function retargetExit(exit: Terminator, map: (target: BlockId) => BlockId): Terminator {
  switch (exit.op) {
    case 'jump':
      return { ...exit, target: map(exit.target) };
    case 'branch':
      return { ...exit, ifTrue: map(exit.ifTrue), ifFalse: map(exit.ifFalse) };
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
