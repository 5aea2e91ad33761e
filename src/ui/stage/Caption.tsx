import { Keyboard, Square } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { CommandButton } from '../controls/CommandButton';
import { Prose } from '../controls/Prose';
import { useDebugger } from '../debugger/store';
import { underlineTerms, useGlossary } from '../help/terms';
import { type RunState, useStore } from '../store/state';
import { Narration } from '../views';
import { formatWait } from '../wording';

/** A search that ends sooner is not worth mentioning. */
const SEARCH_NOTICED_MS = 400;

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

function RunningAhead() {
  return (
    <p className="caption-status" role="status">
      <b>Running.</b> <span className="muted">You can already step through what has run.</span>
    </p>
  );
}

function Working({ label, share }: { readonly label: string; readonly share?: number }) {
  return (
    <div className="caption-work">
      <label className="muted">
        {label}
        <progress value={share} />
      </label>
      <CommandButton command="stop" className="button primary">
        <Square size={10} fill="currentColor" /> Stop
      </CommandButton>
    </div>
  );
}

function Searching({ share }: { readonly share: number }) {
  const [noticed, setNoticed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticed(true), SEARCH_NOTICED_MS);
    return () => clearTimeout(timer);
  }, []);
  return noticed && <Working label="Searching the run" share={share} />;
}

function Running({ run: { estimate, elapsedMs } }: { readonly run: RunState }) {
  const left = estimate?.remainingMs;
  const label =
    left === undefined ? `Running for ${formatWait(elapsedMs)}` : `Kernel: ${formatWait(left)} left`;
  return <Working label={label} share={estimate?.fraction} />;
}

function goToPrompt(): void {
  useStore.setState({ dockTab: 'console' });
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.console-prompt input')?.focus());
}

/** Why the run goes no further, at whichever step is shown. */
function Halted() {
  const state = useStore(({ stale, run }) => (stale ? undefined : run?.state));
  if (state === 'stopped') return <span className="caption-halt muted">Stopped before its end</span>;
  return (
    state === 'needs-input' && (
      <button className="caption-halt button primary" aria-label="Type the input" onClick={goToPrompt}>
        <Keyboard size={14} /> <span>Type the input</span>
      </button>
    )
  );
}

function Remark() {
  const remark = useDebugger((state) => state.remark);
  const shown = useStore((state) => !state.stale && state.step === remark?.step);
  return (
    <span className="caption-remark" aria-live="polite">
      {shown && remark && <Prose text={remark.text} />}
    </span>
  );
}

/** The sentence for this step, or why there is none, and what the engine is busy with. */
export function Caption() {
  const narration = useStore((state) => (state.failure ? undefined : state.scene?.narration));
  // Before any run, the scene is the first visit's ready-made one.
  const stale = useStore((state) => state.stale && state.runNumber > 0);
  const longRun = useStore((state) =>
    state.longRun && state.run?.state === 'running' ? state.run : undefined,
  );
  const atStart = useStore((state) => state.scene?.step === 0);
  const searching = useStore((state) => state.searching);
  const glossary = useGlossary();
  const caption = useRef<HTMLDivElement>(null);
  useEffect(
    () => underlineTerms(caption.current?.querySelector('[data-narration]')),
    [narration, stale, glossary],
  );
  return (
    <div className="caption" ref={caption}>
      {narration && stale && <OutOfDate />}
      {narration && !stale && (longRun && atStart ? <RunningAhead /> : <Narration sentence={narration} />)}
      <Remark />
      <Halted />
      {searching !== undefined && !longRun && <Searching share={searching} />}
      {longRun && <Running run={longRun} />}
    </div>
  );
}
