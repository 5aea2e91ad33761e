import type { Machine } from '../../machine';
import { NO_SITE } from '../../memory/allocations';
import { BYTES } from '../../memory/values';
import { isWritten } from '../../memory/written';
import type { Grid } from '../../state';
import { tallyBlock, tallyDivergence } from '../../tally';
import { MOST_WARP_BYTES, type Records } from '../area';
import { stepsIn } from '../bookkeeping';
import { assignHomes } from '../homes';
import { buildRegion } from '../region/build';
import { Divergence } from '../region/divergence';
import { type Block, type Node, opAt, type Region } from '../region/graph';
import { lowerRegion } from '../region/lower';
import { traceOrigins } from '../region/origins';
import type { Exit } from '../transfer';
import { ModuleBuilder, TooLarge } from '../wasm/module';
import { Addresses } from './addresses';
import { writeBlockRunner } from './emit-block';
import { WarpEmitter } from './emit-warp';
import { BlockCounts, WarpHead } from './records';
import { AccessServices, studentSiteAt } from './services';
import { KernelWriter } from './writer';

/** A kernel, compiled. `call` runs the warps of one block, whose state is in the tier's area. */
export class CompiledKernel {
  readonly region: Region;
  readonly divergence: Divergence;
  readonly waitingMasks = new Map<Block, number>();
  readonly areaBytes: number;
  readonly clearedEnd: number;
  readonly mostSteps: number;
  readonly hasBarriers: boolean;
  readonly services: AccessServices;
  readonly call: (fresh: number) => number;
  exits: readonly Exit[] = [];
  private readonly blockCounts: number;
  private readonly parameters: { offset: number; bytes: number; copied?: boolean }[];

  constructor(
    private readonly machine: Machine,
    records: Records,
    kernel: number,
  ) {
    const code = machine.program.code(kernel);
    const region = (this.region = buildRegion(machine.program, code, 0, code.ops.length - 1, NO_SITE));
    traceOrigins(region, false);
    lowerRegion(region, false);
    this.divergence = new Divergence(region);
    for (const join of this.divergence.joins)
      this.waitingMasks.set(join, WarpHead.end + 4 * this.waitingMasks.size);
    const { aliveEnd, bytes } = assignHomes(region, WarpHead.end + 4 * this.waitingMasks.size);
    const packet = region.contexts[0].values.get(0);
    if (bytes > MOST_WARP_BYTES || packet?.uniform === false) throw new TooLarge();
    this.areaBytes = bytes;
    this.clearedEnd = aliveEnd;
    this.mostSteps = stepsIn(region);
    this.hasBarriers = region.blocks.some(({ ending }) => ending.does === 'barrier');
    this.blockCounts = records.take(region.blocks.length * BlockCounts.end);
    this.parameters = region.blocks
      .flatMap(({ nodes }) => nodes)
      .flatMap((node) =>
        node.does === 'parameter'
          ? [{ offset: node.offset, bytes: BYTES[node.type], copied: node.copied }]
          : [],
      );

    const addresses = new Addresses(region.blocks);
    const recordsOf = new Map<Node, number>();
    this.services = new AccessServices(machine, records, region);
    for (const block of region.blocks) {
      for (const node of block.nodes) {
        const address = addresses.of.get(node);
        if (address && node.does === 'access') recordsOf.set(node, this.services.add(node, block, address));
      }
    }
    const module = new ModuleBuilder();
    const layout = {
      waitingMasks: this.waitingMasks,
      blockCounts: this.blockCounts,
      recordOf: (node: Node) => recordsOf.get(node) ?? 0,
    };
    const runWarp = module.function('warp', ['i32', 'i32'], 'i32', (scope, area, mostTicks) => {
      const writer = new KernelWriter(machine, region, this.divergence, addresses, scope, area);
      this.exits = writer.exits;
      return new WarpEmitter(writer, this.services.offerTo(module), region, layout, mostTicks).write();
    });
    const plan = {
      region,
      runWarp,
      areaBytes: bytes,
      clearedEnd: aliveEnd,
      packetHome: packet?.home ?? aliveEnd,
    };
    this.call = module.instantiate(machine.arena.memory, (scope, fresh) =>
      writeBlockRunner(scope, fresh, plan),
    );
  }

  /** Compiled code reads its parameters unchecked. */
  suits({ packet }: Grid): boolean {
    const { arena, memory } = this.machine;
    return this.parameters.every(
      ({ offset, bytes, copied }) =>
        memory.holds({ id: packet.id, address: packet.address + offset }, bytes) &&
        (copied || isWritten(arena.u8, packet.address + offset, bytes)),
    );
  }

  handOverCounts(grid: Grid): void {
    const { i32 } = this.machine.arena;
    for (const {
      index,
      ending: { at },
    } of this.region.blocks) {
      const counts = (this.blockCounts + index * BlockCounts.end) >> 2;
      const runs = i32[counts + (BlockCounts.runs >> 2)];
      const splits = i32[counts + (BlockCounts.splits >> 2)];
      if (runs === 0) continue;
      tallyBlock(grid, opAt(at), at.context.caller, runs, i32[counts + (BlockCounts.lanes >> 2)]);
      if (splits > 0) tallyDivergence(grid, studentSiteAt(this.machine, at), splits);
      i32.fill(0, counts, counts + (BlockCounts.end >> 2));
    }
    this.services.handOverCounts();
  }
}
