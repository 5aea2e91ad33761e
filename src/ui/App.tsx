import { useSyncExternalStore } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Notice } from './chrome/Notice';
import { TopBar } from './chrome/TopBar';
import { Dock } from './dock/Dock';
import { CodePane, PhoneCodePane } from './editor/CodePane';
import './layout.css';
import { Overview, ViewTabs } from './stage/ViewTabs';
import { Caption } from './stage/Caption';
import { useStore } from './store/state';
import { Transport } from './transport/Transport';

const narrow = matchMedia('(width < 700px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

function DeskLayout() {
  return (
    <main className="desk">
      <Group className="columns">
        <Panel defaultSize="34.45%" minSize={280}>
          <Group orientation="vertical">
            <Panel minSize={120}>
              <CodePane />
            </Panel>
            <Separator className="divider" aria-label="Height of the console" />
            <Panel defaultSize={148} minSize={36} groupResizeBehavior="preserve-pixel-size">
              <Dock />
            </Panel>
          </Group>
        </Panel>
        <Separator className="divider" aria-label="Width of the editor" />
        <Panel minSize={400}>
          <section className="run-pane" aria-label="Run">
            <Transport />
            <Caption />
            <ViewTabs />
          </section>
        </Panel>
      </Group>
      <Overview />
    </main>
  );
}

function PhoneLayout() {
  return (
    <main className="phone">
      <div className="phone-scroll">
        <PhoneCodePane />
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

export function App() {
  const phone = useSyncExternalStore(watchWidth, () => narrow.matches);
  const still = useStore((state) => state.scrubbing || (state.playing && state.speed > 4));
  return (
    <div className="app" data-motion={still ? 'off' : 'on'}>
      <TopBar />
      <Notice />
      {phone ? <PhoneLayout /> : <DeskLayout />}
    </div>
  );
}
