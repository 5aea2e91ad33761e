// Turns one IR instruction, other than a call, into operations.
import type { Instruction, Operand, SpecialValue, ValueType } from '../../../ir/instruction';
import type { IrFunction, Module } from '../../../ir/module';
import { destinationOf, operandsOf } from '../../../ir/operands';
import type { Accesses } from './accesses';
import * as costs from './instruction-costs';
import { FLAT, fold, type Value, type Values } from './values';

/** A copy of a larger object is a loop, whose cost its counted requests stand for. */
const MOST_COPIED_BYTES = 256;

export interface Context {
  readonly module: Module;
  readonly source: IrFunction;
  readonly values: Values;
  readonly accesses: Accesses;
  /** Added to a register's number to make its key among the bindings. */
  readonly firstKey: number;
  /** Inside our headers: the student's call that led here. */
  readonly caller?: Instruction;
}

export function read({ module, values, accesses, firstKey }: Context, operand: Operand): Value {
  if (typeof operand === 'number')
    return accesses.bindings.get(firstKey + operand) ?? values.uniform('unset');
  if (operand.kind === 'function') return values.uniform('function');
  if (operand.kind !== 'global') return { offset: Number(operand.value) };
  const { space } = module.globals[operand.index];
  const known = space === 'constant' ? space : space.endsWith('shared') ? 'shared' : undefined;
  return {
    ...values.uniform(`global ${operand.index}`, { space: known, aligned: true }),
    offset: operand.offset,
  };
}

function typeOf({ source }: Context, operand: Operand): ValueType {
  if (typeof operand === 'number') return source.registers[operand];
  return operand.kind === 'global' || operand.kind === 'function' ? 'i64' : operand.kind;
}

function special(values: Values, name: SpecialValue): Value {
  if (name.startsWith('blockDim') || name.startsWith('gridDim')) return values.uniform(name);
  const slope = [
    Number(name === 'threadIdx.x' || name === 'lane'),
    Number(name === 'threadIdx.y'),
    0,
  ] as const;
  return { base: values.pure(name, costs.SHUFFLE, [], { slope }), offset: 0 };
}

/** Gives its result, if it has one. */
export function translate(context: Context, instruction: Instruction): Value | undefined {
  const { source, values, accesses, caller } = context;
  const operands = operandsOf(instruction);
  const given = operands.map((operand) => read(context, operand));
  const [a, b] = given;
  const type = operands.length > 0 ? typeOf(context, operands[0]) : 'i32';
  const dest = destinationOf(instruction);
  const result = dest === undefined ? undefined : source.registers[dest];
  const countedAt = source.library ? caller : instruction;
  const inputs = () => given.map((value) => values.whole(value));
  const pure = (name: string, cost: costs.Cost, irregular?: boolean): Value => ({
    base: values.pure(`${name} ${type}`, cost, inputs(), { irregular }),
    offset: 0,
  });

  switch (instruction.op) {
    case 'move':
      return a;
    case 'undefine':
      return values.uniform('unset');
    case 'special':
      return special(values, instruction.value);
    case 'unary':
      return pure(instruction.operator, costs.unaryCost(instruction.operator, type));
    case 'compare':
      return fold(instruction.operator, a, b) ?? pure(instruction.operator, costs.comparisonCost(type));
    case 'fma':
      return pure('fma', costs.plainCost(type));
    case 'convert': {
      const cost = instruction.mode === 'bits' ? costs.FREE : costs.conversionCost(type, result ?? type);
      return !a.base || cost === costs.FREE ? a : pure(`to ${result}`, cost);
    }
    case 'binary': {
      const { operator } = instruction;
      if (type.startsWith('i')) {
        if (operator === 'add' || operator === 'sub')
          return values.sum(a, b, operator === 'add' ? 1 : -1, type);
        if (operator === 'mul') return values.product(a, b, type);
        if (operator === 'shl' && !b.base) return values.product(a, { offset: 2 ** b.offset }, type);
      }
      const folded = type.startsWith('i') ? fold(operator, a, b) : undefined;
      // Mixing the bits of a value that a loop carries is how random numbers are made.
      const hashes = /^(xor|shr|rem)/.test(operator) && a.base?.loop.depth && !a.base.linear;
      return (
        folded ??
        pure(operator, costs.binaryCost(operator, type, values.divisor(b)), hashes ? true : undefined)
      );
    }
    case 'pointerAdd':
      return values.element(a, b, instruction.scale);
    case 'beginSlot':
      return {
        base: values.emit(costs.FREE, [], { space: 'slot', slope: FLAT, loop: values.loops[0] }),
        offset: 0,
      };
    case 'load':
      return accesses.load(
        { ...a, offset: a.offset + instruction.offset },
        result?.endsWith('64') ? 8 : 4,
        countedAt,
        instruction.volatile,
      );
    case 'store':
      accesses.store({ ...a, offset: a.offset + instruction.offset }, b, countedAt);
      return undefined;
    case 'copy':
    case 'zero': {
      const bytes = Math.min(instruction.bytes, MOST_COPIED_BYTES);
      accesses.copy(a, b, bytes, Math.min(instruction.align, 16), countedAt);
      return undefined;
    }
    case 'atomic': {
      // A warp can combine its 32-bit values in one instruction, and count its lanes.
      const combines = !/xchange/.test(instruction.operator) && (instruction.type !== 'i64' || !b.base);
      const folds = combines && !Number.isNaN(a.base?.slope[0]);
      return { base: accesses.write('atomic', a, inputs().slice(1), countedAt, !folds), offset: 0 };
    }
    case 'barrier': {
      const barrier = values.emit(costs.SIMPLE, inputs(), { kind: 'barrier' });
      accesses.forget(barrier);
      return { base: barrier, offset: 0 };
    }
    case 'collective':
      return { base: values.emit(costs.SHUFFLE, inputs(), { slope: [NaN, NaN, NaN] }), offset: 0 };
    case 'native':
      return pure(instruction.name, costs.nativeCost(instruction.name, result));
    default:
      return undefined;
  }
}
