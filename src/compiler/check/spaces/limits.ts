import { sizeOf } from '../model';
import type { CheckedProgram, FunctionEntity } from '../model';
import { forEachNode } from '../model/walk';
import type { Findings } from './findings';
import { enclosingFunction, spaceOf } from './sides';

const STATIC_SHARED_BYTES = 48 * 1024;
const PARAMETER_BYTES = 32_764;

export function checkCaptures(findings: Findings, lambda: FunctionEntity): void {
  const { parent, span } = lambda;
  const around = enclosingFunction(lambda);
  const captured = parent?.kind === 'class' && parent.fields.find(({ type }) => type.kind === 'reference');
  if (!captured || !around || spaceOf(around) !== 'host') return;
  findings.error({
    code: 'device-lambda-captures-reference',
    message: `a \`__device__\` lambda cannot capture \`${captured.name}\` by reference`,
    span,
    notes: [{ text: 'The reference would point into host memory.' }],
    help: 'Capture by value, with `[=]`.',
  });
}

export function checkKernelLimits(program: CheckedProgram, findings: Findings, kernel: FunctionEntity): void {
  const { name, span, type } = kernel;
  const passed = type.parameters.reduce((sum, parameter) => sum + sizeOf(parameter), 0);
  if (passed > PARAMETER_BYTES) {
    findings.error({
      code: 'kernel-parameters-too-large',
      message: `the parameters of \`${name}\` take ${passed} bytes, and the limit is ${PARAMETER_BYTES}`,
      span,
      help: 'Copy the data to device memory, and pass a pointer to it.',
    });
  }
  const block = program.bodyOf(kernel)?.block;
  if (!block) return;
  let bytes = 0;
  forEachNode(block, (node) => {
    if (node.kind !== 'declaration') return;
    for (const { variable } of node.variables)
      if (variable.memory === 'shared' && variable.uses > 0) bytes += sizeOf(variable.type);
  });
  if (bytes <= STATIC_SHARED_BYTES) return;
  findings.error({
    code: 'too-much-shared-memory',
    message: `the kernel \`${name}\` declares ${bytes} bytes of shared memory, and the limit is ${STATIC_SHARED_BYTES}`,
    span,
    help: 'Use smaller tiles. To go above 48 KB, use `extern __shared__` and opt in with `cudaFuncSetAttribute`.',
  });
}
