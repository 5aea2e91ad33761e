import { ChevronLeft, Code, Undo2 } from 'lucide-react';
import type { Show } from '../../lessons/model';
import { shortLink } from '../../worker/client';
import { openOwnProject } from '../store/open';
import { useStore } from '../store/state';
import { useOutlines } from './courses';
import { goToStage, opened, present, usePlayer } from './player';

/** A longer one would be cut short in the footer. */
const LONGEST_NEXT = 19;

function onwardWords(lead: string, title: string | undefined) {
  const whole = title === undefined ? lead : `${lead}: ${title}`;
  return {
    'aria-label': whole,
    title: whole,
    children: <span>{whole.length > LONGEST_NEXT ? lead : whole}</span>,
  };
}

function Onward({ primary }: { readonly primary: boolean }) {
  const player = usePlayer();
  const { lesson, home } = opened(player);
  const next = lesson.stages.at(player.index + 1);
  const entry = home?.course.entries.at(home.course.entries.indexOf(home.entry) + 1);
  const title = useOutlines((outlines) => entry && outlines.get(entry)?.title);
  const className = `button onward${primary ? ' primary' : ''}`;
  if (next)
    return (
      <button
        className={className}
        onClick={() => goToStage(player.index + 1)}
        {...onwardWords('Next', next.title)}
      />
    );
  if (!home) return null;
  const course = home.course.from;
  const href = shortLink(entry ? { kind: 'lesson', id: entry.id, course } : { kind: 'course', course });
  return (
    <a
      className={className}
      href={href}
      {...onwardWords(entry ? 'Next lesson' : 'Back to the course', title)}
    />
  );
}

/** Offered once the student has stepped away from what the text is about. */
function WayBack({ leading }: { readonly leading?: Show }) {
  const { shown, shownStep, loaded } = usePlayer();
  const strayed = useStore((state) => !state.stale && shownStep !== undefined && state.step !== shownStep);
  const changed = useStore(({ project }) => JSON.stringify(project) !== JSON.stringify(loaded?.project));
  if (!leading || (shown?.line === leading.line && !strayed && !changed)) return null;
  return (
    <button className="button way-back" onClick={() => present(leading)}>
      <Undo2 size={14} aria-hidden />{' '}
      {changed ? 'Back to the program that the text describes' : 'Back to this stage’s moment'}
    </button>
  );
}

function openInSandbox(): void {
  const { lesson, stage } = opened();
  // So that Back returns to the lesson.
  history.pushState(null, '', location.href);
  openOwnProject({ ...useStore.getState().project, title: `${lesson.title}: ${stage.title}`, typed: [] });
}

interface Props {
  /** The picture that the text is about. */
  readonly leading?: Show;
  /** Nothing in the stage is left to do. */
  readonly ready: boolean;
  readonly cramped: boolean;
}

export function LessonFoot({ leading, ready, cramped }: Props) {
  const player = usePlayer();
  const { index, shown, editorOpen } = player;
  const { exercise, opening } = opened(player).stage;
  const hasCode = opening !== undefined;
  return (
    <footer className="lesson-foot">
      {!exercise && shown && <WayBack leading={leading} />}
      <button
        className="button square"
        aria-label="Back"
        title="Back"
        disabled={index === 0}
        onClick={() => goToStage(index - 1)}
      >
        <ChevronLeft size={16} aria-hidden />
      </button>
      {hasCode && (
        <button className="button" onClick={openInSandbox}>
          Open in sandbox
        </button>
      )}
      {hasCode && !exercise && !cramped && (
        <button
          className="button square"
          aria-label="Show the whole program"
          title="Show the whole program"
          aria-pressed={editorOpen}
          onClick={() => usePlayer.setState({ editorOpen: !editorOpen })}
        >
          <Code size={15} aria-hidden />
        </button>
      )}
      <Onward primary={ready} />
    </footer>
  );
}
