import { Tabs } from 'radix-ui';
import type { ViewName } from '../../engine/scene/types';
import { Boundary } from '../controls/Boundary';
import { HazardIcon } from '../controls/HazardIcon';
import { Tab } from '../controls/Tab';
import { showHazard, shownHazard } from '../store/hazards';
import { goTo, goToTime, select, showView } from '../store/playback';
import { useStore } from '../store/state';
import { Legend, Stage, TimelineStrip } from '../views';
import { BlankStage, Failure } from './BlankStage';
import { HazardPane } from './HazardPane';
import './stage.css';

const VIEWS: Record<ViewName, string> = { memory: 'Memory', warps: 'Warps', timeline: 'Timeline' };
const ACTIONS = { onSelect: select, onSeek: goTo, onSeekTime: goToTime };

function CurrentView() {
  const scene = useStore((state) => state.scene);
  const selection = useStore((state) => state.selection);
  const stale = useStore((state) => state.stale);
  const failure = useStore((state) => state.failure);
  const hazards = useStore((state) => state.run?.hazards);
  const hazard = useStore(shownHazard);
  if (failure) return <Failure reason={failure} />;
  if (!scene) return <BlankStage />;
  return (
    <Boundary retryOn={scene} fallback={<Failure reason="This view could not be drawn." />}>
      <div className="fades" inert={stale}>
        {hazards && hazard ? (
          <HazardPane hazards={hazards} selected={hazards.indexOf(hazard)} />
        ) : (
          <Stage scene={scene} selection={selection} {...ACTIONS} />
        )}
      </div>
    </Boundary>
  );
}

export function ViewTabs() {
  const view = useStore((state) => (shownHazard(state) ? 'hazard' : state.view));
  const hazardous = useStore((state) => Boolean(state.run?.hazards.length));
  const stale = useStore((state) => state.stale);
  return (
    <Tabs.Root
      className="view-tabs"
      value={view}
      onValueChange={(name) => (name === 'hazard' ? showHazard(0) : showView(name as ViewName))}
    >
      <div className="tab-row fades" inert={stale}>
        <Tabs.List className="tab-list" aria-label="Views">
          {Object.entries(VIEWS).map(([name, label]) => (
            <Tab key={name} value={name}>
              {label}
            </Tab>
          ))}
          {hazardous && (
            <Tab value="hazard">
              <HazardIcon size={14} /> Hazard
            </Tab>
          )}
        </Tabs.List>
        {view !== 'hazard' && <Legend view={view} />}
      </div>
      <Tabs.Content className="view-page" value={view}>
        <CurrentView />
      </Tabs.Content>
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
