import { type ComponentType, useEffect, useState } from 'react';
import type { ProgramOutline } from '../../../engine/scene/code/types';
import type { CodePaneName, Display } from '../../../engine/scene/types';
import { applyFix, changeSettings, showInEditor } from '../../store/files';
import { select } from '../../store/playback';
import { askEngine } from '../../store/run';
import { useStore } from '../../store/state';
import { CallsPane } from './CallsPane';
import './code.css';
import { InstructionsPane } from './InstructionsPane';
import { Nothing } from './Intro';
import { LaunchPane } from './LaunchPane';
import type { PaneProps } from './props';
import { SidesPane } from './SidesPane';
import { TargetsPane } from './TargetsPane';

const PANES: Record<CodePaneName, { readonly label: string; readonly Pane: ComponentType<PaneProps> }> = {
  calls: { label: 'Calls', Pane: CallsPane },
  sides: { label: 'Both sides', Pane: SidesPane },
  launch: { label: 'Inside a launch', Pane: LaunchPane },
  targets: { label: 'Targets', Pane: TargetsPane },
  instructions: { label: 'Instructions', Pane: InstructionsPane },
};

/** Asked for after each compile, whether or not that found errors. */
function useOutline(): ProgramOutline | Error | undefined {
  const [outline, setOutline] = useState<ProgramOutline | Error>();
  const checking = useStore((state) => state.checking);
  const diagnostics = useStore((state) => state.diagnostics);
  useEffect(() => {
    if (checking) return undefined;
    let wanted = true;
    const keep = (answer: ProgramOutline | Error) => wanted && setOutline(answer);
    askEngine((engine) => engine.outline(useStore.getState().project)).then(keep, keep);
    return () => void (wanted = false);
  }, [checking, diagnostics]);
  return outline;
}

/** What the compiler makes of the program. Only the instructions need it to compile. */
export default function CodeView() {
  const outline = useOutline();
  const selection = useStore((state) => state.selection);
  const scene = useStore((state) => (state.stale && !state.checking ? undefined : state.scene));
  const checking = useStore((state) => state.checking);
  const targets = useStore((state) => state.project.targets);
  const { pane = 'calls', function: chosen, text = false } = selection.display ?? {};
  const show = (change: Display) => select({ ...selection, display: { ...selection.display, ...change } });
  const { Pane } = PANES[pane];
  return (
    <div className="v-stage c-view" data-view="code" data-step={scene?.step} data-pane={pane}>
      <div className="c-panes" role="group" aria-label="Panes of the Code view">
        {Object.entries(PANES).map(([name, { label }]) => (
          <button
            key={name}
            aria-pressed={name === pane}
            onClick={() => show({ pane: name as CodePaneName, function: undefined })}
          >
            {label}
          </button>
        ))}
      </div>
      <div className="c-pane fades" aria-busy={checking} inert={checking && pane !== 'targets'}>
        {outline instanceof Error ? (
          <Nothing title="This view could not be drawn">The fault is in Warpwalk: {outline.message}</Nothing>
        ) : (
          outline && (
            <Pane
              outline={outline}
              code={scene?.view.name === 'code' ? scene.view.code : undefined}
              chosen={chosen}
              chosenTargets={targets}
              asText={text}
              onChoose={(name) => show({ function: name })}
              onReveal={showInEditor}
              onFix={applyFix}
              onTargets={(codes) => changeSettings({ targets: codes })}
            />
          )
        )}
      </div>
    </div>
  );
}
