import { append } from '../../append';
import type * as ast from '../../parse/ast';
import { isolated } from '../checker';
import { declare } from '../declarations/declare';
import type { ClassEntity, Parent } from '../model';
import { lookupName, resolveQualifiers } from '../names/resolve';
import type { Scope } from '../names/scope';
import { DESTRUCTOR, keyOf } from '../names/symbols';
import type { TemplateHeader } from '../names/symbols';
import { keyOfList } from '../types/relations';
import { bindParameters, flatten, patternScope, placeholdersFor, resolveArguments } from './arguments';
import { patternOf } from './instances';
import { mentionsOf } from './packs';

/** A member of a class template, or of one of our classes, that is defined outside it. */
export interface OutOfLineMember {
  readonly scope: Scope;
  readonly node: ast.Declaration;
  readonly name: ast.Name;
  /** The classes that it has been given to. */
  readonly given: Set<ClassEntity>;
}

/** The name that a declaration of one thing introduces. */
export function declaredName(node: ast.Declaration): ast.Name | undefined {
  if (node.kind === 'template') return declaredName(node.declaration);
  if (node.kind === 'function') return node.declarator.name;
  if (node.kind !== 'simple') return undefined;
  if (node.declarators.length > 0) return node.declarators[0].declarator.name;
  const { type } = node.specifiers;
  return type?.kind === 'class' || type?.kind === 'elaborated' ? type.name : undefined;
}

/** Whether the outermost `template <...>` belongs to a class in the name, as in `Box<T>::get`. */
export function isMemberOfTemplate(
  scope: Scope,
  { parameters }: ast.TemplateDeclaration,
  name: ast.Name,
): boolean {
  const owners = name.qualifiers.filter((part) => part.kind === 'identifier' && part.templateArguments);
  // Inside a template scope, those classes have already been given their arguments.
  return (
    scope.kind !== 'template' &&
    owners.some((part) => parameters.length === 0 || mentionsParameter(part, parameters))
  );
}

export function rememberOutOfLine(scope: Scope, node: ast.Declaration, name: ast.Name): void {
  append(scope.unit.outOfLine, keyOf(name.last), { scope, node, name, given: new Set() });
}

/** Declares the definitions that wait for a member of this name. */
export function applyOutOfLine(
  member: { readonly name: string; readonly parent?: Parent },
  key = member.name,
): void {
  const owner = member.parent;
  if (owner?.kind !== 'class') return;
  for (const waiting of owner.scope.unit.outOfLine.get(key.startsWith('~') ? DESTRUCTOR : key) ?? []) {
    if (waiting.given.has(owner)) continue;
    waiting.given.add(owner);
    isolated(owner.scope.checker, () => give(waiting, owner));
  }
}

/** The template instances around a member, outermost first. */
function instancesAround(entity: Parent | undefined): ClassEntity[] {
  if (entity?.kind !== 'class') return [];
  return [...instancesAround(entity.parent), ...(entity.detail.chosen ? [entity] : [])];
}

/** Binds one `template <...>` to an instance's arguments, if the qualifier at `position` describes that instance. */
function bindTo(
  header: TemplateHeader,
  name: ast.Name,
  position: number,
  { detail }: ClassEntity,
): Scope | undefined {
  const part = name.qualifiers[position];
  const { template, chosen } = detail;
  if (part.kind !== 'identifier' || !template || chosen?.args.length !== header.parameters.length)
    return undefined;
  const found = lookupName(
    header.scope,
    { ...name, qualifiers: name.qualifiers.slice(0, position), last: part },
    true,
  );
  if (typeof found === 'string' || !found.meanings.includes(template)) return undefined;
  const written = resolveArguments(patternScope(header), part.templateArguments ?? []);
  const pattern = chosen.specialization
    ? patternOf(template, chosen.specialization)
    : flatten(placeholdersFor(template.headers[0].parameters));
  return keyOfList(written) === keyOfList(pattern.slice(0, written.length))
    ? bindParameters(header, chosen.args)
    : undefined;
}

function give(member: OutOfLineMember, owner: ClassEntity): void {
  const { name } = member;
  const instances = instancesAround(owner);
  let { scope, node } = member;
  for (const [position, part] of name.qualifiers.entries()) {
    if (part.kind !== 'identifier' || !part.templateArguments) continue;
    const instance = instances.shift();
    // An explicit specialisation takes no `template <...>` of its own.
    if (node.kind !== 'template' || node.parameters.length === 0 || !mentionsParameter(part, node.parameters))
      continue;
    const bound = instance && bindTo({ parameters: node.parameters, scope }, name, position, instance);
    if (!bound) return;
    [scope, node] = [bound, node.declaration];
  }
  if (resolveQualifiers(scope, name) === owner.scope) declare(scope, node, { late: true });
}

function mentionsParameter(part: ast.Qualifier, parameters: readonly ast.TemplateParameter[]): boolean {
  const words = mentionsOf(part).all;
  return parameters.some(({ name }) => name && words.has(name.text));
}
