import type { Problem } from '../../worker/run';
import { HazardIcon } from '../controls/HazardIcon';
import { Prose } from '../controls/Prose';
import { applyFix, showInEditor } from '../store/files';
import { showHazard } from '../store/hazards';
import { useStore } from '../store/state';
import { formatCount } from '../wording';

function ProblemItem({ problem, label }: { readonly problem: Problem; readonly label?: string }) {
  const { severity, message, span, notes = [], help, fix, hazard, count = 1 } = problem;
  const fileName = useStore((state) => span && state.project.files.at(span.file)?.name);
  const checking = useStore((state) => state.checking);

  function goThere() {
    if (hazard !== undefined) showHazard(hazard);
    else if (span) showInEditor(span);
  }

  return (
    <li className="problem">
      <HazardIcon warning={severity === 'warning'} />
      <button className="problem-title" onClick={goThere}>
        {span && (
          <span className="problem-place">
            {fileName}, line {span.line}
          </span>
        )}{' '}
        {label ?? (severity === 'warning' && 'Warning: ')}
        <Prose text={message} />
      </button>
      {notes.map(({ text, span: place }, index) => (
        <p key={index}>
          {place && (
            <button className="problem-place" onClick={() => showInEditor(place)}>
              line {place.line}
            </button>
          )}{' '}
          <Prose text={text} />
        </p>
      ))}
      {count > 1 && <p>It happened {formatCount(count)} times. This is the first.</p>}
      {help && (
        <p>
          <Prose text={help} />
        </p>
      )}
      {fix && (
        <button className="button small" disabled={checking} onClick={() => applyFix(fix)}>
          <span>
            <Prose text={fix.title} />
          </span>
        </button>
      )}
    </li>
  );
}

interface ListProps {
  readonly problems: readonly Problem[];
  /** Harmless, so they come last and are not counted. */
  readonly hints?: readonly Problem[];
}

export function ProblemList({ problems, hints = [] }: ListProps) {
  return (
    <ul className="problems">
      {problems.length === 0 && <li className="console-note">No problems found.</li>}
      {problems.map((problem, index) => (
        <ProblemItem key={index} problem={problem} />
      ))}
      {hints.map((hint, index) => (
        <ProblemItem key={`hint ${index}`} problem={hint} label="Hint: " />
      ))}
    </ul>
  );
}
