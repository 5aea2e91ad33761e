import { Tabs } from 'radix-ui';
import { lazy, type ReactNode, Suspense } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useShallow } from 'zustand/react/shallow';
import { Boundary } from '../controls/Boundary';
import { HazardIcon } from '../controls/HazardIcon';
import { Tab } from '../controls/Tab';
import { pick } from '../debugger/store';
import { showHazard, shownHazard } from '../store/hazards';
import { goTo, goToTime, select, showView } from '../store/playback';
import { openTab, type State, type TabName, useStore } from '../store/state';
import { Legend, Stage, TimelineStrip, ViewOptions } from '../views';
import { BlankStage, Failure } from './BlankStage';
import './stage.css';
import { TABS } from './tabs';

const HazardPane = lazy(() => import('./HazardPane'));

const ACTIONS = { onSelect: pick, onSeek: goTo, onSeekTime: goToTime };

/** The open tab's picture, which fills its parent. */
export function CurrentView() {
  const { Pane, standsAlone } = TABS[useStore(openTab)];
  const scene = useStore((state) => state.scene);
  const selection = useStore((state) => state.selection);
  const stale = useStore((state) => state.stale);
  const failure = useStore((state) => state.failure);
  const hazards = useStore((state) => state.run?.hazards);
  const hazard = useStore(shownHazard);
  if (failure) return <Failure reason={failure} />;
  if (!scene && !standsAlone) return <BlankStage />;
  return (
    <Boundary retryOn={scene} fallback={<Failure reason="This view could not be drawn." />}>
      <div className="fades" inert={stale && !standsAlone}>
        <Suspense>
          {hazards && hazard ? (
            <HazardPane hazards={hazards} selected={hazards.indexOf(hazard)} />
          ) : Pane ? (
            <Pane />
          ) : (
            scene && <Stage scene={scene} selection={selection} {...ACTIONS} />
          )}
        </Suspense>
      </div>
    </Boundary>
  );
}

function offeredTabs(state: State): TabName[] {
  return (Object.keys(TABS) as TabName[]).filter((name) => TABS[name].offered?.(state) ?? true);
}

/** `aside` stands to the right of the open view. */
export function ViewTabs({ aside }: { readonly aside?: ReactNode }) {
  const tab = useStore(openTab);
  const selection = useStore((state) => state.selection);
  const offered = useStore(useShallow(offeredTabs));
  return (
    <Tabs.Root
      className="view-tabs"
      value={tab}
      onValueChange={(name) => (name === 'hazard' ? showHazard(0) : showView(name as TabName))}
    >
      <div className="tab-row">
        <Tabs.List className="tab-list" aria-label="Views">
          {offered.map((name) => (
            <Tab key={name} value={name} title={TABS[name].about}>
              {name === 'hazard' && <HazardIcon size={14} />} {TABS[name].label}
            </Tab>
          ))}
        </Tabs.List>
        <div className="tab-key"> {tab !== 'hazard' && tab !== 'profile' && <Legend view={tab} />}</div>
        {tab !== 'hazard' && tab !== 'profile' && (
          <ViewOptions view={tab} selection={selection} onSelect={select} />
        )}
      </div>
      <Group className="columns">
        <Panel id="view" minSize={aside ? 200 : 0}>
          <Tabs.Content className="view-page" value={tab}>
            <CurrentView />
          </Tabs.Content>
        </Panel>
        {aside && (
          <>
            <Separator className="divider" aria-label="Width of the inspector" />
            <Panel id="inspector" defaultSize={288} minSize={260} groupResizeBehavior="preserve-pixel-size">
              {aside}
            </Panel>
          </>
        )}
      </Group>
    </Tabs.Root>
  );
}

export function Overview() {
  const scene = useStore((state) => state.scene);
  const selection = useStore((state) => state.selection);
  const stale = useStore((state) => state.stale);
  return (
    <div className="overview">
      <Boundary retryOn={scene} fallback={null}>
        <div className="fades" inert={stale}>
          {scene && <TimelineStrip scene={scene} selection={selection} {...ACTIONS} />}
        </div>
      </Boundary>
    </div>
  );
}
