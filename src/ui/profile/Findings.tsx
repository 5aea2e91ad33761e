import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { RunProfile } from '../../engine/profile';
import { Prose } from '../controls/Prose';
import { formatTime } from '../views/timeline/time-scale';
import { BasisMark, Card, Meter } from './parts';
import { showFinding } from './store';

const SHOWN_AT_FIRST = 4;
/** A smaller saving is lost in the model's own error. */
const NOTICEABLE_NS = 100;

export function Findings({ profile: { findings, kernels } }: { readonly profile: RunProfile }) {
  const [opened, setOpened] = useState(0);
  const [all, setAll] = useState(false);
  const mostNs = Math.max(NOTICEABLE_NS, findings[0]?.savingNs ?? 0);
  const note = findings.length > 0 && (
    <>
      could save up to · <BasisMark basis="modelled" />
    </>
  );
  return (
    <Card title="What to try" Heading="h2" note={note}>
      {findings.length === 0 && (
        <p className="muted">
          {kernels.length > 0
            ? 'Nothing stands out: no strided access, bank conflict, idle SMs or copy in a loop costs much here.'
            : 'Nothing yet, as no kernel has run.'}
        </p>
      )}
      <ol className="p-findings">
        {findings.slice(0, all ? undefined : SHOWN_AT_FIRST).map((finding, index) => {
          const { kind, hue, title, detail, advice, savingNs, span, kernel } = finding;
          const open = index === Math.min(opened, findings.length - 1);
          return (
            <li key={index} className={`hue-${hue}`} data-finding={kind}>
              <button className="p-finding" aria-expanded={open} onClick={() => setOpened(open ? -1 : index)}>
                <ChevronRight size={14} />
                <span>
                  <strong>{title}</strong>{' '}
                  <span className="muted">
                    {[span && `line ${span.line}`, kernels.length > 1 && kernel?.name]
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                </span>
                <Meter share={savingNs / mostNs} hue={hue} />
                <span className="p-number">{savingNs < NOTICEABLE_NS ? 'little' : formatTime(savingNs)}</span>
              </button>
              {open && (
                <div className="p-explanation">
                  <p>
                    <Prose text={detail} />
                    {savingNs < NOTICEABLE_NS && ' At this size something else hides the cost.'}
                  </p>
                  <p className="muted">
                    <Prose text={advice} />{' '}
                    <button className="text-button" onClick={() => showFinding(finding)}>
                      Show me
                    </button>
                  </p>
                </div>
              )}
            </li>
          );
        })}
      </ol>
      {!all && findings.length > SHOWN_AT_FIRST && (
        <button className="text-button p-more" onClick={() => setAll(true)}>
          {findings.length - SHOWN_AT_FIRST} more
        </button>
      )}
    </Card>
  );
}
