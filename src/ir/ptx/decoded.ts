import type { Operand } from '../instruction';
import { type Emitter, type PtxType, ptxType } from './emitter';
import { PtxError, type PtxInstruction, type PtxOperand } from './parse';

/** An instruction being lowered. Every suffix must be taken, so that none is ignored by accident. */
export class Decoded {
  readonly operands: readonly PtxOperand[];
  readonly types: PtxType[];
  readonly left: Set<string>;

  constructor(
    readonly out: Emitter,
    readonly instruction: PtxInstruction,
  ) {
    this.operands = instruction.operands;
    this.types = instruction.suffixes.flatMap((suffix) => ptxType(suffix) ?? []);
    this.left = new Set(instruction.suffixes.filter((suffix) => !ptxType(suffix)));
  }

  get type(): PtxType {
    if (this.types.length === 0) throw this.unsupported();
    return this.types[0];
  }

  /** Takes all of these that are there, and gives the first. */
  take<Suffix extends string>(...suffixes: Suffix[]): Suffix | undefined {
    return suffixes.filter((suffix) => this.left.delete(suffix))[0];
  }

  choose<Value>(choices: Readonly<Record<string, Value>>): Value {
    const suffix = this.take(...Object.keys(choices));
    if (suffix === undefined) throw this.unsupported();
    return choices[suffix];
  }

  source(index: number, type = this.type): Operand {
    return this.out.read(this.operands[index], type);
  }

  result(value: Operand, type = this.type): void {
    this.out.write(this.operands[0], value, type);
  }

  unsupported(): PtxError {
    const { opcode, suffixes } = this.instruction;
    return new PtxError('unsupported', `the PTX instruction \`${[opcode, ...suffixes].join('.')}\``);
  }
}

export type Lowering = (it: Decoded) => void;
