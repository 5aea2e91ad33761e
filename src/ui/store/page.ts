import type { ComponentType } from 'react';
import { create } from 'zustand';

interface PageState {
  /** Stands under the top bar in place of the sandbox: a lesson, the course map, the author's desk. */
  readonly Body?: ComponentType;
  /** Stands in for the program's name in the top bar. */
  readonly crumbs?: readonly [shelf: string, title: string];
  /** The body is about to be replaced, so whatever was begun in it would be lost. */
  readonly leaving?: boolean;
  /** Stands in for everything, as lecture mode and an embedded page do. */
  readonly Cover?: ComponentType;
}

export const usePage = create<PageState>(() => ({}));

/** With no arguments, returns to the sandbox. A body may be lazy. */
export function showPage(Body?: ComponentType, crumbs?: PageState['crumbs']): void {
  usePage.setState({ Body, crumbs, leaving: false });
}

/** Until the next `showPage`. */
export function leavePage(): void {
  usePage.setState({ leaving: true });
}

/** With no argument, uncovers the page. A cover may be lazy. */
export function showCover(Cover?: ComponentType): void {
  usePage.setState({ Cover });
}
