import { Group, Panel, Separator } from 'react-resizable-panels';
import { CodeAndDock, usePhone, Workbench } from '../Workbench';
import { LessonPane } from './LessonPane';
import { LessonRun } from './LessonRun';
import { opened, usePlayer } from './player';

/** Below this, the lesson, the editor and the picture do not fit side by side. */
const THREE_COLUMNS_PX = 1180;

function CodeAndRun() {
  const beside = innerWidth >= THREE_COLUMNS_PX;
  return (
    <Group orientation={beside ? 'horizontal' : 'vertical'}>
      <Panel defaultSize="45%" minSize={200}>
        <CodeAndDock />
      </Panel>
      <Separator className="divider" aria-label="Size of the code" />
      <Panel minSize={240}>
        <LessonRun withConsole={false} />
      </Panel>
    </Group>
  );
}

export default function PlayerPage() {
  const phone = usePhone();
  const withCode = usePlayer((state) => {
    const { exercise, opening } = opened(state).stage;
    return exercise !== undefined || (state.editorOpen && opening !== undefined);
  });
  const hasProgram = usePlayer((state) => opened(state).stage.opening !== undefined);
  if (!hasProgram) {
    return (
      <main className="lesson-alone">
        <LessonPane cramped />
      </main>
    );
  }
  return (
    <Workbench
      left={<LessonPane cramped={phone} />}
      leftSize="30%"
      right={withCode ? <CodeAndRun /> : <LessonRun withConsole />}
      overview={false}
    />
  );
}
