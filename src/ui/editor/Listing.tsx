import { useStore } from '../store/state';
import { Flag, Notes } from './Marks';
import { leadingFlag, notesByLine } from './notes';

interface Props {
  /** How many lines to show. */
  readonly length: number;
  /** Keeps the line that just stepped in the middle. */
  readonly follow?: boolean;
}

/** Read-only code: the excerpt on a phone, and the editor's stand-in while Monaco loads. */
export function Listing({ length, follow = false }: Props) {
  const file = useStore((state) => state.activeFile);
  const text = useStore((state) => state.project.files[state.activeFile].text);
  const scene = useStore((state) => (state.stale ? undefined : state.scene?.editor));
  const lines = text.split(/\r?\n/);
  const flags = scene?.flags.filter((flag) => flag.file === file) ?? [];
  const current = leadingFlag(flags);
  const middle = follow && current ? current.line - 1 : 0;
  const first = Math.max(0, Math.min(middle - Math.floor(length / 2), lines.length - length));
  const notes = scene && notesByLine(scene, file).find(({ line }) => line === current?.line);

  return (
    <div className="listing" role="group" aria-label="Code" tabIndex={0}>
      {lines.slice(first, first + length).map((code, index) => {
        const line = first + index + 1;
        const flag = line === current?.line ? current : flags.find((other) => other.line === line);
        return (
          <div key={line} className={flag && flag === current ? `line-tint hue-${flag.side}` : undefined}>
            {flag ? <Flag flag={flag} /> : <span />}
            <code className="listing-number">{line}</code>
            <code>{code}</code>
          </div>
        );
      })}
      {follow && <p className="listing-notes">{notes && <Notes notes={notes} />}</p>}
    </div>
  );
}
