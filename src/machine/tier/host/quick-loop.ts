// An innermost host loop is written twice. This is the quick copy, which has had most of its checks made beforehand and
// calls nothing to look memory up. At anything unusual it goes on from the same node in the plain copy.
import { wideIndex } from '../operations/scalar';
import { type Block, type Node, opAt } from '../region/graph';
import { END, goTo, type Label, openLoop, type Wasm, when } from '../wasm/code';
import { i32, i64 } from '../wasm/instructions';
import { inSequence } from './control';
import { valueOf, writeEnding, writeMoves, writeNode } from './emit-nodes';
import { foresee, type Foresight } from './foresight';
import { type Access, anyUnwritten, isOutside, markAllDirty, markAllWritten, Range } from './memory';
import { Preheader } from './preheader';
import type { HostWriter } from './writer';

/** After a miss the plain copy runs this many rounds, so a loop that always misses pays little for trying. */
const ROUNDS_OF_REST = 12;

type Jump = (from: Block, target: Block) => Wasm;

/** Its code goes before the plain copy, whose head is `plain`. `entries` labels the plain nodes at which it comes in. */
export function writeQuickLoop(
  w: HostWriter,
  loop: readonly Block[],
  plain: Label,
  jumpOut: Jump,
): { code: Wasm; entries: ReadonlyMap<Node, Label> } {
  const foresight = foresee(loop);
  const preheader = new Preheader(w, foresight, plain);
  const rest = w.scope.local();
  const quick = new QuickLoop(w, loop, foresight, preheader, (from, target) => [
    rest.set(0),
    jumpOut(from, target),
  ]);
  const code = [
    when(rest, [rest.set(i32.sub(rest, 1)), goTo(plain)]),
    rest.set(ROUNDS_OF_REST),
    preheader.code,
    quick.write(),
  ];
  return { code, entries: quick.entries };
}

class QuickLoop {
  readonly entries = new Map<Node, Label>();
  /** Progress is added once a round: each block is written as if what the first way into it owed were still owed. */
  private readonly starts = new Map<Block, { label: Label; owed: bigint }>();

  constructor(
    private readonly w: HostWriter,
    private readonly loop: readonly Block[],
    private readonly foresight: Foresight,
    private readonly preheader: Preheader,
    private readonly jumpOut: Jump,
  ) {}

  write(): Wasm {
    const { w, starts } = this;
    w.owed = 0n;
    const again = this.startOf(this.loop[0]).label;
    const parts = this.foresight.blocks.map((block) => {
      const { label, owed } = starts.get(block) ?? this.startOf(block);
      w.owed = owed;
      w.steps = 0;
      return { label, code: this.writeBlock(block) };
    });
    return [openLoop(again), inSequence(parts), END];
  }

  private startOf(block: Block): { label: Label; owed: bigint } {
    let start = this.starts.get(block);
    if (!start) this.starts.set(block, (start = { label: Symbol(), owed: this.w.owed }));
    return start;
  }

  private writeBlock(from: Block): Wasm {
    const { w } = this;
    const code = [];
    for (const node of from.nodes) {
      code.push(this.writeNode(node));
      if (node.does === 'leave') return code;
    }
    const jump = (target: Block) => {
      if (!this.loop.includes(target)) return this.jumpOut(from, target);
      const { label, owed } = this.startOf(target);
      return w.goTo(label, owed);
    };
    return [code, writeEnding(w, from, jump, this.foresight.taken.get(from))];
  }

  private miss(node: Node): Wasm {
    let label = this.entries.get(node);
    if (!label) this.entries.set(node, (label = Symbol()));
    return this.w.goTo(label);
  }

  private writeNode(node: Node): Wasm {
    const { w, preheader } = this;
    const insight = this.foresight.insights.get(node);
    const [result] = node.results;
    const operands = node.inputs.map((input) => w.get(input));
    if (insight?.is === 'term') return w.set(result, preheader.valueOf(insight));
    if (insight?.is === 'decided') return w.set(result, insight.truth);
    if (node.does === 'access') return this.writeAccess(node);
    if (!insight)
      return w.scalars.withNaNsLeftTo(
        () => this.miss(node),
        () => writeNode(w, node),
      );
    const bounds = insight.is === 'opens' ? preheader.bounds.get(insight.window) : undefined;
    const index = wideIndex(opAt(node.at), operands[1]);
    return [
      bounds ? when(i64.geU(i64.sub(index, bounds.first), bounds.count), this.miss(node)) : [],
      w.set(result, valueOf(w, node, operands)),
    ];
  }

  private writeAccess(access: Access): Wasm {
    const { w, preheader } = this;
    const fixed = preheader.addresses.get(access);
    if (fixed) return writeMoves(w, access, fixed);
    const address = w.scope.local();
    const pointer = i64.add(w.get(access.inputs[0]), BigInt(access.offset));
    const isLoad = access.kind === 'load';
    const useBits = isLoad
      ? when(anyUnwritten(access, address), this.miss(access))
      : markAllWritten(access, address);
    const needsBits = preheader.needsBits.get(access);
    const outside = (count: number) => isOutside(0, w.rangeOf(access), pointer, access, count);
    return [
      address.set(i32.wrap(pointer)),
      needsBits
        ? when(needsBits, useBits)
        : when(outside(Range.written), [when(outside(Range.count), this.miss(access)), useBits]),
      writeMoves(w, access, address),
      isLoad ? [] : markAllDirty(access, address),
    ];
  }
}
