import { EMBED } from '../embed/options';
import { type Theme, useStore } from './state';

const KEY = 'warpwalk.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useStore.setState({ theme });
}

function preferredTheme(): Theme {
  if (EMBED?.theme) return EMBED.theme;
  try {
    const chosen = localStorage.getItem(KEY);
    if (chosen === 'light' || chosen === 'dark') return chosen;
  } catch {
    // Storage is blocked, so the system decides.
  }
  return systemIsDark.matches ? 'dark' : 'light';
}

export function startTheme(): void {
  showTheme(preferredTheme());
  systemIsDark.addEventListener('change', () => showTheme(preferredTheme()));
}

export function toggleTheme(): void {
  const theme = useStore.getState().theme === 'dark' ? 'light' : 'dark';
  showTheme(theme);
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Storage is blocked, so the choice lasts for this visit.
  }
}
