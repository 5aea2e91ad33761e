import { useEffect, useRef } from 'react';
import { plural } from '../../wording';
import { Intro, Nothing } from './Intro';
import type { PaneProps } from './props';

/** A function's source beside the instructions made from it. */
export function InstructionsPane({ code, onChoose }: PaneProps) {
  const listing = code?.listing;
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const marked = scroller.current?.querySelectorAll('[data-mark]');
    // The last and then the first, so that as much of the step as fits is in sight.
    for (const index of marked?.length ? [marked.length - 1, 0] : [])
      marked?.[index].scrollIntoView({ block: 'nearest' });
  }, [listing]);
  if (!code)
    return <Nothing title="No instructions yet">They appear as soon as the program compiles.</Nothing>;
  if (!listing) return null;
  return (
    <>
      <Intro choice={{ label: 'Function', value: listing.name, names: code.listable, onChoose }}>
        {plural(listing.count, 'instruction')}, each run{' '}
        {listing.side === 'device' ? 'once for a whole warp' : 'by the CPU'}. They are Warpwalk’s own: close
        to PTX, but not optimised as nvcc would.
      </Intro>
      <div
        ref={scroller}
        className={`c-listing hue-${listing.side}`}
        role="group"
        aria-label={`Instructions of ${listing.name}`}
        tabIndex={0}
      >
        {listing.lines.map(({ line, source, instructions }, index) => (
          <div key={index} data-line={line} aria-current={instructions.some(({ mark }) => mark) && 'step'}>
            <span className="muted">{line}</span>
            <code>{source}</code>
            <div>
              {instructions.map(({ label, text, kind, mark }, position) => (
                <code key={position} data-kind={kind} data-mark={mark}>
                  <span className="muted">{label}</span>
                  {text}
                </code>
              ))}
            </div>
          </div>
        ))}
      </div>
    </>
  );
}
