import { lazy, Suspense, useState } from 'react';
import { Boundary } from '../controls/Boundary';
import { useStore } from '../store/state';
import './editor.css';
import { FileTabs } from './FileTabs';
import { Listing } from './Listing';
import { PlainEditor } from './PlainEditor';

const MonacoEditor = lazy(() => import('./MonacoEditor'));

export function CodePane() {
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
            <MonacoEditor />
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
