import type { Diagnostic } from '../../../ir/diagnostic';
import type { Side } from '../../../ir/module';
import type { CheckedProgram, FunctionEntity } from '../model';
import { isInstance } from '../model/walk';
import { checkGlobals } from './declarations';
import { Findings } from './findings';
import { checkCaptures, checkKernelLimits } from './limits';
import { isLambda, runsOn, spaceOf } from './sides';
import { type NodeObserver, Walker } from './walker';

/** nvcc's rules for who may call and touch what, across host and device. */
export function checkSpaces(passes: Record<Side, CheckedProgram>, observe?: NodeObserver): Diagnostic[] {
  const findings = new Findings();
  checkGlobals(passes.device, findings);
  const walker = new Walker(observe);
  for (const side of ['host', 'device'] as const) {
    const program = passes[side];
    for (const owner of program.functions.filter(
      (it) => !it.library && !it.synthesized && runsOn(it, side),
    )) {
      if (isAlwaysCompiled(owner, side))
        walker.enter({ program, findings, side, owner, inLibrary: false }, owner, owner.span);
      if (owner.space === 'kernel') checkKernelLimits(program, findings, owner);
      if (side === 'device' && isLambda(owner)) checkCaptures(findings, owner);
    }
  }
  return findings.shown(passes.host.diagnostics.some(({ severity }) => severity === 'error'));
}

/** The rest are looked at only if that side calls them, as in nvcc. */
function isAlwaysCompiled(entity: FunctionEntity, side: Side): boolean {
  const space = spaceOf(entity);
  if (space === 'host' || space === 'kernel') return true;
  if (side === 'host') return !isInstance(entity) && !entity.inferredSpace;
  if (entity.virtualSlot !== undefined || (isLambda(entity) && space === 'device')) return true;
  return !entity.inline && !entity.internal && !isInstance(entity);
}
