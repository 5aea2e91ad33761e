import { Check } from 'lucide-react';
import { shortLink } from '../../worker/client';
import { type Entry, type OpenCourse, useOutlines } from './courses';
import { progressKey, progressOf, stageProgress, useProgress } from './progress';
import { Inlines } from './Text';

function LessonCard({ course, entry }: { readonly course: OpenCourse; readonly entry: Entry }) {
  const outline = useOutlines((outlines) => outlines.get(entry));
  const progress = useProgress((state) => progressOf(progressKey(course.key, entry.id), state));
  const state = progress.done ? 'finished' : progress.at > 0 ? 'started' : 'new';
  const words = outline?.summary ?? outline?.misconception;
  return (
    <li>
      <a
        className="lesson-tile"
        data-state={state}
        href={shortLink({ kind: 'lesson', id: entry.id, course: course.from })}
      >
        <span className="lesson-number">
          {progress.done ? (
            <Check size={14} strokeWidth={3} role="img" aria-label="Finished" />
          ) : (
            course.entries.indexOf(entry) + 1
          )}
        </span>
        <b>{outline?.title ?? entry.id.replaceAll('-', ' ')}</b>
        <span className="lesson-summary">
          {outline === null && 'This lesson could not be read. Open it to see why.'}
          {words && (
            <Inlines
              words={words.map((word) => ('target' in word ? { kind: 'emphasis', words: word.words } : word))}
            />
          )}
        </span>
        {state === 'started' && outline && (
          <span className="stage-dashes" role="img" aria-label="Started">
            {outline.stages.map(({ id }) => (
              <i key={id} data-done={Boolean(stageProgress(progress, id)?.seen)} />
            ))}
          </span>
        )}
      </a>
    </li>
  );
}

export function CourseMap({ course }: { readonly course: OpenCourse }) {
  return course.weeks.map(({ label, title, lessons }, index) => (
    <section key={index} className="week">
      {(label || title) && (
        <h3>
          <small>{label}</small> {title}
        </h3>
      )}
      <ol>
        {lessons.map((entry) => (
          <LessonCard key={entry.id} course={course} entry={entry} />
        ))}
      </ol>
    </section>
  ));
}

/** One cell for each lesson, like the lanes of a warp, and the way back in. */
export function CourseProgress({ course }: { readonly course: OpenCourse }) {
  const stored = useProgress();
  const outlines = useOutlines();
  const lessons = course.entries.map((entry) => ({
    entry,
    ...progressOf(progressKey(course.key, entry.id), stored),
  }));
  const finished = lessons.filter(({ done }) => done).length;
  const latest = lessons.toSorted((a, b) => b.at - a.at).at(0);
  const onward = latest && [...lessons.slice(lessons.indexOf(latest)), ...lessons].find(({ done }) => !done);
  const title = onward && outlines.get(onward.entry)?.title;
  return (
    <div className="course-progress">
      {onward && (
        <a
          className="button primary"
          href={shortLink({ kind: 'lesson', id: onward.entry.id, course: course.from })}
        >
          {latest.at > 0 ? 'Continue' : 'Start'}
          {title && `: ${title}`}
        </a>
      )}
      <span className="lesson-lanes" aria-hidden>
        {lessons.map(({ entry, done, at }) => (
          <i key={entry.id} data-state={done ? 'finished' : at > 0 ? 'started' : 'new'} />
        ))}
      </span>
      <span className="muted">
        {finished} of {lessons.length} finished
      </span>
    </div>
  );
}
