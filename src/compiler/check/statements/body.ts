import type { Span } from '../../../ir/span';
import { isolated, Runaway } from '../checker';
import { checkConstruction } from '../classes/construction';
import { destructorOf, partsOf, useDestructor } from '../classes/special-members';
import { finalOverriders } from '../classes/virtuals';
import { signatureNode } from '../declarations/functions';
import { useFunction } from '../expressions/use';
import { classType, ERROR, layoutOf, VOID } from '../model';
import type { FunctionBody, FunctionEntity, Type } from '../model';
import type { Deferred, Frame } from '../names/details';
import { classOf, scopeAround } from '../names/entities';
import { blockScope, childScope, observeScope } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONVERSION } from '../names/symbols';
import type { FunctionSyntax } from '../names/symbols';
import { error, failType, unsupported } from '../report';
import { bindParameters } from '../templates/arguments';
import { applyOutOfLine } from '../templates/out-of-line';
import { requireConcrete } from '../types/complete';
import { declareParameters } from '../types/declarators';
import { isDependent } from '../types/relations';
import { checkJumps } from './jumps';
import { checkHandlers, checkStatements } from './statements';

/** How many templates deep a function may be instantiated. */
const MAX_CHAIN = 500;

export function functionScope(outer: Scope, entity: FunctionEntity): Scope & { frame: Frame } {
  const owner = classOf(entity);
  const lambda = entity.synthesized ? undefined : owner?.detail.lambda;
  const frame: Frame = {
    function: entity,
    lambda,
    declaredResult: entity.type.result,
    labels: new Map(),
    live: [],
    ended: [],
    returned: [],
    outsideTry: 0,
    loops: 0,
  };
  const self = lambda
    ? lambda.enclosing.self
    : owner && entity.role !== 'free'
      ? classType(owner, entity.type.thisCv)
      : undefined;
  return Object.assign(childScope(outer, 'parameters'), { owner: entity, frame, self });
}

function definitionOf(entity: FunctionEntity): Deferred<FunctionSyntax> | undefined {
  const { detail, templateArguments = [], name } = entity;
  applyOutOfLine(entity, /^operator (?!new|delete)/.test(name) ? CONVERSION : name);
  const source = detail.specialized ? undefined : detail.template?.definition;
  if (!source) return detail.definition;
  entity.span = source.node.declarator.name?.last.span ?? entity.span;
  return { node: source.node, scope: bindParameters(source, templateArguments) };
}

/** Checks a function's body, once. It stays unchecked for as long as it has no definition. */
export function checkBody(entity: FunctionEntity): FunctionBody | undefined {
  const { detail } = entity;
  const { checker } = detail.unit;
  if (detail.state === 'checked' || detail.state === 'checking') return detail.body;
  if (detail.depth > MAX_CHAIN) throw new Runaway();
  isolated(checker, () => {
    if (detail.origin) checker.origin = detail.origin;
    const definition = definitionOf(entity);
    if (!definition && !detail.synthesize) {
      detail.state = 'unused';
      return;
    }
    const firstTime = !detail.body;
    const reportedBefore = checker.diagnostics.length;
    const scope = functionScope(definition?.scope ?? scopeAround(entity), entity);
    detail.state = 'checking';
    detail.body = definition ? checkDefinition(scope, definition.node) : detail.synthesize?.(scope);
    detail.state = 'checked';
    useImplicitly(scope, entity);
    if (firstTime) checker.functions.push(entity);
    if (entity.templateArguments || classOf(entity)?.templateArguments)
      noteInstantiation(scope, entity, reportedBefore);
  });
  return detail.body;
}

/** Says, on each error inside the student's template, which use it was checked for. */
function noteInstantiation(
  { checker: { diagnostics } }: Scope,
  { name, library, detail: { origin } }: FunctionEntity,
  from: number,
): void {
  if (library || !origin) return;
  for (let index = from; index < diagnostics.length; index++) {
    const found = diagnostics[index];
    if (found.severity === 'error')
      diagnostics[index] = {
        ...found,
        notes: [...(found.notes ?? []), { text: `\`${name}\` was instantiated for this use.`, span: origin }],
      };
  }
}

/** What constructors and destructors call without saying so. */
function useImplicitly(scope: Scope, entity: FunctionEntity): void {
  const owner = classOf(entity);
  if (!owner || (entity.role !== 'constructor' && entity.role !== 'destructor')) return;
  const parts =
    owner.key === 'union'
      ? []
      : [...partsOf(owner), ...layoutOf(owner).virtualBases.map((base) => base.entity)];
  for (const used of [
    ...parts.flatMap((part) => destructorOf(part) ?? []),
    ...finalOverriders(owner).filter(({ pure }) => !pure),
  ]) {
    useFunction(scope, used, entity.span);
  }
}

function checkDefinition(scope: Scope & { frame: Frame }, node: FunctionSyntax): FunctionBody | undefined {
  const { frame } = scope;
  const entity = frame.function;
  const syntax = node.body?.();
  if (!syntax) return undefined;
  observeScope(scope, node.span);
  const parameters = declareParameters(scope, signatureNode(node).parameters).map(({ variable }) => variable);
  for (const parameter of parameters) {
    if (!requireConcrete(scope, parameter.span, parameter.type)) parameter.type = ERROR;
    useDestructor(scope, parameter.type, parameter.span);
  }
  const { result } = entity.type;
  if (result.kind === 'class') requireConcrete(scope, entity.span, result);
  const owner = entity.role === 'constructor' ? classOf(entity) : undefined;
  const stray = owner ? undefined : syntax.memberInitializers.at(0);
  if (stray)
    error(scope, stray.span, 'invalid-member-initializer', 'only a constructor can have an initialiser list');
  const { span } = syntax.block;
  const openingBrace = { ...span, endLine: span.line, endColumn: span.column + 1 };
  const construction = owner
    ? checkConstruction(scope, owner, syntax.memberInitializers, openingBrace)
    : { bases: [], fields: [] };
  let block: FunctionBody['block'] = {
    kind: 'block',
    statements: checkStatements(blockScope(scope, span, true), syntax.block.statements),
    span,
  };
  if (syntax.handlers.length > 0) {
    if (entity.role === 'constructor' || entity.role === 'destructor')
      unsupported(scope, node.span, 'a function-try-block on a constructor or destructor');
    block = {
      kind: 'block',
      statements: [{ kind: 'try', body: block, handlers: checkHandlers(scope, syntax.handlers), span }],
      span,
    };
  }
  checkJumps(scope, frame);
  if (isDependent(entity.type.result)) entity.type = { ...entity.type, result: VOID };
  const [first] = frame.returned;
  const namedResult = frame.returned.every((each) => each === first) ? first : undefined;
  return { parameters, block, namedResult, span: node.span, ...construction };
}

/** A function's result type, checking its body if that is what decides it. */
export function deduceResult(scope: Scope, entity: FunctionEntity, span: Span): Type {
  if (isDependent(entity.type.result)) checkBody(entity);
  if (!isDependent(entity.type.result)) return entity.type.result;
  return failType(
    scope,
    span,
    'invalid-auto',
    `\`${entity.name}\` is used before its \`auto\` return type is known`,
    { help: 'Write the return type out.' },
  );
}
