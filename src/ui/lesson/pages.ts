// The pages of this folder, and how the app moves between them and the sandbox.
import { type ComponentType, lazy } from 'react';
import { create } from 'zustand';
import type { Mistake } from '../../lessons/model';
import { lockLines } from '../editor/extras';
import { compareWith } from '../profile/store';
import { setSharedRoute } from '../store/address';
import { showPage, usePage } from '../store/page';
import type { OpenCourse } from './courses';

export const PAGES = {
  player: lazy(() => import('./PlayerPage')),
  course: lazy(() => import('./CoursePage')),
  author: lazy(() => import('./AuthorPage')),
  message: lazy(() => import('./MessagePage')),
};

export type Message =
  | { readonly kind: 'loading' }
  | { readonly kind: 'consent'; readonly url: URL; readonly agree: () => void }
  /** With `text`, it offers to edit the lesson. */
  | {
      readonly kind: 'failure';
      readonly reason: string;
      readonly mistakes: readonly Mistake[];
      readonly text?: string;
    };

interface PagesState {
  readonly message: Message;
  readonly course?: OpenCourse;
  readonly section: 'map' | 'glossary' | 'questions';
}

export const usePages = create<PagesState>(() => ({ message: { kind: 'loading' }, section: 'map' }));

export function enterPage(page: keyof typeof PAGES, crumbs: readonly [string, string]): void {
  showPage(PAGES[page], crumbs);
  document.title = `${crumbs[1]} · Warpwalk`;
}

export function showMessage(message: Message): void {
  usePages.setState({ message });
  enterPage('message', ['Lessons', message.kind === 'failure' ? 'Not opened' : 'Opening']);
}

/** On a phone the picture is below the text. */
export function scrollToPicture(): void {
  document.querySelector('.phone-scroll .view-tabs')?.scrollIntoView();
}

export const playsLesson = (Body: ComponentType | undefined): boolean =>
  Body === PAGES.player || Body === PAGES.author;

usePage.subscribe(({ Body }, before) => {
  if (!playsLesson(before.Body) || playsLesson(Body)) return;
  lockLines();
  compareWith(undefined);
  setSharedRoute();
});
