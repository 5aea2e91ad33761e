import { append } from '../../append';
import type { Span } from '../../../ir/span';
import { isolated } from '../checker';
import type { Checker, Unit } from '../checker';
import type { Parent, Type } from '../model';
import type { Frame } from './details';
import type { Meaning } from './symbols';

/** Makes a declaration, given which of its names was looked up. */
export type Deferred = (name: string) => void;

export interface Scope {
  /** An `expansion` scope gives packs one element each. */
  readonly kind: 'namespace' | 'class' | 'enum' | 'template' | 'parameters' | 'block' | 'expansion';
  parent: Scope | undefined;
  readonly checker: Checker;
  readonly unit: Unit;
  /** The nearest namespace, class, enumeration or function. */
  owner: Parent;
  frame: Frame | undefined;
  /** The type of `*this`. */
  self: Type | undefined;
  /** Template parameters stand for themselves here, so types come out as patterns. */
  dependent: boolean;
  /** The body of a function or a loop, which may not declare again what its heading does. */
  continuesParent: boolean;
  readonly names: Map<string, Meaning[]>;
  /** Declarations that are made only when their name is first looked up. */
  pending: Map<string, Deferred[]> | undefined;
  /** From `using namespace`. An inline or unnamed namespace is also a part of this one. */
  directives: { readonly target: Scope; readonly library: boolean; readonly inline: boolean }[] | undefined;
}

export function childScope(parent: Scope, kind: Scope['kind']): Scope {
  const local = kind !== 'namespace' && kind !== 'class';
  return {
    kind,
    parent,
    checker: parent.checker,
    unit: parent.unit,
    owner: parent.owner,
    frame: local ? parent.frame : undefined,
    self: local ? parent.self : undefined,
    dependent: parent.dependent,
    continuesParent: false,
    names: new Map(),
    pending: undefined,
    directives: undefined,
  };
}

export function blockScope(parent: Scope, span: Span, continuesParent = false): Scope {
  const scope = childScope(parent, 'block');
  scope.continuesParent = continuesParent;
  observeScope(scope, span);
  return scope;
}

export function observeScope(scope: Scope, span: Span): void {
  if (scope.checker.observer && !inLibrary(scope, span)) scope.checker.observer.onScope(span, scope);
}

export function observeName(scope: Scope, span: Span, meaning: Meaning): void {
  if (scope.checker.observer && !inLibrary(scope, span)) scope.checker.observer.onName(span, meaning);
}

export function inLibrary(scope: Scope, span: Span): boolean {
  return scope.checker.files[span.file].library;
}

export function addName(scope: Scope, name: string, meaning: Meaning): void {
  append(scope.names, name, meaning);
}

export function defer(scope: Scope, name: string, declare: Deferred): void {
  append((scope.pending ??= new Map<string, Deferred[]>()), name, declare);
}

export const NOTHING: readonly Meaning[] = [];

/** What this one scope declares under a name. */
export function declaredIn(scope: Scope, name: string): readonly Meaning[] {
  const pending = scope.pending?.get(name);
  if (pending) makePending(scope, name, pending);
  return scope.names.get(name) ?? NOTHING;
}

function makePending(scope: Scope, name: string, pending: readonly Deferred[]): void {
  scope.pending?.delete(name);
  isolated(scope.checker, () => pending.forEach((declare) => declare(name)));
}

export function enclosingNamespace(scope: Scope): Scope {
  return scope.kind === 'namespace' || !scope.parent ? scope : enclosingNamespace(scope.parent);
}

/** The scope that receives a declaration written in this one. */
export function declaringScope(scope: Scope): Scope {
  const transparent = scope.kind === 'template' || scope.kind === 'expansion';
  return transparent && scope.parent ? declaringScope(scope.parent) : scope;
}

/** The scope for what follows a qualified declarator: `target`, and the template parameters written before it. */
export function reenter(written: Scope, target: Scope): Scope {
  if (written.kind !== 'template' || !written.parent) return target;
  return {
    ...childScope(reenter(written.parent, target), 'template'),
    names: written.names,
    dependent: written.dependent,
  };
}
