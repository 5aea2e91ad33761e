import type { Problem } from '../../worker/run';
import { HazardIcon } from '../controls/HazardIcon';
import { Prose } from '../controls/Prose';
import { EMBED } from '../embed/options';
import { showInEditor } from '../store/files';
import { showHazard } from '../store/hazards';
import { showView } from '../store/playback';
import { type RunState, useStore } from '../store/state';

const mayChangeOutput = ({ code }: Problem) => !code.startsWith('unused-');

function showWarning({ span }: Problem): void {
  useStore.setState({ dockTab: 'problems' });
  if (span) showInEditor(span);
}

/** A wrong or slow answer is noticed in the console, so that is where its likeliest cause is offered. */
export function Leads({ run, printed }: { readonly run: RunState; readonly printed: boolean }) {
  const diagnostics = useStore((state) => state.diagnostics);
  const bug = run.hazards.at(0);
  if (bug) {
    return (
      <button className="text-button console-lead" onClick={() => showHazard(0)}>
        <HazardIcon size={13} /> See the bug{bug.span && ` on line ${bug.span.line}`}
      </button>
    );
  }
  if (run.outcome?.status !== 'ok') return null;
  const warning = [...run.problems, ...diagnostics].find(mayChangeOutput);
  if (warning) {
    return (
      <button className="text-button console-lead" onClick={() => showWarning(warning)}>
        <HazardIcon size={13} warning />
        <span>
          {warning.span && `Line ${warning.span.line}: `}
          <Prose text={warning.message} />
        </span>
      </button>
    );
  }
  return (
    <>
      {printed && 'Click a line to trace it. '}
      {!EMBED && run.marks.some(({ kind }) => kind === 'kernel-end') && (
        <button className="text-button" onClick={() => showView('profile')}>
          What takes the time?
        </button>
      )}
    </>
  );
}
