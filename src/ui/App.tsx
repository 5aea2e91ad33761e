import { Suspense } from 'react';
import { Notice } from './chrome/Notice';
import { TopBar } from './chrome/TopBar';
import { Boundary } from './controls/Boundary';
import { Help } from './help/Help';
import { Failure } from './stage/BlankStage';
import { usePage } from './store/page';
import { useStore } from './store/state';
import { Workbench } from './Workbench';

export function App() {
  const { Body = Workbench, Cover, leaving } = usePage();
  const still = useStore((state) => state.scrubbing || (state.playing && state.speed > 4));
  return (
    <div className="app" data-motion={still ? 'off' : 'on'}>
      {!Cover && <TopBar />}
      <Notice />
      <Boundary retryOn={Cover ?? Body} fallback={<Failure reason="This page could not be drawn." />}>
        <Suspense>
          {Cover ? (
            <Cover />
          ) : (
            <div className="app-body" inert={leaving}>
              <Body />
            </div>
          )}
        </Suspense>
      </Boundary>
      <Help />
    </div>
  );
}
