import { playUnit, stepsSingly } from '../debugger/stepping';
import { useDebugger } from '../debugger/store';
import { moveTo } from './playback';
import { type State, useStore } from './state';

const STEP_MS = 900;

function playOneStep(): void {
  const { step, run } = useStore.getState();
  const { breakpoints, watchpoints } = useDebugger.getState();
  if (!run) return;
  if (!stepsSingly() || breakpoints.length + watchpoints.length > 0) return playUnit();
  const next = Math.min(step + 1, run.steps);
  const atEnd = next === run.steps && run.state !== 'running';
  const atHazard = run.problems.some((problem) => problem.step === next);
  if (atHazard) useStore.setState({ dockTab: 'problems' });
  moveTo(next, !atEnd && !atHazard);
}

/** The editor turns to the file that holds the line that just stepped. */
function followIntoFile({ scene, following, activeFile, project }: State): void {
  const file = scene?.editor.flags.find(({ state }) => state === 'stepped')?.file ?? activeFile;
  if (following && file !== activeFile && file < project.files.length)
    useStore.setState({ activeFile: file });
}

export function startPlayback(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useStore.subscribe((now, before) => {
    if (now.scene?.step !== before.scene?.step) followIntoFile(now);
    // The wait begins once the step is on screen, so playing never outruns the engine.
    if (!now.playing || now.scene?.step !== now.step || now.searching !== undefined)
      timer = void clearTimeout(timer);
    else {
      const justPressed = !before.playing && now.step === before.step;
      timer ??= setTimeout(
        () => {
          timer = undefined;
          playOneStep();
        },
        justPressed ? 0 : STEP_MS / now.speed,
      );
    }
  });
}
