import { lazy, Suspense, useState } from 'react';
import { MemoryView } from './memory/MemoryView';
import { isNarrow } from './parts/geometry';
import { useSize, type Size } from './parts/use-size';
import type { ViewProps } from './props';
import { TimelineView } from './timeline/TimelineView';
import { WarpsView } from './warps/WarpsView';

/** Narrower than this, 32 lanes cannot be told apart, and the picture is cut instead. */
const NARROWEST = 300;
/** A narrow picture gives up this much of its margin on each side. */
const BLEED = 8;

const TextView = lazy(() => import('./text/TextView'));
const MachineView = lazy(() => import('./machine/MachineView'));

function OpenView({
  scene: { view, step, runState },
  onSeek,
  onSeekTime,
  ...rest
}: ViewProps & { readonly size: Size }) {
  switch (view.name) {
    case 'memory':
      return <MemoryView memory={view.memory} strip={view.strip} step={step} onSeek={onSeek} {...rest} />;
    case 'warps':
      return <WarpsView warps={view.warps} runState={runState} step={step} onSeek={onSeek} {...rest} />;
    case 'machine':
      return <MachineView machine={view.machine} step={step} {...rest} />;
    case 'code':
      // It has a pane of its own, since it needs no run.
      return null;
    case 'timeline':
      return (
        <TimelineView
          timeline={view.timeline}
          ended={runState === 'ended'}
          onSeekTime={onSeekTime}
          {...rest}
        />
      );
  }
}

function Fitted({ size, ...props }: ViewProps & { readonly size: Size }) {
  const { view } = props.scene;
  if (view.name === 'machine') return <OpenView {...props} size={size} />;
  if (props.selection.display?.text) {
    return (
      <Suspense>
        <TextView view={view} />
      </Suspense>
    );
  }
  const bleed = isNarrow(size.width) ? BLEED : 0;
  return (
    <div style={{ margin: `0 ${-bleed}px` }}>
      <OpenView {...props} size={{ ...size, width: Math.max(NARROWEST, size.width + 2 * bleed) }} />
    </div>
  );
}

/** The open view, sized to fill its parent. */
export function Stage(props: ViewProps) {
  const { step, view } = props.scene;
  const [measure, size] = useSize();
  const [last, setLast] = useState({ step, direction: 'forwards' });
  if (last.step !== step) setLast({ step, direction: step < last.step ? 'backwards' : 'forwards' });
  return (
    <div
      className="v-stage"
      ref={measure}
      data-view={view.name}
      data-step={step}
      data-direction={last.direction}
    >
      <svg className="v-definitions" aria-hidden>
        <pattern
          id="v-hatch"
          width={5}
          height={5}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <path className="v-edge" d="M2.5,0v5" opacity={0.75} />
        </pattern>
      </svg>
      {size && <Fitted {...props} size={size} />}
    </div>
  );
}
