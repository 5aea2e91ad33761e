import type { Code } from '../../code/op';
import { HOST_FRAME_BYTES, HOST_STACK_BYTES } from '../../frames';
import type { Machine } from '../../machine';
import { NO_SITE } from '../../memory/allocations';
import type { LaneGroup, Warp } from '../../state';
import { CONTROL, type Records } from '../area';
import { stepsIn } from '../bookkeeping';
import { assignHomes } from '../homes';
import { buildRegion } from '../region/build';
import { type Slot, slotsOf } from '../region/graph';
import { lowerRegion } from '../region/lower';
import { traceOrigins } from '../region/origins';
import { type Entrance, entranceAt, type Exit, Transfer } from '../transfer';
import { ModuleBuilder } from '../wasm/module';
import { writeHostFunction } from './emit';
import { HostWriter } from './writer';

/** A host loop, compiled. It is entered at its head, and leaves before any op that it cannot finish. */
export class CompiledLoop {
  private readonly call: (mostTicks: number) => number;
  private readonly area: number;
  private readonly entrance: Entrance;
  private readonly ownSlots: readonly Slot[];
  private readonly mostSteps: number;
  private readonly stackBytes: number;
  private exits: readonly Exit[] = [];

  constructor(
    private readonly machine: Machine,
    records: Records,
    code: Code,
    head: number,
  ) {
    const last = code.ops.findLastIndex(
      (op) => op.ticks > 0 && (op.target === head || op.otherwise === head),
    );
    const region = buildRegion(machine.program, code, head, last, NO_SITE);
    traceOrigins(region, true);
    lowerRegion(region, true);
    this.area = records.take(assignHomes(region, 0).bytes);
    const { at } = region.blocks[0];
    const entrance = entranceAt(at);
    const values = entrance.values.filter(({ uses, definitions }) => uses + definitions > 0);
    this.entrance = { ...entrance, values };
    this.ownSlots = [...at.context.slots.values()].filter(({ form }) => form !== 'real');
    this.mostSteps = stepsIn(region);
    this.stackBytes = slotsOf(region).reduce(
      (bytes, { form, begin }) => bytes + (form === 'real' ? 0 : begin.bytes),
      region.contexts.length * HOST_FRAME_BYTES,
    );
    this.call = new ModuleBuilder().instantiate(machine.arena.memory, (scope, mostTicks) => {
      const writer = new HostWriter(machine, records, region, this.area, values, scope, mostTicks);
      this.exits = writer.exits;
      return writeHostFunction(writer);
    });
  }

  /** Leaves `group` at the next op for the interpreter. Gives how many instructions it ran. */
  run(warp: Warp, group: LaneGroup): number {
    const { machine } = this;
    const { state } = machine;
    // A step takes at least one instruction, so this stops short of the step limit.
    const stepsLeft = machine.stepLimit - state.step - 2 * this.mostSteps;
    const mostTicks = Math.min(Math.min(warp.turnEnd, warp.probeAt) - warp.instructions, stepsLeft);
    if (mostTicks <= 0 || warp.stackBytes + this.stackBytes > HOST_STACK_BYTES) return 0;
    const transfer = new Transfer(machine, warp, this.area);
    transfer.frames.set(this.entrance.at.context, group.frame);
    if (!transfer.copyIn(this.entrance, 1)) return 0;

    // What the last round left of the loop's own variables is out of scope, though it may not have been ended.
    for (const { begin } of this.ownSlots)
      machine.frames.endSlot(warp, group.frame, begin.immediate, 1, begin.site);

    const { i32 } = machine.arena;
    const { table } = machine.memory;
    i32[CONTROL.table] = table.state.address;
    i32[CONTROL.tableRows] = table.state.rows;
    i32[CONTROL.probeIn] = warp.probeIn;
    const exit = this.exits[this.call(mostTicks)];
    const ticks = i32[CONTROL.ticks];
    warp.probeIn = i32[CONTROL.probeIn];
    warp.instructions += ticks;
    machine.count(ticks, false);
    state.step += i32[CONTROL.steps] + exit.steps;
    if (i32[CONTROL.changed] !== 0) machine.noteChange();

    group.frame = transfer.makeFrames(exit.at, () => 1);
    group.pc = exit.at.pc;
    transfer.makeSlots();
    transfer.copyOut(exit, 1);
    return ticks;
  }
}
