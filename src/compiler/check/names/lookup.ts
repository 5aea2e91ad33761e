import { completeClass } from '../classes/complete';
import { allBases, derivesFrom } from '../classes/hierarchy';
import type { Operand } from '../expressions/operand';
import type { ClassEntity, Parent, TemplateArgument } from '../model';
import { classOf } from './entities';
import { declaredIn, NOTHING } from './scope';
import type { Scope } from './scope';
import { isCallable, isTag, namesType } from './symbols';
import type { Callable, Meaning } from './symbols';

export interface Query {
  readonly name: string;
  /** Written in one of our headers, which are checked late and must not see the student's globals. */
  readonly fromLibrary?: boolean;
  /** Looks past anything but types and namespaces, as before `::` or after `struct`. */
  readonly typesOnly?: boolean;
  /** Looks past members, as for an operator's non-member candidates. */
  readonly skipClasses?: boolean;
}

function isOurs(meaning: Meaning): boolean {
  return meaning.library || (meaning.kind === 'function' && meaning.detail.replacesLibrary);
}

function visibleIn(scope: Scope, query: Query): readonly Meaning[] {
  let found = declaredIn(scope, query.name);
  if (found.length === 0) return found;
  if (query.fromLibrary && !scope.parent) found = found.filter(isOurs);
  if (query.typesOnly) return found.filter((each) => each.kind === 'namespace' || namesType(each));
  // A function or variable hides a class of the same name, as `stat` does.
  return found.length > 1 && !found.every(isTag) ? found.filter((each) => !isTag(each)) : found;
}

function union(first: readonly Meaning[], second: readonly Meaning[]): readonly Meaning[] {
  if (first.length === 0) return second;
  return second.length === 0 ? first : [...new Set([...first, ...second])];
}

function visibleInNamespace(scope: Scope, query: Query): readonly Meaning[] {
  let found = visibleIn(scope, query);
  if (!scope.directives) return found;
  for (const { target, inline } of scope.directives) {
    if (inline) found = union(found, visibleInNamespace(target, query));
  }
  return found;
}

function nominate(scope: Scope, query: Query, nominated: Scope[]): void {
  for (const { target, library, inline } of scope.directives ?? []) {
    if ((query.fromLibrary && !library) || nominated.includes(target)) continue;
    if (!inline) nominated.push(target);
    nominate(target, query, nominated);
  }
}

function encloses(outer: Scope, inner: Scope | undefined): boolean {
  return inner !== undefined && (outer === inner || encloses(outer, inner.parent));
}

export function lookupMember(
  entity: ClassEntity,
  query: Query,
  skipDependentBases = false,
): readonly Meaning[] {
  if (entity.detail.state === 'declared') completeClass(entity);
  let found = visibleIn(entity.scope, query);
  if (found.length > 0 || entity.bases.length === 0) return found;
  for (const base of entity.bases) {
    if (skipDependentBases && entity.detail.dependentBases.includes(base.entity)) continue;
    found = union(found, lookupMember(base.entity, query));
  }
  if (entity.bases.length === 1 || found.length < 2 || !entity.layout?.virtualBases.length) return found;
  // A member of a virtual base is hidden along every path if it is hidden along one.
  const owners = found.flatMap((each) => classOf(each) ?? []);
  return found.filter((each) => {
    const owner = classOf(each);
    return !owner || !owners.some((other) => derivesFrom(other, owner));
  });
}

export function lookupUnqualified(start: Scope, query: Query): readonly Meaning[] {
  const nominated: Scope[] = [];

  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    if (query.skipClasses && scope.kind === 'class') continue;
    if (scope.directives) nominate(scope, query, nominated);
    let found: readonly Meaning[];
    if (scope.kind === 'class' && scope.owner.kind === 'class') {
      found = lookupMember(scope.owner, query, true);
    } else if (scope.kind === 'namespace') {
      found = visibleInNamespace(scope, query);
      // A nominated namespace's names appear in the nearest namespace that holds both it and the directive.
      for (const target of nominated) {
        if (encloses(scope, target)) found = union(found, visibleInNamespace(target, query));
      }
    } else {
      found = visibleIn(scope, query);
    }
    if (found.length > 0) return found;
  }
  return NOTHING;
}

export function lookupQualified(scope: Scope, query: Query): readonly Meaning[] {
  if (scope.kind === 'class' && scope.owner.kind === 'class') return lookupMember(scope.owner, query);
  const found = visibleInNamespace(scope, query);
  if (found.length > 0) return found;
  const nominated: Scope[] = [];
  nominate(scope, query, nominated);
  return nominated.reduce((all, target) => union(all, visibleInNamespace(target, query)), found);
}

export function globalScope(scope: Scope): Scope {
  return scope.parent ? globalScope(scope.parent) : scope;
}

/** Something that our headers declare, by a name such as `std::initializer_list`. */
export function lookupLibrary(scope: Scope, path: string): readonly Meaning[] {
  let found = NOTHING;
  let container: Scope | undefined = globalScope(scope);
  for (const name of path.split('::')) {
    if (!container) return NOTHING;
    found = lookupQualified(container, { name, fromLibrary: true });
    const first = found.at(0);
    container = first?.kind === 'namespace' || first?.kind === 'class' ? first.scope : undefined;
  }
  return found;
}

/** Argument-dependent lookup: the functions in the namespaces of the arguments' types, and their friends. */
export function lookupByArguments(name: string, args: readonly Operand[]): Callable[] {
  const scopes = new Set<Scope>();
  const addNamespaceOf = (entity: Parent): void => {
    if (entity.kind === 'class' && entity.detail.hiddenFriends) scopes.add(entity.detail.hiddenFriends);
    if (entity.kind === 'namespace') scopes.add(entity.scope);
    const around = entity.parent;
    const inline =
      entity.kind === 'namespace' &&
      around?.kind === 'namespace' &&
      around.scope.directives?.some((each) => each.inline && each.target === entity.scope);
    if (around && (entity.kind !== 'namespace' || inline)) addNamespaceOf(around);
  };
  const visit = (type: TemplateArgument): void => {
    if (type.kind === 'pointer' || type.kind === 'reference') visit(type.target);
    else if (type.kind === 'array') visit(type.element);
    else if (type.kind === 'function') [type.result, ...type.parameters].forEach(visit);
    else if (type.kind === 'enum') addNamespaceOf(type.entity);
    else if (type.kind === 'class') {
      [type.entity, ...allBases(type.entity)].forEach(addNamespaceOf);
      type.entity.templateArguments?.forEach(visit);
    }
  };
  for (const operand of args) {
    if (!('type' in operand)) continue;
    if (operand.type.kind === 'class') completeClass(operand.type.entity);
    visit(operand.type);
  }
  const found: Callable[] = [];
  for (const scope of scopes)
    for (const each of visibleInNamespace(scope, { name })) if (isCallable(each)) found.push(each);
  return found;
}
