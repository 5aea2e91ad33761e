import { evaluateStatic, isNotConstant } from '../constant';
import { isConst, isScalar, qualifiedName, sizeOf } from '../model';
import type { CheckedProgram, Expression, ExpressionOf, LocalDefinition, VariableEntity } from '../model';
import { containsNode, rootVariable } from '../model/walk';
import { describeFunction, type Findings, type Site } from './findings';
import { spaceOf } from './sides';

export type Use = 'read' | 'write' | 'address';

const CONSTANT_MEMORY_BYTES = 64 * 1024;

function keywordOf({ memory }: VariableEntity): string {
  return `\`__${memory}__\``;
}

/** `whole` is the glvalue that is used: the variable itself, or a part of it. */
export function checkUse(site: Site, named: ExpressionOf<'variable'>, whole: Expression, use: Use): void {
  const { variable } = named;
  if (site.inLibrary || variable.attributes?.special) return;
  if (variable.storage !== 'static' && variable.storage !== 'thread') return;
  const element = containsNode(whole, (node) => node.kind === 'dereference' && rootVariable(node) === named);
  if (variable.memory === 'constant' && use === 'write' && (!element || site.side === 'device')) {
    reportConstantWrite(site, named);
  } else if (site.side === 'host') {
    if (variable.memory && variable.memory !== 'managed' && use !== 'address')
      reportHostUse(site, named, use);
  } else if (
    !variable.memory &&
    variable.parent?.kind !== 'function' &&
    !isVisibleOnDevice(variable, use, element)
  ) {
    reportDeviceUse(site, named, use);
  }
}

/** nvcc builds the value of a host constant into device code, but cannot give it an address there. */
function isVisibleOnDevice({ type, library }: VariableEntity, use: Use, element: boolean): boolean {
  if (type.kind === 'class' && type.entity.library && type.entity.name === 'texture') return true;
  return isConst(type) && (library || (use === 'read' && !element));
}

function reportConstantWrite(site: Site, { variable, span }: ExpressionOf<'variable'>): void {
  site.findings.error({
    code: 'constant-write',
    message: `\`${variable.name}\` is in constant memory, so it cannot be assigned`,
    span,
    notes: [{ text: 'Kernels can only read constant memory, and the host cannot reach it directly.' }],
    help:
      site.side === 'host'
        ? `Set it with \`cudaMemcpyToSymbol(${variable.name}, &value, sizeof value)\`.`
        : 'If kernels have to change it, make it a `__device__` variable.',
  });
}

function reportHostUse(site: Site, { variable, span }: ExpressionOf<'variable'>, use: Use): void {
  const copy = use === 'read' ? 'cudaMemcpyFromSymbol' : 'cudaMemcpyToSymbol';
  site.findings.warn({
    code: 'device-variable-on-host',
    message: `host code cannot ${use} the ${keywordOf(variable)} variable \`${variable.name}\` directly`,
    span,
    notes: [
      { text: "This compiles, but it touches a placeholder in host memory, and never the GPU's value." },
    ],
    help:
      variable.memory === 'shared'
        ? 'Use it only in device code.'
        : `Use \`${copy}\`, or make the variable \`__managed__\`.`,
  });
}

function reportDeviceUse(site: Site, { variable, span }: ExpressionOf<'variable'>, use: Use): void {
  const { type, library } = variable;
  const name = qualifiedName(variable);
  const constant = isConst(type);
  const why = constant
    ? 'Device code can use the value of a host constant that is a single number, but it has no address there.'
    : 'A variable outside any function is in host memory, unless it is marked otherwise.';
  const help =
    constant && isScalar(type) && use === 'address'
      ? 'Copy it into a local variable, and use that.'
      : `Pass it to the kernel as an argument, or declare it \`${constant ? '__constant__' : '__device__'}\`.`;
  site.findings.add({
    severity: spaceOf(site.owner) === 'both' && !constant ? 'warning' : 'error',
    code: 'host-variable-on-device',
    message: `${describeFunction(site.owner)} cannot use the host variable \`${name}\``,
    span: site.blame ?? span,
    notes: library ? [] : [{ text: why, span: variable.span }],
    help: library ? 'Device code can print with `printf`. The rest of the library is for the host.' : help,
  });
}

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

function checkInitializer(
  program: CheckedProgram,
  findings: Findings,
  variable: VariableEntity,
  initializer: Expression,
): void {
  const { name, span, memory } = variable;
  if (memory === 'shared') {
    if (isDefaultInitialization(initializer)) return;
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
  if (!isNotConstant(result)) return;
  findings.error({
    code: 'device-dynamic-initializer',
    message: `\`${name}\` is in device memory, so its first value must be a constant`,
    span,
    notes: [{ text: `No code runs on the GPU to initialise it, and ${result.reason}.` }],
    help: 'Compute the value in `main`, and set it with `cudaMemcpyToSymbol`.',
  });
}
