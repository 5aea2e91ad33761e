import type { Problem } from '../../worker/run';
import { HazardIcon } from '../controls/HazardIcon';
import { Prose } from '../controls/Prose';
import { applyFix, showInEditor } from '../store/files';
import { goTo } from '../store/playback';
import { useStore } from '../store/state';
import { formatCount } from '../wording';

function ProblemItem({ problem }: { readonly problem: Problem }) {
  const { severity, message, span, notes = [], help, fix, step, count = 1 } = problem;
  const fileName = useStore((state) => span && state.project.files.at(span.file)?.name);
  const checking = useStore((state) => state.checking);

  function goThere() {
    if (step !== undefined) goTo(step);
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
        {severity === 'warning' && 'Warning: '}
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

export function ProblemList({ problems }: { readonly problems: readonly Problem[] }) {
  if (problems.length === 0) return <p className="console-note">No problems found.</p>;
  return (
    <ul className="problems">
      {problems.map((problem, index) => (
        <ProblemItem key={index} problem={problem} />
      ))}
    </ul>
  );
}
