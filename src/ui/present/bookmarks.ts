import { create } from 'zustand';
import type { Bookmark } from '../../share';

/** The open program's. They travel in its link. */
export const useBookmarks = create<{ readonly bookmarks: readonly Bookmark[] }>(() => ({ bookmarks: [] }));

export function setBookmarks(bookmarks: readonly Bookmark[]): void {
  useBookmarks.setState({ bookmarks });
}
