// The layouts that the sandbox and a lesson share.
import { type ReactNode, useSyncExternalStore } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Dock } from './dock/Dock';
import { CodePane, PhoneCodePane } from './editor/CodePane';
import './layout.css';
import { Caption } from './stage/Caption';
import { Overview, ViewTabs } from './stage/ViewTabs';
import { Transport } from './transport/Transport';

const narrow = matchMedia('(width < 700px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

export function usePhone(): boolean {
  return useSyncExternalStore(watchWidth, () => narrow.matches);
}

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
  return (
    <section className="run-pane" aria-label="Run">
      <Transport />
      <Caption />
      <ViewTabs />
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
  if (usePhone()) {
    return (
      <main className="phone">
        <div className="phone-scroll">
          {left ?? <PhoneCodePane />}
          <ViewTabs />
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
