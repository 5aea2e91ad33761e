import { FolderOpen } from 'lucide-react';
import { Popover } from 'radix-ui';
import { chooseFiles } from '../disk';
import { openCourseAt, openLessonFiles } from './open';

export function OpenCourseButton() {
  return (
    <Popover.Root>
      <Popover.Trigger className="button">
        <FolderOpen size={14} aria-hidden /> Open a course
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup card"
          align="end"
          sideOffset={6}
          collisionPadding={8}
          aria-label="Open a course"
        >
          <h2>From files</h2>
          <p className="muted">
            One lesson, several, or a <code>course.yaml</code> with its lessons.
          </p>
          <Popover.Close
            className="button"
            onClick={() => chooseFiles((files) => void openLessonFiles(files))}
          >
            Choose files
          </Popover.Close>
          <h2>From an address</h2>
          <form className="address-row" action={(data) => openCourseAt(new URL(String(data.get('address'))))}>
            <input
              className="field"
              name="address"
              type="url"
              pattern="https?://.*"
              required
              aria-label="Address of a course or a lesson"
              placeholder="https://example.edu/cuda/course.yaml"
            />
            <button className="button">Load</button>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
