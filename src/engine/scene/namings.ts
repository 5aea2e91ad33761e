// Names for memory that has none of its own, from the variables that point to it.
import type { DataType } from '../../ir/data-type';
import type { IrFunction } from '../../ir/module';
import { readScalar } from '../../machine/inspect';
import type { Machine } from '../../machine/machine';
import type { Pointer } from '../../machine/memory/pointer';
import type { Naming } from './stores';
import { isPointer } from './values';
import { pointersIn, type LiveVariable } from './variables';

const MOST_ROWS_NAMED = 64;
const MOST_TABLES_NAMED = 4;
const SIZE_MEMBERS = [/^_?(w|width|n?_?cols|columns|nx)_?$/i, /^_?(h|height|n?_?rows|ny)_?$/i];

/** A struct such as `Matrix` or `Image` says how wide and how high its one buffer is. */
function statedSize(machine: Machine, { type, location }: LiveVariable): Naming['size'] {
  if (type.kind !== 'record' || location.kind !== 'memory') return undefined;
  const { types } = machine.program.module;
  const [width, height] = SIZE_MEMBERS.map((pattern) => {
    const field = type.fields.find(({ name, bits }) => !bits && pattern.test(name));
    const held = field && readScalar(machine, location.address + field.offset, types[field.type]);
    return held?.written ? Number(held.value) : NaN;
  });
  return Number.isInteger(width) && Number.isInteger(height) ? [width, height] : undefined;
}

export function findNamings(
  machine: Machine,
  variables: readonly LiveVariable[],
  kernel?: IrFunction,
): Map<number, Naming> {
  const { types, globals } = machine.program.module;
  const namings = new Map<number, Naming>();
  const offer = (pointer: Pointer, name: string, element: DataType, size?: Naming['size']) => {
    if (!namings.has(pointer.id) && element.size > 0) namings.set(pointer.id, { name, element, size });
  };
  const offerRows = (name: string, table: Pointer, row: DataType, nested = false) => {
    for (let index = 0; isPointer(row) && index < MOST_ROWS_NAMED; index++) {
      const pointer = { id: table.id, address: table.address + index * row.size };
      if (!machine.memory.holds(pointer, row.size)) break;
      const [held] = pointersIn(machine, name, row, { kind: 'memory', pointer, address: pointer.address });
      if (!held) continue;
      offer(held.pointer, `${name}[${index}]`, held.target);
      if (!nested && index < MOST_TABLES_NAMED)
        offerRows(`${name}[${index}]`, held.pointer, held.target, true);
    }
  };
  for (const live of variables) {
    const { variable, type, location } = live;
    if (type.kind === 'array' && location.kind === 'memory')
      offerRows(variable.name, location.pointer, types[type.element]);
    const held = pointersIn(machine, variable.name, type, location);
    const several = held.some(({ pointer }) => pointer.id !== held[0].pointer.id);
    for (const { path, pointer, target } of held) {
      const name = several ? path : variable.name;
      offer(pointer, name, target, several ? undefined : statedSize(machine, live));
      offerRows(name, pointer, target);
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
