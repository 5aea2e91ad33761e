import type {
  AtomicOperator,
  BinaryOperator,
  CollectiveOperator,
  Conversion,
  Operand,
  Operation,
  SpecialValue,
  UnaryOperator,
} from '../../ir/instruction';
import type { Type } from '../check/model';
import { memoryType } from './abi';
import { copyObject, load } from './access';
import { callHelper } from './calls';
import { memoryAt, type Lowering } from './context';
import { unwind } from './exceptions';
import { i32, NULL } from './operands';

type Of<Op extends Operation['op']> = Extract<Operation, { op: Op }>;

/** A call of a function marked `[[ww::op("GROUP.NAME")]]`, which is one instruction. */
export function emitIntrinsic(
  f: Lowering,
  op: string,
  result: Type,
  args: readonly Operand[],
): Operand | undefined {
  const { b } = f;
  const [group, name] = [op.split('.', 1)[0], op.slice(op.indexOf('.') + 1)];
  const register = f.registerType(result);
  const type = register ?? 'i32';
  const [first, second, third] = args;
  switch (group) {
    case 'unary':
      return b.convert(type, 'unsigned', b.unary(name as UnaryOperator, first));
    case 'binary': {
      const exact = b.keep(b.binary(name as BinaryOperator, first, second));
      if (typeof exact === 'number') f.rounded.add(exact);
      return exact;
    }
    case 'fma':
      return b.compute(type, (dest) => ({ op: 'fma', dest, left: first, right: second, addend: third }));
    case 'convert':
      return b.convert(type, name as Conversion, first);
    case 'special':
      return b.compute(type, (dest) => ({ op: 'special', dest, value: name as SpecialValue }));
    case 'atomic': {
      const operands = args.length > 2 ? { expected: second, value: third } : { value: second };
      const access = { operator: name as AtomicOperator, type: memoryType(result, type), address: first };
      return b.compute(type, (dest) => ({ op: 'atomic', dest, ...access, ...operands }));
    }
    case 'collective': {
      const operation = { op: 'collective', operator: name as CollectiveOperator, args } as const;
      if (register) return b.compute(register, (dest) => ({ ...operation, dest }));
      b.emit(operation);
      return undefined;
    }
    case 'barrier': {
      if (name === 'block' || name === 'grid') {
        b.emit({ op: 'barrier', scope: name });
        return undefined;
      }
      const operator = name as NonNullable<Of<'barrier'>['vote']>['operator'];
      return b.compute(type, (dest) => ({
        op: 'barrier',
        scope: 'block',
        vote: { operator, dest, predicate: first },
      }));
    }
    case 'fence':
      b.emit({ op: 'fence', scope: name as Of<'fence'>['scope'] });
      return undefined;
    case 'load':
      if (register) return load(f, memoryAt(first), result);
      copyObject(f, memoryAt(first), memoryAt(second), result);
      return undefined;
    case 'alloca':
      return callHelper(f, '__ww_alloca', [f.activation.allocaList ?? NULL, first]);
    case 'onDevice':
      return i32(Number(f.side === 'device'));
    case 'throw':
      unwind(f);
      return undefined;
    case 'trap':
      b.end({ op: 'trap', reason: 'the program called `__trap()`' });
      return undefined;
    default:
      throw new Error(`A header names the unknown operation ${op}`);
  }
}
