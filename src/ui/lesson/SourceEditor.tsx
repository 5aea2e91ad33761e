import type { RefObject } from 'react';
import { moveCursor, setText, useAuthor } from './author';

/** What kind of line each is, for its colour. */
function kindsOf(lines: readonly string[]): string[] {
  let closer: string | undefined;
  return lines.map((line, index) => {
    const within = closer;
    if (closer && line.startsWith(closer)) closer = undefined;
    else if (!closer && (line.startsWith('```') || (index === 0 && line === '---')))
      closer = line.slice(0, 3);
    if (within === '```' && closer) return 'program';
    if (within ?? closer) return 'fence';
    return line.startsWith('#') ? 'heading' : line.startsWith('::') ? 'directive' : 'prose';
  });
}

/** A plain text field over a copy of its text, which carries the colours, line numbers and marks. */
export function SourceEditor({ field }: { readonly field: RefObject<HTMLTextAreaElement | null> }) {
  const { text, mistakes, line: current } = useAuthor();
  const lines = text.split('\n');
  const kinds = kindsOf(lines);
  const wrong = new Set(mistakes.map(({ line }) => line));
  return (
    <div className="source-editor">
      <div className="source-sheet">
        <div aria-hidden>
          {lines.map((line, index) => (
            <p
              key={index}
              data-line={index + 1}
              data-kind={kinds[index]}
              data-wrong={wrong.has(index + 1)}
              data-current={index + 1 === current}
            >
              {line}
            </p>
          ))}
        </div>
        <textarea
          ref={field}
          aria-label="The lesson, in Markdown"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onSelect={({ currentTarget: { value, selectionStart } }) =>
            moveCursor(value.slice(0, selectionStart).split('\n').length)
          }
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
        />
      </div>
    </div>
  );
}

/** Selects a line, and scrolls to it. */
export function selectLine(field: HTMLTextAreaElement, line: number): void {
  const lines = field.value.split('\n', line);
  const end = lines.join('\n').length;
  field.focus({ preventScroll: true });
  field.setSelectionRange(end - lines[lines.length - 1].length, end);
  field.parentElement?.querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block: 'center' });
  moveCursor(line);
}

/** Puts a `::show` in place of the cursor's, keeping its label, or else after the cursor's line. */
export function insertShow(field: HTMLTextAreaElement, directive: string, line: number): void {
  selectLine(field, line);
  const old = field.value.slice(field.selectionStart, field.selectionEnd);
  const head = /^::show(\[.*\](?=\{|$))?/.exec(old)?.[0];
  const text = head
    ? directive.replace('::show', () => head)
    : `${old}${old.trim() === '' ? '\n' : '\n\n'}${directive}\n`;
  // Only this keeps the field's own undo history.
  document.execCommand('insertText', false, text);
}
