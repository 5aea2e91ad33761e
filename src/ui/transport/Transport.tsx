import { ChevronDown, ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { CommandButton } from '../controls/CommandButton';
import { Menu, MenuChoices } from '../controls/Menu';
import { setSpeed, SPEEDS } from '../store/playback';
import { lastStep, useStore } from '../store/state';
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
      <MenuChoices
        value={speed}
        choices={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
        onChoose={setSpeed}
      />
    </Menu>
  );
}

function StepCount() {
  const step = useStore((state) => state.step);
  const last = useStore(lastStep);
  const total = formatCount(last);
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
      <JumpButtons />
      <SpeedMenu />
      <Scrubber />
      <StepCount />
    </div>
  );
}
