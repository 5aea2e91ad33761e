import type { Constant } from '../../ir/instruction';
import { runsOn } from '../check/spaces/sides';
import { classType, layoutOf, qualifiedName } from '../check/model';
import type { ClassEntity, VirtualSlot, VirtualTable } from '../check/model';
import { POINTER_BYTES, type Unit } from './abi';
import { lowerThunk, pointerToFunction, trapFor } from './forwarders';
import { Image } from './image';
import type { Linker, Placement } from './linker';
import { typeInfo } from './type-info';

// An object points to the first function of its table. Before that lie its type, the offset to the complete
// object, and then the offsets to its virtual bases. `ww/support.h` reads the first two.
export const TYPE_INFO_OFFSET = -POINTER_BYTES;
export const TO_COMPLETE_OFFSET = -2 * POINTER_BYTES;

export function virtualBaseEntryOffset(derived: ClassEntity, base: ClassEntity): number {
  return TO_COMPLETE_OFFSET - (virtualBaseOrder(derived).indexOf(base) + 1) * POINTER_BYTES;
}

/** A primary base shares its table, so its own virtual bases have to come first. */
function virtualBaseOrder(entity: ClassEntity): ClassEntity[] {
  const primary = entity.bases.find((it) => !it.virtual && it.offset === 0 && layoutOf(it.entity).dynamic);
  const own = layoutOf(entity).virtualBases.map((base) => base.entity);
  return [...new Set([...(primary ? virtualBaseOrder(primary.entity) : []), ...own])];
}

/** Each table pointer of `entity`: where it goes, and its value. */
export function virtualTables(
  linker: Linker,
  unit: Unit,
  entity: ClassEntity,
  placement?: Placement,
): { offset: number; address: Constant }[] {
  const { program } = unit;
  const symbol = [entity, placement?.whole ?? entity]
    .map((it) => program.symbolOf(classType(it)))
    .join(' in ');
  return program.virtualTablesOf(entity, placement?.whole, placement?.offset).map((table) => {
    const start = -TO_COMPLETE_OFFSET + table.virtualBaseOffsets.length * POINTER_BYTES;
    const key = `vtable ${symbol} at ${placement?.offset} for ${table.offset}`;
    const global = linker.globals.hidden(unit, key, () => ({
      name: `virtual table of ${qualifiedName(entity)}`,
      size: start + (table.slots.length + 1) * POINTER_BYTES,
      span: entity.span,
      image: tableImage(linker, unit, entity, table, start),
    }));
    return { offset: table.offset, address: { ...global, offset: start } };
  });
}

function tableImage(
  linker: Linker,
  unit: Unit,
  entity: ClassEntity,
  table: VirtualTable,
  start: number,
): Image {
  const image = new Image().integer(start + TO_COMPLETE_OFFSET, -table.offset, 64);
  if (unit.side === 'host') {
    image.pointer(start + TYPE_INFO_OFFSET, typeInfo(linker, unit, classType(entity), entity.span));
  }
  layoutOf(table.subobject).virtualBases.forEach((base, index) => {
    const at = start + virtualBaseEntryOffset(table.subobject, base.entity);
    image.integer(at, table.virtualBaseOffsets[index], 64);
  });
  table.slots.forEach((slot, index) =>
    image.pointer(start + index * POINTER_BYTES, slotTarget(linker, unit, slot)),
  );
  return image;
}

function slotTarget(linker: Linker, unit: Unit, slot: VirtualSlot): Constant {
  const { function: entity, thisOffset, resultOffset } = slot;
  if (entity.pure)
    return trapFor(linker, unit, entity, `the pure virtual method \`${qualifiedName(entity)}\` was called`);
  if (!runsOn(entity, unit.side) || (thisOffset === 0 && resultOffset === 0))
    return pointerToFunction(linker, unit, entity, entity.span);
  const key = `thunk ${thisOffset} ${resultOffset} for ${unit.program.symbolOf(entity)}`;
  return linker.demand(unit, key, () => lowerThunk(linker, unit, slot, key));
}
