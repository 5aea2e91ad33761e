import { useState } from 'react';
import type { ProgramChoice } from '../../worker/files';
import { formatCount, plural } from '../wording';
import { Filter, Sheet } from './Sheet';

interface Props {
  readonly choices: readonly ProgramChoice[];
  readonly onPick: (name?: string) => void;
}

export default function ProgramPicker({ choices, onPick }: Props) {
  const [filter, setFilter] = useState('');
  const shown = choices.filter(({ name, kernels }) =>
    [name, ...kernels].join(' ').toLowerCase().includes(filter),
  );
  return (
    <Sheet
      title="Which program?"
      description={`${formatCount(choices.length)} files have a main(). The one you pick opens with the headers, source and data that it needs.`}
      onClose={() => onPick()}
    >
      <Filter count={choices.length} onChange={setFilter} />
      <ul className="sheet-list">
        {shown.map(({ name, lines, kernels }) => (
          <li key={name}>
            <button className="sheet-choice" onClick={() => onPick(name)}>
              <code>
                <span className="muted">{name.replace(/[^/]*$/, '')}</span>
                {name.replace(/^.*\//, '')}
              </code>
              <small>
                {[plural(lines, 'line'), ...(kernels.length > 0 ? [kernels.join(', ')] : [])].join(' · ')}
              </small>
            </button>
          </li>
        ))}
        {shown.length === 0 && <li className="sheet-empty">No program has that in its name.</li>}
      </ul>
    </Sheet>
  );
}
