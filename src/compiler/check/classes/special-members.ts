import type { Span } from '../../../ir/span';
import { attempt, isolated } from '../checker';
import { useFunction } from '../expressions/use';
import { classType, CONST, innermostElement, layoutOf, referenceTo, VOID, withoutReference } from '../model';
import type { ClassEntity, Expression, FunctionEntity, Type } from '../model';
import type { FunctionDetail, SpecialMember } from '../names/details';
import { classOf, createSynthesized } from '../names/entities';
import { addName, declaredIn, defer } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, DESTRUCTOR, isCallable } from '../names/symbols';
import type { Callable } from '../names/symbols';
import { error, quote } from '../report';
import { functionScope } from '../statements/body';
import { functionType } from '../types/relations';
import { checkAccess } from './access';
import { completeClass } from './complete';
import { memberwiseBody } from './memberwise';

const ASSIGNMENT = 'operator=';

function specialKindOf(entity: FunctionEntity): SpecialMember | undefined {
  const { role, type, detail } = entity;
  if (role === 'destructor') return 'destructor';
  const required = type.parameters.filter((_, index) => !detail.defaults[index]).length;
  if (role === 'constructor' && required === 0) return 'default-constructor';
  const first = type.parameters.at(0);
  const source = first && withoutReference(first);
  if (!first || required > 1 || source?.kind !== 'class' || source.entity !== entity.parent) return undefined;
  const moves = first.kind === 'reference' && first.rvalue;
  if (role === 'constructor') return moves ? 'move-constructor' : 'copy-constructor';
  return entity.name !== ASSIGNMENT ? undefined : moves ? 'move-assignment' : 'copy-assignment';
}

export function classifySpecial(entity: FunctionEntity): void {
  const owner = classOf(entity);
  entity.detail.special = specialKindOf(entity);
  if (
    owner &&
    entity.detail.special === 'copy-constructor' &&
    entity.type.parameters[0].kind !== 'reference'
  ) {
    error(
      owner.scope,
      entity.span,
      'invalid-member',
      'a copy constructor must take its source by reference',
      { help: `Write \`const ${owner.name} &\`.` },
    );
    entity.type = {
      ...entity.type,
      parameters: [referenceTo(classType(owner, CONST)), ...entity.type.parameters.slice(1)],
    };
  }
}

/** Only a member defaulted on its first declaration can be trivial, and takes its execution space from its callers. */
export function makeDefaulted(scope: Scope, entity: FunctionEntity, onFirstDeclaration: boolean): void {
  if (!entity.detail.special)
    return error(
      scope,
      entity.span,
      'invalid-member',
      `\`${entity.name}\` is not a special member, so it cannot be \`= default\``,
    );
  entity.synthesized = true;
  entity.detail.synthesize = (body) => memberwiseBody(body, entity, false);
  if (!onFirstDeclaration) return;
  entity.detail.defaulted = true;
  Object.assign(entity, {
    space: 'both',
    inferredSpace: true,
    constexpr: true,
    inline: true,
    noexcept: true,
  } satisfies Partial<FunctionEntity>);
}

function ownMembers(entity: ClassEntity, key: string): Callable[] {
  return declaredIn(entity.scope, key)
    .filter(isCallable)
    .filter((each) => each.parent === entity);
}

export function deferImplicitMembers(entity: ClassEntity): void {
  const self = classType(entity);
  const add = (
    key: string,
    name: string,
    role: FunctionEntity['role'],
    parameters: Type[],
    deleted = false,
  ) => {
    const member = createSynthesized(
      entity,
      name,
      functionType(role === 'method' ? referenceTo(self) : VOID, parameters),
      role,
    );
    Object.assign(member.detail, {
      implicit: true,
      deleted,
      special: specialKindOf(member),
    } satisfies Partial<FunctionDetail>);
    makeDefaulted(entity.scope, member, true);
    addName(entity.scope, key, member);
  };
  const addCopyAndMove = (key: string, name: string, role: FunctionEntity['role'], copy: SpecialMember) => {
    const written = [CONSTRUCTOR, ASSIGNMENT, DESTRUCTOR]
      .flatMap((each) => ownMembers(entity, each))
      .flatMap((each) =>
        each.kind === 'function' && !each.detail.implicit ? (each.detail.special ?? []) : [],
      );
    const frozen = role === 'method' && entity.closure === true;
    if (!written.includes(copy))
      add(
        key,
        name,
        role,
        [referenceTo(classType(entity, CONST))],
        frozen || written.some((each) => each.startsWith('move')),
      );
    if (!frozen && written.every((each) => each === 'default-constructor'))
      add(key, name, role, [referenceTo(self, true)]);
  };
  defer(entity.scope, CONSTRUCTOR, () => {
    if (ownMembers(entity, CONSTRUCTOR).length === 0 && !entity.closure)
      add(CONSTRUCTOR, entity.name, 'constructor', []);
    addCopyAndMove(CONSTRUCTOR, entity.name, 'constructor', 'copy-constructor');
  });
  defer(entity.scope, ASSIGNMENT, () => addCopyAndMove(ASSIGNMENT, ASSIGNMENT, 'method', 'copy-assignment'));
  defer(entity.scope, DESTRUCTOR, () => {
    if (ownMembers(entity, DESTRUCTOR).length === 0) add(DESTRUCTOR, `~${entity.name}`, 'destructor', []);
  });
}

export function constructorsOf(entity: ClassEntity): readonly Callable[] {
  completeClass(entity);
  return declaredIn(entity.scope, CONSTRUCTOR).filter(isCallable);
}

export function declaredDestructor(entity: ClassEntity): FunctionEntity | undefined {
  completeClass(entity);
  return declaredIn(entity.scope, DESTRUCTOR).find((each) => each.kind === 'function');
}

/** The classes of the bases and fields. */
export function partsOf(entity: ClassEntity): ClassEntity[] {
  const fields = entity.fields
    .map(({ type }) => innermostElement(type))
    .flatMap((type) => (type.kind === 'class' ? [type.entity] : []));
  return [...entity.bases.map((base) => base.entity), ...fields];
}

type Verdict = NonNullable<FunctionDetail['verdict']>;

function isTrivialStep(step: Expression): boolean {
  return (
    step.kind === 'uninitialized' || step.kind === 'load' || step.kind === 'assign' || step.kind === 'error'
  );
}

/** Writes the member on trial: it is deleted if that fails, and trivial if no step calls anything. */
function judge(entity: FunctionEntity, owner: ClassEntity): Verdict {
  let trivial: boolean;
  if (entity.role === 'destructor') {
    const verdicts = partsOf(owner)
      .flatMap((part) => declaredDestructor(part) ?? [])
      .map(verdictOf);
    if (verdicts.includes('deleted')) return 'deleted';
    trivial = !entity.detail.virtual && !verdicts.includes('nontrivial');
  } else {
    const { result, failure } = attempt(owner.scope.checker, () =>
      memberwiseBody(functionScope(owner.scope, entity), entity, true),
    );
    if (failure) return 'deleted';
    const assignments = result.block.statements.flatMap((each) =>
      each.kind === 'expression' ? [each.expression] : [],
    );
    const initializes =
      entity.detail.special === 'default-constructor' && owner.detail.fieldInitializers.size > 0;
    if (initializes) return 'nontrivial';
    trivial =
      !layoutOf(owner).dynamic &&
      [...[...result.bases, ...result.fields].map(({ value }) => value), ...assignments].every(isTrivialStep);
  }
  return trivial ? 'trivial' : owner.key === 'union' ? 'deleted' : 'nontrivial';
}

export function verdictOf(entity: FunctionEntity): Verdict {
  const { detail } = entity;
  const owner = classOf(entity);
  if (detail.deleted) return 'deleted';
  if (!detail.defaulted || !owner?.layout) return 'nontrivial';
  if (!detail.verdict) {
    detail.verdict = 'nontrivial';
    detail.verdict = isolated(owner.scope.checker, () => judge(entity, owner));
  }
  return detail.verdict;
}

/** Absent where there is nothing to run. */
export function destructorOf(entity: ClassEntity): FunctionEntity | undefined {
  const destructor = declaredDestructor(entity);
  return destructor && verdictOf(destructor) === 'nontrivial' ? destructor : undefined;
}

/** Checks that an object of this type can be destroyed here. */
export function useDestructor(scope: Scope, type: Type, span: Span): FunctionEntity | undefined {
  const element = innermostElement(type);
  const destructor = element.kind === 'class' ? declaredDestructor(element.entity) : undefined;
  if (!destructor) return undefined;
  const verdict = verdictOf(destructor);
  checkAccess(scope, span, destructor);
  if (verdict === 'deleted')
    error(
      scope,
      span,
      'deleted-function',
      `${quote(element)} cannot be destroyed, because its destructor is deleted`,
    );
  if (verdict !== 'nontrivial') return undefined;
  useFunction(scope, destructor, span);
  return destructor;
}
