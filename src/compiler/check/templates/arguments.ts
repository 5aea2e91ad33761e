import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { toScalar } from '../conversions/contextual';
import { rvalue } from '../expressions/build';
import { evaluateWritten, notConstant } from '../expressions/constants';
import { checkOperand } from '../expressions/expression';
import { settle } from '../expressions/overload-set';
import {
  describeArguments,
  ERROR,
  integerOf,
  isConst,
  pointerTo,
  referenceTo,
  unqualified,
  withoutReference,
  wrapInteger,
} from '../model';
import type { DependentType, TemplateArgument } from '../model';
import { chooseMeaning, lookupName } from '../names/resolve';
import { addName, childScope } from '../names/scope';
import type { Scope } from '../names/scope';
import { isType, namesType, templateArgumentsOf } from '../names/symbols';
import type { Template, TemplateHeader } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { declaredHere, error, failType, quote } from '../report';
import {
  decayed,
  dependent,
  fits,
  hasError,
  isDependent,
  isIntegral,
  OPAQUE,
  sameUnqualified,
} from '../types/relations';
import { resolveTypeId, typeOfMeaning } from '../types/resolve';
import { typeTemplateOf } from './instances';
import { expandedPattern, expandPack, mentionsDependent } from './packs';

export function resolveArguments(scope: Scope, nodes: readonly ast.TemplateArgument[]): TemplateArgument[] {
  const args: TemplateArgument[] = [];
  for (const node of nodes) {
    if (scope.checker.trap?.failure) args.push(ERROR);
    else if (!node.pack) args.push(resolveArgument(scope, node));
    else args.push(...expandPack(scope, node, (inner) => resolveArgument(inner, node), keepExpansion));
  }
  return args;
}

function keepExpansion(argument: TemplateArgument): TemplateArgument {
  return dependent({ form: 'expansion', of: isType(argument) ? argument : OPAQUE });
}

function resolveArgument(scope: Scope, node: ast.TemplateArgument): TemplateArgument {
  if (node.kind === 'type') return resolveTypeId(scope, node.type);
  if (node.kind === 'expression') return resolveValue(scope, node.expression);
  const { name } = node;
  const found = lookupName(scope, name);
  if (typeof found === 'string') return found === 'error' ? ERROR : OPAQUE;
  const first = found.meanings.at(0);
  if (!first) {
    reportUnknown(scope, name.last, found.container, 'name');
    return ERROR;
  }
  const bare = !templateArgumentsOf(name.last);
  if (first.kind === 'binding' && bare && first.value.kind !== 'pack') return first.value;
  if (!namesType(first)) return resolveValue(scope, { kind: 'name', name, span: node.span });
  const meaning = chooseMeaning(scope, name.last, found.meanings, found.container);
  if (bare && (meaning.kind === 'class-template' || meaning.kind === 'alias-template'))
    return { kind: 'template', template: meaning };
  return typeOfMeaning(scope, meaning, name.last);
}

/** The pattern for a value that depends on template parameters which are still open. */
export function dependentValue(scope: Scope, node: ast.Expression): DependentType | undefined {
  if (!scope.dependent || !mentionsDependent(scope, node)) return undefined;
  const found = node.kind === 'name' ? lookupName(scope, node.name) : 'dependent';
  const meaning = typeof found === 'string' ? undefined : found.meanings.at(0);
  return meaning?.kind === 'binding' && meaning.value.kind === 'dependent' ? meaning.value : OPAQUE;
}

function resolveValue(scope: Scope, node: ast.Expression): TemplateArgument {
  const pattern = dependentValue(scope, node);
  if (pattern) return pattern;
  const written = unevaluated(scope.checker, () => checkOperand(scope, node), false);
  const overloads =
    written.kind === 'overloads' && !written.written && written.callables.length > 1
      ? written.callables.filter((each) => each.kind === 'function').filter(({ role }) => role === 'free')
      : [];
  if (overloads.length > 0)
    return { kind: 'address', type: pointerTo(overloads[0].type), entity: overloads[0], overloads };
  const operand = unevaluated(scope.checker, () => settle(scope, written), false);
  if (operand.kind === 'member-pointer')
    return { kind: 'address', type: operand.type, entity: operand.member };
  const lasting =
    operand.kind === 'variable' && operand.variable.storage === 'static' ? operand.variable : undefined;
  // Only a reference parameter can take a variable that is not a constant, but which parameter it meets is not known yet.
  if (lasting && !isConst(operand.type) && operand.type.kind !== 'array')
    return { kind: 'address', type: referenceTo(operand.type), entity: lasting };
  const value = rvalue(toScalar(scope, operand));
  if (value.kind === 'error') return ERROR;
  const type = unqualified(value.type);
  const constant = evaluateWritten(scope, value);
  if (constant.kind === 'integer') return { kind: 'value', type, value: constant.value };
  if (constant.kind === 'null') return { kind: 'value', type, value: 0n };
  if (constant.kind === 'address') return { kind: 'address', type, entity: constant.entity };
  if (constant.kind !== 'not-constant')
    return failType(
      scope,
      node.span,
      'invalid-template-argument',
      `a value of type ${quote(type)} cannot be a template argument`,
    );
  notConstant(
    scope,
    node.span,
    'a template argument',
    constant,
    'Use a `constexpr` value, or pass it as an ordinary argument.',
  );
  return ERROR;
}

export function bindParameter(scope: Scope, { name }: ast.TemplateParameter, value: TemplateArgument): void {
  if (name)
    addName(scope, name.text, { kind: 'binding', name: name.text, span: name.span, library: false, value });
  if (isDependent(value)) scope.dependent = true;
}

/** A scope in which each parameter has its argument. */
export function bindParameters(
  { parameters, scope: outer }: TemplateHeader,
  args: readonly TemplateArgument[],
): Scope {
  const scope = childScope(outer, 'template');
  parameters
    .slice(0, args.length)
    .forEach((parameter, index) => bindParameter(scope, parameter, args[index]));
  return scope;
}

/** Arguments by which the parameters stand for themselves. */
export function placeholdersFor(parameters: readonly ast.TemplateParameter[]): TemplateArgument[] {
  return parameters.map(({ name, pack }, index) => {
    const type = dependent({ form: 'parameter', parameter: { name: name?.text ?? '', index, pack } });
    return pack ? { kind: 'pack', items: [dependent({ form: 'expansion', of: type })] } : type;
  });
}

export function patternScope(header: TemplateHeader): Scope {
  return bindParameters(header, placeholdersFor(header.parameters));
}

/** Makes an argument fit its parameter. `scope` has the earlier parameters bound. */
function coerce(
  scope: Scope,
  parameter: ast.TemplateParameter,
  argument: TemplateArgument,
  span: Span,
): TemplateArgument {
  if (argument.kind === 'dependent' || argument.kind === 'error') return argument;
  const mismatch = (wanted: string) =>
    failType(
      scope,
      span,
      'invalid-template-argument',
      `${parameter.name ? `\`${parameter.name.text}\`` : 'this template parameter'} must be ${wanted}, but is given \`${describeArguments([argument]).slice(1, -1)}\``,
    );
  if (parameter.kind === 'type') return isType(argument) ? argument : mismatch('a type');
  if (parameter.kind === 'template') {
    const template = argument.kind === 'class' ? typeTemplateOf(argument.entity) : undefined;
    return template
      ? { kind: 'template', template }
      : argument.kind === 'template'
        ? argument
        : mismatch('a template');
  }
  if (argument.kind !== 'value' && argument.kind !== 'address') return mismatch('a value');
  const type = unqualified(resolveTypeId(scope, parameter.type));
  if (type.kind === 'error') return type;
  if (isDependent(type)) return argument;
  const integer = integerOf(type);
  if (argument.kind === 'address' && argument.overloads) {
    const entity = argument.overloads.find((each) =>
      sameUnqualified(pointerTo(each.type), decayed(withoutReference(type))),
    );
    return entity ? { kind: 'address', type: decayed(type), entity } : mismatch(`of type ${quote(type)}`);
  }
  if (argument.kind === 'address') {
    if (type.kind === 'reference') return { ...argument, type };
    if (argument.type.kind !== 'reference') return integer ? mismatch(`of type ${quote(type)}`) : argument;
    return failType(
      scope,
      span,
      'not-constant',
      `\`${argument.entity.name}\` is not \`const\`, but a template argument must be known at compile time`,
      declaredHere(argument.entity),
    );
  }
  if (sameUnqualified(type, argument.type) || (type.kind === 'pointer' && argument.value === 0n))
    return { ...argument, type };
  if (type.kind !== 'integer' || !isIntegral(argument.type)) return mismatch(`of type ${quote(type)}`);
  if (type.name !== 'bool' && !fits(argument.value, type)) return mismatch(`in the range of ${quote(type)}`);
  return { kind: 'value', type, value: wrapInteger(argument.value, type) };
}

/** Gives each parameter its share of written arguments: one, or for a pack all the rest. */
export function distribute(
  parameters: readonly ast.TemplateParameter[],
  args: readonly TemplateArgument[],
): TemplateArgument[] | undefined {
  const pack = parameters.findIndex((parameter) => parameter.pack);
  if (pack < 0 || args.length <= pack) return args.length > parameters.length ? undefined : [...args];
  return [...args.slice(0, pack), { kind: 'pack', items: args.slice(pack) }];
}

/** Checks the arguments known so far and fills the gaps from defaults. Gives one for each parameter. */
export function completeArguments(
  template: Pick<Template, 'headers' | 'name'>,
  known: readonly (TemplateArgument | undefined)[],
  span: Span,
): TemplateArgument[] | undefined {
  const [header] = template.headers;
  const scope = childScope(header.scope, 'template');
  const args: TemplateArgument[] = [];
  for (const [index, parameter] of header.parameters.entries()) {
    let argument = known[index] ?? (parameter.pack ? { kind: 'pack', items: [] } : undefined);
    if (!argument) {
      const source = template.headers.find(({ parameters }) => parameters[index]?.defaultArgument);
      const node = source?.parameters[index].defaultArgument;
      if (!source || !node) {
        error(
          scope,
          span,
          'missing-template-arguments',
          `\`${template.name}\` needs an argument for its template parameter \`${parameter.name?.text ?? index + 1}\``,
        );
        return undefined;
      }
      argument = resolveArgument(source === header ? scope : bindParameters(source, args), node);
    }
    argument =
      argument.kind === 'pack'
        ? { kind: 'pack', items: argument.items.map((item) => coerce(scope, parameter, item, span)) }
        : coerce(scope, parameter, argument, span);
    if (hasError(argument)) return undefined;
    args.push(argument);
    bindParameter(scope, parameter, argument);
  }
  return args;
}

/** `open` means that an expansion stands where single arguments are wanted, so they cannot be matched yet. */
export function matchArguments(
  scope: Scope,
  template: Template,
  written: readonly TemplateArgument[],
  span: Span,
): TemplateArgument[] | 'open' | undefined {
  const { parameters } = template.headers[0];
  if (
    written.some(
      (argument, index) =>
        expandedPattern(argument) && !parameters[Math.min(index, parameters.length - 1)]?.pack,
    )
  )
    return 'open';
  const known = distribute(parameters, written);
  if (known) return completeArguments(template, known, span);
  error(
    scope,
    span,
    'invalid-template-argument',
    `\`${template.name}\` is given too many template arguments`,
    declaredHere(template),
  );
  return undefined;
}

export function flatten(args: readonly TemplateArgument[]): TemplateArgument[] {
  return args.flatMap((argument) => (argument.kind === 'pack' ? argument.items : [argument]));
}
