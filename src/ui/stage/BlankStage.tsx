import { CommandButton } from '../controls/CommandButton';
import { ProblemList } from '../dock/Problems';
import { useStore } from '../store/state';

export function Failure({ reason }: { readonly reason: string }) {
  return (
    <div className="blank-stage" role="alert">
      <h2>Warpwalk could not go on</h2>
      <p className="muted">The fault is in Warpwalk, not in your program, and your code is safe.</p>
      <code>{reason}</code>
      <CommandButton command="rerun" className="button primary">
        Run again
      </CommandButton>
    </div>
  );
}

/** Stands in for the views until the program has run once. */
export function BlankStage() {
  const diagnostics = useStore((state) => state.diagnostics);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) {
    return (
      <div className="blank-stage">
        <p className="muted" role="status" style={{ textAlign: 'center' }}>
          Compiling…
        </p>
      </div>
    );
  }
  return (
    <div className="blank-stage">
      <h2>This program does not compile yet</h2>
      <p className="muted">It runs as soon as it does. Start with the first error.</p>
      <ProblemList problems={errors.slice(0, 1)} />
    </div>
  );
}
