import type { Constant, Operand } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import type { Span } from '../../ir/span';
import { qualifiedName } from '../check/model';
import type { FunctionEntity, VirtualSlot } from '../check/model';
import { runsOn } from '../check/spaces/sides';
import { livesInMemory, type Unit } from './abi';
import { invoke } from './calls';
import { unlessNull } from './classes';
import { Lowering } from './context';
import type { Linker } from './linker';

// Functions that the compiler makes up to stand in for another, with the same parameters.

function begin(linker: Linker, unit: Unit, entity: FunctionEntity, symbol: string) {
  const f = new Lowering(linker, unit, {
    name: qualifiedName(entity),
    symbol,
    library: true,
    span: entity.span,
  });
  const { result, parameters, variadic } = entity.type;
  const pointerIf = (present: boolean): Operand[] => (present ? [f.parameter('i64')] : []);
  const hidden = pointerIf(livesInMemory(result, unit.side));
  const self = pointerIf(entity.role !== 'free');
  const rest = [
    ...parameters.map((type) => f.parameter(f.registerType(type) ?? 'i64')),
    ...pointerIf(variadic),
  ];
  return { f, hidden, self, rest };
}

function finish(f: Lowering, value?: Operand): IrFunction {
  f.b.end(value === undefined ? { op: 'return' } : { op: 'return', value });
  return f.finish();
}

/** Lets a pointer refer to a native or an intrinsic. */
export function lowerWrapper(linker: Linker, unit: Unit, entity: FunctionEntity, symbol: string): IrFunction {
  const { f, hidden, self, rest } = begin(linker, unit, entity, symbol);
  return finish(f, invoke(f, entity, [...hidden, ...self, ...rest]));
}

/** Reaches an overrider from the table of one of its class's bases. */
export function lowerThunk(linker: Linker, unit: Unit, slot: VirtualSlot, symbol: string): IrFunction {
  const { f, hidden, self, rest } = begin(linker, unit, slot.function, symbol);
  const result = invoke(f, slot.function, [...hidden, f.b.offset(self[0], slot.thisOffset), ...rest]);
  if (result === undefined || slot.resultOffset === 0) return finish(f, result);
  return finish(
    f,
    unlessNull(f, result, () => f.b.offset(result, slot.resultOffset)),
  );
}

/** Stands in for a function that cannot be called, and crashes if it is. */
export function trapFor(linker: Linker, unit: Unit, entity: FunctionEntity, reason: string): Constant {
  return linker.demand(unit, `trap for ${unit.program.symbolOf(entity)}`, (symbol) => {
    const { f } = begin(linker, unit, entity, symbol);
    f.b.end({ op: 'trap', reason });
    return f.finish();
  });
}

export function wrongSideReason(entity: FunctionEntity, { side }: Unit): string {
  return `\`${qualifiedName(entity)}\` was called on the ${side}, where it does not exist`;
}

/** The host may take a device function's address, but as in nvcc it does not get the device's code. */
export function pointerToFunction(
  linker: Linker,
  unit: Unit,
  entity: FunctionEntity,
  usedAt: Span,
): Constant {
  if (entity.space === 'kernel' || runsOn(entity, unit.side)) return linker.functionFor(unit, entity, usedAt);
  return trapFor(linker, unit, entity, wrongSideReason(entity, unit));
}
