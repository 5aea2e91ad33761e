import type {
  BinaryOperator,
  BlockId,
  Comparison,
  Constant,
  Conversion,
  Exit,
  Instruction,
  Operand,
  Operation,
  Register,
  UnaryOperator,
  ValueType,
} from '../../ir/instruction';
import type { BasicBlock } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Budget } from '../source-limit';
import { foldBinary, foldCompare, foldConvert, foldUnary } from './fold';
import { integerOf, typeOfConstant } from './operands';
import { tidyBlocks, type DraftBlock } from './tidy';

/** `fresh` itself gains the span, since a spread would give each copy a hidden class of its own. */
function located<Step extends Operation | Exit>(fresh: Step, span: Span): Step & { span: Span } {
  const step = fresh as Step & { span: Span };
  step.span = span;
  return step;
}

/**
 * Collects one function's registers and blocks, folding constants as it goes. A `BlockId` here is only a name:
 * blocks end up in the order in which they were placed, which is the reconvergence order.
 */
export class Builder {
  readonly registers: ValueType[] = [];
  /** Given to every instruction emitted. */
  span: Span;

  private readonly blocks: DraftBlock[] = [];
  private readonly following: BlockId[] = [];
  /** Registers that one instruction assigns, once. */
  private readonly temporaries = new Set<Register>();
  private readonly targeted = new Set<BlockId>();
  private here: BlockId;

  constructor(
    span: Span,
    private readonly budget: Budget,
  ) {
    this.span = span;
    this.here = this.newBlock();
  }

  get current(): BlockId {
    return this.here;
  }

  newRegister(type: ValueType): Register {
    return this.registers.push(type) - 1;
  }

  newTemporary(type: ValueType): Register {
    const register = this.newRegister(type);
    this.temporaries.add(register);
    return register;
  }

  typeOf(operand: Operand): ValueType {
    return typeof operand === 'number' ? this.registers[operand] : typeOfConstant(operand);
  }

  newBlock(): BlockId {
    this.following.push(-1);
    return this.blocks.push({ instructions: [] }) - 1;
  }

  /** Puts `block` right after the current one, which falls into it unless it has ended. */
  place(block: BlockId): void {
    this.jump(block);
    this.following[block] = this.following[this.here];
    this.following[this.here] = block;
    this.here = block;
  }

  /** Leaves the current block open, to be completed after `resume`, and goes on in an unreachable one. */
  suspend(): BlockId {
    const open = this.here;
    this.place(this.newBlock());
    this.blocks[open].terminator = undefined;
    return open;
  }

  resume(block: BlockId): void {
    this.here = block;
  }

  /** `operation` must be fresh: it becomes the instruction. */
  emit(operation: Operation, span = this.span): void {
    if (this.blocks[this.here].terminator) this.place(this.newBlock());
    this.emitInto(this.here, operation, span);
  }

  /** Adds to an earlier block, just before its terminator. */
  emitInto(block: BlockId, operation: Operation, span = this.span): void {
    this.budget.spend(1);
    this.blocks[block].instructions.push(located(operation, span));
  }

  emitAtEntry(operation: Operation): void {
    this.blocks[0].instructions.unshift(located(operation, this.span));
  }

  /** Ends the current block. One that has already ended stays as it is. */
  end(exit: Exit): void {
    this.blocks[this.here].terminator ??= located(exit, this.span);
  }

  jump(target: BlockId, unroll?: number): void {
    if (this.blocks[this.here].terminator) return;
    this.targeted.add(target);
    this.end(unroll === undefined ? { op: 'jump', target } : { op: 'jump', target, unroll });
  }

  branch(condition: Operand, ifTrue: BlockId, ifFalse: BlockId): void {
    const known = integerOf(condition);
    if (known !== undefined) return this.jump(known === 0n ? ifFalse : ifTrue);
    this.targeted.add(ifTrue).add(ifFalse);
    this.end({ op: 'branch', condition, ifTrue, ifFalse });
  }

  /** Whether a jump or branch so far may lead to `block`. */
  isTargeted(block: BlockId): boolean {
    return this.targeted.has(block);
  }

  /** Runs `emitBody` only where `condition` is not zero. */
  when(condition: Operand, emitBody: () => void): void {
    const body = this.newBlock();
    const join = this.newBlock();
    this.branch(condition, body, join);
    this.place(body);
    emitBody();
    this.place(join);
  }

  /** `dest = value`. If the last instruction made `value`, it writes `dest` instead, so `value` is spent. */
  assign(dest: Register, value: Operand): void {
    if (dest === value) return;
    const { instructions, terminator } = this.blocks[this.here];
    const last: Instruction | undefined = instructions.at(-1);
    if (last && !terminator && 'dest' in last && last.dest === value && this.temporaries.has(value)) {
      Object.assign(last, { dest });
    } else {
      this.emit({ op: 'move', dest, value });
    }
  }

  /** Marks a temporary that will be read more than once, so that `assign` leaves it alone. */
  keep<T extends Operand>(value: T): T {
    if (typeof value === 'number') this.temporaries.delete(value);
    return value;
  }

  /** The value as it is now, safe from later assignments to the variable that holds it. */
  snapshot(value: Operand): Operand {
    if (typeof value !== 'number' || this.temporaries.has(value)) return value;
    return this.compute(this.registers[value], (dest) => ({ op: 'move', dest, value }));
  }

  compute(type: ValueType, make: (dest: Register) => Operation, span = this.span): Register {
    const dest = this.newTemporary(type);
    this.emit(make(dest), span);
    return dest;
  }

  unary(operator: UnaryOperator, value: Operand): Operand {
    const counts = operator === 'clz' || operator === 'ctz' || operator === 'popcount';
    return (
      foldUnary(operator, value) ??
      this.compute(counts ? 'i32' : this.typeOf(value), (dest) => ({ op: 'unary', operator, dest, value }))
    );
  }

  binary(operator: BinaryOperator, left: Operand, right: Operand): Operand {
    return (
      foldBinary(operator, left, right) ??
      this.compute(this.typeOf(left), (dest) => ({ op: 'binary', operator, dest, left, right }))
    );
  }

  compare(operator: Comparison, left: Operand, right: Operand): Operand {
    return (
      foldCompare(operator, left, right) ??
      this.compute('i32', (dest) => ({ op: 'compare', operator, dest, left, right }))
    );
  }

  convert(to: ValueType, mode: Conversion, value: Operand): Operand {
    if (this.typeOf(value) === to) return value;
    return foldConvert(to, mode, value) ?? this.compute(to, (dest) => ({ op: 'convert', mode, dest, value }));
  }

  pointerAdd(base: Operand, index: Operand, scale: number, unsignedIndex = false): Operand {
    const known = integerOf(index);
    if (known === 0n) return base;
    if (known !== undefined && known > 0n && typeof base !== 'number' && base.kind === 'global') {
      const offset = base.offset + Number(known) * scale;
      if (offset >= 0 && offset < 2 ** 31) return { ...base, offset } satisfies Constant;
    }
    return this.compute('i64', (dest) => ({ op: 'pointerAdd', dest, base, index, scale, unsignedIndex }));
  }

  offset(base: Operand, bytes: number): Operand {
    return this.pointerAdd(base, { kind: 'i32', value: bytes }, 1);
  }

  /** `drop` names instructions that turned out to be unwanted. */
  finish(drop?: (instruction: Instruction) => boolean): BasicBlock[] {
    const order: BlockId[] = [];
    for (let block = 0; block !== -1; block = this.following[block]) order.push(block);
    if (drop)
      for (const block of this.blocks) block.instructions = block.instructions.filter((it) => !drop(it));
    return tidyBlocks(this.blocks, order, this.span);
  }
}
