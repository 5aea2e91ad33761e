import type * as ast from '../../parse/ast';
import { isolated } from '../checker';
import { declare } from '../declarations/declare';
import type { ClassEntity, Parent } from '../model';
import { lookupName, resolveQualifiers } from '../names/resolve';
import { append } from '../names/scope';
import type { Scope } from '../names/scope';
import { DESTRUCTOR, keyOf } from '../names/symbols';
import { keyOfList } from '../types/relations';
import { bindParameters, flatten, patternScope, placeholdersFor, resolveArguments } from './arguments';
import { patternOf } from './instances';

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

function templateQualifier(name: ast.Name): number {
  return name.qualifiers.findIndex((part) => part.kind === 'identifier' && part.templateArguments);
}

/** Whether the outermost `template <...>` belongs to a class in the name, as in `Box<T>::get`. */
export function isMemberOfTemplate(scope: Scope, node: ast.TemplateDeclaration, name: ast.Name): boolean {
  // Inside a template scope, that class has already been given its arguments.
  if (templateQualifier(name) < 0 || scope.kind === 'template') return false;
  if (node.parameters.length === 0) return true;
  return resolveQualifiers(patternScope({ parameters: node.parameters, scope }), name) === 'dependent';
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

function give({ scope, node, name }: OutOfLineMember, owner: ClassEntity): void {
  const position = templateQualifier(name);
  const part = name.qualifiers.at(position);
  if (
    node.kind !== 'template' ||
    node.parameters.length === 0 ||
    position < 0 ||
    part?.kind !== 'identifier'
  ) {
    if (resolveQualifiers(scope, name) === owner.scope) declare(scope, node, { late: true });
    return;
  }
  const found = lookupName(
    scope,
    { ...name, qualifiers: name.qualifiers.slice(0, position), last: part },
    true,
  );
  const template = typeof found === 'string' ? undefined : found.meanings.at(0);
  let instance: Parent | undefined = owner;
  while (instance?.kind === 'class' && instance.detail.template !== template) instance = instance.parent;
  if (template?.kind !== 'class-template' || instance?.kind !== 'class' || !instance.detail.chosen) return;
  const { specialization, args } = instance.detail.chosen;
  const header = { parameters: node.parameters, scope };
  const written = resolveArguments(patternScope(header), part.templateArguments ?? []);
  const pattern = specialization
    ? patternOf(template, specialization)
    : flatten(placeholdersFor(template.headers[0].parameters));
  if (
    args.length !== node.parameters.length ||
    keyOfList(written) !== keyOfList(pattern.slice(0, written.length))
  )
    return;
  const bound = bindParameters(header, args);
  if (resolveQualifiers(bound, name) === owner.scope) declare(bound, node.declaration, { late: true });
}
