import { type ReactNode, useEffect, useState } from 'react';
import type { SpaceToken } from '../../compiler/assist/types';
import type { Excerpt, LineRange } from '../../lessons/model';
import type { SourceText } from '../../share';
import { SPACE_HUES } from '../../worker/client';
import { useStore } from '../store/state';
import { programCalled, usePlayer } from './player';
import { askLessons } from './worker';

/** Comments, preprocessor lines and keywords, which the editor also mutes. */
const MUTED =
  /\/\/.*|^\s*#\s*\w+|\b(?:__\w+__|auto|bool|break|char|const|constexpr|continue|do|double|else|extern|float|for|if|int|long|return|sizeof|static|struct|template|typename|unsigned|void|volatile|while)\b|"(?:\\.|[^"\\])*"/g;

function painted(code: string, names: readonly SpaceToken[], indent: number): ReactNode[] {
  const marks = [
    ...[...code.matchAll(MUTED)].flatMap(({ 0: text, index }) =>
      text.startsWith('"') ? [] : { start: index, end: index + text.length, className: 'muted' },
    ),
    ...names.map(({ column, length, space }) => ({
      start: column - 1,
      end: column - 1 + length,
      className: `hued hue-${SPACE_HUES[space]}`,
    })),
  ].sort((a, b) => a.start - b.start);
  let done = indent;
  const pieces = marks.flatMap(({ start, end, className }) => {
    if (end <= done) return [];
    const [plain, text] = [code.slice(done, Math.max(done, start)), code.slice(Math.max(done, start), end)];
    done = end;
    return [
      plain,
      <span key={start} className={className}>
        {text}
      </span>,
    ];
  });
  return [...pieces, code.slice(done)];
}

/** Which names in a file live in which memory. They come a moment after the text. */
function useSpaces(files: readonly SourceText[], file: number): readonly SpaceToken[] {
  const version = JSON.stringify(files.map(({ name, text }) => ({ name, text })));
  const [found, setFound] = useState<{
    readonly file: string;
    readonly lines: number;
    readonly tokens: readonly SpaceToken[];
  }>();
  const { name, text } = files[file];
  const lines = text.split('\n').length;
  useEffect(() => {
    let wanted = true;
    askLessons((engine) => engine.spaceTokens(JSON.parse(version) as SourceText[], name)).then(
      (tokens) => wanted && setFound({ file: name, lines, tokens }),
      () => undefined,
    );
    return () => void (wanted = false);
  }, [version, name, lines]);
  // A knob changes one value and moves nothing, so the old colours still fit.
  return found?.file === name && found.lines === lines ? found.tokens : [];
}

interface Props {
  readonly files: readonly SourceText[];
  readonly file: number;
  readonly lines: LineRange;
  /** Whether these are the files in the run pane. */
  readonly running?: boolean;
}

export function CodeLines({ files, file, lines: { from, to }, running = false }: Props) {
  const flags = useStore((state) => (running && !state.stale ? state.scene?.editor.flags : undefined));
  const names = useSpaces(files, file);
  const lines = files[file].text.split('\n').slice(from - 1, to);
  const indent = Math.min(...lines.filter((code) => code.trim() !== '').map((code) => code.search(/\S/)));
  return (
    <pre
      className="code-lines"
      tabIndex={0}
      role="group"
      aria-label={`Lines ${from} to ${from + lines.length - 1} of ${files[file].name}`}
    >
      {lines.map((code, index) => {
        const number = from + index;
        const flag = flags?.find(
          (each) =>
            each.file === file && each.state === 'stepped' && each.line <= number && number <= each.endLine,
        );
        return (
          <code key={number} className={flag && `lit hue-${flag.side}`}>
            {painted(
              code,
              names.filter(({ line }) => line === number),
              indent,
            )}
            {'\n'}
          </code>
        );
      })}
    </pre>
  );
}

export function CodeExcerpt({ excerpt }: { readonly excerpt: Excerpt }) {
  const program = programCalled(excerpt.program, usePlayer());
  const running = useStore(
    ({ project }) => project.files[excerpt.file]?.text === program?.files[excerpt.file].text,
  );
  return (
    <div className="lesson-card excerpt">
      {program && (
        <CodeLines files={program.files} file={excerpt.file} lines={excerpt.lines} running={running} />
      )}
    </div>
  );
}

const AROUND = 3;

/** For a stage that picks no lines: those around the one that just ran. The ends of `main` would only distract. */
export function FollowingExcerpt() {
  const files = useStore((state) => state.project.files);
  const flags = useStore((state) => state.scene?.editor.flags);
  const error = useStore((state) => state.diagnostics.find(({ severity }) => severity === 'error')?.span);
  const place = error ?? flags?.find(({ state }) => state === 'stepped') ?? flags?.at(0);
  const { shown, shownStep } = usePlayer();
  const stepped = useStore(({ step }) => shownStep !== undefined && step !== shownStep);
  const atAnEnd = !stepped && ['start', 'end', 'kernel-end'].includes(shown?.place.at ?? '');
  if (!place || !files[place.file] || (atAnEnd && !error)) return null;
  const count = files[place.file].text.trimEnd().split('\n').length;
  const from = Math.max(1, Math.min(place.line - AROUND, count - 2 * AROUND));
  return (
    <div className="lesson-card excerpt">
      <CodeLines files={files} file={place.file} lines={{ from, to: from + 2 * AROUND }} running />
    </div>
  );
}
