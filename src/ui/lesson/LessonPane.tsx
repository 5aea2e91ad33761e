import { Check, Eye, Undo2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Note, Part, Show } from '../../lessons/model';
import { shortLink } from '../../worker/client';
import { CodeExcerpt, FollowingExcerpt } from './CodeExcerpt';
import { showAnswer } from './exercise';
import { ExerciseCard } from './ExerciseCard';
import { KnobCard } from './KnobCard';
import './lesson.css';
import { LessonFoot } from './LessonFoot';
import { scrollToPicture } from './pages';
import {
  goToStage,
  leadingShows,
  opened,
  present,
  usePlayer,
  useStageProgress,
  visibleParts,
} from './player';
import { PredictionCard } from './PredictionCard';
import { progressOf, stageProgress, useProgress } from './progress';
import { RegionEditor } from './RegionEditor';
import { StageText } from './StageText';
import { StorageTrouble } from './StorageTrouble';
import { Blocks, BlockText, Inlines } from './Text';

function Aside({ note: { kind, label, body } }: { readonly note: Note }) {
  if (kind === 'note') {
    return (
      <div className="aside" role="note">
        <p className="card-label">
          {label ? (
            <span>
              <Inlines words={label} />
            </span>
          ) : (
            'Note'
          )}
        </p>
        <Blocks prose={body} />
      </div>
    );
  }
  return (
    <dl className="lesson-card then-now">
      <dt>Then</dt>
      <dd className="then">
        <Inlines words={label ?? []} />
      </dd>
      <dt>Now</dt>
      <dd>
        <Blocks prose={body} />
      </dd>
    </dl>
  );
}

function ShowButton({ show }: { readonly show: Show }) {
  const current = usePlayer((state) => state.shown === show);
  return (
    <button
      className="button wraps show-button"
      aria-pressed={current}
      onClick={() => {
        present(show);
        scrollToPicture();
      }}
    >
      <Eye size={14} aria-hidden />
      <span>{show.label ? <Inlines words={show.label} /> : 'Show this'}</span>
    </button>
  );
}

function PartView({ part }: { readonly part: Exclude<Part, { kind: 'predict' }> }) {
  switch (part.kind) {
    case 'show':
      return <ShowButton show={part} />;
    case 'knob':
      return <KnobCard knob={part} />;
    case 'excerpt':
      return <CodeExcerpt excerpt={part} />;
    case 'note':
    case 'then-now':
      return <Aside note={part} />;
    default:
      return <BlockText block={part} />;
  }
}

function Header() {
  const player = usePlayer();
  const { lesson, home, key, stage } = opened(player);
  const progress = useProgress((state) => progressOf(key, state));
  const entries = home?.course.entries ?? [];
  return (
    <header className="lesson-head">
      {home ? (
        <a href={shortLink({ kind: 'course', course: home.course.from })} title="Back to the course">
          Lesson {entries.indexOf(home.entry) + 1} of {entries.length}
        </a>
      ) : (
        <span>{lesson.title}</span>
      )}
      <nav aria-label="Stages">
        {lesson.stages.map(({ id, title, exercise }, index) => (
          <button
            key={index}
            title={title}
            aria-label={`Stage ${index + 1}: ${title}`}
            aria-current={id === stage.id ? 'step' : undefined}
            data-done={Boolean(stageProgress(progress, id)?.[exercise ? 'passed' : 'seen'])}
            onClick={() => goToStage(index)}
          />
        ))}
      </nav>
    </header>
  );
}

function Ending() {
  const { lesson, key } = opened(usePlayer());
  const done = useProgress((state) => progressOf(key, state).done);
  return (
    done && (
      <div className="lesson-card ending">
        <p className="question">
          <Check size={16} strokeWidth={2.6} aria-hidden /> You have finished “{lesson.title}”.
        </p>
        {lesson.summary && (
          <p className="muted">
            <Inlines words={lesson.summary} />
          </p>
        )}
      </div>
    )
  );
}

/** `cramped`: there is no editor beside it, so an exercise is edited within it. */
export function LessonPane({ cramped = false }: { readonly cramped?: boolean }) {
  const player = usePlayer();
  const { index, revealed, editorOpen } = player;
  const { lesson, stage } = opened(player);
  const { guesses = [], passed } = useStageProgress() ?? {};
  const { exercise } = stage;
  const answered = revealed ? Infinity : guesses.length;
  const parts = visibleParts(stage, answered);
  const predictions = stage.parts.filter(({ kind }) => kind === 'predict');
  const waiting = answered < predictions.length;
  const leading = leadingShows(parts);
  const hasCode = stage.opening !== undefined;
  const showsAnswer = player.loaded?.isAnswer;

  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    title.current?.closest('.lesson-scroll')?.scrollTo(0, 0);
    title.current?.closest('.phone-scroll')?.scrollTo(0, 0);
    // The author is typing elsewhere while the preview follows.
    if (!(document.activeElement instanceof HTMLTextAreaElement))
      title.current?.focus({ preventScroll: true });
  }, [lesson.id, index]);

  return (
    <article className="lesson-pane" aria-label="Lesson">
      <div className="lesson-scroll lesson-text" key={`${lesson.id} ${index}`}>
        <StageText>
          <Header />
          <h2 ref={title} tabIndex={-1}>
            {stage.title}
          </h2>
          {index === 0 && lesson.misconception && (
            <p className="misconception">
              <small>You may have heard</small>{' '}
              <q>
                <Inlines words={lesson.misconception} />
              </q>
            </p>
          )}
          {parts.map((part, position) => {
            if (part.kind === 'show' && leading.includes(part)) return null;
            if (part.kind !== 'predict') return <PartView key={position} part={part} />;
            const nth = predictions.indexOf(part);
            return (
              <PredictionCard
                key={position}
                prediction={part}
                answered={nth < answered}
                chosen={guesses[nth]}
              />
            );
          })}
          {hasCode && !exercise && !editorOpen && !stage.parts.some(({ kind }) => kind === 'excerpt') && (
            <FollowingExcerpt />
          )}
          {exercise && !waiting && !showsAnswer && (
            <button className="button" onClick={showAnswer}>
              <Undo2 size={14} aria-hidden /> Back to my code
            </button>
          )}
          {exercise && !waiting && cramped && showsAnswer && <RegionEditor />}
          {exercise && !waiting && <ExerciseCard exercise={exercise} />}
          {index === lesson.stages.length - 1 && !waiting && <Ending />}
          <StorageTrouble />
        </StageText>
      </div>
      <LessonFoot
        leading={leading.at(-1) ?? stage.opening}
        ready={!waiting && (!exercise || Boolean(passed))}
        cramped={cramped}
      />
    </article>
  );
}
