import type { Operand } from '../../ir/instruction';
import type { Span } from '../../ir/span';
import { UNSIGNED_CHAR } from '../check/model';
import type { Expression, FunctionEntity, Type } from '../check/model';
import { loadPointer } from './access';
import { memoryAt, type Lowering } from './context';

// An allocation is named after the pointer that the student first keeps it in.

interface Holder {
  readonly type: Type;
  readonly span: Span;
  readonly name?: string;
}

function withoutCasts(it: Expression): Expression {
  return it.kind === 'convert' && it.conversion === 'retype' ? withoutCasts(it.operand) : it;
}

/** After `holder = source`, where `pointer` is the value stored. */
export function labelResult(
  f: Lowering,
  pointer: Operand,
  source: Expression,
  holder: Expression | Holder,
): void {
  if (!f.activation.visible || holder.type.kind !== 'pointer') return;
  const { kind } = withoutCasts(source);
  if (kind === 'call' || kind === 'new') label(f, pointer, holder);
}

/** After a call such as `cudaMalloc((void **)&d_a, n)`, where `argument` gave `address`. */
export function labelArgument(
  f: Lowering,
  callee: FunctionEntity,
  argument: Expression,
  address: Operand,
): void {
  const { type } = argument;
  if (!f.activation.visible || f.side !== 'host' || type.kind !== 'pointer' || type.target.kind !== 'pointer')
    return;
  const taken = withoutCasts(argument);
  if (taken.kind !== 'address' || taken.operand.type.kind !== 'pointer') return;
  // Reading the pointer back must not be a fault of its own, as it would be in device memory.
  if (!isDirect(taken.operand) && !(callee.library && /alloc|memalign/i.test(callee.name))) return;
  f.at(taken.operand.span);
  label(f, loadPointer(f, memoryAt(address)), taken.operand);
}

function isDirect(it: Expression): boolean {
  if (it.kind === 'member') return it.field.type.kind !== 'reference' && isDirect(it.object);
  return it.kind === 'variable' && it.variable.type.kind !== 'reference' && !it.variable.memory;
}

function label(f: Lowering, pointer: Operand, holder: Expression | Holder): void {
  if (holder.type.kind !== 'pointer' || holder.type.target.kind === 'function') return;
  const { target } = holder.type;
  const element = f.typeId(target.kind === 'void' ? UNSIGNED_CHAR : target);
  f.b.emit({ op: 'label', pointer, name: nameOf(f, holder), element });
}

function nameOf(f: Lowering, holder: Expression | Holder): string {
  if (!('kind' in holder)) return holder.name ?? '';
  if (holder.kind === 'variable') return holder.variable.name;
  const { file, line, column, endLine, endColumn } = holder.span;
  const text = f.linker.files[file].text.split('\n', line)[line - 1] ?? '';
  return text.slice(column - 1, endLine === line ? endColumn - 1 : undefined).trim();
}
