import { create } from 'zustand';
import type { ProgramChoice } from '../../worker/files';

interface LibraryState {
  readonly showingPrograms?: boolean;
  /** The programs among the files just opened, and what to do with the user's pick or with none. */
  readonly picking?: { readonly choices: readonly ProgramChoice[]; readonly onPick: (name?: string) => void };
  /** Asks again, of the last files that held several programs. */
  readonly pickAgain?: () => void;
}

export const useLibrary = create<LibraryState>(() => ({}));

export function showPrograms(showingPrograms = true): void {
  useLibrary.setState({ showingPrograms });
}
