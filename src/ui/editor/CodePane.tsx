import { lazy, Suspense, useEffect, useState } from 'react';
import { Boundary } from '../controls/Boundary';
import { drawn } from '../drawn';
import { useStore } from '../store/state';
import './editor.css';
import { FileTabs } from './FileTabs';
import { Listing } from './Listing';
import { PlainEditor } from './PlainEditor';

const MonacoEditor = lazy(() => import('./MonacoEditor'));

/** The editor is large, so it is not asked for until there is a picture, or a reason why there is none. */
function useEditorWanted(): boolean {
  const answered = useStore(
    ({ runNumber, failure, diagnostics }) =>
      runNumber > 0 || failure !== '' || diagnostics.some(({ severity }) => severity === 'error'),
  );
  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    if (answered) void drawn().then(() => setWanted(true));
  }, [answered]);
  return wanted;
}

export function CodePane() {
  const wanted = useEditorWanted();
  const focus = useStore((state) => (state.stale ? '' : state.scene?.editor.focus));
  return (
    <section className="code-pane" aria-label="Program">
      <div className="code-header">
        <FileTabs />
        {focus && (
          <span className="focus-label">
            <span>Values for</span> <b>{focus}</b>
          </span>
        )}
      </div>
      <div className="code-body">
        <Boundary fallback={<PlainEditor />}>
          <Suspense fallback={<Listing length={80} />}>
            {wanted ? <MonacoEditor /> : <Listing length={80} />}
          </Suspense>
        </Boundary>
      </div>
    </section>
  );
}

export function PhoneCodePane() {
  const [editing, setEditing] = useState(false);
  return (
    <section className="code-pane" aria-label="Program">
      <div className="code-header">
        <FileTabs />
        <button className="quiet-button" onClick={() => setEditing(!editing)}>
          {editing ? 'Done' : 'Edit'}
        </button>
      </div>
      {editing ? <PlainEditor /> : <Listing length={5} follow />}
    </section>
  );
}
