import type { ReactNode } from 'react';

/** Fits a slide even if some lines wrap. */
export const EXCERPT_LINES = 13;

/** What a lecture walks through: a program's bookmarks, or a lesson's stages. */
export interface Deck {
  readonly title: string;
  readonly slides: readonly string[];
  /** Below zero before the first slide. */
  readonly index: number;
  /** Stands in for the view, as a question does until it is answered. */
  readonly card?: ReactNode;
  /** What the card asks about. */
  readonly code?: ReactNode;
  /** Goes above the editor. */
  readonly knobs?: ReactNode;
  readonly next: () => void;
  readonly previous: () => void;
  readonly go: (index: number) => void;
  /** Set where the lecturer can change the title. */
  readonly rename?: (title: string) => void;
  /** Keys of its own. */
  readonly actions?: readonly Action[];
}

export interface Action {
  /** `KeyboardEvent.key` names. The first is the one that is listed. */
  readonly keys: readonly string[];
  readonly label: string;
  readonly run: () => void;
}
