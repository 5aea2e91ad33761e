import type { Span } from '../../../ir/span';
import { listVariable } from '../declarations/variables';
import type { FunctionEntity, VariableEntity } from '../model';
import { inLibrary } from '../names/scope';
import type { Scope } from '../names/scope';
import { foldedValueOf } from './constants';

/** Notes that a function may run, so that its body is checked before the unit ends. */
export function useFunction(scope: Scope, entity: FunctionEntity, span: Span): void {
  const { checker } = scope;
  const { detail } = entity;
  detail.origin ??= checker.trap ? undefined : inLibrary(scope, span) ? checker.origin : span;
  if (checker.unevaluated) return;
  entity.uses++;
  if (detail.state !== 'unused') return;
  detail.state = 'queued';
  detail.depth = (scope.frame?.function.detail.depth ?? 0) + 1;
  checker.queue.push(entity);
}

export function useVariable(scope: Scope, variable: VariableEntity, span: Span): void {
  variable.uses++;
  const local = variable.parent?.kind === 'function';
  if (!local && !variable.detail.listed && !scope.checker.unevaluated && !foldedValueOf(variable, span))
    listVariable(variable);
}
