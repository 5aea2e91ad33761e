// C++ cannot be parsed without knowing which names are types and templates. This table knows only that.
import type { Name, Qualifier } from './ast';

export type NameKind = 'namespace' | 'type' | 'type-template' | 'function' | 'value-template' | 'value';

export interface Entry {
  readonly kind: NameKind;
  /** Where its members are, if we know. */
  readonly scope?: Scope;
  readonly kernel?: boolean;
  /** The class of the same name that this variable or function hides. */
  readonly hidden?: Entry;
}

interface Members {
  readonly names: Map<string, Entry>;
  /** Searched as part of the scope: base classes, and inline or unnamed namespaces. */
  readonly bases: Scope[];
  readonly usings: Scope[];
  /** More bases: the definitions that a digest put off, which are parsed when the scope is first searched. */
  readonly unread: (() => readonly Scope[])[];
}

export interface Scope {
  readonly kind: 'namespace' | 'class' | 'template' | 'block';
  readonly parent: Scope | undefined;
  readonly className: string | undefined;
  readonly owner: NameTable;
  readonly members: Members;
}

export function isType(entry: Entry | undefined): boolean {
  return entry?.kind === 'type' || entry?.kind === 'type-template';
}

const canQualify = (entry: Entry) => entry.kind === 'namespace' || isType(entry);

/** A fork sees its parent's names and never changes them, so the tables of our headers can be shared. */
export class NameTable {
  readonly global: Scope;
  /** Scopes of earlier tables, as later ones changed them. */
  private readonly changed: Map<Scope, Members>;
  private readonly changedHere = new Set<Scope>();
  /** What each name has been as a member of any class, for when the class is not known. */
  private readonly memberKinds: Map<string, readonly NameKind[]>;

  constructor(parent?: NameTable) {
    this.global = parent?.global ?? this.createScope('namespace', undefined);
    this.changed = new Map(parent?.changed);
    this.memberKinds = new Map(parent?.memberKinds);
  }

  createScope(kind: Scope['kind'], parent: Scope | undefined, className?: string): Scope {
    return {
      kind,
      parent,
      className,
      owner: this,
      members: { names: new Map(), bases: [], usings: [], unread: [] },
    };
  }

  declare(scope: Scope, name: string, entry: Entry): void {
    const { names } = this.writable(scope);
    const earlier = names.get(name);
    if (!earlier || canQualify(earlier) === canQualify(entry)) {
      const keepsTemplate = earlier?.kind === 'value-template' && entry.kind === 'function';
      if (!keepsTemplate) names.set(name, earlier?.hidden ? { ...entry, hidden: earlier.hidden } : entry);
    } else {
      names.set(name, canQualify(entry) ? { ...earlier, hidden: entry } : { ...entry, hidden: earlier });
    }
    if (scope.kind === 'class') this.declareMember(name, entry.kind);
  }

  /** A type that `parse` will declare in this table, or add members to. */
  declareUnread(home: Scope, name: string, kind: NameKind, parse: () => unknown): void {
    const scope = this.declaredIn(home, name, true)?.scope ?? this.createScope('class', home, name);
    this.declare(home, name, { kind, scope });
    this.writable(scope).unread.push(() => {
      parse();
      const found = this.declaredIn(home, name, true)?.scope;
      return found ? [found, ...this.membersOf(found).bases] : [];
    });
  }

  declareMember(name: string, kind: NameKind): void {
    const kinds = this.kindsAsMember(name);
    if (!kinds.includes(kind)) this.memberKinds.set(name, [...kinds, kind]);
  }

  addBase(scope: Scope, base: Scope): void {
    if (!this.membersOf(scope).bases.includes(base)) this.writable(scope).bases.push(base);
  }

  addUsing(scope: Scope, namespace: Scope): void {
    if (!this.membersOf(scope).usings.includes(namespace)) this.writable(scope).usings.push(namespace);
  }

  kindsAsMember(name: string): readonly NameKind[] {
    return this.memberKinds.get(name) ?? [];
  }

  /** In this scope alone. */
  declaredIn(scope: Scope, name: string, typesOnly = false): Entry | undefined {
    const entry = this.membersOf(scope).names.get(name);
    return entry && typesOnly && !canQualify(entry) ? entry.hidden : entry;
  }

  /** From a scope outwards. Names that a using-directive brings in never hide a local or a member. */
  lookup(from: Scope, name: string, typesOnly = false): Entry | undefined {
    let usings: readonly Scope[] = [];
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const members = this.membersOf(scope);
      let entry = this.declaredIn(scope, name, typesOnly);
      if (!entry && members.bases.length > 0) entry = this.search(members.bases, name, typesOnly);
      if (entry) return entry;
      if (members.usings.length > 0) usings = [...usings, ...members.usings];
    }
    return usings.length > 0 ? this.search(usings, name, typesOnly) : undefined;
  }

  resolve(from: Scope, { global, qualifiers, last }: Name, typesOnly = false): Entry | undefined {
    return last.kind === 'identifier' ? this.find(from, global, qualifiers, last.text, typesOnly) : undefined;
  }

  /** A name after its qualifiers. Where they lead to a class that we cannot see into, this is a guess. */
  find(from: Scope, global: boolean, qualifiers: readonly Qualifier[], name: string, typesOnly = false) {
    if (!global && qualifiers.length === 0) return this.lookup(from, name, typesOnly);
    const scope = this.qualifiedScope(from, global, qualifiers);
    const entry = scope && this.search([scope], name, typesOnly);
    return entry || scope?.kind === 'namespace' ? entry : this.guess(name);
  }

  qualifiedScope(from: Scope, global: boolean, qualifiers: readonly Qualifier[]): Scope | undefined {
    let scope = global ? this.global : undefined;
    for (const qualifier of qualifiers) {
      if (qualifier.kind !== 'identifier') return undefined;
      const entry = scope
        ? this.search([scope], qualifier.text, true)
        : this.lookup(from, qualifier.text, true);
      scope = entry?.scope;
      if (!scope) return undefined;
    }
    return scope;
  }

  private guess(name: string): Entry | undefined {
    const entries = this.kindsAsMember(name).map((kind): Entry => ({ kind }));
    if (entries.some(isType) && !entries.every(isType)) return undefined;
    return entries.find((entry) => entry.kind.endsWith('template')) ?? entries[0];
  }

  /** Breadth first; a class template may have itself as a base. */
  private search(roots: readonly Scope[], name: string, typesOnly: boolean): Entry | undefined {
    const scopes = new Set(roots);
    for (const scope of scopes) {
      const entry = this.declaredIn(scope, name, typesOnly);
      if (entry) return entry;
      const { bases, usings, unread } = this.membersOf(scope);
      for (const read of unread) for (const base of read()) scopes.add(base);
      for (const base of bases) scopes.add(base);
      for (const namespace of usings) scopes.add(namespace);
    }
    return undefined;
  }

  private membersOf(scope: Scope): Members {
    return scope.owner === this ? scope.members : (this.changed.get(scope) ?? scope.members);
  }

  private writable(scope: Scope): Members {
    if (scope.owner !== this && !this.changedHere.has(scope)) {
      const { names, bases, usings, unread } = this.membersOf(scope);
      this.changed.set(scope, {
        names: new Map(names),
        bases: [...bases],
        usings: [...usings],
        unread: [...unread],
      });
      this.changedHere.add(scope);
    }
    return this.membersOf(scope);
  }
}
