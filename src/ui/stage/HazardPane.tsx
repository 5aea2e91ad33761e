import { Shuffle } from 'lucide-react';
import { applyFix, changeSettings } from '../store/files';
import { goToPlace, showHazard, trySchedules, useHazardStore } from '../store/hazards';
import { type RunState, useStore } from '../store/state';
import { compareSchedules } from '../views/hazard/compare-schedules';
import { HazardView } from '../views/hazard/HazardView';
import { Schedules } from '../views/hazard/Schedules';

export default function HazardPane({
  hazards,
  selected,
}: Pick<RunState, 'hazards'> & { readonly selected: number }) {
  const sources = useStore((state) => state.sources);
  const { traces, trials, fixed, trying } = useHazardStore();
  const { picture } = hazards[selected];
  // A seed changes only the order of a grid's warps.
  const scheduled =
    picture.family === 'race' && picture.between !== 'host-threads' && picture.between !== 'grids';
  return (
    <HazardView
      hazards={hazards}
      selected={selected}
      traces={traces}
      sources={sources}
      onSelect={showHazard}
      onJump={goToPlace}
      onApplyFix={applyFix}
      actions={
        scheduled && (
          <button className="button" disabled={trying} onClick={trySchedules}>
            <Shuffle size={14} /> Try another schedule
          </button>
        )
      }
      schedules={
        (trying || trials.length > 0) && (
          <Schedules
            comparison={compareSchedules(trials, fixed)}
            running={trying}
            onChoose={(seed) => changeSettings({ seed })}
          />
        )
      }
    />
  );
}
