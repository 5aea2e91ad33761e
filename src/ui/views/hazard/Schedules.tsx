import { useEffect, useRef } from 'react';
import type { Comparison } from './compare-schedules';

interface SchedulesProps {
  readonly comparison: Comparison;
  readonly running: boolean;
  readonly onChoose: (seed: number) => void;
}

const MOST_LINE_LENGTH = 200;

export function Schedules({ comparison: { array, judged, rows }, running, onChoose }: SchedulesProps) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => void panel.current?.scrollIntoView({ block: 'nearest' }), [rows.length]);
  return (
    <section ref={panel} className="h-schedules" aria-label="Schedules" aria-busy={running}>
      <header>
        <h3>Same program, other schedules</h3>
        <span className="muted">
          {array && (
            <>
              <code>{array}</code> after the kernel, against {judged ? 'the fixed program' : 'this schedule'}
              .{' '}
            </>
          )}
          {running ? 'Running…' : 'A right answer does not prove that there is no race.'}
        </span>
      </header>
      {rows.map(({ seed, line, cells, verdict, differs }, index) => (
        <div key={seed} data-differs={differs}>
          {index === 0 ? (
            <b>This schedule</b>
          ) : (
            <button className="text-button" title="Step through this schedule" onClick={() => onChoose(seed)}>
              Schedule {seed}
            </button>
          )}
          <span className="h-cells hue-global" aria-hidden>
            {cells.map((bad, cell) => (
              <i key={cell} data-bad={bad} />
            ))}
          </span>
          <samp title={line.slice(0, MOST_LINE_LENGTH)}>{line.slice(0, MOST_LINE_LENGTH)}</samp>
          <span className="h-verdict">{verdict}</span>
        </div>
      ))}
    </section>
  );
}
