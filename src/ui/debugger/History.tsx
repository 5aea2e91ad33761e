import { Crosshair } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Inspection, TouchRow } from '../../engine/debug/types';
import { goTo } from '../store/playback';
import { useStore } from '../store/state';
import { RemoveButton, Section } from './Section';
import { goToWrite } from './stepping';
import { reselect, toggleWatchpoint, useDebugger } from './store';
import { type Touches, useTouches } from './use-touches';

interface ListProps {
  readonly touches: Touches;
  readonly step: number;
  readonly of: 'cell' | 'thread';
}

function go({ step, lane }: TouchRow): void {
  goTo(step);
  if (lane !== undefined) reselect({ lane, warp: undefined });
}

function TouchList({ touches: { rows, cut, searching }, step, of }: ListProps) {
  const list = useRef<HTMLOListElement>(null);
  const latest = rows.findLastIndex((row) => row.step <= step);
  useEffect(() => {
    const row = list.current?.children.item(Math.max(0, latest));
    if (row instanceof HTMLElement) list.current?.scrollTo(0, row.offsetTop - list.current.clientHeight / 2);
  }, [latest, rows.length]);
  return (
    <>
      <ol className="touches" ref={list} aria-busy={searching}>
        {rows.map((row, index) => {
          const { subject, verb, value, line, hue, source } = row;
          return (
            <li key={index} className={`hue-${hue}`} data-to-come={row.step > step}>
              <button
                className="inspector-row"
                aria-current={row.step === step}
                title={`Go to step ${row.step}`}
                onClick={() => go(row)}
              >
                <span>
                  {of === 'cell' ? `${verb === 'wrote' ? 'written' : verb} by` : verb}{' '}
                  {of === 'cell' ? <b>{subject}</b> : <code>{subject}</code>}
                  {value !== undefined && (of === 'cell' ? ': ' : ' = ')}
                  {value !== undefined && <code className="hue-ink">{value}</code>}
                </span>
                {line !== undefined && <span className="muted">line {line}</span>}
              </button>
              {source && (
                <button
                  className="icon-button small"
                  aria-label={`Follow to ${source.name}`}
                  title={`Follow to ${source.name}`}
                  onClick={() => {
                    goTo(row.step);
                    reselect({ cell: source.cell });
                  }}
                >
                  <Crosshair size={13} />
                </button>
              )}
            </li>
          );
        })}
      </ol>
      {searching && <p className="muted">Searching the run…</p>}
      {!searching && (cut[-1] || cut[1]) && (
        <p className="muted">These are the accesses nearest to this step.</p>
      )}
    </>
  );
}

/** What never happens is often the answer, and a list cannot show it. */
function verdictOn({ rows, cut, searching }: Touches, onDevice: boolean, ended: boolean): string | undefined {
  if (searching || cut[-1] || cut[1]) return undefined;
  const writes = rows.filter(({ verb }) => verb !== 'read');
  const extent = ended ? 'in this run' : 'in the run so far';
  if (writes.length === 0)
    return `Nothing ${rows.length > 0 ? 'writes' : 'reads or writes'} this cell ${extent}.`;
  return onDevice && writes.every(({ hue }) => hue !== 'device')
    ? `No kernel writes this cell ${extent}.`
    : undefined;
}

export function CellHistory({
  cell,
  step,
}: {
  readonly cell: NonNullable<Inspection['cell']>;
  readonly step: number;
}) {
  const touches = useTouches('cell', step);
  const watched = useDebugger((state) => state.watchpoints.some(({ name }) => name === cell.name));
  const ended = useStore(({ run }) => run?.state === 'ended');
  const verdict = verdictOn(touches, cell.hue === 'global', ended);
  return (
    <Section
      label="Selected cell"
      heading={
        <>
          <code className={`hue-${cell.hue}`}>{cell.name}</code>{' '}
          {cell.missing ? <span className="muted">{cell.text}</span> : <code>= {cell.text}</code>}
        </>
      }
      tools={<RemoveButton label="Deselect the cell" onClick={() => reselect({ cell: undefined })} />}
    >
      <TouchList touches={touches} step={step} of="cell" />
      {verdict && <b>{verdict}</b>}
      <div className="inspector-buttons">
        <button className="button small" onClick={() => goToWrite(cell.choice, -1)}>
          Last write
        </button>
        <button className="button small" onClick={() => goToWrite(cell.choice, 1)}>
          Next write
        </button>
        <button
          className="button small"
          aria-pressed={watched}
          onClick={() => toggleWatchpoint(cell.name, cell.choice)}
        >
          Watchpoint
        </button>
      </div>
    </Section>
  );
}

export function ThreadHistory({ name, step }: { readonly name: string; readonly step: number }) {
  const touches = useTouches('thread', step);
  return (
    <Section
      label="Selected thread"
      heading={<span className="inspector-sentence hue-device">{name}</span>}
      tools={
        <RemoveButton
          label="Deselect the thread"
          onClick={() => reselect({ lane: undefined, warp: undefined })}
        />
      }
    >
      <TouchList touches={touches} step={step} of="thread" />
      {!touches.searching && touches.rows.length === 0 && (
        <p>This thread reads and writes no memory in this launch.</p>
      )}
    </Section>
  );
}
