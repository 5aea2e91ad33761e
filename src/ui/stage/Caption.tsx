import { Square } from 'lucide-react';
import { CommandButton } from '../controls/CommandButton';
import { Prose } from '../controls/Prose';
import { useStore } from '../store/state';
import { Narration } from '../views';

function OutOfDate() {
  const error = useStore((state) =>
    state.checking ? undefined : state.diagnostics.find(({ severity }) => severity === 'error'),
  );
  return (
    <p className="caption-status" role="status">
      <b>Out of date.</b>{' '}
      <span className="muted">
        {error ? (
          <Prose text={`Line ${error.span.line}: ${error.message}`} />
        ) : (
          'The program runs again when you pause.'
        )}
      </span>
    </p>
  );
}

/** The sentence for this step, or why there is none. */
export function Caption() {
  const narration = useStore((state) => (state.failure ? undefined : state.scene?.narration));
  const stale = useStore((state) => state.stale);
  const longRun = useStore((state) => state.longRun && state.run?.state === 'running');
  return (
    <div className="caption">
      {narration && (stale ? <OutOfDate /> : <Narration sentence={narration} />)}
      {longRun && (
        <CommandButton command="stop" className="button primary">
          <Square size={10} fill="currentColor" /> Stop
        </CommandButton>
      )}
    </div>
  );
}
