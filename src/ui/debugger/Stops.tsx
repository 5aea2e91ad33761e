import { showInEditor } from '../store/files';
import { useStore } from '../store/state';
import { RemoveButton, Section } from './Section';
import { setCondition, toggleBreakpoint, toggleWatchedReads, toggleWatchpoint, useDebugger } from './store';

export function Stops() {
  const breakpoints = useDebugger((state) => state.breakpoints);
  const watchpoints = useDebugger((state) => state.watchpoints);
  const files = useStore((state) => state.project.files);
  return (
    <Section label="Breakpoints">
      {breakpoints.length + watchpoints.length === 0 && (
        <p className="muted">Click a line’s number to stop there.</p>
      )}
      {breakpoints.map((breakpoint) => {
        const { file, line, condition = '' } = breakpoint;
        const place = files.length > 1 ? `${files.at(file)?.name}:${line}` : `line ${line}`;
        return (
          <div key={`${file} ${line}`} className="stop">
            <button
              className="stop-place"
              title={place}
              onClick={() => showInEditor({ file, line, column: 1, endLine: line, endColumn: 1 })}
            >
              {place}
            </button>
            <input
              className="field"
              aria-label={`Condition for ${place}`}
              placeholder="e.g. threadIdx.x == 5"
              value={condition}
              spellCheck={false}
              autoCapitalize="off"
              onChange={(event) => setCondition(breakpoint, event.target.value)}
            />
            <RemoveButton
              label={`Remove the breakpoint on ${place}`}
              onClick={() => toggleBreakpoint(breakpoint)}
            />
          </div>
        );
      })}
      {watchpoints.map(({ name, cell, reads = false }) => (
        <div key={name} className="stop">
          <code className="stop-place" title={name}>
            {name}
          </code>
          <label className="dock-toggle">
            <input type="checkbox" checked={reads} onChange={() => toggleWatchedReads(name)} />
            Reads too
          </label>
          <RemoveButton
            label={`Remove the watchpoint on ${name}`}
            onClick={() => toggleWatchpoint(name, cell)}
          />
        </div>
      ))}
    </Section>
  );
}
