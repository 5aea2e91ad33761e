import type { Diagnostic, Fix } from '../../ir/diagnostic';
import type { SourceFile, Span } from '../../ir/span';
import { WORK } from './checker';
import { describeType, ERROR } from './model';
import type { Expression, Type } from './model';
import { inLibrary } from './names/scope';
import type { Scope } from './names/scope';
import type { Declared } from './names/symbols';

export type Advice = Pick<Diagnostic, 'notes' | 'help' | 'fix'>;

export function error(scope: Scope, span: Span, code: string, message: string, advice?: Advice): void {
  const diagnostic: Diagnostic = { severity: 'error', code, message, span, ...advice };
  const { trap } = scope.checker;
  if (trap) trap.failure ??= diagnostic;
  else record(scope, diagnostic);
}

export function warn(scope: Scope, span: Span, code: string, message: string, advice?: Advice): void {
  if (scope.checker.trap || inLibrary(scope, span)) return;
  record(scope, { severity: 'warning', code, message, span, ...advice });
}

/** Reports an error, and gives the expression that stands in for what was wrong. */
export function fail(scope: Scope, span: Span, code: string, message: string, advice?: Advice): Expression {
  error(scope, span, code, message, advice);
  return poison(span);
}

export function failType(scope: Scope, span: Span, code: string, message: string, advice?: Advice): Type {
  error(scope, span, code, message, advice);
  return ERROR;
}

export function unsupported(scope: Scope, span: Span, what: string): Expression {
  return fail(scope, span, 'unsupported', `Warpwalk does not support ${what}`, {
    notes: [{ text: 'This is a limit of Warpwalk, not a mistake in your program.' }],
  });
}

export function poison(span: Span): Expression {
  return { kind: 'error', type: ERROR, category: 'lvalue', span };
}

function record(scope: Scope, original: Diagnostic): void {
  const { checker } = scope;
  let diagnostic = original;
  const notes = original.notes?.map((note) =>
    note.span && inLibrary(scope, note.span) ? { text: note.text } : note,
  );
  if (notes) diagnostic = { ...diagnostic, notes };
  if (inLibrary(scope, original.span)) {
    const text = `This arose inside <${checker.files[original.span.file].name}>, at line ${original.span.line}, from what this line asks of it.`;
    const { severity, code, message } = original;
    diagnostic = { severity, code, message, span: checker.origin, notes: [...(notes ?? []), { text }] };
  }
  const { file, line, column } = diagnostic.span;
  const place = `${diagnostic.severity}:${file}:${line}:${diagnostic.span === original.span ? column : ''}`;
  if (checker.reported.has(place)) return;
  checker.reported.add(place);
  checker.diagnostics.push(diagnostic);
  if (diagnostic.severity === 'error') checker.budget.spend(WORK.error);
}

/** Remembers the student's code that is being checked, for errors that surface in our headers. */
export function noteOrigin(scope: Scope, span: Span): void {
  if (!inLibrary(scope, span)) scope.checker.origin = span;
}

export function quote(type: Type): string {
  return `\`${describeType(type)}\``;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function declaredHere(declared: Declared, text = `\`${declared.name}\` is declared here.`): Advice {
  return declared.library ? {} : { notes: [{ text, span: declared.span }] };
}

export function replaceWith(span: Span, text: string, title = `Change to \`${text}\``): Fix {
  return { title, edits: [{ span, text }] };
}

export function insertBefore(span: Span, text: string, title: string): Fix {
  return replaceWith({ ...span, endLine: span.line, endColumn: span.column }, text, title);
}

export function insertAfter(span: Span, text: string, title: string): Fix {
  return replaceWith({ ...span, line: span.endLine, column: span.endColumn }, text, title);
}

const linesOfFiles = new WeakMap<SourceFile, readonly string[]>();

/** The source of a span that lies on one line. */
export function textAt(scope: Scope, span: Span): string | undefined {
  if (span.line !== span.endLine || inLibrary(scope, span)) return undefined;
  const file = scope.checker.files[span.file];
  let lines = linesOfFiles.get(file);
  if (!lines) linesOfFiles.set(file, (lines = file.text.split('\n')));
  return lines.at(span.line - 1)?.slice(span.column - 1, span.endColumn - 1);
}

/** Applies `[[deprecated]]`, `[[ww::caveat]]` and `[[ww::unsupported]]` to a use. */
export function checkAvailable(scope: Scope, span: Span, { name, attributes }: Declared): void {
  if (attributes?.unsupported !== undefined) {
    unsupported(scope, span, attributes.unsupported || `\`${name}\``);
  } else if (attributes?.caveat) {
    warn(scope, span, 'differs-from-cuda', attributes.caveat);
  } else if (attributes?.deprecated !== undefined) {
    warn(
      scope,
      span,
      'deprecated',
      `\`${name}\` is deprecated${attributes.deprecated && `: ${attributes.deprecated}`}`,
    );
  }
}

/** For what nvcc lets pass but its host compiler refuses: an error in host code, and a warning in device code. */
export function errorOnHost(scope: Scope, span: Span, code: string, message: string, advice?: Advice): void {
  const space = scope.frame?.function.space ?? 'host';
  const refused =
    (space === 'host' || space === 'both') && (scope.checker.trap !== undefined || !inLibrary(scope, span));
  (refused ? error : warn)(scope, span, code, message, advice);
}
