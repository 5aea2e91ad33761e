import type { Operand } from '../../ir/instruction';
import { innermostElement, layoutOf, sizeOf } from '../check/model';
import type { ExpressionOf, FunctionEntity, Type } from '../check/model';
import { addressOf } from './access';
import { invoke } from './calls';
import { EVERY_EXIT, type Action, type Exits } from './cleanups';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { initialize } from './initialize';
import type { Placement } from './linker';
import { i32, i64 } from './operands';
import { staticTemporary } from './statics';

/** Runs `emit`, and then destroys the temporaries that it made. */
export function fullExpression<T>(f: Lowering, emit: () => T): T {
  const { beforeArms } = f;
  const mark = f.cleanups.top;
  f.beforeArms = undefined;
  const result = emit();
  f.cleanups.closeTemporaries(mark);
  f.beforeArms = beforeArms;
  return result;
}

export function materialize(f: Lowering, it: ExpressionOf<'temporary'>): MemoryPlace {
  if (it.extended && f.extending) return staticTemporary(f, f.extending, it);
  const b = f.at(it.span);
  const { slot, dest } = f.beginSlot(f.slotFor(it.type));
  if (f.activation.visible) {
    f.cleanups.push({
      on: { leave: true },
      extended: it.extended,
      emit: () => b.emit({ op: 'endSlot', slot }),
    });
  }
  const object = memoryAt(dest);
  initialize(f, object, it.type, it.value);
  destroyLater(f, object, it.type, { extended: it.extended });
  return object;
}

/** The destructor of a class, or of an array's elements, unless it is trivial. */
export function destructorOf(f: Pick<Lowering, 'program'>, type: Type): FunctionEntity | undefined {
  const element = innermostElement(type);
  return element.kind === 'class' ? f.program.destructorOf(element.entity) : undefined;
}

interface Destruction {
  readonly on?: Exits;
  readonly extended?: boolean;
  /** The size of a variable-length array. */
  readonly bytes?: Operand;
  readonly placement?: Placement;
}

/** Arranges to destroy an object that has just been initialised. */
export function destroyLater(
  f: Lowering,
  object: MemoryPlace,
  type: Type,
  how: Destruction = {},
): Action | undefined {
  if (!destructorOf(f, type)) return undefined;
  const { b } = f;
  const { on = EVERY_EXIT, extended } = how;
  b.keep(object.address);
  const emit = () => destroy(f, object, type, how);
  if (f.beforeArms === undefined) return f.cleanups.push({ on, extended, emit });
  const built = b.newRegister('i32');
  b.emitInto(f.beforeArms, { op: 'move', dest: built, value: i32(0) });
  b.assign(built, i32(1));
  return f.cleanups.push({ on, extended, emit: () => b.when(built, emit) });
}

export function destroy(
  f: Lowering,
  object: MemoryPlace,
  type: Type,
  { bytes, placement }: Destruction = {},
): void {
  const destructor = destructorOf(f, type);
  if (!destructor) return;
  if (type.kind === 'array')
    return destroyElements(f, addressOf(f, object), innermostElement(type), bytes ?? i64(sizeOf(type)));
  const within =
    type.kind === 'class' && layoutOf(type.entity).virtualBases.length > 0 ? placement : undefined;
  invoke(f, destructor, [addressOf(f, object)], within);
}

/** Destroys, last first, the objects that fill `bytes` from `start`. */
export function destroyElements(f: Lowering, start: Operand, element: Type, bytes: Operand): void {
  const { b } = f;
  const remaining = b.newRegister('i64');
  const [test, body, done] = [b.newBlock(), b.newBlock(), b.newBlock()];
  b.assign(remaining, b.keep(bytes));
  b.place(test);
  b.branch(b.compare('gt', remaining, i64(0)), body, done);
  b.place(body);
  b.assign(remaining, b.binary('sub', remaining, i64(sizeOf(element))));
  destroy(f, memoryAt(b.pointerAdd(start, remaining, 1)), element);
  b.jump(test);
  b.place(done);
}
