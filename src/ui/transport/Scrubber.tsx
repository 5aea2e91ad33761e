import { Slider } from 'radix-ui';
import { type KeyboardEvent, memo, useCallback, useMemo, useState } from 'react';
import { HazardIcon } from '../controls/HazardIcon';
import { useHazardStore } from '../store/hazards';
import { goTo, jump, stepBy } from '../store/playback';
import { type RunState, useStore } from '../store/state';
import { formatCount } from '../wording';
import { MARK_LABELS, placeMarks } from './marks';
import { type StepScale, stepScale } from './scale';

const Marks = memo(function Marks({ run, scale }: { readonly run: RunState; readonly scale: StepScale }) {
  const traces = useHazardStore((state) => state.traces) ?? [];
  const marks = [
    ...run.marks,
    ...traces.flatMap(({ step }) => (step === undefined ? [] : { kind: 'hazard', step })),
  ];
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // The jump buttons reach these places without a pointer.
  return (
    <div className="scrubber-marks" ref={measure} aria-hidden>
      {placeMarks({ marks }, scale, width).map(({ kind, step, x, labelSide }) => (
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

const DIRECTIONS: Partial<Record<string, 1 | -1>> = {
  ArrowRight: 1,
  ArrowUp: 1,
  PageUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageDown: -1,
};

/** Keys move by steps, where the slider's own would move by distance. */
function moveByKey(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  if (!direction) return;
  event.preventDefault();
  if (event.shiftKey || event.key.startsWith('Page')) jump(direction);
  else stepBy(direction);
}

export function Scrubber() {
  const step = useStore((state) => state.step);
  const run = useStore((state) => state.run);
  const stale = useStore((state) => state.stale);
  const scale = useMemo(() => stepScale(run), [run]);
  return (
    <div className="scrubber fades" inert={stale}>
      <Slider.Root
        className="scrubber-slider"
        value={[scale(step)]}
        max={1}
        step={0.0001}
        onValueChange={([place]) => goTo(Math.round(scale.invert(place)))}
        onPointerDown={() => setScrubbing(true)}
        onLostPointerCapture={() => setScrubbing(false)}
        onKeyDown={moveByKey}
      >
        <Slider.Track className="scrubber-track">
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumb
          className="scrubber-thumb"
          aria-label="Step"
          aria-valuenow={step}
          aria-valuemax={run?.steps ?? 0}
        />
      </Slider.Root>
      {run && <Marks run={run} scale={scale} />}
    </div>
  );
}
