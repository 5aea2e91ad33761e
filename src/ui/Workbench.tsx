// The layouts that the sandbox and a lesson share.
import { PanelRight } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { toggleInspector, useDebugger } from './debugger/store';
import { Dock } from './dock/Dock';
import { CodePane, PhoneCodePane } from './editor/CodePane';
import './layout.css';
import { Caption } from './stage/Caption';
import { ShrinkOffer } from './stage/ShrinkOffer';
import { Overview, ViewTabs } from './stage/ViewTabs';
import { Transport } from './transport/Transport';
import { usePhone } from './use-phone';

export { usePhone };

const Inspector = lazy(() => import('./debugger/Inspector'));

/** The editor above the console. */
export function CodeAndDock() {
  return (
    <Group orientation="vertical">
      <Panel minSize={120}>
        <CodePane />
      </Panel>
      <Separator className="divider" aria-label="Height of the console" />
      <Panel defaultSize={148} minSize={36} groupResizeBehavior="preserve-pixel-size">
        <Dock />
      </Panel>
    </Group>
  );
}

/** The transport, the step's sentence and the views. */
export function RunPane() {
  const inspecting = useDebugger((state) => state.inspecting);
  return (
    <section className="run-pane" aria-label="Run">
      <Transport />
      <div className="caption-row">
        <Caption />
        <button
          className="button inspect-button"
          aria-pressed={inspecting}
          title="Variables, watches and breakpoints (D)"
          onClick={toggleInspector}
        >
          <PanelRight size={14} /> Inspect
        </button>
      </div>
      <ShrinkOffer />
      <ViewTabs
        aside={
          inspecting && (
            <Suspense>
              <Inspector />
            </Suspense>
          )
        }
      />
    </section>
  );
}

interface Props {
  /** Stands in for the editor and the console. On a phone it comes first in the one column. */
  readonly left?: ReactNode;
  readonly leftSize?: string;
  /** Stands in for the run pane, but not on a phone. */
  readonly right?: ReactNode;
  /** Whether the timeline runs along the bottom. */
  readonly overview?: boolean;
}

export function Workbench({ left, leftSize = '34.45%', right = <RunPane />, overview = true }: Props) {
  const inspecting = useDebugger((state) => state.inspecting);
  if (usePhone()) {
    return (
      <main className="phone">
        <div className="phone-scroll">
          {left ?? <PhoneCodePane />}
          <ShrinkOffer />
          <ViewTabs />
          <Suspense>{inspecting && <Inspector />}</Suspense>
          <Dock />
        </div>
        <div className="phone-controls">
          <Caption />
          <Transport />
        </div>
      </main>
    );
  }
  return (
    <main className="desk">
      <Group className="columns">
        <Panel defaultSize={leftSize} minSize={280}>
          {left ?? <CodeAndDock />}
        </Panel>
        <Separator className="divider" aria-label="Width of the editor" />
        <Panel minSize={400}>{right}</Panel>
      </Group>
      {overview && <Overview />}
    </main>
  );
}
