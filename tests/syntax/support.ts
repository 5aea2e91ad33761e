import { lex } from '../../src/compiler/lex/lexer';
import { predefinedMacros } from '../../src/compiler/preprocess/predefined';
import { preprocess } from '../../src/compiler/preprocess/preprocessor';
import { parseProgram } from '../../src/compiler/program';

export const NO_HEADERS = { read: () => undefined, missingLibrary: () => undefined };

export function parseText(text, headers = NO_HEADERS) {
  return parseProgram({ files: [{ name: 'main.cu', text }] }, headers);
}

/** Each diagnostic as `line code`. */
export function located(diagnostics) {
  return diagnostics.map(({ span, code }) => `${span.line} ${code}`);
}

export function preprocessText(text) {
  const diagnostics = [];
  const { tokens } = preprocess(
    { index: 0, name: 'main.cu', library: false, lexed: lex(text, 0) },
    {
      macros: predefinedMacros(90),
      once: new Set(),
      report: (diagnostic) => diagnostics.push(diagnostic),
      exists: ({ name }) => name === 'present.h',
      open: () => undefined,
    },
  );
  return { tokens: tokens.slice(0, -1), diagnostics };
}

export function applyFix(text, { edits }) {
  const lines = text.split('\n');
  const offset = (line, column) => lines.slice(0, line - 1).join('\n').length + Number(line > 1) + column - 1;
  return edits
    .map(({ span, text }) => [offset(span.line, span.column), offset(span.endLine, span.endColumn), text])
    .sort(([a], [b]) => b - a)
    .reduce((result, [start, end, text]) => result.slice(0, start) + text + result.slice(end), text);
}

/** The expression in `auto x = ...;`, after some declarations. */
export function parseExpression(text, before = '') {
  const { units, diagnostics } = parseText(`${before}\nauto result = ${text};`);
  return { expression: units[0].items.at(-1).declarators[0].initializer.value, diagnostics };
}

const list = (nodes) => nodes.map(show).join(', ');

function showName({ qualifiers, last }) {
  const part = ({ text, operator, templateArguments }) =>
    (text ?? `operator${operator}`) + (templateArguments ? `<${list(templateArguments)}>` : '');
  return [...qualifiers, last].map(part).join('::');
}

export function showDerivations(derivations) {
  return derivations
    .map(({ kind, size, parameters }) =>
      kind === 'array'
        ? `[${size ? show(size) : ''}]`
        : kind === 'function'
          ? `(${parameters.length})`
          : kind,
    )
    .join(' ');
}

/** An expression with its structure spelt out. */
export function show(node) {
  switch (node.kind) {
    case 'integer':
      return `${node.value}`;
    case 'name':
    case 'named':
      return showName(node.name);
    case 'builtin':
      return node.name;
    case 'type':
      return show(node.type);
    case 'expression':
      return show(node.expression);
    case 'type-id':
      return `type(${[show(node.specifiers.type), showDerivations(node.derivations)].join(' ').trim()})`;
    case 'binary':
    case 'assignment':
      return `(${show(node.left)} ${node.operator} ${show(node.right)})`;
    case 'unary':
      return `(${node.operator}${show(node.operand)})`;
    case 'parenthesized':
      return show(node.operand);
    case 'member':
      return `${show(node.object)}.${showName(node.name)}`;
    case 'call':
      return `${show(node.callee)}(${list(node.arguments)})`;
    case 'launch':
      return `launch ${show(node.callee)} [${list(node.configuration)}] (${list(node.arguments)})`;
    case 'fold':
      return `fold(${[node.left && show(node.left), node.operator, node.right && show(node.right)].join(' ').trim()})`;
    default:
      return `${node.kind}(${list(Object.values(node).filter((child) => child?.kind))})`;
  }
}
