import type { Span } from '../../../ir/span';
import { qualifiedName } from '../model';
import type { BaseClass, ClassEntity, Parent } from '../model';
import { classOf } from '../names/entities';
import { inLibrary } from '../names/scope';
import type { Scope } from '../names/scope';
import { namesType } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { declaredHere, error } from '../report';
import { allBases, derivesFrom, routesTo } from './hierarchy';

function surroundings(scope: Scope): Parent[] {
  const around: Parent[] = [];
  for (
    let entity: Parent | undefined = scope.owner;
    entity && entity.kind !== 'namespace';
    entity = entity.parent
  )
    around.push(entity);
  return around;
}

function isMemberOrFriend(around: readonly Parent[], entity: ClassEntity): boolean {
  return around.some((each) => each === entity || entity.detail.friendNames.has(each.name));
}

function mayUseProtected(around: readonly Parent[], owner: ClassEntity): boolean {
  return (
    isMemberOrFriend(around, owner) ||
    around.some((each) => each.kind === 'class' && derivesFrom(each, owner))
  );
}

/** Our own headers are trusted, except where a trait or SFINAE asks the question on the student's behalf. */
function isTrusted(scope: Scope, span: Span): boolean {
  return !scope.checker.trap && inLibrary(scope, span);
}

export function isRouteOpen(
  scope: Scope,
  span: Span,
  derived: ClassEntity,
  route: readonly BaseClass[],
): boolean {
  if (route.every(({ access }) => access === 'public') || isTrusted(scope, span)) return true;
  const around = surroundings(scope);
  return route.every(({ access }, index) => {
    const heir = index === 0 ? derived : route[index - 1].entity;
    return (
      access === 'public' ||
      (access === 'protected' ? mayUseProtected(around, heir) : isMemberOrFriend(around, heir))
    );
  });
}

/** `naming` is the class through which the member is reached. */
export function checkAccess(scope: Scope, span: Span, member: Meaning, naming?: ClassEntity): void {
  if (member.kind === 'binding' || !member.access) return;
  const owner = classOf(member);
  const through = naming ?? owner;
  if (!owner || !through || (member.access === 'public' && through === owner) || isTrusted(scope, span))
    return;
  // A declaration may name a private type before the scope that makes it accessible is known.
  if (namesType(member) && !scope.frame && !scope.checker.trap) return;
  checkAccessThrough(scope, span, member, owner, through);
}

function checkAccessThrough(
  scope: Scope,
  span: Span,
  member: Exclude<Meaning, { kind: 'binding' }>,
  owner: ClassEntity,
  through: ClassEntity,
): void {
  const heirs = [through, ...allBases(through)].filter((each) => derivesFrom(each, owner));
  if (heirs.some(({ scope: members }) => [...members.names.values()].some((each) => each.includes(member))))
    return;
  const around = surroundings(scope);
  const allowed =
    member.access === 'public' ||
    (member.access === 'private'
      ? isMemberOrFriend(around, owner)
      : mayUseProtected(around, owner) || heirs.some((heir) => isMemberOrFriend(around, heir)));
  if (!allowed) {
    error(
      scope,
      span,
      'inaccessible',
      `\`${qualifiedName(member)}\` is ${member.access}, so it cannot be used here`,
      {
        ...declaredHere(
          member,
          owner.key === 'class' && member.access === 'private'
            ? 'Members of a `class` are private until a `public:` label.'
            : undefined,
        ),
        help: member.library ? undefined : 'Make it public, or reach it through a public member function.',
      },
    );
  } else if (
    heirs.length > 0 &&
    !routesTo(through, owner).some((route) => isRouteOpen(scope, span, through, route))
  ) {
    error(
      scope,
      span,
      'inaccessible',
      `\`${qualifiedName(member)}\` cannot be used here, because \`${through.name}\` does not inherit it publicly`,
      { help: `Write \`: public ${owner.name}\`.` },
    );
  }
}

/** A derived class may use a protected member only in objects of its own type, not in any object of the base. */
export function checkProtectedObject(scope: Scope, span: Span, member: Meaning, object: ClassEntity): void {
  const owner = classOf(member);
  if (member.access !== 'protected' || !owner || isTrusted(scope, span)) return;
  const around = surroundings(scope);
  const lineage = [object, ...allBases(object)].filter((each) => each === owner || derivesFrom(each, owner));
  if (lineage.some((each) => isMemberOrFriend(around, each)) || !mayUseProtected(around, owner)) return;
  if (lineage.some((each) => each !== owner && each.scope.names.get(member.name)?.includes(member))) return;
  error(
    scope,
    span,
    'inaccessible',
    `\`${qualifiedName(member)}\` is protected, so a derived class can use it only in objects of its own type`,
    declaredHere(member),
  );
}
