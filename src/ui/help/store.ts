import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { remember, remembered } from '../store/preferences';

interface HelpState {
  readonly palette: boolean;
  readonly touring: boolean;
  /** The tour has been neither taken nor declined in this browser. */
  readonly newcomer: boolean;
}

export const useHelp = create<HelpState>(() => ({
  palette: false,
  touring: false,
  newcomer: !remembered('toured'),
}));

export function togglePalette(): void {
  // At once, or the next key typed would be taken for a shortcut.
  flushSync(() => useHelp.setState(({ palette }) => ({ palette: !palette })));
}

export function setTouring(touring: boolean): void {
  remember('toured', 'yes');
  useHelp.setState({ touring, newcomer: false });
}
