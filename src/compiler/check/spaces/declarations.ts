import { evaluateStatic, isNotConstant } from '../constant';
import { isConst, sizeOf } from '../model';
import type { CheckedProgram, Expression, LocalDefinition, VariableEntity } from '../model';
import { containsNode, forEachNode } from '../model/walk';
import { describeFunction, type Findings, type Site } from './findings';
import { keywordOf } from './variables';

const CONSTANT_MEMORY_BYTES = 64 * 1024;

export function checkLocal(site: Site, { variable, initializer, bytes }: LocalDefinition): void {
  const { findings, side } = site;
  const { name, span, memory, storage } = variable;
  if (site.inLibrary) return;
  if (memory && side === 'host') {
    const help =
      memory === 'shared'
        ? 'Declare it in a kernel. Each block then gets its own copy.'
        : 'Move the declaration outside every function.';
    const message = `${describeFunction(site.owner)} cannot declare the ${keywordOf(variable)} variable \`${name}\``;
    findings.error({ code: 'device-variable-in-host-function', message, span, help });
  } else if (side === 'host') {
    return;
  } else if (bytes) {
    findings.error({
      code: 'variable-length-array-on-device',
      message: `the size of \`${name}\` must be a constant in device code`,
      span,
      notes: [{ text: 'The memory of each thread and each block is laid out when the kernel is compiled.' }],
      help:
        memory === 'shared'
          ? `Use a constant, or declare \`extern __shared__\` \`${name}[]\` and give its size in bytes as the third launch argument.`
          : 'Use a `constexpr` upper bound or a template parameter.',
    });
  } else if (storage === 'thread') {
    const help = 'Every GPU thread already has its own copy of an ordinary local variable.';
    findings.error({
      code: 'thread-local-on-device',
      message: 'device code cannot use `thread_local`',
      span,
      help,
    });
  } else if (memory && storage === 'automatic') {
    const message = `the ${keywordOf(variable)} variable \`${name}\` cannot be an ordinary local variable`;
    findings.error({
      code: 'automatic-device-variable',
      message,
      span,
      help: 'Move the declaration outside every function.',
    });
  } else if (storage === 'static') {
    checkInitializer(site.program, findings, variable, initializer);
  }
}

/** For the variables outside functions. */
export function checkGlobals(program: CheckedProgram, findings: Findings): void {
  let constantBytes = 0;
  for (const variable of program.variables) {
    const { memory, name, span, type } = variable;
    if (!memory || variable.library) continue;
    if (memory === 'managed' && isConst(type)) {
      findings.error({
        code: 'const-managed-variable',
        message: 'a `__managed__` variable cannot be `const`',
        span,
      });
    }
    const initializer = program.initializerOf(variable);
    if (initializer) checkInitializer(program, findings, variable, initializer);
    if (memory !== 'constant' || !variable.defined || constantBytes > CONSTANT_MEMORY_BYTES) continue;
    constantBytes += sizeOf(type);
    if (constantBytes <= CONSTANT_MEMORY_BYTES) continue;
    findings.error({
      code: 'too-much-constant-memory',
      message: `with \`${name}\`, the program needs ${constantBytes} bytes of constant memory, and a GPU has ${CONSTANT_MEMORY_BYTES}`,
      span,
      help: 'Make it a `__device__` variable, which lives in global memory.',
    });
  }
}

function isDefaultInitialization(it: Expression): boolean {
  if (it.kind === 'array')
    return it.elements.length === 0 && it.filler !== undefined && isDefaultInitialization(it.filler);
  return (
    it.kind === 'uninitialized' || it.kind === 'error' || (it.kind === 'construct' && it.args.length === 0)
  );
}

function warnOfSkippedConstructor(
  program: CheckedProgram,
  findings: Findings,
  variable: VariableEntity,
  initializer: Expression,
): void {
  if (!containsNode(initializer, (node) => node.kind === 'construct')) return;
  const result = evaluateStatic(program, variable, initializer, { emptyConstructors: true });
  if (!isNotConstant(result) && result.cells.size === 0) return;
  findings.warn({
    code: 'shared-constructor',
    message: `the constructor of the \`__shared__\` variable \`${variable.name}\` is not run`,
    span: variable.span,
    help: 'Let the threads assign it, and then call `__syncthreads()`.',
  });
}

function checkHostAddresses(findings: Findings, { name }: VariableEntity, initializer: Expression): void {
  forEachNode(initializer, (node) => {
    if (node.kind !== 'variable') return;
    const { memory, parent, type } = node.variable;
    if (memory || parent?.kind === 'function' || isConst(type)) return;
    findings.error({
      code: 'host-variable-on-device',
      message: `\`${name}\` is in device memory, so it cannot start with the address of the host variable \`${node.variable.name}\``,
      span: node.span,
      help: `Declare \`${node.variable.name}\` \`__device__\` too.`,
    });
  });
}

function checkInitializer(
  program: CheckedProgram,
  findings: Findings,
  variable: VariableEntity,
  initializer: Expression,
): void {
  const { name, span, memory } = variable;
  if (memory === 'shared') {
    if (isDefaultInitialization(initializer))
      return warnOfSkippedConstructor(program, findings, variable, initializer);
    findings.error({
      code: 'shared-initializer',
      message: `the \`__shared__\` variable \`${name}\` cannot have an initialiser`,
      span,
      notes: [{ text: 'A whole block shares it, so no one thread could be the one to initialise it.' }],
      help: 'Let the threads assign it, and then call `__syncthreads()`.',
    });
    return;
  }
  if (containsNode(initializer, (node) => node.kind === 'error')) return;
  const result = evaluateStatic(program, variable, initializer, { emptyConstructors: true });
  if (!isNotConstant(result)) return checkHostAddresses(findings, variable, initializer);
  findings.error({
    code: 'device-dynamic-initializer',
    message: `\`${name}\` is in device memory, so its first value must be a constant`,
    span,
    notes: [{ text: `No code runs on the GPU to initialise it, and ${result.reason}.` }],
    help: 'Compute the value in `main`, and set it with `cudaMemcpyToSymbol`.',
  });
}
