import { Shuffle } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { TrialResult } from '../../worker/trial';
import { applyFix, changeSettings } from '../store/files';
import { goToAccess, showHazard, trySchedules } from '../store/hazards';
import { type RunState, useStore } from '../store/state';
import { HazardView } from '../views/hazard/HazardView';

/** Each output's first line on which they disagree, or its last line if they all agree. */
function tellingLines(trials: readonly TrialResult[]): string[] {
  const outputs = trials.map(({ output }) => output.trimEnd().split('\n'));
  const longest = outputs.reduce((a, b) => (b.length > a.length ? b : a), []);
  const differing = longest.findIndex((line, index) => outputs.some((lines) => lines[index] !== line));
  return outputs.map((lines) => lines.at(differing) ?? '');
}

function verdictOf(trial: TrialResult, own: TrialResult): string {
  if (!trial.finished) return 'did not finish';
  if (trial === own || !own.finished) return '';
  return trial.output === own.output ? 'same output' : 'different output';
}

function Schedules() {
  const trials = useStore((state) => state.trials);
  const trying = useStore((state) => state.trying);
  const lines = tellingLines(trials);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => void panel.current?.scrollIntoView({ block: 'nearest' }), [trials.length]);
  return (
    <section ref={panel} className="schedules" aria-label="Schedules" aria-busy={trying}>
      <p>
        <b>Same program, other schedules</b>{' '}
        <span className="muted">
          {trying ? 'Running…' : 'A right answer does not prove that there is no race.'}
        </span>
      </p>
      {trials.map((trial, index) => (
        <div key={trial.seed} data-differs={verdictOf(trial, trials[0]) === 'different output'}>
          {index === 0 ? (
            <b>This schedule</b>
          ) : (
            <button
              className="text-button"
              title="Step through this schedule"
              onClick={() => changeSettings({ seed: trial.seed })}
            >
              Schedule {trial.seed}
            </button>
          )}
          {trial.output ? (
            <code>{lines[index].slice(0, 200)}</code>
          ) : (
            <span className="muted">prints nothing</span>
          )}
          <span>{verdictOf(trial, trials[0])}</span>
        </div>
      ))}
    </section>
  );
}

export function HazardPane({ hazards, selected }: Pick<RunState, 'hazards'> & { readonly selected: number }) {
  const sources = useStore((state) => state.sources);
  const tried = useStore((state) => state.trying || state.trials.length > 0);
  const trying = useStore((state) => state.trying);
  return (
    <HazardView
      hazards={hazards}
      selected={selected}
      sources={sources}
      onSelect={showHazard}
      onJump={goToAccess}
      onApplyFix={applyFix}
      actions={
        hazards[selected].picture.family === 'race' && (
          <button className="button" disabled={trying} onClick={trySchedules}>
            <Shuffle size={14} /> Try another schedule
          </button>
        )
      }
      schedules={tried ? <Schedules /> : undefined}
    />
  );
}
