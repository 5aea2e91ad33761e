import { useEffect, useState } from 'react';
import type { Bookmark } from '../../share';
import { Listing } from '../editor/Listing';
import { save } from '../store/autosave';
import { renameProject } from '../store/files';
import { goTo, stepBy } from '../store/playback';
import { useStore } from '../store/state';
import { currentViewpoint, showViewpoint } from '../store/viewpoint';
import { type Deck, EXCERPT_LINES } from './deck';
import { Lecture } from './Lecture';

const NONE: readonly Bookmark[] = [];

function keepBookmarks(bookmarks: readonly Bookmark[]): void {
  const project = { ...useStore.getState().project, bookmarks: bookmarks.length > 0 ? bookmarks : undefined };
  useStore.setState({ project });
  save(project);
}

/** Its slides are its bookmarks. With none, the clicker steps. */
export function ProgramLecture() {
  const title = useStore((state) => state.project.title);
  const bookmarks = useStore((state) => state.project.bookmarks ?? NONE);
  const [index, setIndex] = useState(bookmarks.length > 0 ? 0 : -1);
  const [hidden, setHidden] = useState(bookmarks.at(0)?.predict ?? false);
  const current: Bookmark | undefined = bookmarks[index];

  useEffect(() => {
    const first = useStore.getState().project.bookmarks?.at(0);
    if (first) showViewpoint(first);
    else if (useStore.getState().playing) goTo(useStore.getState().step);
  }, []);

  const go = (to: number) => {
    const bookmark: Bookmark | undefined = bookmarks[to];
    if (!bookmark) return;
    setIndex(to);
    setHidden(bookmark.predict ?? false);
    showViewpoint(bookmark);
  };
  const move = (direction: 1 | -1) => (bookmarks.length > 0 ? go(index + direction) : stepBy(direction));
  const add = async () => {
    const at = await currentViewpoint();
    if (!at.moment) return;
    const name = hidden ? 'What will this show?' : `${title} · ${bookmarks.length + 1}`;
    keepBookmarks(bookmarks.toSpliced(index + 1, 0, { ...at, title: name, predict: hidden || undefined }));
    setIndex(index + 1);
  };
  const remove = () => {
    if (!current) return;
    keepBookmarks(bookmarks.toSpliced(index, 1));
    setIndex(index - 1);
  };

  const deck: Deck = {
    title: current?.title ?? title,
    slides: bookmarks.map((bookmark) => bookmark.title),
    index,
    card: hidden && (
      <>
        <p className="lecture-label">Predict, then reveal</p>
        <p className="lecture-question">What has the marked line just done?</p>
      </>
    ),
    code: <Listing length={EXCERPT_LINES} follow />,
    next: () => (hidden ? setHidden(false) : move(1)),
    previous: () => move(-1),
    go,
    rename: (name) =>
      current ? keepBookmarks(bookmarks.with(index, { ...current, title: name })) : renameProject(name),
    actions: [
      { keys: ['p'], label: 'Hide the view for a prediction', run: () => setHidden(!hidden) },
      { keys: ['m'], label: 'Bookmark this moment', run: () => void add() },
      { keys: ['Delete'], label: 'Remove this bookmark', run: remove },
    ],
  };
  return <Lecture deck={deck} />;
}
