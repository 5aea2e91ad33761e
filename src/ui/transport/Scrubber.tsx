import { Slider } from 'radix-ui';
import { memo, useCallback, useState } from 'react';
import { HazardIcon } from '../controls/HazardIcon';
import { goTo, jump } from '../store/playback';
import { lastStep, useStore } from '../store/state';
import { formatCount } from '../wording';
import { MARK_LABELS, placeMarks } from './marks';

const Marks = memo(function Marks() {
  const run = useStore((state) => state.run);
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // The jump buttons reach these places without a pointer.
  return (
    <div className="scrubber-marks" ref={measure} aria-hidden>
      {run &&
        placeMarks(run, width).map(({ kind, step, x, labelSide }) => (
          <div
            key={`${kind} ${step}`}
            className="scrubber-mark"
            style={{ left: x }}
            title={`${MARK_LABELS[kind]}, step ${formatCount(step)}`}
            onClick={() => goTo(step)}
          >
            {kind === 'hazard' ? (
              <HazardIcon size={13} />
            ) : (
              <i className={kind === 'launch' ? 'mark-diamond' : 'mark-bars'} />
            )}
            {labelSide && <span data-side={labelSide}>{MARK_LABELS[kind]}</span>}
          </div>
        ))}
    </div>
  );
});

const setScrubbing = (scrubbing: boolean) => useStore.setState({ scrubbing });

export function Scrubber() {
  const step = useStore((state) => state.step);
  const last = useStore(lastStep);
  const stale = useStore((state) => state.stale);
  return (
    <div className="scrubber fades" inert={stale}>
      <Slider.Root
        className="scrubber-slider"
        value={[step]}
        max={Math.max(1, last)}
        onValueChange={([chosen]) => goTo(chosen)}
        onPointerDown={() => setScrubbing(true)}
        onLostPointerCapture={() => setScrubbing(false)}
        onKeyDown={(event) => {
          // The slider would take these as ten steps.
          if (!event.shiftKey || !/^Arrow(Left|Right)/.test(event.key)) return;
          event.preventDefault();
          jump(event.key === 'ArrowRight' ? 1 : -1);
        }}
      >
        <Slider.Track className="scrubber-track">
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumb className="scrubber-thumb" aria-label="Step" />
      </Slider.Root>
      <Marks />
    </div>
  );
}
