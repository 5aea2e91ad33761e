// Which accesses can do without the race shadow: those to an allocation on which nothing in the launch could conflict.
import { COMPATIBLE } from '../../races/touch';
import { type Block, type Node, opAt, type Origin, type Region } from '../region/graph';
import { originOf } from '../region/origins';
import { shapeOfAccess } from './emit-memory';

/** `touches` has a bit for each `Touch`, and `phases` one for each barrier after which it can come next. */
interface Use {
  readonly origin: Origin;
  readonly touches: number;
  readonly phases: bigint;
}

const ANY_TOUCH = 0xff;
const ANYWHERE: Origin = { roots: new Set(['unknown']) };
const MEMORY_OPS = new Set(['load', 'store', 'atomic', 'copy', 'zero']);

/** By block. */
function findPhases({ blocks }: Region): bigint[] {
  const phases = blocks.map(() => 0n);
  const starts = [
    blocks[0],
    ...blocks.flatMap(({ ending }) => (ending.does === 'barrier' ? ending.targets : [])),
  ];
  starts.forEach((start, phase) => {
    const reached = new Set<Block>([start]);
    for (const { index, ending } of reached) {
      phases[index] |= 1n << BigInt(phase);
      if (ending.does !== 'barrier') for (const target of ending.targets) reached.add(target);
    }
  });
  return phases;
}

function usesBy(node: Node, phases: bigint): Use[] {
  if (node.does === 'access')
    return [{ origin: originOf(node.inputs[0]), touches: 1 << shapeOfAccess(node).touch, phases }];
  if (node.does !== 'leave') return [];
  const { instruction } = opAt(node.at);
  if (MEMORY_OPS.has(instruction.op)) {
    const pointers = node.inputs.slice(0, instruction.op === 'copy' ? 2 : 1);
    return pointers.map((pointer) => ({ origin: originOf(pointer), touches: ANY_TOUCH, phases }));
  }
  // A call can do anything, and a child grid is checked against all that its parent did.
  const hidden =
    instruction.op === 'call' ||
    (instruction.op === 'native' && instruction.name.toLowerCase().includes('launch'));
  return hidden ? [{ origin: ANYWHERE, touches: ANY_TOUCH, phases: -1n }] : [];
}

function numbersAfter(word: string, { roots }: Origin): number[] {
  return [...roots].flatMap((root) =>
    typeof root === 'string' && root.startsWith(word) ? [Number(root.slice(word.length))] : [],
  );
}

export class Conflicts {
  private readonly phases: bigint[];
  private readonly uses: (Use & { anywhere: boolean; ids: number[]; parameters: number[] })[];

  constructor(region: Region) {
    this.phases = findPhases(region);
    this.uses = region.blocks
      .flatMap(({ index, nodes }) => nodes.flatMap((node) => usesBy(node, this.phases[index])))
      .map((use) => ({
        ...use,
        anywhere: use.origin.roots.has('unknown'),
        ids: numbersAfter('id', use.origin),
        parameters: numbersAfter('parameter', use.origin),
      }));
  }

  /** With `within`, for shared memory, only what can run between the same two barriers as that block counts. */
  arePossible(id: number, idOfParameter: (offset: number) => number, within?: Block): boolean {
    let touches = 0;
    for (const { anywhere, ids, parameters, phases, touches: its } of this.uses) {
      if ((its & ~touches) === 0 || (within && (phases & this.phases[within.index]) === 0n)) continue;
      if (anywhere || ids.includes(id) || parameters.some((offset) => idOfParameter(offset) === id))
        touches |= its;
    }
    return COMPATIBLE.some((compatible, touch) => (touches >>> touch) & 1 && (touches & ~compatible) !== 0);
  }
}
