// From what the stages report to what the student is shown.
import type { Diagnostic } from '../ir/diagnostic';
import type { SourceFile, Span } from '../ir/span';
import { HeaderUnavailable } from './input';
import { normalizeText } from './lex/spliced-text';
import { HeaderSyntaxError } from './parse/on-demand';
import type { ParsedProgram } from './program';
import { compareStarts, pointAt } from './spans';

const MOST_SHOWN = 100;
const READ_AS_CPP = { text: 'Warpwalk reads a `.c` file as C++, which refuses a few things that C allows.' };

export const isError = (diagnostic: Diagnostic) => diagnostic.severity === 'error';

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(isError);
}

/** Drops what the checker says about lines that did not parse, and about names that they may have declared. */
export function withoutEchoes(
  semantic: readonly Diagnostic[],
  syntactic: readonly Diagnostic[],
  passes: readonly ParsedProgram[],
): Diagnostic[] {
  const errors = syntactic.filter(isError).map(({ span }) => span);
  if (errors.length === 0) return [...semantic];
  const broken = [...errors, ...passes.flatMap(({ damage }) => damage.spans)];
  const lost = (name: string) => passes.some(({ damage }) => damage.names.has(name));
  const sharesLine = (a: Span, b: Span) => a.file === b.file && a.line >= b.line && a.line <= b.endLine;
  return semantic.filter(({ severity, span, message }) => {
    if (severity !== 'error' || broken.some((each) => sharesLine(span, each))) return false;
    const comesFirst = broken.every((each) => each.file === span.file && span.line < each.line);
    const quoted = message.match(/`[^`]*`/g)?.flatMap((code) => code.match(/\w+/g) ?? []) ?? [];
    return comesFirst || ![...quoted, ...wordsAt(span, passes[0].files)].some(lost);
  });
}

function wordsAt({ file, line, column, endLine, endColumn }: Span, files: readonly SourceFile[]): string[] {
  const text = normalizeText(files[file].text).split('\n', line).at(-1) ?? '';
  return text.slice(column - 1, endLine > line ? undefined : endColumn - 1).match(/\w+/g) ?? [];
}

/** Sorted, without the repeats that two passes or a shared header bring, and never pointing into our headers. */
export function tidy(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): Diagnostic[] {
  const unique = new Map<string, Diagnostic>();
  for (const found of diagnostics) {
    const inHeader = files[found.span.file].library;
    if (inHeader && !isError(found)) continue;
    const diagnostic = inHeader ? internalError(new HeaderSyntaxError(found), files) : found;
    const { span, message } = diagnostic;
    const key = `${span.file}:${span.line}:${span.column}:${message}`;
    const inC = isError(diagnostic) && files[span.file].name.endsWith('.c');
    if (!unique.has(key))
      unique.set(
        key,
        inC ? { ...diagnostic, notes: [...(diagnostic.notes ?? []), READ_AS_CPP] } : diagnostic,
      );
  }
  const all = [...unique.values()].sort((a, b) => a.span.file - b.span.file || compareStarts(a.span, b.span));
  const errors = all.filter(isError);
  // What we could not take leaves names and types unknown, so an error after it may be no mistake.
  const unsupported = errors.findIndex(({ code }) => code === 'unsupported');
  const trusted = errors.filter(
    ({ code }, index) =>
      unsupported < 0 || index < unsupported || code === 'unsupported' || code === 'internal-error',
  );
  const shown = new Set([
    ...trusted.slice(0, MOST_SHOWN),
    ...all.filter((each) => !isError(each)).slice(0, MOST_SHOWN),
  ]);
  return all.filter((each) => shown.has(each));
}

export function internalError(thrown: unknown, files: readonly SourceFile[]): Diagnostic {
  if (thrown instanceof HeaderUnavailable) {
    const help = 'Check your connection, and reload the page. Your program is kept.';
    return {
      severity: 'error',
      code: 'header-unavailable',
      message: thrown.message,
      span: pointAt(0, 1, 1),
      help,
    };
  }
  const span = thrown instanceof HeaderSyntaxError ? thrown.diagnostic.span : undefined;
  const where = span
    ? `in <${files[span.file].name}> at line ${span.line}`
    : thrown instanceof Error && thrown.stack;
  return {
    severity: 'error',
    code: 'internal-error',
    message: `Warpwalk's compiler failed: ${thrown instanceof Error ? thrown.message : String(thrown)}`,
    span: pointAt(0, 1, 1),
    notes: where ? [{ text: where.split('\n', 8).join('\n') }] : [],
    help: 'This is a fault in Warpwalk, and your program may be right. Please report it, with the program.',
  };
}
