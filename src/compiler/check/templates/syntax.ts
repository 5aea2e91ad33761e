import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import type { FunctionSyntax, Templated } from '../names/symbols';

export function plainName(
  text: string,
  span: Span,
  templateArguments?: readonly ast.TemplateArgument[],
): ast.Name {
  return { global: false, qualifiers: [], last: { kind: 'identifier', text, span, templateArguments }, span };
}

/** Rewrites a function so that each `auto` parameter has a template parameter as its type. */
export function inventParameters(node: FunctionSyntax): {
  syntax: FunctionSyntax;
  invented: ast.TemplateParameter[];
} {
  const { derivations } = node.declarator;
  const signature = derivations.at(-1);
  const invented: ast.TemplateParameter[] = [];
  if (
    signature?.kind !== 'function' ||
    signature.parameters.every(({ specifiers }) => specifiers.type?.kind !== 'auto')
  )
    return { syntax: node, invented };
  const parameters = signature.parameters.map((parameter): ast.Parameter => {
    const { specifiers, declarator, span } = parameter;
    if (specifiers.type?.kind !== 'auto') return parameter;
    const text = `auto:${invented.length + 1}`;
    invented.push({ kind: 'type', name: { text, span }, pack: declarator.pack, span });
    return {
      ...parameter,
      specifiers: {
        ...specifiers,
        type: { kind: 'named', name: plainName(text, span), typename: false, span },
      },
    };
  });
  return {
    syntax: {
      ...node,
      declarator: { ...node.declarator, derivations: derivations.with(-1, { ...signature, parameters }) },
    },
    invented,
  };
}

/** How a function template spells its types. It tells apart constraints that a pattern leaves opaque. */
export function spellingOf({ parameters, node }: Templated<FunctionSyntax>): string {
  const signature = node.declarator.derivations.at(-1);
  const written = signature?.kind === 'function' ? signature : undefined;
  const names = [
    ...parameters.map(({ name }) => name?.text),
    ...(written?.parameters ?? []).map(({ declarator }) =>
      declarator.name?.last.kind === 'identifier' ? declarator.name.last.text : undefined,
    ),
  ];
  const types = [
    parameters.map((each) => each.kind === 'value' && each.type),
    node.specifiers.type,
    written?.trailingReturn,
    written?.parameters.map(({ specifiers }) => specifiers.type),
  ];
  return JSON.stringify(types, (key, value: unknown) => {
    if (key === 'span' || key === 'operatorSpan') return undefined;
    if (key === 'text' && typeof value === 'string' && names.includes(value)) return names.indexOf(value);
    return typeof value === 'bigint' ? String(value) : value;
  });
}
