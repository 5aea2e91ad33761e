import type { BlockId, Instruction, Operand, Terminator, ValueType } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { selectLaneFunction } from '../arithmetic';
import { encodeFlags } from '../memory/allocations';
import { blockSize } from '../memory/heap';
import { pointerBits } from '../memory/pointer';
import { BYTES } from '../memory/values';
import { countsRounds, mayWait } from './loops';
import { AccessFlag, type Code, IndexKind, Op, Opcode, type Place } from './op';
import { destinationOf, operandsOf } from '../../ir/operands';
import type { Program } from './program';
import { HEADER_WORDS, registerOffset, shapeOf, widthOf } from './registers';
import { findSteps } from './steps';
import { weigh } from './weights';

const OPCODES: Record<(Instruction | Terminator)['op'], Opcode> = {
  statement: Opcode.Step,
  move: Opcode.Move,
  undefine: Opcode.Undefine,
  unary: Opcode.Compute,
  binary: Opcode.Compute,
  compare: Opcode.Compute,
  convert: Opcode.Compute,
  fma: Opcode.Compute,
  pointerAdd: Opcode.PointerAdd,
  special: Opcode.Special,
  beginSlot: Opcode.BeginSlot,
  endSlot: Opcode.EndSlot,
  load: Opcode.Load,
  store: Opcode.Store,
  copy: Opcode.Copy,
  zero: Opcode.Zero,
  atomic: Opcode.Atomic,
  fence: Opcode.Fence,
  barrier: Opcode.Barrier,
  collective: Opcode.Collective,
  call: Opcode.Call,
  native: Opcode.Native,
  label: Opcode.Label,
  jump: Opcode.Jump,
  branch: Opcode.Branch,
  switch: Opcode.Switch,
  return: Opcode.Return,
  throw: Opcode.Throw,
  trap: Opcode.Trap,
};

export function decode(program: Program, index: number): Code {
  const source = program.functions[index];
  const width = widthOf(source);
  return {
    index,
    source,
    width,
    ops: new Decoder(program, source, width).decode(),
    frameBytes: blockSize(4 * (registerOffset(source, source.registers.length) - HEADER_WORDS)),
    firstRegister: registerOffset(source, 0),
    registerWords: HEADER_WORDS + 2 * width,
  };
}

class Decoder {
  private readonly starts: number[] = [];

  constructor(
    private readonly program: Program,
    private readonly source: IrFunction,
    private readonly width: number,
  ) {}

  decode(): Op[] {
    const steps = findSteps(this.source, this.program.functions);
    const ops: Op[] = [];
    for (const block of this.source.blocks) {
      this.starts.push(ops.length);
      for (const instruction of block.instructions) {
        const step = steps.get(instruction);
        if (step) {
          const op = this.createOp({ op: 'statement', role: step.role, span: step.span });
          op.step = step;
          ops.push(op);
        }
        if (instruction.op === 'statement') continue;
        const op = this.createOp(instruction);
        if (instruction.op === 'special') op.immediate = ops.length - this.starts[this.starts.length - 1];
        ops.push(op);
      }
      const exit = this.createOp(block.terminator);
      exit.ticks = block.instructions.length + 1;
      ops.push(exit);
      const body = ops.slice(this.starts.at(-1));
      if (this.width > 1) exit.weights = weigh(body, this.program);
      else for (const { native } of body) exit.ticks += typeof native === 'object' ? (native.ticks ?? 0) : 0;
    }
    ops.forEach((op, pc) => {
      this.complete(op);
      const loopStart = Math.min(...[op.target, op.otherwise].filter((to) => to >= 0));
      op.mayWait = op.ticks > 0 && loopStart <= pc && mayWait(ops, loopStart, pc, this.program.calls);
      op.maySpin = op.mayWait && !countsRounds(ops, pc);
    });
    return ops;
  }

  private typeOf(operand: Operand): ValueType {
    if (typeof operand === 'number') return this.source.registers[operand];
    return operand.kind === 'global' || operand.kind === 'function' ? 'i64' : operand.kind;
  }

  private place(operand: Operand): Place {
    const type = this.typeOf(operand);
    const shape = shapeOf(type);
    if (typeof operand === 'number')
      return { offset: registerOffset(this.source, operand), inFrame: -1, type, shape };
    const value = 'value' in operand ? operand.value : pointerBits(this.program.pointerTo(operand));
    return { offset: this.program.constants.intern(type, value, this.width), inFrame: 0, type, shape };
  }

  private opcodeOf(instruction: Instruction | Terminator): Opcode {
    // The two commonest operations skip a call.
    if ('left' in instruction && 'operator' in instruction && this.typeOf(instruction.left) === 'i32') {
      if (instruction.operator === 'add') return Opcode.Add32;
      if (instruction.operator === 'lt') return Opcode.Less32;
    }
    return OPCODES[instruction.op];
  }

  private createOp(instruction: Instruction | Terminator): Op {
    const site = this.program.sites.push({ function: this.source, instruction }) - 1;
    const op = new Op(this.opcodeOf(instruction), instruction, site);
    const zero = this.place({ kind: 'i64', value: 0n });
    op.places = operandsOf(instruction).map((operand) => this.place(operand));
    const [a = zero, b = zero, c = zero] = op.places;
    [op.a, op.aInFrame, op.b, op.bInFrame] = [a.offset, a.inFrame, b.offset, b.inFrame];
    [op.c, op.cInFrame] = [c.offset, c.inFrame];
    const dest = destinationOf(instruction);
    if (dest !== undefined) {
      op.d = registerOffset(this.source, dest);
      op.resultType = this.source.registers[dest];
    }
    const { natives } = this.program;
    if (instruction.op === 'native' && Object.hasOwn(natives, instruction.name))
      op.native = natives[instruction.name];
    op.shape = instruction.op === 'store' ? b.shape : shapeOf(op.resultType);
    return op;
  }

  /** Fills in what is particular to each kind of instruction, now that every block's start is known. */
  private complete(op: Op): void {
    const { instruction } = op;
    const start = (block: BlockId | undefined) => (block === undefined ? -1 : this.starts[block]);
    switch (instruction.op) {
      case 'unary':
      case 'binary':
      case 'compare':
      case 'convert':
      case 'fma':
        op.compute = selectLaneFunction(instruction, op.places[0].type, op.resultType);
        break;
      case 'pointerAdd':
        op.immediate = instruction.scale;
        op.flags = instruction.unsignedIndex ? IndexKind.Unsigned32 : IndexKind.Signed32;
        if (op.places[1].type === 'i64') op.flags = IndexKind.Wide;
        break;
      case 'load':
      case 'store':
        op.bytes = BYTES[instruction.type];
        op.immediate = instruction.offset;
        if (instruction.type === 'i8' || instruction.type === 'i16') op.flags |= AccessFlag.Signed;
        if (instruction.volatile) op.flags |= AccessFlag.Volatile;
        if (instruction.packed) op.flags |= AccessFlag.Packed;
        if (instruction.op === 'load' && instruction.merge) op.flags |= AccessFlag.Merge;
        break;
      case 'atomic':
        op.bytes = BYTES[instruction.type];
        break;
      case 'copy':
      case 'zero':
        op.bytes = instruction.bytes;
        op.immediate = Math.min(instruction.align, 16, instruction.bytes & -instruction.bytes) || 1;
        break;
      case 'beginSlot':
        op.bytes = this.source.slots[instruction.slot].size;
        op.immediate = instruction.slot;
        op.flags = encodeFlags(this.width > 1 ? 'local' : 'host', 'stack');
        break;
      case 'endSlot':
        op.immediate = instruction.slot;
        break;

      case 'call':
        if (typeof instruction.callee !== 'number' && instruction.callee.kind === 'function') {
          op.target = instruction.callee.index;
        }
        op.mayRecurse = op.target < 0 || this.program.calls.mayRecurse(op.target);
        op.otherwise = start(instruction.unwind?.block);
        break;
      case 'throw':
        op.otherwise = start(instruction.unwind?.block);
        break;
      case 'jump':
        op.target = start(instruction.target);
        break;
      case 'branch':
        op.target = start(instruction.ifTrue);
        op.otherwise = start(instruction.ifFalse);
        break;
      case 'switch': {
        const key = (value: bigint) => (op.places[0].type === 'i32' ? Number(value) | 0 : value);
        op.cases = new Map(instruction.cases.map(({ value, target }) => [key(value), start(target)]));
        op.otherwise = start(instruction.otherwise);
      }
    }
  }
}
