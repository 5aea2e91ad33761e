import { shortLink } from '../../worker/client';
import { usePage } from '../store/page';
import './link.css';

export function LessonsLink() {
  const here = usePage(({ Body }) => Body !== undefined);
  return (
    <a className="quiet-button lessons-link" aria-current={here} href={shortLink({ kind: 'course' })}>
      Lessons
    </a>
  );
}
