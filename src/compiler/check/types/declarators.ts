import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { limitSignature } from '../bulk';
import { readAttributes } from '../declarations/attributes';
import { convertScalar } from '../expressions/build';
import { checkIntegral, evaluateWritten, notConstant } from '../expressions/constants';
import { ERROR, pointerTo, qualified, referenceTo, sizeOf, unqualified, UNSIGNED_LONG } from '../model';
import type { FunctionType, LocalDefinition, Type, VariableEntity } from '../model';
import { createHiddenVariable, createVariable } from '../names/entities';
import { addName, childScope, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { keyOf } from '../names/symbols';
import { error, failType, quote, warn } from '../report';
import { dependentValue } from '../templates/arguments';
import { expandPack } from '../templates/packs';
import { decayed, dependent, isDependent } from './relations';
import { qualifiersFrom, resolveSpecifiers, resolveTypeId, resolveTypeName } from './resolve';

/** `lengths`, where variable-length arrays are allowed, receives the hidden locals that hold their lengths. */
export function applyDerivations(
  scope: Scope,
  base: Type,
  derivations: readonly ast.Derivation[],
  lengths?: LocalDefinition[],
): Type {
  let type = base;
  for (const derivation of derivations) {
    if (derivation.kind === 'function') type = resolveSignature(scope, type, derivation).type;
    else if (type.kind !== 'error') type = derive(scope, type, derivation, lengths);
  }
  return type;
}

function derive(
  scope: Scope,
  type: Type,
  node: Exclude<ast.Derivation, ast.FunctionDerivation>,
  lengths?: LocalDefinition[],
): Type {
  const invalid = (what: string) =>
    failType(scope, node.span, 'invalid-type', `there is no such thing as ${what} ${quote(type)}`);
  switch (node.kind) {
    case 'pointer':
      return type.kind === 'reference'
        ? invalid('a pointer to')
        : qualified(pointerTo(type), qualifiersFrom(node.cv));
    case 'reference':
      return type.kind === 'void' ? invalid('a reference to') : referenceTo(type, node.rvalue);
    case 'member-pointer': {
      const owner = unqualified(resolveTypeName(scope, node.owner));
      if (owner.kind === 'error') return owner;
      if (owner.kind !== 'class' && owner.kind !== 'dependent')
        return failType(scope, node.span, 'invalid-type', `${quote(owner)} is not a class`);
      return { kind: 'member-pointer', cv: qualifiersFrom(node.cv), owner, target: type };
    }
    case 'array':
      if (type.kind === 'void' || type.kind === 'reference' || type.kind === 'function')
        return invalid('an array of');
      if (type.kind === 'array' && type.length === undefined && !type.runtimeLength) {
        return failType(
          scope,
          node.span,
          'incomplete-type',
          'only the first dimension of an array may be left empty',
          {
            help: 'Give the length of each row, as in `int a[][4]`, or use a flat array and index it with `row * width + column`.',
          },
        );
      }
      return node.size ? arrayOf(scope, type, node.size, lengths) : { kind: 'array', cv: 0, element: type };
  }
}

function arrayOf(scope: Scope, element: Type, size: ast.Expression, lengths?: LocalDefinition[]): Type {
  const pattern = dependentValue(scope, size);
  if (pattern) return dependent({ form: 'array', element, length: pattern });
  const value = checkIntegral(scope, size, 'the length of an array');
  if (value.kind === 'error') return ERROR;
  const constant = evaluateWritten(scope, value);
  if (constant.kind === 'integer') {
    const length = Number(constant.value);
    if (length < 0 || (length === 0 && scope.checker.trap))
      return failType(scope, size.span, 'invalid-array-length', `an array cannot have ${length} elements`);
    if (length * Math.max(1, sizeOf(element)) > Number.MAX_SAFE_INTEGER)
      return failType(scope, size.span, 'invalid-array-length', 'this array is too large');
    return { kind: 'array', cv: 0, element, length };
  }
  if (!lengths) {
    notConstant(
      scope,
      size.span,
      'the length of this array',
      constant,
      'Use a `constexpr` or `#define` length, or allocate the array at run time.',
    );
    return ERROR;
  }
  const runtimeLength = createHiddenVariable(scope, 'length', size.span, UNSIGNED_LONG);
  lengths.push({ variable: runtimeLength, initializer: convertScalar(value, UNSIGNED_LONG) });
  return { kind: 'array', cv: 0, element, runtimeLength };
}

export interface ResolvedParameter {
  readonly variable: VariableEntity;
  readonly node: ast.Parameter;
}

export interface Signature {
  readonly type: FunctionType;
  readonly parameters: readonly ResolvedParameter[];
}

/** `self` is the class of a member function, which its trailing return type may use. */
export function resolveSignature(
  outer: Scope,
  declaredResult: Type,
  node: ast.FunctionDerivation,
  self?: Type,
): Signature {
  const scope = childScope(outer, 'parameters');
  const thisCv = qualifiersFrom(node.cv);
  if (self) scope.self = qualified(self, thisCv);
  const parameters = declareParameters(scope, node.parameters);
  let result = declaredResult;
  // Substitution stops at its first failure, so that what follows cannot cause a hard error.
  if (node.trailingReturn)
    result = scope.checker.trap?.failure ? ERROR : resolveTypeId(scope, node.trailingReturn);
  if (result.kind === 'array' || result.kind === 'function') {
    result = failType(scope, node.span, 'invalid-type', `a function cannot return ${quote(result)}`, {
      help: 'Return a pointer or a struct instead.',
    });
  }
  const types = parameters.map(({ variable }) => unqualified(variable.type));
  limitSignature([result, ...types]);
  return {
    type: {
      kind: 'function',
      cv: 0,
      result,
      parameters: types,
      variadic: node.variadic,
      thisCv,
      thisRef: node.refQualifier,
    },
    parameters,
  };
}

export function declareParameters(scope: Scope, nodes: readonly ast.Parameter[]): ResolvedParameter[] {
  const parameters: ResolvedParameter[] = [];
  for (const node of nodes) {
    const { declarator, specifiers } = node;
    const name = declarator.name ? keyOf(declarator.name.last) : '';
    const span = declarator.name?.span ?? node.span;
    const typeIn = (inner: Scope) =>
      adjustParameter(
        inner,
        span,
        applyDerivations(inner, resolveSpecifiers(inner, specifiers), declarator.derivations),
      );
    const types = declarator.pack
      ? expandPack(scope, node, typeIn, (of) => dependent({ form: 'expansion', of }))
      : [typeIn(scope)];
    if (types[0]?.kind === 'void') {
      if (nodes.length === 1 && name === '' && !scope.checker.trap) break;
      types[0] = failType(scope, span, 'invalid-type', 'a parameter cannot have the type `void`');
    }
    const ignored =
      specifiers.keywords.get('__shared__') ??
      specifiers.keywords.get('__constant__') ??
      specifiers.keywords.get('__device__');
    if (ignored)
      warn(scope, ignored, 'ignored-qualifier', 'a memory space is ignored on a parameter', {
        help: 'A plain pointer can point into any memory space.',
      });
    const items = types.map((type) => createVariable(scope, name, span, type, 'parameter'));
    const attributes = readAttributes(scope, specifiers.attributes, declarator.attributes);
    const outermost = declarator.derivations.at(-1);
    const restrict = outermost?.kind === 'pointer' && outermost.cv.restrict;
    for (const variable of items)
      parameters.push({ variable: Object.assign(variable, { attributes, restrict }), node });
    if (name === '') continue;
    if (scope.names.has(name)) error(scope, span, 'redefinition', `two parameters are named \`${name}\``);
    else
      addName(
        scope,
        name,
        declarator.pack ? { kind: 'variable-pack', name, span, library: false, items } : items[0],
      );
    if (!declarator.pack && scope.frame?.function === scope.owner) observeName(scope, span, items[0]);
  }
  return parameters;
}

function adjustParameter(scope: Scope, span: Span, type: Type): Type {
  if (!scope.dependent && isDependent(type)) {
    return failType(scope, span, 'invalid-auto', 'in C++17 only a lambda may have an `auto` parameter', {
      help: 'Make the function a template: `template <class T>`.',
    });
  }
  const decays =
    type.kind === 'array' ||
    type.kind === 'function' ||
    (type.kind === 'dependent' && type.pattern.form === 'array');
  return decays ? decayed(type) : type;
}
