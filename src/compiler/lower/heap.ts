import type { Operand } from '../../ir/instruction';
import { alignOf, innermostElement, pointerTo, sizeOf, VOID } from '../check/model';
import type { ExpressionOf, FunctionEntity, Type } from '../check/model';
import { POINTER_BYTES } from './abi';
import { loadPointer, storeRaw } from './access';
import { callHelper, emitCall, invoke, lowerArguments, virtualFunction } from './calls';
import { EVERY_EXIT } from './cleanups';
import { inArm } from './conditions';
import { memoryAt, type Lowering } from './context';
import { initialize } from './initialize';
import { destroyElements, destructorOf } from './lifetimes';
import { i64, NULL } from './operands';
import { value } from './values';
import { TO_COMPLETE_OFFSET } from './vtables';

/** An array whose elements need destroying keeps its size in bytes just before them. */
function cookieBytes(f: Lowering, element: Type): number {
  return destructorOf(f, element) ? Math.max(POINTER_BYTES, alignOf(element)) : 0;
}

function isSmall(count: Operand): boolean {
  return typeof count !== 'number' && count.kind === 'i64' && BigInt.asUintN(64, count.value) < 1n << 24n;
}

export function lowerNew(f: Lowering, it: ExpressionOf<'new'>): Operand {
  const { b } = f;
  const { allocated, allocator, deallocator, initializer } = it;
  const [, ...placementTypes] = allocator.type.parameters;
  const inPlace = allocator.library && placementTypes[0]?.kind === 'pointer';
  const count = it.count && value(f, it.count);
  const placement = lowerArguments(f, { ...allocator.type, parameters: placementTypes }, it.placement, false);

  f.at(it.span);
  const each = i64(sizeOf(allocated));
  const mayThrow = allocator.library && !allocator.noexcept && f.side === 'host' && sizeOf(allocated) > 0;
  if (count !== undefined && mayThrow && !isSmall(count))
    callHelper(f, '__ww_check_heap_request', [b.keep(count), each]);
  const bytes = count === undefined ? each : b.keep(b.binary('mul', count, each));
  const cookie = count === undefined || inPlace ? 0 : cookieBytes(f, allocated);
  const total = cookie ? b.keep(b.binary('add', bytes, i64(cookie))) : bytes;
  const memory = b.keep(invoke(f, allocator, [total, ...placement]) ?? NULL);
  if (!cookie && isIdle(initializer)) return memory;

  const object = b.newRegister('i64');
  b.assign(object, memory);
  const build = () => {
    if (cookie) {
      b.assign(object, b.offset(memory, cookie));
      storeRaw(f, memoryAt(object, -POINTER_BYTES), bytes);
    }
    const frees = deallocator && !inPlace && f.side === 'host';
    const undo =
      frees &&
      f.cleanups.push({ on: { unwind: true }, emit: () => deallocate(f, deallocator, memory, total) });
    const type: Type = count === undefined ? allocated : { kind: 'array', cv: 0, element: allocated };
    initialize(f, memoryAt(object), type, initializer, count === undefined ? {} : { bytes });
    if (undo) f.cleanups.retire(undo);
  };
  const mayBeNull = !inPlace && (allocator.noexcept || f.side === 'device');
  if (mayBeNull) inArm(f, b.current, () => b.when(b.compare('ne', memory, NULL), build));
  else build();
  return object;
}

function isIdle(it: ExpressionOf<'new'>['initializer']): boolean {
  if (it.kind !== 'array') return it.kind === 'uninitialized';
  return it.elements.length === 0 && (!it.filler || isIdle(it.filler));
}

/** Blocks from `alloca` really come from the heap, and are freed on every way out of the function. */
export function prepareAlloca(f: Lowering): void {
  const list = f.scratch(pointerTo(VOID));
  storeRaw(f, list, NULL);
  f.activation.allocaList = list.address;
  f.cleanups.push({ on: EVERY_EXIT, emit: () => callHelper(f, '__ww_release_allocas', [list.address]) });
}

export function lowerDelete(f: Lowering, it: ExpressionOf<'delete'>): void {
  const { destructor, deallocator } = it;
  const type = it.pointer.type.kind === 'pointer' ? it.pointer.type.target : it.pointer.type;
  const object = f.b.keep(value(f, it.pointer));
  const b = f.at(it.span);
  const size = i64(sizeOf(type));
  const cookie = it.array ? cookieBytes(f, type) : 0;
  const needed = it.array ? cookie > 0 : destructor !== undefined;
  if (!needed && deallocator.library) return deallocate(f, deallocator, object, size);

  b.when(b.compare('ne', object, NULL), () => {
    if (cookie) {
      const bytes = loadPointer(f, memoryAt(object, -POINTER_BYTES));
      destroyElements(f, object, innermostElement(type), bytes);
      deallocate(f, deallocator, b.offset(object, -cookie), b.binary('add', bytes, i64(cookie)));
    } else if (!it.array && destructor?.virtualSlot !== undefined) {
      const toComplete = loadPointer(f, memoryAt(loadPointer(f, memoryAt(object)), TO_COMPLETE_OFFSET));
      emitCall(f, virtualFunction(f, object, destructor), destructor.type.result, [object], true);
      deallocate(f, deallocator, b.pointerAdd(object, toComplete, 1), size);
    } else {
      if (!it.array && destructor) invoke(f, destructor, [object]);
      deallocate(f, deallocator, object, size);
    }
  });
}

function deallocate(f: Lowering, deallocator: FunctionEntity, memory: Operand, bytes: Operand): void {
  invoke(f, deallocator, [memory, bytes].slice(0, deallocator.type.parameters.length));
}
