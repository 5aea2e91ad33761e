import type * as ast from '../../parse/ast';
import { limitBases } from '../bulk';
import { isolated } from '../checker';
import { readAttributes } from '../declarations/attributes';
import { declare, isFriend } from '../declarations/declare';
import { functionKey, functionSyntaxOf, isFunctionDeclarator } from '../declarations/functions';
import { deferDeclaration, keysDeclaredBy } from '../declarations/lazy';
import type { Access, ClassEntity } from '../model';
import { addName, observeScope } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, DESTRUCTOR } from '../names/symbols';
import type { FunctionSyntax } from '../names/symbols';
import { error, quote } from '../report';
import { prepareClassInstance } from '../templates/instances';
import { applyOutOfLine } from '../templates/out-of-line';
import { expandPack, mentionsTemplateParameter } from '../templates/packs';
import { requireComplete } from '../types/complete';
import { resolveSpecifier } from '../types/resolve';
import { isAnonymousAggregate } from './declare';
import { layOut } from './layout';
import { deferImplicitMembers } from './special-members';
import { assignVirtualSlots } from './virtuals';

/** Defines a class if its definition is known, instantiating it if need be. */
export function completeClass(entity: ClassEntity): boolean {
  const { detail, scope } = entity;
  if (detail.state !== 'declared') return detail.state === 'complete';
  if (!detail.definition && !detail.template) applyOutOfLine(entity);
  if (detail.state !== 'declared') return completeClass(entity);
  detail.state = 'completing';
  isolated(scope.checker, () => {
    if (detail.template) detail.definition = prepareClassInstance(entity, detail.template);
    const { definition } = detail;
    if (!definition) {
      detail.state = 'declared';
      return;
    }
    const { unit } = scope;
    const outermost = !detail.lazy && !unit.afterClass;
    const waiting: (() => void)[] = [];
    if (outermost) unit.afterClass = waiting;
    define(entity, definition);
    if (outermost) unit.afterClass = undefined;
    for (const check of waiting) check();
  });
  return entity.layout !== undefined;
}

/** Code inside a class sees all of it, so it waits for the outermost class being defined. */
export function whenClassIsComplete({ unit }: Scope, check: () => void): void {
  if (unit.afterClass) unit.afterClass.push(check);
  else check();
}

function define(entity: ClassEntity, node: ast.ClassSpecifier): void {
  const { detail, scope } = entity;
  entity.key = node.key;
  detail.final = node.final;
  entity.attributes = readAttributes(scope, node.attributes);
  observeScope(scope, node.span);
  for (const clause of node.bases) {
    if (clause.pack) expandPack(scope, clause, (inner) => addBase(inner, entity, clause));
    else addBase(scope, entity, clause);
  }
  if (!detail.anonymous) addName(scope, entity.name, entity);
  declareMembers(entity, node);
  const functions = memberFunctionsOf(node);
  const plain = !functions.some(
    (each) => !each.definedAs && [CONSTRUCTOR, DESTRUCTOR].includes(functionKey(each)),
  );
  const namesake = entity.fields.find(({ name }) => name === entity.name && !detail.anonymous);
  if (namesake && functions.some((each) => functionKey(each) === CONSTRUCTOR)) {
    error(
      scope,
      namesake.span,
      'invalid-member',
      'a member cannot have the name of its class, which names the constructors',
    );
  }
  deferImplicitMembers(entity);
  assignVirtualSlots(entity, functions);
  layOut(entity, plain, node.pack);
  detail.state = 'complete';
}

/** The tree of one of our classes serves every instance and every compile. */
const knownFunctions = new WeakMap<ast.ClassSpecifier, readonly FunctionSyntax[]>();

function memberFunctionsOf(node: ast.ClassSpecifier): readonly FunctionSyntax[] {
  let functions = knownFunctions.get(node);
  if (!functions) {
    functions = node.members.filter((member) => !isFriend(member)).flatMap(functionsIn);
    knownFunctions.set(node, functions);
  }
  return functions;
}

function functionsIn(member: ast.Declaration): FunctionSyntax[] {
  if (member.kind !== 'simple' || member.declarators.length < 2)
    return [functionSyntaxOf(member) ?? []].flat();
  return member.declarators
    .filter(({ declarator }) => isFunctionDeclarator(declarator))
    .map((item) => ({ ...item, specifiers: member.specifiers }));
}

function addBase(scope: Scope, entity: ClassEntity, clause: ast.BaseClause): void {
  const type = resolveSpecifier(scope, clause.type);
  const invalid = (why: string) =>
    error(scope, clause.span, 'invalid-base', `${quote(type)} cannot be a base class: ${why}`);
  if (type.kind !== 'class' || !requireComplete(scope, clause.span, type)) {
    if (type.kind !== 'class' && type.kind !== 'error') invalid('it is not a class');
    entity.detail.broken = true;
    return;
  }
  if (entity.bases.some((base) => base.entity === type.entity)) return invalid('it is one already');
  if (type.entity.detail.final) invalid('it is `final`');
  if (type.entity.key === 'union' || entity.key === 'union') invalid('unions take no part in inheritance');
  entity.detail.broken ||= type.entity.detail.broken;
  const access = clause.access ?? (entity.key === 'class' ? 'private' : 'public');
  limitBases(entity, type.entity);
  entity.bases.push({ entity: type.entity, virtual: clause.virtual, access, offset: 0 });
  if (entity.detail.lazy && type.entity !== entity.parent && mentionsTemplateParameter(scope, clause))
    entity.detail.dependentBases.push(type.entity);
}

/** Whether a member has a part in the layout or is a check, and so cannot wait to be named. */
function isUrgent(member: ast.Declaration): boolean {
  if (member.kind === 'static-assert' || isFriend(member)) return true;
  if (member.kind !== 'simple') return false;
  const { keywords } = member.specifiers;
  if (keywords.has('static') || keywords.has('typedef')) return false;
  return (
    isAnonymousAggregate(member) ||
    member.declarators.some(({ declarator }) => !isFunctionDeclarator(declarator))
  );
}

function declareMembers({ scope, detail, key }: ClassEntity, node: ast.ClassSpecifier): void {
  let access: Access = key === 'class' ? 'private' : 'public';
  for (const member of node.members) {
    if (member.kind === 'access') {
      access = member.access;
    } else if (!detail.lazy || isUrgent(member)) {
      declare(scope, member, { access, late: detail.lazy });
    } else {
      // `using Alias::Base` may turn out to inherit constructors.
      const keys =
        member.kind === 'using' ? [...keysDeclaredBy(member), CONSTRUCTOR] : keysDeclaredBy(member);
      deferDeclaration(scope, member, keys, { access, late: true });
    }
  }
}
