// A subset of PTX, lowered to the IR. It serves the driver API's modules and inline `asm`.
import type { BlockId, Constant, Operand } from '../instruction';
import type { IrFunction, KernelParameter } from '../module';
import { roundUp } from '../round-up';
import type { Span } from '../span';
import { constant, Emitter, literal, type PtxBuilder, type PtxType, ptxType, U32 } from './emitter';
import { lowerInstruction } from './instructions';
import { KernelBuilder } from './kernel-builder';
import {
  parseModule,
  parseStatements,
  PtxError,
  type PtxFunction,
  type PtxInstruction,
  type PtxModule,
  type PtxOperand,
  type PtxStatement,
  type PtxVariable,
} from './parse';

export { PtxError, type PtxBuilder };

/** What a module needs from the program that loads it. */
export interface PtxHost {
  /** The line that loaded the text, which every instruction gets. */
  readonly span: Span;
  /** The start of a block's dynamic shared memory. */
  readonly sharedWindow: Constant;
  /** Gives a variable memory that holds `bytes`, and gives its address. */
  place(name: string, space: 'global' | 'constant', bytes: Uint8Array): Constant;
}

export interface PtxKernel {
  readonly code: IrFunction;
  /** How much of the start of the window its `.shared` variables take. */
  readonly sharedBytes: number;
}

/** The body being lowered: a kernel's, a function's or an `asm` statement's. */
interface Scope {
  /** What it may call. A function cannot call itself, since each call is expanded in place. */
  readonly functions: readonly PtxFunction[];
  /** The addresses of the variables that it can name. */
  readonly variables: ReadonlyMap<string, Operand>;
  readonly kind: 'kernel' | 'function' | 'asm';
  /** Where a function's `ret` goes. */
  readonly after?: BlockId;
}

/** A PTX parameter has no entry in the module's types. */
const NO_TYPE = -1;
const SHARED_ALIGNMENT = 16;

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

function lowerCall(out: Emitter, { operands }: PtxInstruction, scope: Scope): void {
  const position = operands.findIndex(({ kind }) => kind === 'name');
  const target = operands.at(position);
  const callee = scope.functions.find(({ name }) => target?.kind === 'name' && name === target.name);
  if (!callee)
    throw new PtxError('unsupported', 'a PTX call that is recursive, indirect or to outside the module');
  const items = (list?: PtxOperand) => (list?.kind === 'list' ? list.items : []);
  const [results, args] = [items(operands[position - 1]), items(operands[position + 1])];
  if (results.length !== callee.results.length || args.length !== callee.parameters.length)
    throw new PtxError('invalid', `a call does not match \`${callee.name}\``);
  const { builder } = out;
  const inner = new Emitter(builder, new Map(scope.variables), out.sharedWindow);
  for (const { name, type } of [...callee.results, ...callee.parameters])
    inner.registers.set(name, builder.newRegister(declaredType(type).value));
  callee.parameters.forEach(({ name, type }, index) =>
    inner.writeName(name, out.read(args[index], declaredType(type)), declaredType(type)),
  );
  const after = builder.newBlock();
  const functions = scope.functions.filter((other) => other !== callee);
  lowerBody(inner, callee.body, { ...scope, kind: 'function', functions, after });
  builder.place(after);
  callee.results.forEach(({ name, type }, index) =>
    out.write(results[index], inner.readName(name, declaredType(type)), declaredType(type)),
  );
}

function lowerUnguarded(out: Emitter, instruction: PtxInstruction, scope: Scope): void {
  const { opcode, operands } = instruction;
  if (opcode === 'bra')
    out.builder.end({
      op: 'jump',
      target: labelOf(out, operands[0]?.kind === 'name' ? operands[0].name : ''),
    });
  else if (opcode === 'call') lowerCall(out, instruction, scope);
  else if (opcode === 'ret' && scope.after !== undefined)
    out.builder.end({ op: 'jump', target: scope.after });
  else if (scope.kind !== 'asm' && (opcode === 'ret' || opcode === 'exit')) out.builder.end({ op: 'return' });
  else lowerInstruction(out, instruction);
}

function lowerBody(out: Emitter, body: readonly PtxStatement[], scope: Scope): void {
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
    } else if (statement.kind === 'variable') {
      if (scope.kind !== 'kernel')
        throw new PtxError(
          'unsupported',
          `a \`.shared\` variable in ${scope.kind === 'asm' ? 'inline PTX' : 'a PTX function'}`,
        );
    } else if (statement.guard) {
      out.when(out.read(statement.guard, U32), () => lowerUnguarded(out, statement, scope));
    } else {
      lowerUnguarded(out, statement, scope);
    }
  }
}

function initialBytes({ name, type: typeName, length, values }: PtxVariable): Uint8Array {
  const type = declaredType(typeName);
  const bytes = new Uint8Array(length * type.bytes);
  values.forEach((operand, index) => {
    if (operand.kind !== 'number')
      throw new PtxError('unsupported', `an address as the value of \`${name}\``);
    const view = new DataView(new ArrayBuffer(8));
    const number = literal(operand.text, type);
    if (number.kind === 'f32') view.setFloat32(0, number.value, true);
    else if (number.kind === 'f64') view.setFloat64(0, number.value, true);
    else if ('value' in number) view.setBigInt64(0, BigInt(number.value), true);
    bytes.set(new Uint8Array(view.buffer, 0, type.bytes), index * type.bytes);
  });
  return bytes;
}

/** Adds each `.shared` variable's offset to `addresses`, and gives their size. The launch's own part comes last. */
function layOutShared(statements: readonly PtxStatement[], addresses: Map<string, Operand>): number {
  const shared = statements.flatMap((each) =>
    each.kind === 'variable' && each.space === 'shared' ? [each] : [],
  );
  let bytes = 0;
  for (const { name, type, length } of shared.sort((a, b) => b.length - a.length)) {
    bytes = roundUp(bytes, SHARED_ALIGNMENT);
    addresses.set(name, constant('i32', bytes));
    bytes += length * declaredType(type).bytes;
  }
  return bytes;
}

function lowerKernel(
  kernel: PtxFunction,
  module: PtxModule,
  placed: ReadonlyMap<string, Operand>,
  { span, sharedWindow }: PtxHost,
): PtxKernel {
  const { name, body } = kernel;
  const variables = new Map(placed);
  const sharedBytes = layOutShared([...module.variables, ...body], variables);
  const builder = new KernelBuilder(span);
  const out = new Emitter(builder, new Map(variables), sharedWindow);
  const parameters: KernelParameter[] = [];
  let packetBytes = 0;
  for (const parameter of kernel.parameters) {
    const size = declaredType(parameter.type).bytes;
    const offset = roundUp(packetBytes, size);
    parameters.push({ name: parameter.name, type: NO_TYPE, offset, size });
    out.parameters.set(parameter.name, offset);
    packetBytes = offset + size;
  }
  builder.emit({ op: 'statement', role: 'library' });
  lowerBody(out, body, { kind: 'kernel', functions: module.functions, variables });
  const blocks = builder.finish();
  const code: IrFunction = {
    name,
    // Two modules may each have a kernel of this name.
    symbol: `ptx ${name} ${JSON.stringify([parameters, blocks], (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value))}`,
    side: 'device',
    library: false,
    span,
    registers: builder.registers,
    parameterCount: 1,
    slots: [],
    blocks,
    variables: [],
    kernel: { parameters, packetBytes },
  };
  return { code, sharedBytes };
}

/** Throws a `PtxError`. */
export function compilePtxModule(text: string, host: PtxHost): { target: number; kernels: PtxKernel[] } {
  const module = parseModule(text);
  const placed = new Map<string, Operand>();
  for (const variable of module.variables) {
    const { name, space } = variable;
    if (space !== 'shared')
      placed.set(name, host.place(name, space === 'const' ? 'constant' : space, initialBytes(variable)));
  }
  return {
    target: module.target,
    kernels: module.kernels.map((kernel) => lowerKernel(kernel, module, placed, host)),
  };
}

/** Emits an `asm` statement, whose `%0`, `%1`... are `operands`, outputs first. Throws a `PtxError`. */
export function lowerInlinePtx(builder: PtxBuilder, template: string, operands: readonly Operand[]): void {
  const registers = new Map(operands.map((operand, index) => [`%${index}`, operand]));
  lowerBody(
    new Emitter(builder, registers),
    parseStatements(template.replaceAll('%%', '%').replaceAll('%=', '0')),
    { kind: 'asm', functions: [], variables: new Map() },
  );
}
