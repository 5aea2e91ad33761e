import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isolated } from '../checker';
import { useDestructor } from '../classes/special-members';
import { checkInitial, initialize } from '../conversions/initialize';
import type { Initial } from '../conversions/initialize';
import { runtimeSizeOf } from '../expressions/build';
import { constantOf } from '../expressions/constants';
import { CONST, ERROR, innermostElement, integerOf, isConst, qualified } from '../model';
import type { Expression, LocalDefinition, TemplateArgument, Type, VariableEntity } from '../model';
import { createVariable, isInsideTemplate } from '../names/entities';
import { resolveQualifiers } from '../names/resolve';
import {
  addName,
  declaredIn,
  declaringScope,
  enclosingNamespace,
  observeName,
  reenter,
} from '../names/scope';
import type { Scope } from '../names/scope';
import { keyOf } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { declaredHere, error, failType, poison, quote, replaceWith } from '../report';
import type { Advice } from '../report';
import { deduceAuto } from '../templates/auto';
import { deduceClass, templateToDeduce } from '../templates/class-deduction';
import { applyOutOfLine } from '../templates/out-of-line';
import { requireConcrete } from '../types/complete';
import { applyDerivations } from '../types/declarators';
import { hasError, isDependent, isVariableLength, sameType } from '../types/relations';
import { resolveSpecifiers } from '../types/resolve';
import { readAttributes } from './attributes';
import type { Placement } from './declare';
import { isInUnnamedNamespace } from './functions';
import { introduce } from './introduce';
import { checkDynamicShared, writtenMemory } from './kernels';
import { checkOutsideKeywords } from './signature-rules';

function makeVariable(
  scope: Scope,
  { keywords, attributes }: ast.Specifiers,
  declared: Type,
  { declarator }: ast.InitDeclarator,
  name: ast.Name,
  placement: Placement,
  parent = scope.owner,
): VariableEntity {
  const memory = writtenMemory(scope, keywords);
  const lasting =
    scope.kind !== 'block' || keywords.has('static') || keywords.has('extern') || memory === 'shared';
  const storage = keywords.has('thread_local') ? 'thread' : lasting ? 'static' : 'automatic';
  const type = keywords.has('constexpr') ? qualified(declared, CONST) : declared;
  const variable = createVariable(scope, keyOf(name.last), name.last.span, type, storage, parent);
  variable.memory = memory;
  variable.constexpr = keywords.has('constexpr');
  variable.attributes = readAttributes(scope, attributes, declarator.attributes);
  const member = scope.owner.kind === 'class';
  variable.detail.inline = keywords.has('inline') || member;
  const constantOnly =
    isConst(type) && !keywords.has('extern') && !placement.extern && !keywords.has('inline');
  variable.internal =
    (!member && (keywords.has('static') || constantOnly)) || isInUnnamedNamespace(scope.owner);
  return variable;
}

/** Folds a second declaration into the first. Gives false if they cannot be the same variable. */
function redeclare(
  scope: Scope,
  earlier: VariableEntity,
  fresh: VariableEntity,
  defines: boolean,
  { specialization }: Placement,
): boolean {
  const [old, now] = [earlier.type, fresh.type];
  const arrays =
    old.kind === 'array' &&
    now.kind === 'array' &&
    (old.length === undefined || now.length === undefined) &&
    sameType(old.element, now.element);
  if (!arrays && !sameType(old, now) && !hasError(old) && !hasError(now)) {
    error(
      scope,
      fresh.span,
      'conflicting-declaration',
      `\`${fresh.name}\` was declared as ${quote(old)}, but here as ${quote(now)}`,
      declaredHere(earlier),
    );
    return false;
  }
  if (defines && earlier.defined && !specialization && earlier.parent?.kind !== 'class') {
    error(
      scope,
      fresh.span,
      'redefinition',
      `\`${fresh.name}\` is already defined`,
      declaredHere(earlier, 'The first definition is here.'),
    );
    return false;
  }
  if (arrays && now.length !== undefined) earlier.type = now;
  earlier.memory ??= fresh.memory;
  earlier.constexpr ||= fresh.constexpr;
  if (defines) earlier.span = fresh.span;
  return true;
}

export function declareVariable(
  written: Scope,
  specifiers: ast.Specifiers,
  base: Type,
  item: ast.InitDeclarator,
  placement: Placement,
): VariableEntity | undefined {
  const { name, derivations } = item.declarator;
  const container = name && resolveQualifiers(written, name);
  if (!name || typeof container === 'string') return undefined;
  const { keywords } = specifiers;
  const scope = container ? reenter(written, container) : written;
  checkOutsideKeywords(scope, container, specifiers);
  const lengths: LocalDefinition[] = [];
  let type = applyDerivations(scope, base, derivations, placement.locals && lengths);
  const lasting = keywords.has('__shared__')
    ? '`__shared__`'
    : keywords.has('static') || keywords.has('extern')
      ? '`static`'
      : undefined;
  if (lengths.length > 0 && lasting) {
    const help = keywords.has('__shared__')
      ? 'Use a constant length, or declare it `extern __shared__ T name[];` and pass its size in bytes as the third launch parameter.'
      : 'Use a `constexpr` or `#define` length.';
    type = failType(
      scope,
      lengths[0].variable.span,
      'not-constant',
      `the length of a ${lasting} array must be a constant`,
      { notes: [{ text: 'Its memory is set aside before the function runs.' }], help },
    );
  }
  const external = keywords.has('extern') || (placement.extern ?? false);
  const inClass = scope.kind === 'class' && !container;
  const defines = item.initializer !== undefined || (inClass ? keywords.has('inline') : !external);
  const linked = scope.kind !== 'block' || (external && !keywords.has('__shared__'));
  const home = scope.kind === 'block' && linked ? enclosingNamespace(scope) : declaringScope(scope);
  let variable = makeVariable(scope, specifiers, type, item, name, placement, home.owner);
  if (inClass && variable.memory)
    error(scope, variable.span, 'invalid-member', 'a `static` member cannot have a memory space', {
      help: 'Declare the variable outside the class.',
    });
  if (item.initializer && !container)
    checkInitializerPlace(scope, variable, specifiers, item.initializer.span);
  const { library } = variable;
  const earlier =
    linked && !inClass
      ? declaredIn(home, variable.name).find(
          (each): each is VariableEntity =>
            each.kind === 'variable' && (each.library === library || external || container !== undefined),
        )
      : undefined;
  if (earlier) {
    if (!redeclare(scope, earlier, variable, defines, placement)) return undefined;
    variable = earlier;
  } else if (container) {
    reportUnknown(scope, name.last, container, 'name');
    return undefined;
  } else {
    variable.defined = false;
    variable.access = placement.access;
    introduce(home, variable);
  }
  if (home !== scope && scope.kind === 'block') addName(scope, variable.name, variable);
  observeName(scope, name.last.span, variable);
  if (!linked && external) checkDynamicShared(scope, variable);
  if (!linked && external)
    placement.locals?.push({
      variable,
      initializer: { kind: 'uninitialized', type, category: 'prvalue', span: item.span },
    });
  // A constant that its class initialised needs nothing from a second definition.
  if (!defines || (earlier?.defined && !item.initializer && !placement.specialization)) return undefined;
  placement.locals?.push(...lengths);
  defineFromSyntax(scope, variable, item, placement);
  return variable;
}

function defineFromSyntax(
  scope: Scope,
  variable: VariableEntity,
  item: ast.InitDeclarator,
  placement: Placement,
): void {
  const define = () =>
    defineVariable(scope, variable, checkInitial(scope, item.initializer, item.span), placement);
  const { type } = variable;
  const typeIsKnown = !isDependent(type) && !(type.kind === 'array' && type.length === undefined);
  variable.defined = true;
  variable.detail.initialize = placement.late && typeIsKnown ? define : undefined;
  if (!variable.detail.initialize) define();
}

export function defineTemplateVariable(
  scope: Scope,
  { specifiers, declarators }: ast.SimpleDeclaration,
  args: readonly TemplateArgument[],
): VariableEntity {
  const [item] = declarators;
  const { name, derivations } = item.declarator;
  const type = applyDerivations(scope, resolveSpecifiers(scope, specifiers, true), derivations);
  if (!name) return createVariable(scope, '', item.span, ERROR, 'static');
  const variable = makeVariable(scope, specifiers, type, item, name, {});
  variable.templateArguments = args;
  variable.detail.inline = true;
  defineFromSyntax(scope, variable, item, { late: true });
  return variable;
}

function deduceType(scope: Scope, { type, name, span }: VariableEntity, initial: Initial): Type {
  const template = templateToDeduce(type);
  if (template) return deduceClass(scope, type, template, initial.operands, span);
  const [first] = initial.operands;
  const operands = initial.style === 'braces' && first.kind === 'braced' ? first.items : initial.operands;
  if (operands.length === 1) return deduceAuto(scope, type, operands[0], initial.node);
  return failType(scope, span, 'invalid-auto', `\`${name}\` needs one initial value to take its type from`);
}

/** Settles a variable's type and initialiser, and lists it among the locals or the program's variables. */
export function defineVariable(
  scope: Scope,
  variable: VariableEntity,
  initial: Initial,
  placement: Placement,
): void {
  const { name, span, detail } = variable;
  if (isDependent(variable.type))
    variable.type = qualified(deduceType(scope, variable, initial), variable.constexpr ? CONST : 0);
  const { type } = variable;
  const element = innermostElement(type);
  const countsElements = type.kind === 'array' && initial.style !== 'none';
  let initializer = poison(span);
  if (type.kind === 'void') {
    variable.type = failType(scope, span, 'invalid-type', `\`${name}\` cannot have the type \`void\``);
  } else if (
    initial.style === 'none' &&
    !variable.memory &&
    (type.kind === 'reference' || (isConst(type) && element.kind !== 'class' && element.kind !== 'error'))
  ) {
    error(
      scope,
      span,
      'missing-initializer',
      `\`${name}\` is ${type.kind === 'reference' ? 'a reference' : '`const`'}, so it needs an initial value`,
    );
  } else if (requireConcrete(scope, span, countsElements ? type.element : type)) {
    initializer = initialize(scope, type, initial, { action: 'initialize', name });
    if (type.kind === 'array' && initializer.type.kind === 'array')
      variable.type = { ...type, length: initializer.type.length };
    useDestructor(scope, type, span);
    extendTemporaries(initializer);
  } else {
    variable.type = ERROR;
  }
  detail.initializer = initializer;
  detail.constant = undefined;
  variable.defined = true;
  if (variable.constexpr && !variable.library && type.kind !== 'reference')
    constantOf(scope, initializer, `the value of the \`constexpr\` variable \`${name}\``);
  if (placement.locals) {
    placement.locals.push({
      variable,
      initializer,
      bytes: isVariableLength(type) ? runtimeSizeOf(type, span) : undefined,
    });
    if (
      variable.storage === 'automatic' &&
      !variable.hidden &&
      (initializer.kind !== 'uninitialized' || isVariableLength(type))
    )
      scope.frame?.live.push(variable);
  } else if (!variable.library && !isInsideTemplate(variable.parent) && !variable.templateArguments) {
    listVariable(variable);
  }
}

export function listVariable(variable: VariableEntity): void {
  if (variable.detail.listed) return;
  variable.detail.listed = true;
  if (initializerOf(variable)) variable.detail.unit.checker.variables.push(variable);
  else variable.detail.listed = false;
}

export function initializerOf(variable: VariableEntity): Expression | undefined {
  if (!variable.defined) applyOutOfLine(variable);
  const { initialize: work } = variable.detail;
  variable.detail.initialize = undefined;
  if (work) isolated(variable.detail.unit.checker, work);
  return variable.detail.initializer;
}

/** A temporary that a variable's reference is bound to lives as long as the variable. */
function extendTemporaries(value: Expression): void {
  switch (value.kind) {
    case 'temporary':
      value.extended = true;
      return extendTemporaries(value.value);
    case 'member':
      return value.field.type.kind === 'reference' ? undefined : extendTemporaries(value.object);
    case 'base':
    case 'convert':
      return value.category === 'prvalue' ? undefined : extendTemporaries(value.operand);
    case 'comma':
      return extendTemporaries(value.right);
    case 'conditional':
      return [value.ifTrue, value.ifFalse].forEach(extendTemporaries);
    case 'array':
      return value.elements.forEach(extendTemporaries);
    case 'record':
      // The `decay` is that of the array behind a `std::initializer_list`.
      return value.fields.forEach(({ value: part }) =>
        extendTemporaries(part.kind === 'decay' ? part.operand : part),
      );
    default:
  }
}

function checkInitializerPlace(
  scope: Scope,
  { type, constexpr, library }: VariableEntity,
  { keywords }: ast.Specifiers,
  span: Span,
): void {
  const misplaced = (message: string, advice?: Advice) =>
    error(scope, span, 'misplaced-initializer', message, advice);
  if (scope.kind === 'block' && keywords.has('extern'))
    misplaced('an `extern` variable cannot be initialised inside a function');
  if (scope.kind !== 'class' || constexpr || library || keywords.has('inline') || hasError(type)) return;
  const keyword = keywords.get('const');
  if (!isConst(type)) {
    misplaced('a `static` member that is not `const` cannot be initialised inside its class', {
      help: 'Mark it `inline`, or define it after the class.',
    });
  } else if (!integerOf(type) && !isDependent(type)) {
    misplaced(
      'a `static const` member that is not an integer must be `constexpr` to be initialised inside its class',
      { fix: keyword && type.kind === 'float' ? replaceWith(keyword, 'constexpr') : undefined },
    );
  }
}
