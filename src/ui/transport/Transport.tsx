import {
  ChevronDown,
  ChevronLeft,
  ChevronRight,
  Pause,
  Play,
  SlidersHorizontal,
  SkipBack,
  SkipForward,
} from 'lucide-react';
import type { StepUnit } from '../../engine/debug/types';
import { COMMANDS } from '../commands';
import { CommandButton } from '../controls/CommandButton';
import { Menu, MenuChoices, MenuHeading, MenuToggle } from '../controls/Menu';
import { UNITS } from '../debugger/stepping';
import { toggleInspector, useDebugger } from '../debugger/store';
import { setSpeed, SPEEDS } from '../store/playback';
import { lastStep, useStore } from '../store/state';
import { usePhone } from '../use-phone';
import { formatCount } from '../wording';
import { Scrubber } from './Scrubber';
import './transport.css';

function StepButtons() {
  const playing = useStore((state) => state.playing);
  const PlayIcon = playing ? Pause : Play;
  return (
    <div className="step-buttons">
      <CommandButton command="back">
        <SkipBack size={13} fill="currentColor" strokeWidth={3} />
      </CommandButton>
      <CommandButton command="play" className="play-button" label={playing ? 'Pause' : 'Play'}>
        <PlayIcon size={14} fill="currentColor" />
      </CommandButton>
      <CommandButton command="forward">
        <SkipForward size={13} fill="currentColor" strokeWidth={3} />
      </CommandButton>
    </div>
  );
}

function JumpButtons() {
  return (
    <div className="jump-buttons">
      <CommandButton command="previousStop" className="icon-button">
        <ChevronLeft size={15} />
      </CommandButton>
      <span>Kernel</span>
      <CommandButton command="nextStop" className="icon-button">
        <ChevronRight size={15} />
      </CommandButton>
    </div>
  );
}

function SpeedChoices() {
  const speed = useStore((state) => state.speed);
  return (
    <MenuChoices
      value={speed}
      choices={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
      onChoose={setSpeed}
    />
  );
}

/** On a phone it holds the inspector's switch and the speed too. */
function UnitMenu() {
  const unit = useDebugger((state) => state.unit);
  const alone = useDebugger((state) => state.alone);
  const inspecting = useDebugger((state) => state.inspecting);
  const label = `Step: ${UNITS[unit].label}${alone ? ', one warp' : ''}`;
  return (
    <Menu
      trigger={
        <button className="button unit-button" aria-label={label}>
          <SlidersHorizontal size={16} />
          <span>{label}</span> <ChevronDown size={13} className="muted" />
        </button>
      }
    >
      <MenuChoices
        value={unit}
        choices={(Object.keys(UNITS) as StepUnit[]).map((value) => ({ value, ...UNITS[value] }))}
        onChoose={(chosen) => useDebugger.setState({ unit: chosen })}
      />
      <MenuHeading>Whose steps</MenuHeading>
      <MenuToggle
        label="The focused warp alone"
        detail="The others still run in between"
        checked={alone}
        onToggle={COMMANDS.alone.run}
      />
      {usePhone() && (
        <>
          <MenuToggle
            label="Inspect"
            detail="Variables and watches, below the view"
            checked={inspecting}
            onToggle={toggleInspector}
          />
          <MenuHeading>Speed</MenuHeading>
          <SpeedChoices />
        </>
      )}
    </Menu>
  );
}

function SpeedMenu() {
  const speed = useStore((state) => state.speed);
  return (
    <Menu
      trigger={
        <button className="button speed-button" aria-label={`Speed: ${speed}×`}>
          {speed}× <ChevronDown size={13} className="muted" />
        </button>
      }
    >
      <SpeedChoices />
    </Menu>
  );
}

function StepCount() {
  const step = useStore((state) => state.step);
  const last = useStore(lastStep);
  const total = formatCount(last);
  if (usePhone()) {
    return (
      <span className="step-count" data-widest={`of ${total}`}>
        <span>{formatCount(step)}</span> <span>of {total}</span>
      </span>
    );
  }
  // Wide enough for the last step, so that the scrubber holds still.
  return (
    <span className="step-count" data-widest={`Step ${total} of ${total}`}>
      <span>
        Step {formatCount(step)} of {total}
      </span>
    </span>
  );
}

export function Transport() {
  return (
    <div className="transport" role="group" aria-label="Playback">
      <StepButtons />
      <UnitMenu />
      <JumpButtons />
      <SpeedMenu />
      <Scrubber />
      <StepCount />
    </div>
  );
}
