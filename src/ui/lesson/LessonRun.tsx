import { Group, Panel, Separator } from 'react-resizable-panels';
import { Dock } from '../dock/Dock';
import { useStore } from '../store/state';
import { RunPane } from '../Workbench';
import { usePlayer } from './player';

/** The run pane, over the console if the program has anything to say there. */
export function LessonRun({ withConsole }: { readonly withConsole: boolean }) {
  const hasProgram = usePlayer(({ playing, index }) => playing?.lesson.stages[index].opening !== undefined);
  const compared = usePlayer(({ shown }) => shown?.against !== undefined);
  const speaks = useStore(
    ({ project, diagnostics }) =>
      diagnostics.length > 0 || project.files.some(({ text }) => /printf|puts|cout/.test(text)),
  );
  if (!hasProgram) return <p className="no-program muted">This lesson has no program to run.</p>;
  return (
    <Group orientation="vertical">
      <Panel id="run" minSize={240}>
        <RunPane />
      </Panel>
      {withConsole && speaks && !compared && (
        <>
          <Separator className="divider" aria-label="Height of the console" />
          <Panel id="console" defaultSize={132} minSize={36} groupResizeBehavior="preserve-pixel-size">
            <Dock />
          </Panel>
        </>
      )}
    </Group>
  );
}
