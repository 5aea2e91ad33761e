import type { Constant, Operand } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import { alignOf, describeType, INT, qualified, qualifiedName, sizeOf, VOID, VOLATILE } from '../check/model';
import type { Expression, ExpressionOf, LocalDefinition, Type, VariableEntity } from '../check/model';
import type { Unit } from './abi';
import { load, loadPointer, store } from './access';
import { callHelper, emitCall } from './calls';
import { Lowering, memoryAt, type MemoryPlace, type Place } from './context';
import { isLocal, type GlobalConstant } from './globals';
import { initialize } from './initialize';
import { destroy, destructorOf, fullExpression } from './lifetimes';
import type { Linker } from './linker';
import { show } from './locals';
import { i32, i64, NULL } from './operands';

// Variables with static or thread storage: finding them, initialising them and arranging their destruction.

const WARP_SIZE = 32;

// A guard's states, which `__ww_claim_guard` shares.
const UNTOUCHED = 0;
const STARTED = 1;
const GUARD = qualified(INT, VOLATILE);

export function staticPlace(f: Lowering, variable: VariableEntity, span: Span): Place {
  f.at(span);
  if (variable.attributes?.special) return specialPlace(f, variable);
  if (variable.storage === 'automatic' || variable.storage === 'parameter')
    return uncapturedConstant(f, variable);
  const { address, dynamic } = f.linker.globals.variable(f.unit, variable, f.b.span);
  let home = memoryAt(address);
  if (variable.storage === 'thread') {
    if (!isLocal(variable) && (dynamic || destructorOf(f, variable.type))) {
      emitCall(f, threadStartUp(f.linker, f.unit, variable, dynamic), VOID, [], false);
    }
    home = memoryAt(threadCopy(f, address, sizeOf(variable.type)));
  }
  return variable.type.kind === 'reference' ? memoryAt(loadPointer(f, home)) : home;
}

function specialPlace(f: Lowering, { name, type }: VariableEntity): Place {
  if (type.kind !== 'class') return { kind: 'value', value: i32(WARP_SIZE) };
  if (f.side === 'host' && f.activation.visible) {
    f.linker.report({
      code: 'device-variable-on-host',
      message: `\`${name}\` exists only on the device, but \`${f.identity.name}\` also runs on the host`,
      span: f.b.span,
      help: 'Pass the index in as an argument, or use it only under `#ifdef __CUDA_ARCH__`.',
    });
  }
  return { kind: 'special', name };
}

/** A lambda or a local class may read a constant of the enclosing function without capturing it. */
function uncapturedConstant(f: Lowering, variable: VariableEntity): Place {
  const initializer = variable.storage === 'automatic' ? f.program.initializerOf(variable) : undefined;
  if (!initializer) throw new Error(`The variable ${variable.name} is used outside its function`);
  const copy = f.scratch(variable.type);
  initialize(f, copy, variable.type, initializer);
  return variable.type.kind === 'reference' ? memoryAt(loadPointer(f, copy)) : copy;
}

/** The running thread's version of a global. The first thread uses the global itself. */
function threadCopy(f: Lowering, first: GlobalConstant, size: number): Operand {
  const { b, linker, unit } = f;
  const { globals } = linker;
  const copies = globals.hidden(unit, `copies of ${first.index}`, () => ({
    name: 'thread copies',
    size: 8,
    span: b.span,
    writable: true,
  }));
  const thread = b.keep(b.compute('i32', (dest) => ({ op: 'special', dest, value: 'hostThread' })));
  const result = b.newRegister('i64');
  b.assign(result, first);
  b.when(thread, () => {
    b.assign(
      result,
      callHelper(f, '__ww_thread_copy', [copies, thread, globals.original(unit, first), i64(size)]),
    );
  });
  return result;
}

export function defineStaticLocal(
  f: Lowering,
  { variable, initializer }: LocalDefinition,
  start: Span,
): void {
  const { address, dynamic } = f.linker.globals.variable(f.unit, variable, variable.span);
  show(f, variable, { kind: 'global', index: address.index }, start);
  if (f.side === 'host' && !variable.memory && (dynamic || destructorOf(f, variable.type))) {
    startOnce(f, variable, address, dynamic ? initializer : undefined);
  }
}

function startOnce(
  f: Lowering,
  variable: VariableEntity,
  global: GlobalConstant,
  initializer?: Expression,
): void {
  const b = f.at(variable.span);
  const own = (address: GlobalConstant, size: number) =>
    memoryAt(variable.storage === 'thread' ? threadCopy(f, address, size) : address);
  const flag = { name: `guard of ${variable.name}`, size: INT.size, span: variable.span, writable: true };
  const guard = own(
    f.linker.globals.hidden(f.unit, `guard of ${global.index}`, () => flag),
    INT.size,
  );
  const mark = (state: number) => store(f, guard, GUARD, i32(state));
  const run = () => start(f, variable, own(global, sizeOf(variable.type)), initializer);
  b.when(b.compare('ne', load(f, guard, GUARD), i32(STARTED)), () => {
    if (!isLocal(variable)) {
      // Its own initialiser may name this `thread_local` variable, and must not start it again.
      mark(STARTED);
      return run();
    }
    b.when(callHelper(f, '__ww_claim_guard', [guard.address]), () => {
      const release = f.cleanups.push({ on: { unwind: true }, emit: () => mark(UNTOUCHED) });
      run();
      f.cleanups.retire(release);
      mark(STARTED);
    });
  });
}

function start(f: Lowering, variable: VariableEntity, home: MemoryPlace, initializer?: Expression): void {
  const outer = f.extending;
  f.extending = variable;
  if (initializer) fullExpression(f, () => initialize(f, home, variable.type, initializer));
  f.extending = outer;
  destroyAtExit(f, home, variable.type, variable);
}

function destroyAtExit(
  f: Lowering,
  { address }: MemoryPlace,
  type: Type,
  { storage, span }: VariableEntity,
): void {
  if (!destructorOf(f, type)) return;
  const register = storage === 'thread' ? '__ww_thread_atexit' : '__cxa_atexit';
  callHelper(f, register, [destroyerOf(f.linker, f.unit, type, span), address], span);
}

/** A temporary that lives as long as the static `owner`. */
export function staticTemporary(
  f: Lowering,
  owner: VariableEntity,
  it: ExpressionOf<'temporary'>,
): MemoryPlace {
  const { globals } = f.linker;
  const { type, span } = it;
  const memory = {
    name: `temporary of ${owner.name}`,
    size: sizeOf(type),
    align: alignOf(type),
    span,
    writable: true,
  };
  const home = memoryAt(globals.hidden(f.unit, `temporary ${globals.all.length}`, () => memory));
  initialize(f, home, type, it.value);
  destroyAtExit(f, home, type, owner);
  return home;
}

/** A `void (void *)` that destroys an object of `type`, or null if there is nothing to do. */
export function destroyerOf(linker: Linker, unit: Unit, type: Type, span: Span): Constant {
  if (!destructorOf(unit, type)) return NULL;
  return linker.demand(unit, `destroy ${unit.program.symbolOf(type)}`, (symbol) => {
    const f = new Lowering(linker, unit, {
      name: `destroy ${describeType(type)}`,
      symbol,
      library: true,
      span,
    });
    destroy(f, memoryAt(f.parameter('i64')), type);
    return f.finish();
  });
}

function initializerFunction(
  linker: Linker,
  unit: Unit,
  variable: VariableEntity,
  emit: (f: Lowering) => void,
): Constant {
  const { span, library } = variable;
  return linker.demand(unit, `initialise ${unit.program.symbolOf(variable)}`, (symbol) => {
    const f = new Lowering(linker, unit, {
      name: `initialise ${qualifiedName(variable)}`,
      symbol,
      library,
      span,
    });
    emit(f);
    return f.finish();
  });
}

/** What runs before `main` for a host variable outside any function, if anything has to. */
export function startUpFunction(
  linker: Linker,
  unit: Unit,
  variable: VariableEntity,
  dynamic: boolean,
): Constant | undefined {
  if (!dynamic && !destructorOf(unit, variable.type)) return undefined;
  return initializerFunction(linker, unit, variable, (f) => {
    const home = memoryAt(linker.globals.variable(unit, variable, variable.span).address);
    start(f, variable, home, dynamic ? unit.program.initializerOf(variable) : undefined);
  });
}

function threadStartUp(linker: Linker, unit: Unit, variable: VariableEntity, dynamic: boolean): Constant {
  return initializerFunction(linker, unit, variable, (f) => {
    const { address } = linker.globals.variable(unit, variable, variable.span);
    startOnce(
      f,
      variable,
      address,
      dynamic ? unit.program.initializerOf(unit.program.definitionOf(variable)) : undefined,
    );
  });
}
