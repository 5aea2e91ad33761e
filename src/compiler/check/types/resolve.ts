import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { declareClass, resolveElaborated } from '../classes/declare';
import { declareEnum } from '../declarations/enums';
import { checkExpression, checkTypeOrExpression } from '../expressions/expression';
import * as model from '../model';
import { classType, CONST, ERROR, qualified, referenceTo, VOLATILE } from '../model';
import type { Expression, Qualifiers, Type } from '../model';
import { lookupUnqualified } from '../names/lookup';
import { chooseMeaning, lookupName } from '../names/resolve';
import { inLibrary } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, isType, keyOf, templateArgumentsOf } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { declaredHere, failType, quote } from '../report';
import { resolveArguments } from '../templates/arguments';
import { instantiateType, typeTemplateOf } from '../templates/instances';
import { applyDerivations } from './declarators';
import { AUTO, DECLTYPE_AUTO, dependent, OPAQUE } from './relations';

const BUILTIN_TYPES: Readonly<Record<ast.BuiltinTypeName, Type>> = {
  void: model.VOID,
  bool: model.BOOL,
  char: model.CHAR,
  'signed char': model.SIGNED_CHAR,
  'unsigned char': model.UNSIGNED_CHAR,
  wchar_t: model.WCHAR,
  char16_t: model.CHAR16,
  char32_t: model.CHAR32,
  short: model.SHORT,
  'unsigned short': model.UNSIGNED_SHORT,
  int: model.INT,
  'unsigned int': model.UNSIGNED,
  long: model.LONG,
  'unsigned long': model.UNSIGNED_LONG,
  'long long': model.LONG_LONG,
  'unsigned long long': model.UNSIGNED_LONG_LONG,
  __int128: model.INT128,
  'unsigned __int128': model.UNSIGNED_INT128,
  float: model.FLOAT,
  double: model.DOUBLE,
  'long double': model.LONG_DOUBLE,
};

export function builtinType(name: ast.BuiltinTypeName): Type {
  return BUILTIN_TYPES[name];
}

export function qualifiersFrom(cv: ast.CvQualifiers): Qualifiers {
  return (cv.const ? CONST : 0) | (cv.volatile ? VOLATILE : 0);
}

export function resolveTypeId(scope: Scope, node: ast.TypeId, deducible = false): Type {
  return applyDerivations(scope, resolveSpecifiers(scope, node.specifiers, deducible), node.derivations);
}

/** Where `deducible`, a class template may be named without arguments, and comes out as a pattern. */
export function resolveSpecifiers(scope: Scope, { type, keywords }: ast.Specifiers, deducible = false): Type {
  const cv = (keywords.has('const') ? CONST : 0) | (keywords.has('volatile') ? VOLATILE : 0);
  return type ? qualified(resolveSpecifier(scope, type, deducible), cv) : model.VOID;
}

export function resolveSpecifier(scope: Scope, node: ast.TypeSpecifier, deducible = false): Type {
  switch (node.kind) {
    case 'builtin':
      return BUILTIN_TYPES[node.name];
    case 'named':
      return resolveTypeName(scope, node.name, deducible);
    case 'elaborated':
      return resolveElaborated(scope, node);
    case 'class':
      return declareClass(scope, node);
    case 'enum':
      return declareEnum(scope, node);
    case 'auto':
      return AUTO;
    case 'decltype-auto':
      return DECLTYPE_AUTO;
    case 'decltype':
      return resolveDecltype(scope, node.expression);
    case 'typeof': {
      if (scope.dependent) return OPAQUE;
      const operand = unevaluated(scope.checker, () => checkTypeOrExpression(scope, node.operand));
      return 'category' in operand ? operand.type : operand;
    }
    case 'underlying-type': {
      const type = resolveTypeId(scope, node.type);
      if (type.kind === 'enum') return type.entity.underlying;
      if (type.kind === 'dependent') return OPAQUE;
      return type.kind === 'error'
        ? type
        : failType(scope, node.span, 'invalid-type', `${quote(type)} is not an enumeration`);
    }
    case 'error':
      return ERROR;
  }
}

export function resolveTypeName(scope: Scope, name: ast.Name, deducible = false, typesOnly = false): Type {
  const found = lookupName(scope, name, typesOnly);
  if (typeof found === 'string') return found === 'error' ? ERROR : OPAQUE;
  if (found.meanings.length === 0) {
    reportUnknown(scope, name.last, found.container, 'type');
    return ERROR;
  }
  const [first] = found.meanings;
  const meaning =
    first.kind === 'function' || first.kind === 'function-template'
      ? first
      : chooseMeaning(scope, name.last, found.meanings, found.container);
  return typeOfMeaning(scope, meaning, name.last, deducible);
}

export function typeOfMeaning(scope: Scope, meaning: Meaning, part: ast.NamePart, deducible = false): Type {
  // Its use has been reported, and what stands behind the name is only a placeholder.
  if (meaning.attributes?.unsupported !== undefined) return ERROR;
  const written = templateArgumentsOf(part);
  if (written) {
    const args = resolveArguments(scope, written);
    const template = typeTemplateOf(meaning);
    if (template) return instantiateType(scope, template, args, part.span);
    if (meaning.kind === 'binding' && meaning.value.kind === 'dependent')
      return dependent({ form: 'instance', head: meaning.value, args });
    return failType(
      scope,
      part.span,
      'not-a-template',
      `\`${meaning.name}\` is not a class template, so it takes no \`<...>\``,
      declaredHere(meaning),
    );
  }
  if (meaning.kind === 'alias') return meaning.type;
  if (meaning.kind === 'class') return classType(meaning);
  if (meaning.kind === 'enum') return { kind: 'enum', cv: 0, entity: meaning };
  if (meaning.kind === 'binding' && isType(meaning.value)) return meaning.value;
  const template = typeTemplateOf(meaning);
  if (template?.kind === 'class-template' && deducible)
    return dependent({ form: 'instance', head: template, args: [] });
  if (template) {
    return failType(
      scope,
      part.span,
      'missing-template-arguments',
      `\`${meaning.name}\` is a template, and needs arguments`,
      { help: `Say what it is made of, as in \`${meaning.name}<int>\`.` },
    );
  }
  if (meaning.kind === 'binding' && meaning.value.kind === 'pack')
    return unexpandedPack(scope, part.span, meaning.name);
  return failType(scope, part.span, 'not-a-type', `\`${meaning.name}\` is not a type`, declaredHere(meaning));
}

export function unexpandedPack(scope: Scope, span: Span, name: string): Type {
  return failType(scope, span, 'unexpanded-pack', `\`${name}\` is a pack, and must be expanded with \`...\``);
}

/** The type that keeps an expression's value category. */
export function typeWithCategory({ type, category }: Expression): Type {
  return category === 'prvalue' ? type : referenceTo(type, category === 'xvalue');
}

export function resolveDecltype(scope: Scope, node: ast.Expression): Type {
  if (scope.dependent) return OPAQUE;
  return decltypeOf(
    scope,
    node,
    unevaluated(scope.checker, () => checkExpression(scope, node)),
  );
}

export function decltypeOf(scope: Scope, node: ast.Expression, value: Expression): Type {
  if (node.kind !== 'name' && node.kind !== 'member') return typeWithCategory(value);
  if (node.kind === 'name' && !isQualified(node.name)) {
    // A captured variable is reached through a field, but keeps its own declared type.
    const meaning = lookupUnqualified(scope, {
      name: keyOf(node.name.last),
      fromLibrary: inLibrary(scope, node.span),
    }).at(0);
    if (meaning?.kind === 'variable') return meaning.detail.boundType ?? meaning.type;
  }
  if (value.kind === 'variable') return value.variable.type;
  return value.kind === 'member' ? value.field.type : value.type;
}
