import { useEffect, useState } from 'react';
import type { Inspection } from '../../engine/debug/types';
import type { CommandName } from '../commands';
import { CommandButton } from '../controls/CommandButton';
import { askRun } from '../store/run';
import { useStore } from '../store/state';
import { CellHistory, ThreadHistory } from './History';
import './inspector.css';
import { NextWarp } from './NextWarp';
import { Stops } from './Stops';
import { useDebugger } from './store';
import { CallStack, Variables } from './Variables';
import { Watches } from './Watches';

const MOVES: readonly (readonly [way: string, commands: readonly CommandName[]])[] = [
  ['Step', ['over', 'into', 'out', 'continue']],
  ['Back', ['backOver', 'backInto', 'backOut', 'continueBack']],
];
const MOVE_NAMES = ['Over', 'Into', 'Out', 'Continue'];

function Moves() {
  return (
    <div className="inspector-moves">
      {MOVES.map(([way, commands]) => (
        <div key={way} className="inspector-buttons">
          <span className="muted">{way}</span>
          {commands.map((command, index) => (
            <CommandButton key={command} command={command} className="button small">
              {MOVE_NAMES[index]}
            </CommandButton>
          ))}
        </div>
      ))}
    </div>
  );
}

/** Asked for once the step's scene has come, so that the two show the same step. */
function useInspection(frame: number): Inspection | undefined {
  const [inspection, setInspection] = useState<Inspection>();
  const step = useStore((state) => (state.stale ? undefined : state.scene?.step));
  const { lane, warp, cell } = useStore((state) => state.selection);
  const open = useDebugger((state) => state.openRows);
  const watches = useDebugger((state) => state.watches);
  useEffect(() => {
    let wanted = true;
    if (step !== undefined) {
      const request = { step, selection: { lane, warp, cell }, frame, open, watches };
      void askRun((engine) => engine.inspect(request)).then(
        (answer) => wanted && answer && setInspection(answer),
      );
    }
    return () => void (wanted = false);
  }, [step, lane, warp, cell, frame, open, watches]);
  return inspection;
}

/** The panel beside the views: the selection's history, variables, watches and breakpoints. */
export default function Inspector() {
  const step = useStore((state) => state.scene?.step);
  const stale = useStore((state) => state.stale);
  // A history is gathered again when the run it searched has grown to its end.
  const run = useStore((state) => `${state.runNumber} ${state.run?.state}`);
  const stopping = useDebugger((state) => state.breakpoints.length + state.watchpoints.length > 0);
  const [chosen, choose] = useState({ step, frame: 0 });
  const inspection = useInspection(chosen.step === step ? chosen.frame : 0);
  const { cell, chosenThread } = inspection ?? {};
  return (
    <aside className="inspector" aria-label="Inspector" data-inspected={inspection?.step}>
      <Moves />
      <div className="inspector-body">
        {stopping && <Stops />}
        {inspection && (
          <div className="fades" inert={stale}>
            {cell && (
              <CellHistory
                key={`${run} ${cell.choice.buffer} ${cell.name}`}
                cell={cell}
                step={inspection.step}
              />
            )}
            {chosenThread && (
              <ThreadHistory
                key={`${run} ${chosenThread.key}`}
                name={chosenThread.name}
                step={inspection.step}
              />
            )}
            <Variables inspection={inspection} />
            <Watches inspection={inspection} />
            <CallStack inspection={inspection} onChoose={(frame) => choose({ step, frame })} />
            <NextWarp ready={inspection.ready} />
          </div>
        )}
        {!stopping && <Stops />}
      </div>
    </aside>
  );
}
