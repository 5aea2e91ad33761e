import { shortLink } from '../../worker/client';
import './course.css';
import { MistakeList } from './MistakeList';
import { OpenCourseButton } from './OpenCourseButton';
import { usePages } from './pages';

/** Stands in for a lesson or a course that is not open yet, or cannot be. */
export default function MessagePage() {
  const message = usePages((state) => state.message);
  const home = (
    <a className="button" href={shortLink({ kind: 'course' })}>
      Go to the built-in course
    </a>
  );
  if (message.kind === 'loading') {
    return (
      <main className="course-page message-page">
        <p className="muted" role="status">
          Opening…
        </p>
      </main>
    );
  }
  if (message.kind === 'consent') {
    return (
      <main className="course-page message-page">
        <h2>Load a course from {message.url.host}?</h2>
        <p>
          This link opens <code>{message.url.href}</code> and the lessons beside it. That site will see the
          request. Its programs run only inside this page, and can reach nothing outside it.
        </p>
        <p className="button-row">
          <button className="button primary" onClick={message.agree}>
            Load the course
          </button>
          {home}
        </p>
      </main>
    );
  }
  const { reason, mistakes, text } = message;
  return (
    <main className="course-page message-page">
      <h2>That could not be opened</h2>
      <p role="alert">{reason}</p>
      {mistakes.length > 0 && <MistakeList mistakes={mistakes} />}
      <p className="button-row">
        {text !== undefined && (
          <button
            className="button primary"
            onClick={() => void import('./author').then(({ editLesson }) => editLesson(text))}
          >
            Edit this lesson
          </button>
        )}
        <OpenCourseButton />
        {home}
      </p>
    </main>
  );
}
