import { useEffect, useState } from 'react';
import type { Fix } from '../../ir/diagnostic';
import { Prose } from '../controls/Prose';
import { applyFix, showInEditor } from '../store/files';
import { askEngine } from '../store/run';
import { type State, useStore } from '../store/state';

const TOO_LONG_MS = 60_000;
/** An early estimate is rough, and without one only the time already spent can tell. */
const TRUST_ESTIMATE_MS = 2000;
const PATIENCE_MS = 15_000;

const TOO_LARGE = 'This program needs more memory than Warpwalk has.';

function troubleOf({ checking, diagnostics, run, stale }: State): string | undefined {
  if (checking) return undefined;
  if (diagnostics.some(({ code }) => code === 'limit')) return TOO_LARGE;
  if (stale || !run) return undefined;
  const { outcome, estimate, elapsedMs } = run;
  if (outcome?.status === 'limit')
    return /memory|bytes/.test(outcome.reason ?? '')
      ? TOO_LARGE
      : 'This program is too large to finish here.';
  if (run.state !== 'running' && run.state !== 'stopped') return undefined;
  if (estimate && elapsedMs > TRUST_ESTIMATE_MS && estimate.remainingMs > TOO_LONG_MS)
    return 'This run would take minutes here.';
  return elapsedMs > PATIENCE_MS ? 'This run is taking a long time.' : undefined;
}

function Offer({ trouble }: { readonly trouble: string }) {
  const [fix, setFix] = useState<Fix>();
  // With no answer there is no offer, and the run itself reports a failed engine.
  useEffect(
    () => void askEngine<Fix | undefined>((engine) => engine.suggestShrink()).then(setFix, () => {}),
    [],
  );
  if (!fix) return null;
  function accept(accepted: Fix) {
    applyFix(accepted);
    const [{ span, text }] = accepted.edits;
    showInEditor({ ...span, endLine: span.line, endColumn: span.column + text.length });
  }
  return (
    <div className="offer" role="status">
      <p>
        <b>{trouble}</b> Try a smaller size.
      </p>
      <button className="button" onClick={() => accept(fix)}>
        <span>
          <Prose text={fix.title} />
        </span>
      </button>
    </div>
  );
}

/** Offers to shrink a program's size constant, as an edit that Undo takes back. */
export function ShrinkOffer() {
  const trouble = useStore(troubleOf);
  return trouble && <Offer trouble={trouble} />;
}
