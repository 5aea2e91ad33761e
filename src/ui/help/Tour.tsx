import { Popover } from 'radix-ui';
import { useEffect, useState } from 'react';
import { setTouring } from './store';

const STOPS = [
  {
    target: '.code-pane',
    side: 'right',
    title: 'Your program',
    text: 'Paste or type any CUDA program, and it runs as you type. Flags show where the host and each warp are. Click a line’s number to stop there.',
  },
  {
    target: '.transport',
    side: 'bottom',
    // The card must not hide the sentence that it speaks of.
    gap: 64,
    title: 'Step either way',
    text: 'Play, or step with the arrow keys, forwards and backwards. The sentence below says what each step did. Rest the pointer on a dotted word to learn it.',
  },
  {
    target: '.view-page',
    side: 'left',
    title: 'Click anything',
    text: 'A cell shows who wrote and read it, and a thread shows all that it touched. For a wrong answer, start from a wrong cell.',
  },
  {
    target: '.view-tabs .tab-list',
    side: 'bottom',
    title: 'One question a view',
    text: 'Memory shows where your data is, and Warps what each thread does. Profile says why a kernel is slow. A Hazard tab appears when Warpwalk finds a bug.',
  },
  {
    target: '.dock',
    side: 'top',
    title: 'Output and problems',
    text: 'Click a line of output to go to the printf that made it. Ctrl+K finds every command.',
  },
] as const;

export default function Tour() {
  const [stops] = useState(() =>
    STOPS.flatMap((stop) =>
      [...document.querySelectorAll(stop.target)].slice(0, 1).map((element) => ({ ...stop, element })),
    ),
  );
  const [index, setIndex] = useState(0);
  const stop = stops.at(index);
  useEffect(() => {
    stop?.element.setAttribute('data-toured', '');
    stop?.element.scrollIntoView({ block: 'nearest' });
    return () => stop?.element.removeAttribute('data-toured');
  }, [stop]);
  if (!stop) return null;
  const last = index === stops.length - 1;
  return (
    <Popover.Root open onOpenChange={() => setTouring(false)}>
      <Popover.Anchor virtualRef={{ current: stop.element }} />
      <Popover.Content
        className="popup card tour"
        aria-label="Tour"
        side={innerWidth < 700 ? 'bottom' : stop.side}
        sideOffset={'gap' in stop ? stop.gap : 10}
        collisionPadding={8}
        onInteractOutside={(event) => event.preventDefault()}
      >
        <div aria-live="polite">
          <h2>{stop.title}</h2>
          <p>{stop.text}</p>
        </div>
        <div className="tour-buttons">
          <button className="button primary" onClick={() => (last ? setTouring(false) : setIndex(index + 1))}>
            {last ? 'Done' : 'Next'}
          </button>
          {!last && <Popover.Close className="quiet-button">Skip</Popover.Close>}
          <span className="muted">
            {index + 1} of {stops.length}
          </span>
        </div>
      </Popover.Content>
    </Popover.Root>
  );
}
