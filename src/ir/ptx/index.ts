// A subset of PTX, lowered to the IR. It serves the driver API's modules and inline `asm`.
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
import type { IrFunction, KernelParameter } from '../module';
import type { Span } from '../span';
import { Emitter, type PtxBuilder, type PtxType, ptxType, U32 } from './emitter';
import { lowerInstruction } from './instructions';
import {
  parseModule,
  parseStatements,
  PtxError,
  type PtxInstruction,
  type PtxKernel,
  type PtxStatement,
} from './parse';

export { PtxError, type PtxBuilder };

/** A PTX parameter has no entry in the module's types. */
const NO_TYPE = -1;

class KernelBuilder implements PtxBuilder {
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

function declaredType(name: string): PtxType {
  const type = ptxType(name);
  if (!type) throw new PtxError('unsupported', `the PTX type \`.${name}\``);
  return type;
}

function labelOf(out: Emitter, name: string): BlockId {
  const block = out.labels.get(name);
  if (block === undefined) throw new PtxError('invalid', `the label \`${name}\` is not defined`);
  return block;
}

function lowerUnguarded(out: Emitter, instruction: PtxInstruction, inKernel: boolean): void {
  const { opcode, operands } = instruction;
  if (opcode === 'bra')
    out.builder.end({
      op: 'jump',
      target: labelOf(out, operands[0]?.kind === 'name' ? operands[0].name : ''),
    });
  else if (inKernel && (opcode === 'ret' || opcode === 'exit')) out.builder.end({ op: 'return' });
  else lowerInstruction(out, instruction);
}

function lowerBody(out: Emitter, body: readonly PtxStatement[], inKernel: boolean): void {
  for (const statement of body) {
    if (statement.kind !== 'label') continue;
    if (out.labels.has(statement.name))
      throw new PtxError('invalid', `the label \`${statement.name}\` is defined twice`);
    out.labels.set(statement.name, out.builder.newBlock());
  }
  for (const statement of body) {
    if (statement.kind === 'label') {
      out.builder.place(labelOf(out, statement.name));
    } else if (statement.kind === 'registers') {
      const { value } = declaredType(statement.type);
      for (const name of statement.names) out.registers.set(name, out.builder.newRegister(value));
    } else if (statement.guard) {
      out.when(out.read(statement.guard, U32), () => lowerUnguarded(out, statement, inKernel));
    } else {
      lowerUnguarded(out, statement, inKernel);
    }
  }
}

function lowerKernel({ name, parameters: declared, body }: PtxKernel, span: Span): IrFunction {
  const builder = new KernelBuilder(span);
  const out = new Emitter(builder);
  const parameters: KernelParameter[] = [];
  let packetBytes = 0;
  for (const parameter of declared) {
    const size = declaredType(parameter.type).bytes;
    const offset = Math.ceil(packetBytes / size) * size;
    parameters.push({ name: parameter.name, type: NO_TYPE, offset, size });
    out.parameters.set(parameter.name, offset);
    packetBytes = offset + size;
  }
  builder.emit({ op: 'statement', role: 'library' });
  lowerBody(out, body, true);
  return {
    name,
    // Two modules may each have a kernel of this name.
    symbol: `ptx ${name} ${JSON.stringify([declared, body])}`,
    side: 'device',
    library: false,
    span,
    registers: builder.registers,
    parameterCount: 1,
    slots: [],
    blocks: builder.finish(),
    variables: [],
    kernel: { parameters, packetBytes },
  };
}

/** Throws a `PtxError`. Every instruction gets `span`, the line that loaded the text. */
export function compilePtxModule(text: string, span: Span): { target: number; kernels: IrFunction[] } {
  const { target, kernels } = parseModule(text);
  return { target, kernels: kernels.map((kernel) => lowerKernel(kernel, span)) };
}

/** Emits an `asm` statement, whose `%0`, `%1`... are `operands`, outputs first. Throws a `PtxError`. */
export function lowerInlinePtx(builder: PtxBuilder, template: string, operands: readonly Operand[]): void {
  const registers = new Map(operands.map((operand, index) => [`%${index}`, operand]));
  lowerBody(
    new Emitter(builder, registers),
    parseStatements(template.replaceAll('%%', '%').replaceAll('%=', '0')),
    false,
  );
}
