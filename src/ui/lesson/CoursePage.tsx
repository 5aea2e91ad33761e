import { PenLine } from 'lucide-react';
import { useMemo } from 'react';
import { shortLink } from '../../worker/client';
import './course.css';
import { Glossary, Questions } from './CourseIndex';
import { CourseMap, CourseProgress } from './CourseMap';
import { OpenCourseButton } from './OpenCourseButton';
import { usePages } from './pages';
import { StorageTrouble } from './StorageTrouble';
import { Inlines, SurroundingsContext } from './Text';

const SECTIONS = {
  map: { label: 'Lessons', Body: CourseMap },
  questions: { label: 'Questions', Body: Questions },
  glossary: { label: 'Glossary', Body: Glossary },
};

export default function CoursePage() {
  const { course, section } = usePages();
  const surroundings = useMemo(() => ({ terms: course?.terms ?? [], course: course?.from }), [course]);
  if (!course) return null;
  const { Body } = SECTIONS[section];
  const offered = Object.entries(SECTIONS).filter(
    ([name]) => name !== 'questions' || course.questions.length > 0,
  );
  return (
    <SurroundingsContext value={surroundings}>
      <main className="course-page">
        <header className="course-head">
          <h2>{course.title}</h2>
          {course.summary && (
            <p className="course-summary">
              <Inlines words={course.summary} />
            </p>
          )}
          <CourseProgress course={course} />
          <StorageTrouble />
        </header>
        <div className="course-bar">
          <nav className="tab-list" aria-label="Course">
            {offered.map(([name, { label }]) => (
              <a
                key={name}
                className="tab"
                data-state={name === section ? 'active' : undefined}
                aria-current={name === section ? 'page' : undefined}
                href={shortLink({
                  kind: 'course',
                  page: name === 'map' ? undefined : name,
                  course: course.from,
                })}
              >
                {label}
              </a>
            ))}
          </nav>
          <p className="button-row">
            <OpenCourseButton />
            <a className="button" href={shortLink({ kind: 'course', page: 'author' })}>
              <PenLine size={14} aria-hidden /> Write a lesson
            </a>
          </p>
        </div>
        <Body course={course} />
      </main>
    </SurroundingsContext>
  );
}
