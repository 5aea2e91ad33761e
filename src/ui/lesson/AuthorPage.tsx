import { Camera, Check, Download } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { chooseFiles, download } from '../disk';
import { setSharedRoute } from '../store/address';
import { notify, useStore } from '../store/state';
import { plural } from '../wording';
import { usePhone, Workbench } from '../Workbench';
import { captureMoment, editLesson, useAuthor } from './author';
import './author.css';
import { readChosen } from './courses';
import { LessonPane } from './LessonPane';
import { LessonRun } from './LessonRun';
import { MistakeList } from './MistakeList';
import { usePlayer } from './player';
import { insertShow, selectLine, SourceEditor } from './SourceEditor';
import { reasonOf } from './worker';

function openFile(): void {
  chooseFiles(
    ([file]) => void readChosen(file).then(editLesson, (error: unknown) => notify(reasonOf(error))),
  );
}

function Status() {
  const { phase, mistakes, trouble } = useAuthor();
  const verdict =
    mistakes.length > 0 ? plural(mistakes.length, 'mistake') : 'No mistakes. Share gives this lesson’s link.';
  const words = {
    reading: 'Reading…',
    running: 'Running its programs, knobs and exercises…',
    checked: verdict,
  };
  return (
    <p className="author-status" role="status">
      {phase === 'checked' && mistakes.length === 0 && <Check size={14} strokeWidth={2.6} aria-hidden />}
      {words[phase]} {trouble && `Download it to keep it: it is not being saved, because ${trouble}.`}
    </p>
  );
}

function Desk() {
  const field = useRef<HTMLTextAreaElement>(null);
  const mistakes = useAuthor((state) => state.mistakes);
  const canCapture = useStore((state) => !state.checking);
  const previewed = usePlayer((state) => state.playing !== undefined);

  async function capture(): Promise<void> {
    const directive = await captureMoment();
    const { playing, index } = usePlayer.getState();
    if (!directive || !playing || !field.current) return;
    const { line, text } = useAuthor.getState();
    const [stage, next] = playing.lesson.stages.slice(index);
    const fenced = text.split('\n', line).filter((each) => /^(```|:::)/.test(each)).length % 2 === 1;
    // A moment belongs to the stage that is being previewed, outside its code and its boxes.
    const fits = line >= stage.line && line < (next?.line ?? Infinity) && !fenced;
    insertShow(field.current, directive, fits ? line : stage.line);
  }

  return (
    <section className="author-desk" aria-label="Source of the lesson">
      <p className="button-row author-bar">
        <button
          className="button primary"
          disabled={!canCapture || !previewed}
          onClick={() => void capture()}
        >
          <Camera size={14} aria-hidden /> Capture this moment
        </button>
        <button
          className="button"
          onClick={() =>
            download(`${usePlayer.getState().playing?.lesson.id ?? 'lesson'}.md`, useAuthor.getState().text)
          }
        >
          <Download size={14} aria-hidden /> Download
        </button>
        <button className="quiet-button" onClick={openFile}>
          Open file
        </button>
        <button className="quiet-button" onClick={() => editLesson()}>
          New
        </button>
      </p>
      <SourceEditor field={field} />
      <div className="author-report" tabIndex={0} role="group" aria-label="Result of the check">
        <Status />
        {mistakes.length > 0 && (
          <MistakeList
            mistakes={mistakes}
            onChoose={(line) => field.current && selectLine(field.current, line)}
          />
        )}
      </div>
    </section>
  );
}

export default function AuthorPage() {
  const previewed = usePlayer((state) => state.playing !== undefined);
  useEffect(() => setSharedRoute(() => ({ kind: 'authored', text: useAuthor.getState().text })), []);
  const preview = previewed ? (
    <LessonPane cramped />
  ) : (
    <p className="no-program muted">The preview appears once the lesson has a stage.</p>
  );
  if (usePhone()) {
    return (
      <Workbench
        left={
          <>
            <Desk />
            {preview}
          </>
        }
      />
    );
  }
  return (
    <main className="desk">
      <Group className="columns">
        <Panel defaultSize="34%" minSize={220}>
          <Desk />
        </Panel>
        <Separator className="divider" aria-label="Width of the source" />
        <Panel defaultSize="27%" minSize={220}>
          {preview}
        </Panel>
        <Separator className="divider" aria-label="Width of the preview" />
        <Panel minSize={240}>{previewed && <LessonRun withConsole />}</Panel>
      </Group>
    </main>
  );
}
