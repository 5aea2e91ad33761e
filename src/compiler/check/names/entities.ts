import type { Span } from '../../../ir/span';
import type { Checker, Unit } from '../checker';
import { INT } from '../model';
import type {
  ClassEntity,
  EnumEntity,
  FieldEntity,
  FunctionEntity,
  FunctionType,
  NamespaceEntity,
  Parent,
  Type,
  VariableEntity,
} from '../model';
import { childScope, inLibrary } from './scope';
import type { Scope } from './scope';

/** What every named thing has. */
export function identity(scope: Scope, name: string, span: Span) {
  return { id: scope.checker.nextId++, name, span, parent: scope.owner, library: inLibrary(scope, span) };
}

export function createGlobalScope(checker: Checker, unit: Unit, span: Span): Scope {
  const owner: NamespaceEntity = {
    kind: 'namespace',
    id: checker.nextId++,
    name: '',
    span,
    library: true,
    get scope() {
      return scope;
    },
  };
  const scope: Scope = {
    kind: 'namespace',
    parent: undefined,
    checker,
    unit,
    owner,
    frame: undefined,
    self: undefined,
    dependent: false,
    continuesParent: false,
    names: new Map(),
    pending: undefined,
    directives: undefined,
  };
  return scope;
}

export function createNamespace(parent: Scope, name: string, span: Span): NamespaceEntity {
  const scope = childScope(parent, 'namespace');
  return (scope.owner = { kind: 'namespace', ...identity(parent, name, span), scope });
}

export function createEnum(
  parent: Scope,
  name: string,
  span: Span,
  scoped: boolean,
  fixed: boolean,
): EnumEntity {
  const scope = childScope(parent, 'enum');
  return (scope.owner = {
    kind: 'enum',
    ...identity(parent, name, span),
    scope,
    scoped,
    fixed,
    underlying: INT,
    enumerators: [],
  });
}

export function createClass(parent: Scope, name: string, span: Span, key: ClassEntity['key']): ClassEntity {
  const scope = childScope(parent, 'class');
  return (scope.owner = {
    kind: 'class',
    ...identity(parent, name, span),
    key,
    scope,
    bases: [],
    fields: [],
    virtuals: [],
    detail: {
      state: 'declared',
      lazy: inLibrary(parent, span) || isInsideTemplate(parent.owner),
      broken: false,
      final: false,
      dependentBases: [],
      friendNames: new Set(),
      fieldInitializers: new Map(),
      anonymous: name === '',
    },
  });
}

export function isInsideTemplate(entity: Parent | undefined): boolean {
  if (!entity || entity.kind === 'namespace') return false;
  return (
    (entity.kind !== 'enum' && entity.templateArguments !== undefined) || isInsideTemplate(entity.parent)
  );
}

export function createField(
  parent: ClassEntity,
  name: string,
  span: Span,
  type: Type,
  mutable = false,
): FieldEntity {
  return { kind: 'field', ...identity(parent.scope, name, span), parent, type, mutable, offset: 0 };
}

// Variables and functions are made by the thousand. Listing every field, with no spread, gives each kind one
// hidden class, which makes the whole checker markedly faster.

export function createVariable(
  scope: Scope,
  name: string,
  span: Span,
  type: Type,
  storage: VariableEntity['storage'],
  parent = scope.owner,
): VariableEntity {
  return {
    kind: 'variable',
    id: scope.checker.nextId++,
    name,
    span,
    parent,
    library: inLibrary(scope, span),
    access: undefined,
    attributes: undefined,
    type,
    storage,
    memory: undefined,
    defined: true,
    constexpr: false,
    internal: false,
    hidden: false,
    templateArguments: undefined,
    uses: 0,
    detail: {
      unit: scope.unit,
      initializer: undefined,
      initialize: undefined,
      constant: undefined,
      listed: false,
      inline: false,
    },
  };
}

export function createHiddenVariable(scope: Scope, name: string, span: Span, type: Type): VariableEntity {
  const variable = createVariable(scope, name, span, type, scope.frame ? 'automatic' : 'static');
  variable.hidden = variable.internal = true;
  return variable;
}

export function createFunction(
  scope: Scope,
  name: string,
  span: Span,
  type: FunctionType,
  role: FunctionEntity['role'],
  parent = scope.owner,
): FunctionEntity {
  return {
    kind: 'function',
    id: scope.checker.nextId++,
    name,
    span,
    parent,
    library: inLibrary(scope, span),
    access: undefined,
    attributes: undefined,
    type,
    role,
    space: 'host',
    inferredSpace: false,
    synthesized: false,
    constexpr: false,
    inline: false,
    noexcept: false,
    externC: false,
    internal: false,
    virtualSlot: undefined,
    pure: false,
    templateArguments: undefined,
    uses: 0,
    detail: {
      unit: scope.unit,
      declaredAt: span,
      definition: undefined,
      synthesize: undefined,
      template: undefined,
      specialized: false,
      defaults: [],
      parameterNames: [],
      explicit: false,
      deleted: false,
      virtual: false,
      final: false,
      implicit: false,
      spaceWritten: false,
      defaulted: false,
      special: undefined,
      verdict: undefined,
      replacesLibrary: false,
      state: 'unused',
      body: undefined,
      origin: undefined,
      depth: 0,
    },
  };
}

/** A member that the compiler writes, which runs wherever its caller does. */
export function createSynthesized(
  owner: ClassEntity,
  name: string,
  type: FunctionType,
  role: FunctionEntity['role'],
): FunctionEntity {
  const entity = createFunction(owner.scope, name, owner.span, type, role);
  return Object.assign(entity, {
    space: 'both',
    inferredSpace: true,
    synthesized: true,
    constexpr: true,
    inline: true,
    access: 'public',
  } satisfies Partial<FunctionEntity>);
}

export function classOf({ parent }: { readonly parent?: Parent }): ClassEntity | undefined {
  return parent?.kind === 'class' ? parent : undefined;
}

/** The nearest namespace or class around an entity. */
export function scopeAround({ parent }: Parent): Scope {
  if (!parent) throw new Error('The global namespace has nothing around it');
  return parent.kind === 'function' ? scopeAround(parent) : parent.scope;
}
