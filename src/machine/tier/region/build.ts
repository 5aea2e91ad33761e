// Turns the interpreter's ops into a region, inlining calls.
import type { Operand, Register } from '../../../ir/instruction';
import { destinationOf, operandsOf } from '../../../ir/operands';
import { hasRegister, keptBefore, liveBefore, registersIn, successorsOf } from '../../code/liveness';
import { AccessFlag, type Code, type Op, Opcode } from '../../code/op';
import type { Program } from '../../code/program';
import { FUNCTION_ID, pointerBits } from '../../memory/pointer';
import { TooLarge } from '../wasm/module';
import {
  type Action,
  type Block,
  callsAround,
  type Context,
  type Ending,
  type Input,
  isValue,
  opAt,
  type Point,
  type Region,
  Value,
} from './graph';

/** Beyond these a call or a whole region is left to the interpreter, which keeps compiling quick. */
const MOST_INLINED_OPS = 1500;
const MOST_REGION_OPS = 6000;
const MOST_COPIED_UNITS = 16;

const COLLECTIVES = /^(sync|shuffle|ballot|all|any|reduce)/;

/** For a kernel, all of its ops. For a host loop, those from its head to its last back edge. */
export function buildRegion(
  program: Program,
  code: Code,
  first: number,
  last: number,
  caller: number,
): Region {
  if (last - first > MOST_REGION_OPS) throw new TooLarge();
  const builder = new Builder(program, code.width === 1);
  const context = builder.createContext(code, caller);
  builder.addFunction(context, first, last);
  builder.blocks.forEach((block, index) => (block.index = index));
  return builder;
}

function createBlock(at: Point): Block {
  return { index: -1, at, nodes: [], ending: { does: 'nothing', at, targets: [] } };
}

/** Registers that can be read or shown with nothing assigned to them since their function began. */
function unsetAtEntry(code: Code): Register[] {
  return registersIn(keptBefore(code, 0)).filter((register) => register >= code.source.parameterCount);
}

class Builder implements Region {
  readonly blocks: Block[] = [];
  readonly contexts: Context[] = [];
  private block!: Block;
  private ops = 0;

  constructor(
    private readonly program: Program,
    /** The host never comes back into a region's middle, so it needs nothing that follows a way out. */
    private readonly onHost: boolean,
  ) {}

  createContext(code: Code, caller: number, parent?: Point): Context {
    const context: Context = { code, parent, caller, values: new Map(), slots: new Map() };
    this.contexts.push(context);
    for (const { home } of code.source.library ? [] : code.source.variables)
      if ('register' in home) this.valueOf(context, home.register).named = true;
    for (const register of unsetAtEntry(code)) {
      const value = this.valueOf(context, register);
      value.flagged = true;
      value.tested = hasRegister(liveBefore(code, 0), register);
    }
    code.ops.forEach((op, pc) => {
      const { instruction } = op;
      if (instruction.op === 'beginSlot')
        context.slots.set(instruction.slot, {
          context,
          begin: op,
          form: 'cells',
          cells: [],
          grains: new Map(),
          contents: new Map(),
          alive: 0,
          home: 0,
        });
      if (instruction.op !== 'undefine') return;
      const value = this.valueOf(context, instruction.dest);
      value.flagged = true;
      value.tested ||= hasRegister(liveBefore(code, pc + 1), instruction.dest);
    });
    return context;
  }

  /** `returnTo` is where an inlined function's lanes go on. */
  addFunction(context: Context, first: number, last: number, returnTo?: Block): void {
    const { ops } = context.code;
    const starts = new Map<number, Block>();
    const blockAt = (pc: number) =>
      starts.get(pc) ?? starts.set(pc, createBlock({ context, pc })).get(pc) ?? this.block;
    blockAt(first);
    for (let pc = first; pc <= last; pc++) {
      const isStart = pc === first || ops[pc - 1].ticks > 0;
      if (!isStart || (this.onHost && !starts.has(pc))) continue;
      this.begin(blockAt(pc));
      if (pc === 0 && (returnTo || !this.onHost))
        for (const register of unsetAtEntry(context.code)) this.undefine({ context, pc }, register);
      this.addBlock({ context, pc }, blockAt, returnTo);
    }
    for (const block of starts.values()) {
      if (block.index === 0) continue;
      this.begin(block);
      this.add(block.at, { does: 'leave' });
    }
  }

  /** Until the blocks are numbered, index 0 only says that one has its place. */
  private begin(block: Block): void {
    block.index = 0;
    this.blocks.push((this.block = block));
  }

  private addBlock({ context, pc: start }: Point, blockAt: (pc: number) => Block, returnTo?: Block): void {
    const { ops } = context.code;
    let end = start;
    while (ops[end].ticks === 0) end++;
    this.ops += end - start + 1;
    const fails = ops[end].code === Opcode.Throw || ops[end].code === Opcode.Trap;
    if (fails && this.onHost) return this.add({ context, pc: start }, { does: 'leave' });
    for (let pc = start; pc < end; pc++) {
      this.addOp({ context, pc });
      if (this.onHost && this.block.nodes.at(-1)?.does === 'leave') return;
    }
    this.addEnding({ context, pc: end }, blockAt, returnTo);
  }

  private addOp(at: Point): void {
    const op = opAt(at);
    const { instruction } = op;
    if (instruction.op === 'undefine') return this.undefine(at, instruction.dest);
    const inputs = this.inputsOf(at);
    const dest = destinationOf(instruction);
    const results = dest === undefined ? [] : [this.valueOf(at.context, dest)];
    if (op.code === Opcode.Call && this.inline(at, inputs)) return;
    if (instruction.op === 'barrier' && instruction.scope === 'block' && !this.onHost) {
      const next = createBlock({ context: at.context, pc: at.pc + 1 });
      if (instruction.vote) this.add(at, { does: 'vote' }, inputs);
      this.block.ending = { does: 'barrier', at, targets: [next] };
      this.begin(next);
      if (instruction.vote) this.add(at, { does: 'outcome' }, [], results);
      return;
    }
    const action = this.actionOf(at, op);
    if (action) this.add(at, action, inputs, results);
  }

  /** Undefined if the op does nothing. */
  private actionOf({ context, pc }: Point, op: Op): Action | undefined {
    const { instruction, bytes } = op;
    const onlyIf = (supported: boolean, action: Action): Action => (supported ? action : { does: 'leave' });
    switch (instruction.op) {
      case 'statement':
        return { does: 'step' };
      case 'move':
      case 'label':
        return { does: instruction.op };
      case 'unary':
      case 'binary':
      case 'compare':
      case 'convert':
      case 'fma':
      case 'pointerAdd':
        return { does: 'compute' };
      case 'special':
        return onlyIf(!this.onHost && instruction.value !== 'clock', { does: 'compute' });
      case 'native':
        return onlyIf(typeof op.native === 'object', { does: 'compute' });
      case 'load':
      case 'store': {
        const { op: kind, type, offset } = instruction;
        const plain = (op.flags & (AccessFlag.Merge | AccessFlag.Packed)) === 0;
        return onlyIf(plain, { does: 'access', kind, type, offset, bytes, piece: bytes });
      }
      case 'atomic': {
        const plain = !this.onHost && bytes >= 4 && !context.code.source.name.includes('_block');
        return onlyIf(plain, {
          does: 'access',
          kind: 'atomic',
          type: instruction.type,
          offset: 0,
          bytes,
          piece: bytes,
        });
      }
      case 'copy':
      case 'zero':
        return onlyIf(bytes > 0 && bytes / Math.min(op.immediate, 4) <= MOST_COPIED_UNITS, { does: 'copy' });
      case 'collective':
        return onlyIf(!this.onHost && COLLECTIVES.test(instruction.operator), { does: 'collective' });
      case 'beginSlot':
      case 'endSlot': {
        const slot = context.slots.get(instruction.slot);
        return slot && { does: instruction.op, slot, next: { context, pc: pc + 1 } };
      }
      default:
        return { does: 'leave' };
    }
  }

  private inline(at: Point, [pointer, ...args]: readonly Input[]): boolean {
    const op = opAt(at);
    const callee = op.target < 0 && this.onHost ? op.lastCallee : op.target;
    if (callee < 0 || this.program.calls.mayRecurse(callee)) return false;
    const code = this.program.code(callee);
    if (callsAround(at).some(({ context }) => context.code === code)) return false;
    const parameters = code.source.registers.slice(0, code.source.parameterCount);
    const fits = code.ops.length <= MOST_INLINED_OPS && this.ops + code.ops.length <= MOST_REGION_OPS;
    if (!fits || parameters.some((type, index) => args.at(index)?.type !== type)) return false;
    if (op.target < 0)
      this.add(at, { does: 'expect' }, [
        pointer,
        { type: 'i64', literal: pointerBits({ id: FUNCTION_ID, address: callee }) },
      ]);
    const caller = this.program.isLibrary(op.instruction.span) ? at.context.caller : op.site;
    const context = this.createContext(code, caller, at);
    parameters.forEach((_, index) =>
      this.add(at, { does: 'move' }, [args[index]], [this.valueOf(context, index)]),
    );
    const calling = this.block;
    const entry = this.blocks.length;
    const next = createBlock({ context: at.context, pc: at.pc + 1 });
    this.addFunction(context, 0, code.ops.length - 1, next);
    calling.ending = { does: 'jump', at, targets: [this.blocks[entry]] };
    this.begin(next);
    return true;
  }

  private addEnding(at: Point, blockAt: (pc: number) => Block, returnTo?: Block): void {
    const op = opAt(at);
    const inputs = this.inputsOf(at);
    const end = (does: Ending['does'], targets: Block[]) =>
      (this.block.ending = { does, at, input: inputs.at(0), targets });
    if (op.code === Opcode.Jump || op.code === Opcode.Branch) {
      end(op.code === Opcode.Jump ? 'jump' : 'branch', successorsOf(op, at.pc).map(blockAt));
    } else if (op.cases) {
      end('switch', [...op.cases.values(), op.otherwise].map(blockAt));
    } else if (op.code === Opcode.Return && this.addReturn(at, inputs, returnTo)) {
      this.block.ending = { does: returnTo ? 'jump' : 'finish', at, targets: returnTo ? [returnTo] : [] };
    } else {
      this.add(at, { does: 'leave' }, inputs);
      // The interpreter may bring these lanes back, past the call.
      if (op.code === Opcode.Return && returnTo && !this.onHost) end('jump', [returnTo]);
    }
  }

  private addReturn(at: Point, inputs: readonly Input[], returnTo?: Block): boolean {
    const { parent, slots } = at.context;
    if (!parent && this.onHost) return false;
    const dest = parent && destinationOf(opAt(parent).instruction);
    const result = parent && dest !== undefined ? this.valueOf(parent.context, dest) : undefined;
    if (result && inputs.at(0)?.type !== result.type) {
      this.add(at, { does: 'leave' }, inputs, [result]);
      return false;
    }
    // Ending a slot can hand over to the interpreter, which must still find the operand.
    for (const slot of slots.values()) this.add(at, { does: 'endSlot', slot, next: returnTo?.at });
    if (result) this.add(at, { does: 'move' }, inputs, [result]);
    return true;
  }

  private undefine(at: Point, register: Register): void {
    this.add(at, { does: 'undefine' }, [], [this.valueOf(at.context, register)]);
  }

  private add(
    at: Point,
    action: Action,
    inputs: readonly Input[] = [],
    results: readonly Value[] = [],
  ): void {
    this.block.nodes.push({ ...action, at, inputs, results });
  }

  /** Also tests those that may never have been written, before the op does anything. */
  private inputsOf(at: Point): Input[] {
    const inputs = operandsOf(opAt(at).instruction).map((operand) => this.inputOf(at.context, operand));
    for (const input of inputs) if (isValue(input) && input.tested) this.add(at, { does: 'test' }, [input]);
    return inputs;
  }

  private inputOf(context: Context, operand: Operand): Input {
    if (typeof operand === 'number') return this.valueOf(context, operand);
    if ('value' in operand) return { type: operand.kind, literal: operand.value };
    return { type: 'i64', literal: pointerBits(this.program.pointerTo(operand)) };
  }

  private valueOf(context: Context, register: Register): Value {
    let value = context.values.get(register);
    if (!value)
      context.values.set(
        register,
        (value = new Value(context.code.source.registers[register], context, register)),
      );
    return value;
  }
}
