// Builds what an observer is told. None of this runs without one.
import type { MemoryType } from '../../ir/instruction';
import type { Code, Op, StepInfo } from '../code/op';
import { destinationOf } from '../../ir/operands';
import { actorOf, firstLane, lanesOf } from '../lanes';
import { decodeFlags, Entry } from '../memory/allocations';
import { readValue } from '../memory/values';
import { isWritten } from '../memory/written';
import type { LaneAccess, MachineEvent } from '../observer';
import type { Cursor } from './cursor';
import type { Request } from './request';

type AccessEvent = Extract<MachineEvent, { kind: 'access' }>;
type WithoutActor<Event> = Event extends unknown ? Omit<Event, 'actor' | 'mask'> : never;

export function announce({ machine, warp, group }: Cursor, event: WithoutActor<MachineEvent>): void {
  if (machine.accessFilter && event.kind !== 'access' && event.kind !== 'native') return;
  machine.observer?.({ actor: actorOf(warp), mask: group.mask, ...event });
}

function assignedVariables({ ops, source }: Code, pc: number): number[] {
  const assigned = new Set<number | undefined>();
  for (let next = pc + 1; next < ops.length && !ops[next].step; next++) {
    if (ops[next].instruction.op !== 'undefine') assigned.add(destinationOf(ops[next].instruction));
  }
  return source.variables.flatMap(({ home }, index) =>
    home.kind === 'register' && assigned.has(home.register) ? index : [],
  );
}

export function announceStep(cursor: Cursor, step: StepInfo): void {
  const { code, machine, group } = cursor;
  if (machine.accessFilter) return;
  const assigns = assignedVariables(code, group.pc);
  announce(cursor, { kind: 'step', step: machine.state.step, function: code.index, ...step, assigns });
}

const IGNORE = () => {};

function isFilteredOut({ machine: { accessFilter } }: Cursor, request: Request, bytes: number): boolean {
  if (!accessFilter) return false;
  for (let m = request.valid; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    if (accessFilter(request.ids[lane], request.addresses[lane], bytes)) return false;
  }
  return true;
}

/** Notes what the bytes hold before an access. Call the result afterwards, with the access's cost. */
export function watchAccess(
  cursor: Cursor,
  op: Op,
  request: Request,
  operation: AccessEvent['operation'],
  bytes: number,
  type?: MemoryType,
): (cost: number) => void {
  if (isFilteredOut(cursor, request, bytes)) return IGNORE;
  const { arena, memory, program } = cursor.machine;
  const { block } = cursor.warp;
  const addresses = request.addresses.slice();
  const valueOf = (lane: number) => type && readValue(arena.view, type, addresses[lane]);
  const spaceOf = (id: number) => decodeFlags(arena.i32[memory.table.entryOf(id) + Entry.Flags]).space;
  const lanes = lanesOf(request.valid).map((lane): LaneAccess => {
    const id = request.ids[lane];
    const start = memory.locate(
      { id, address: arena.i32[memory.table.entryOf(id) + Entry.Base] },
      cursor.warp,
      lane,
    );
    return {
      lane,
      allocation: id,
      offset: addresses[lane] - start,
      address: addresses[lane] - (block && spaceOf(id) === 'shared' ? block.shared : 0),
      before: operation === 'load' ? undefined : valueOf(lane),
      written: isWritten(arena.u8, addresses[lane], bytes),
    };
  });
  return (cost) => {
    if (lanes.length === 0) return;
    const { span } = op.instruction;
    announce(cursor, {
      kind: 'access',
      operation,
      span,
      library: program.isLibrary(span),
      space: spaceOf(lanes[0].allocation),
      bytes,
      type,
      lanes: lanes.map((access) => ({ ...access, value: valueOf(access.lane) })),
      cost,
    });
  };
}
