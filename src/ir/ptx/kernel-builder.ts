import type {
  BlockId,
  Exit,
  Instruction,
  Operand,
  Operation,
  Register,
  Terminator,
  ValueType,
} from '../instruction';
import type { IrFunction } from '../module';
import type { Span } from '../span';
import type { PtxBuilder } from './emitter';

/** Collects the IR of one kernel of a driver module. */
export class KernelBuilder implements PtxBuilder {
  /** The first points to the launch packet. */
  readonly registers: ValueType[] = ['i64'];
  private readonly blocks: { instructions: Instruction[]; terminator?: Terminator }[] = [
    { instructions: [] },
  ];
  private readonly order: BlockId[] = [0];

  constructor(private readonly span: Span) {}

  private get current() {
    return this.blocks[this.order[this.order.length - 1]];
  }

  newRegister(type: ValueType): Register {
    return this.registers.push(type) - 1;
  }

  typeOf(operand: Operand): ValueType {
    if (typeof operand === 'number') return this.registers[operand];
    return operand.kind === 'global' || operand.kind === 'function' ? 'i64' : operand.kind;
  }

  newBlock(): BlockId {
    return this.blocks.push({ instructions: [] }) - 1;
  }

  place(block: BlockId): void {
    this.end({ op: 'jump', target: block });
    this.order.push(block);
  }

  emit(operation: Operation): void {
    if (this.current.terminator) this.place(this.newBlock());
    this.current.instructions.push({ ...operation, span: this.span });
  }

  end(exit: Exit): void {
    this.current.terminator ??= { ...exit, span: this.span };
  }

  finish(): IrFunction['blocks'] {
    const position = (block: BlockId) => this.order.indexOf(block);
    return this.order.map((block) => {
      const { instructions, terminator = { op: 'return', span: this.span } } = this.blocks[block];
      if (terminator.op === 'jump')
        return { instructions, terminator: { ...terminator, target: position(terminator.target) } };
      if (terminator.op !== 'branch') return { instructions, terminator };
      return {
        instructions,
        terminator: {
          ...terminator,
          ifTrue: position(terminator.ifTrue),
          ifFalse: position(terminator.ifFalse),
        },
      };
    });
  }
}
