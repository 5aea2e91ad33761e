import { lazy } from 'react';
import { usePage } from '../store/page';
import { useStore } from '../store/state';
import { ProgramLecture } from './ProgramLecture';

const LessonLecture = lazy(() => import('./LessonLecture'));

export default function Present() {
  const Body = usePage((page) => page.Body);
  const opened = useStore((state) => state.opened);
  return Body ? <LessonLecture Body={Body} /> : <ProgramLecture key={opened} />;
}
