import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { attempt } from '../checker';
import { initializerListElement } from '../conversions/initializer-list';
import { candidateFor, chooseBest } from '../conversions/overload';
import type { Candidate } from '../conversions/overload';
import { functionKey, functionSyntaxOf, resolveFunctionType } from '../declarations/functions';
import { isPoisoned } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { ERROR, qualified, unqualified, withoutReference } from '../model';
import type { Type } from '../model';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR } from '../names/symbols';
import type { ClassTemplate, FunctionTemplate, TemplateHeader } from '../names/symbols';
import { failType } from '../report';
import { patternScope } from './arguments';
import { createFunctionTemplate } from './declare';
import { patternOfFunction } from './functions';
import { plainName } from './syntax';

/** The template in a declaration such as `std::pair p(1, 2)`. */
export function templateToDeduce(type: Type): ClassTemplate | undefined {
  // The model knows a template only by name, but only a class template is ever left to be deduced.
  return type.kind === 'dependent' && type.pattern.form === 'instance'
    ? (type.pattern.head as ClassTemplate)
    : undefined;
}

function guideFor(
  header: TemplateHeader,
  parameters: readonly ast.Parameter[],
  result: ast.TypeId,
): FunctionTemplate {
  const { span } = result;
  const cv = { const: false, volatile: false, restrict: false };
  const signature: ast.FunctionDerivation = {
    kind: 'function',
    parameters,
    variadic: false,
    cv,
    trailingReturn: result,
    span,
  };
  const specifiers: ast.Specifiers = {
    type: { kind: 'auto', span },
    keywords: new Map(),
    attributes: [],
    span,
  };
  return createFunctionTemplate(
    header,
    { specifiers, declarator: { derivations: [signature], pack: false, attributes: [], span }, span },
    header.scope,
  );
}

/** Rewrites a constructor's syntax so that it means the same outside its class. */
function hoist<Node>(node: Node, replacements: ReadonlyMap<string, ast.TypeId>, depth = 0): Node {
  if (typeof node !== 'object' || node === null || node instanceof Map) return node;
  if (Array.isArray(node)) return node.map((child: unknown) => hoist(child, replacements, depth)) as Node;
  const copy = Object.fromEntries(
    Object.entries(node).map(([key, child]) => [
      key,
      key === 'span' ? child : hoist(child, replacements, depth),
    ]),
  ) as Node;
  const { specifiers, derivations, declarator, kind, name } = copy as Partial<
    Omit<ast.TypeId, 'kind'> & ast.Parameter & { kind: string; name: ast.Name }
  >;
  const named =
    specifiers?.type?.kind === 'named'
      ? specifiers.type.name
      : kind === 'name' && 'pack' in node
        ? name
        : undefined;
  const bare =
    named?.qualifiers.length === 0 && named.last.kind === 'identifier' && !named.last.templateArguments;
  const found =
    bare && depth < 8 && named.last.kind === 'identifier' ? replacements.get(named.last.text) : undefined;
  if (!found) return copy;
  const type = hoist(found, replacements, depth + 1);
  if (!specifiers) return { ...copy, kind: 'type', type };
  const merged = {
    ...specifiers,
    type: type.specifiers.type,
    keywords: new Map([...specifiers.keywords, ...type.specifiers.keywords]),
  };
  if (declarator)
    return {
      ...copy,
      specifiers: merged,
      declarator: { ...declarator, derivations: [...type.derivations, ...declarator.derivations] },
    };
  return { ...copy, specifiers: merged, derivations: [...type.derivations, ...(derivations ?? [])] };
}

/** One function template for each constructor, and one for copying. */
function implicitGuides({ definition, name, headers }: ClassTemplate): FunctionTemplate[] {
  if (!definition) return [];
  const { node, scope } = definition;
  const { span } = node;
  const own = definition.parameters.map((parameter, index) => ({
    ...parameter,
    name: parameter.name ?? { text: `unnamed ${index}`, span },
    defaultArgument: parameter.defaultArgument ?? headers[0].parameters[index].defaultArgument,
  }));
  const args = own.map(({ name, pack }): ast.TemplateArgument => ({
    kind: 'name',
    name: plainName(name.text, span),
    pack,
    span,
  }));
  const specifiers: ast.Specifiers = {
    type: { kind: 'named', name: plainName(name, span, args), typename: false, span },
    keywords: new Map(),
    attributes: [],
    span,
  };
  const self: ast.TypeId = { kind: 'type-id', specifiers, derivations: [], span };
  const aliases = new Map([[name, self]]);
  for (const member of node.members) {
    if (member.kind === 'alias') aliases.set(member.name.text, member.type);
    if (member.kind !== 'simple' || !member.specifiers.keywords.has('typedef')) continue;
    for (const { declarator } of member.declarators) {
      const last = declarator.name?.last;
      if (last?.kind === 'identifier')
        aliases.set(last.text, {
          ...self,
          specifiers: member.specifiers,
          derivations: declarator.derivations,
        });
    }
  }
  const guides = node.members.flatMap((member) => {
    const syntax = functionSyntaxOf(member.kind === 'template' ? member.declaration : member);
    const signature = syntax?.declarator.derivations.at(-1);
    if (!syntax || signature?.kind !== 'function' || functionKey(syntax) !== CONSTRUCTOR) return [];
    const parameters = [...own, ...(member.kind === 'template' ? hoist(member.parameters, aliases) : [])];
    return [guideFor({ parameters, scope }, hoist(signature.parameters, aliases), self)];
  });
  const copied: ast.Parameter = {
    specifiers,
    declarator: { derivations: [], pack: false, attributes: [], span },
    span,
  };
  return [
    guideFor({ parameters: own, scope }, [copied], self),
    ...guides,
    guideFor({ parameters: own, scope }, [], self),
  ];
}

/** Class template argument deduction. */
export function deduceClass(
  scope: Scope,
  pattern: Type,
  template: ClassTemplate,
  operands: readonly Operand[],
  span: Span,
): Type {
  if (operands.some(isPoisoned)) return ERROR;
  const written = template.guides.map((guide) => guideFor(guide, guide.node.parameters, guide.node.result));
  // A constructor that needs more of its class than its aliases cannot serve as a guide.
  const implicit = implicitGuides(template).filter((guide) => {
    const { result, failure } = attempt(
      scope.checker,
      () => resolveFunctionType(patternScope(guide.declaration), guide.declaration.node).type,
    );
    guide.pattern = result;
    return !failure;
  });
  const deduce = (guides: readonly FunctionTemplate[], args: readonly Operand[]): Type | undefined => {
    const candidates = guides
      .map((guide) => candidateFor(scope, guide, { args, span }))
      .filter((each): each is Candidate => typeof each !== 'function');
    // Of equals the first wins, which puts written guides before copying and copying before constructors.
    return chooseBest(candidates).at(0)?.function.type.result;
  };
  const guides = [...written, ...implicit];
  const list = operands.length === 1 && operands[0].kind === 'braced' ? operands[0] : undefined;
  const listGuides = guides.filter((guide) =>
    patternOfFunction(guide)
      .parameters.slice(0, 1)
      .some((first) => initializerListElement(withoutReference(first))),
  );
  const only = list?.items.length === 1 ? list.items[0] : undefined;
  const copies =
    only && 'type' in only && only.type.kind === 'class' && only.type.entity.detail.template === template;
  const type =
    (list && !copies ? deduce(listGuides, operands) : undefined) ?? deduce(guides, list?.items ?? operands);
  if (type) return qualified(unqualified(type), pattern.cv);
  return failType(
    scope,
    span,
    'missing-template-arguments',
    `the template arguments of \`${template.name}\` cannot be deduced from this initialiser`,
    { help: `Write them out, as in \`${template.name}<int>\`.` },
  );
}
