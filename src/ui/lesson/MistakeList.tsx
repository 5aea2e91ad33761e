import type { Mistake } from '../../lessons/model';
import { Prose } from '../controls/Prose';

interface Props {
  readonly mistakes: readonly Mistake[];
  readonly onChoose?: (line: number) => void;
}

export function MistakeList({ mistakes, onChoose }: Props) {
  return (
    <ul className="mistakes" aria-label="Mistakes">
      {mistakes.map(({ line, message }, index) => (
        <li key={index}>
          {onChoose ? (
            <button className="text-button" onClick={() => onChoose(line)}>
              Line {line}
            </button>
          ) : (
            <b>Line {line}</b>
          )}
          <span>
            <Prose text={message} />
          </span>
        </li>
      ))}
    </ul>
  );
}
