import type { Exit, Operand, Operation, Unwind } from './instruction';
import type { Global, IrFunction, Module } from './module';

/** The lowered program as text, for people: nothing reads it back. */
export function printModule(module: Module): string {
  const globals = module.globals.map((global, index) => printGlobal(module, global, index));
  const functions = module.functions.map((fn) => printFunction(module, fn));
  return [globals.join('\n'), ...functions].filter((part) => part !== '').join('\n\n') + '\n';
}

function printFunction(module: Module, fn: IrFunction): string {
  const parameters = fn.registers.slice(0, fn.parameterCount).map((type, index) => `r${index}: ${type}`);
  const lines = [`${fn.kernel ? 'kernel' : fn.side} ${fn.name}(${parameters.join(', ')})  ; ${fn.symbol}`];
  fn.slots.forEach((slot, index) => {
    lines.push(`  slot ${index}: ${module.types[slot.type].name} ${slot.name ?? '(temporary)'}`);
  });
  fn.blocks.forEach((block, index) => {
    lines.push(`b${index}:`);
    for (const instruction of block.instructions) {
      const dest = 'dest' in instruction ? instruction.dest : undefined;
      const result = dest === undefined ? '' : `r${dest}: ${fn.registers[dest]} = `;
      const line = instruction.op === 'statement' ? `  ; line ${instruction.span.line}` : '';
      lines.push(`  ${result}${printOperation(module, instruction)}${line}`);
    }
    lines.push(`  ${printExit(module, block.terminator)}`);
  });
  return lines.join('\n');
}

function printGlobal(module: Module, global: Global, index: number): string {
  const type = module.types[global.type].name;
  const pointers = (global.pointers ?? []).map(
    ({ offset, target }) => ` +${offset} -> ${printOperand(module, target)}`,
  );
  return `@${index} ${global.space} ${global.name}: ${type}, ${global.size} bytes${pointers.join(',')}`;
}

function printOperand(module: Module, operand: Operand): string {
  if (typeof operand === 'number') return `r${operand}`;
  switch (operand.kind) {
    case 'global':
      return `@${operand.index}${printOffset(operand.offset)}`;
    case 'function':
      return `&${module.functions[operand.index].name}`;
    case 'i32':
      return `${operand.value}`;
    default:
      return `${operand.value}:${operand.kind}`;
  }
}

function printOffset(offset: number): string {
  return offset === 0 ? '' : `${offset > 0 ? '+' : ''}${offset}`;
}

function printUnwind(unwind: Unwind | undefined): string {
  return unwind ? ` ${unwind.catches ? 'catch' : 'unwind'} b${unwind.block}` : '';
}

export function printOperation(module: Module, it: Operation): string {
  const list = (...operands: readonly (Operand | undefined)[]) =>
    operands.flatMap((operand) => (operand === undefined ? [] : printOperand(module, operand))).join(', ');
  switch (it.op) {
    case 'statement':
      return `statement ${it.role}`;
    case 'move':
      return list(it.value);
    case 'undefine':
      return 'undefined';
    case 'unary':
      return `${it.operator} ${list(it.value)}`;
    case 'binary':
    case 'compare':
      return `${it.operator} ${list(it.left, it.right)}`;
    case 'convert':
      return `convert.${it.mode} ${list(it.value)}`;
    case 'fma':
      return `fma ${list(it.left, it.right, it.addend)}`;
    case 'pointerAdd':
      return `pointerAdd${it.unsignedIndex ? 'U' : ''} ${list(it.base, it.index)} * ${it.scale}`;
    case 'special':
      return it.value;
    case 'beginSlot':
      return `beginSlot ${it.slot} ${list(it.bytes)}`.trimEnd();
    case 'endSlot':
      return `endSlot ${it.slot}`;
    case 'load':
      return `load.${it.type} [${list(it.address)}${printOffset(it.offset)}]`;
    case 'store':
      return `store.${it.type} [${list(it.address)}${printOffset(it.offset)}], ${list(it.value)}`;
    case 'copy':
      return `copy ${list(it.to, it.from)}, ${it.bytes} bytes by ${it.align}`;
    case 'zero':
      return `zero ${list(it.to)}, ${it.bytes} bytes by ${it.align}`;
    case 'atomic':
      return `atomic.${it.operator}.${it.type} ${list(it.address, it.expected, it.value)}`;
    case 'fence':
      return `fence.${it.scope}`;
    case 'barrier':
      return it.vote
        ? `r${it.vote.dest}: i32 = barrier.${it.vote.operator} ${list(it.vote.predicate)}`
        : `barrier.${it.scope}`;
    case 'collective':
      return `collective.${it.operator} ${list(...it.args)}`;
    case 'call':
      return `call ${list(it.callee)}(${list(...it.args)})${printUnwind(it.unwind)}`;
    case 'native':
      return `native ${it.name}(${list(...it.args)})`;
    case 'label':
      return `label ${list(it.pointer)} "${it.name}" of ${module.types[it.element].name}`;
  }
}

export function printExit(module: Module, exit: Exit): string {
  switch (exit.op) {
    case 'jump':
      return `jump b${exit.target}`;
    case 'branch':
      return `branch ${printOperand(module, exit.condition)} ? b${exit.ifTrue} : b${exit.ifFalse}`;
    case 'switch': {
      const cases = exit.cases.map(({ value, target }) => `${value}: b${target}, `).join('');
      return `switch ${printOperand(module, exit.value)} { ${cases}otherwise: b${exit.otherwise} }`;
    }
    case 'return':
      return exit.value === undefined ? 'return' : `return ${printOperand(module, exit.value)}`;
    case 'throw':
      return `throw${printUnwind(exit.unwind)}`;
    case 'trap':
      return `trap "${exit.reason}"`;
  }
}
