// Names for memory that has none of its own, from the variables that point to it.
import type { DataType } from '../../ir/data-type';
import type { IrFunction } from '../../ir/module';
import type { Machine } from '../../machine/machine';
import type { Pointer } from '../../machine/memory/pointer';
import type { Naming } from './stores';
import { isPointer } from './values';
import { pointersIn, type LiveVariable } from './variables';

const MOST_ROWS_NAMED = 64;

export function findNamings(
  machine: Machine,
  variables: readonly LiveVariable[],
  kernel?: IrFunction,
): Map<number, Naming> {
  const { types, globals } = machine.program.module;
  const namings = new Map<number, Naming>();
  const offer = (pointer: Pointer, name: string, element: DataType) => {
    if (!namings.has(pointer.id) && element.size > 0) namings.set(pointer.id, { name, element });
  };
  const offerRows = (name: string, table: Pointer, row: DataType) => {
    for (let index = 0; isPointer(row) && index < MOST_ROWS_NAMED; index++) {
      const pointer = { id: table.id, address: table.address + index * row.size };
      if (!machine.memory.holds(pointer, row.size)) break;
      const [held] = pointersIn(machine, name, row, { kind: 'memory', pointer, address: pointer.address });
      if (held) offer(held.pointer, `${name}[${index}]`, held.target);
    }
  };
  for (const { variable, type, location } of variables) {
    if (type.kind === 'array' && location.kind === 'memory')
      offerRows(variable.name, location.pointer, types[type.element]);
    for (const { pointer, target } of pointersIn(machine, variable.name, type, location)) {
      offer(pointer, variable.name, target);
      offerRows(variable.name, pointer, target);
    }
  }
  // Every `extern __shared__` array is the same allocation, so it goes by this kernel's name for it.
  for (const { name, home, type: id } of kernel?.variables.toReversed() ?? []) {
    const type = types[id];
    if (home.kind !== 'global' || globals[home.index].space !== 'dynamic-shared' || type.kind !== 'array')
      continue;
    namings.set(machine.program.globals[home.index].id, { name, element: types[type.element] });
  }
  return namings;
}
