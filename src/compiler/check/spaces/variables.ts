import { evaluateStatic, isNotConstant } from '../constant';
import { isConst, isScalar, qualifiedName } from '../model';
import type { Expression, ExpressionOf, VariableEntity } from '../model';
import { containsNode, rootVariable } from '../model/walk';
import { describeFunction, type Site, Stage } from './findings';
import { spaceOf } from './sides';

export type Use = 'read' | 'write' | 'address';

export function keywordOf({ memory }: VariableEntity): string {
  return `\`__${memory}__\``;
}

/** `whole` is the glvalue that is used: the variable itself, or a part of it. */
export function checkUse(site: Site, named: ExpressionOf<'variable'>, whole: Expression, use: Use): void {
  const { variable } = named;
  const { memory, storage, parent, attributes } = variable;
  if (site.inLibrary || (storage !== 'static' && storage !== 'thread')) return;
  if (attributes?.special) {
    // In a function for both sides it is an error only if the host calls it, which the linker sees.
    if (spaceOf(site.owner) === 'host' && variable.type.kind === 'class') reportBuiltIn(site, named);
  } else if (site.side === 'host') {
    if (memory && memory !== 'managed' && use !== 'address') reportHostUse(site, named, use);
  } else if (memory) {
    if (memory === 'constant' && use === 'write') reportConstantWrite(site, named);
  } else if (parent?.kind !== 'function') {
    const element = containsNode(
      whole,
      (node) => node.kind === 'dereference' && rootVariable(node) === named,
    );
    if (!isVisibleOnDevice(site, variable, use === 'read' && !element)) reportDeviceUse(site, named, use);
  }
}

/** nvcc builds the value of a host constant into device code, but cannot give it an address there. */
function isVisibleOnDevice({ program }: Site, variable: VariableEntity, onlyValue: boolean): boolean {
  const { type, library, constexpr } = variable;
  if (type.kind === 'class' && type.entity.library && type.entity.name === 'texture') return true;
  if (!isConst(type) || library) return isConst(type);
  if (!onlyValue || constexpr) return onlyValue;
  const initializer = type.kind === 'pointer' ? undefined : program.initializerOf(variable);
  return initializer !== undefined && !isNotConstant(evaluateStatic(program, variable, initializer, {}));
}

function reportBuiltIn(site: Site, { variable, span }: ExpressionOf<'variable'>): void {
  site.findings.error(
    {
      code: 'device-variable-on-host',
      message: `${describeFunction(site.owner)} cannot use \`${variable.name}\``,
      span,
      notes: [{ text: 'It describes a thread of a launch, so it exists only in device code.' }],
      help: 'If this function is meant to be a kernel, mark it `__global__`. If a kernel calls it, mark it `__device__`.',
    },
    Stage.Linking,
  );
}

function reportConstantWrite(site: Site, { variable, span }: ExpressionOf<'variable'>): void {
  site.findings.warn({
    code: 'constant-write',
    message: `\`${variable.name}\` is in constant memory, which a kernel cannot write`,
    span,
    help: 'If kernels have to change it, make it a `__device__` variable.',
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
    ? 'Device code can use the value of a host constant that is one number and known when compiling. It has no address there.'
    : 'A variable outside any function is in host memory, unless it is marked otherwise.';
  const help =
    constant && isScalar(type) && use === 'address'
      ? 'Copy it into a local variable, and use that.'
      : `Pass it to the kernel as an argument, or declare it \`${constant ? '__constant__' : '__device__'}\`.`;
  site.findings.error({
    code: 'host-variable-on-device',
    message: `${describeFunction(site.owner)} cannot use the host variable \`${name}\``,
    span: site.blame ?? span,
    notes: library ? [] : [{ text: why, span: variable.span }],
    help: library ? 'Device code can print with `printf`. The rest of the library is for the host.' : help,
  });
}
