import { EMBED } from '../embed/options';
import { remember, remembered } from './preferences';
import { type Theme, useStore } from './state';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemWantsContrast = matchMedia('(prefers-contrast: more)');
const root = document.documentElement.dataset;

function showTheme(theme: Theme): void {
  root.theme = theme;
  useStore.setState({ theme });
}

function showPreferredTheme(): void {
  const chosen = EMBED?.theme ?? remembered('theme');
  showTheme(chosen === 'light' || chosen === 'dark' ? chosen : systemIsDark.matches ? 'dark' : 'light');
}

function showPreferredContrast(): void {
  root.contrast = remembered('contrast') ?? (systemWantsContrast.matches ? 'more' : 'normal');
}

export function startTheme(): void {
  showPreferredTheme();
  showPreferredContrast();
  systemIsDark.addEventListener('change', showPreferredTheme);
  systemWantsContrast.addEventListener('change', showPreferredContrast);
}

export function toggleTheme(): void {
  const theme = useStore.getState().theme === 'dark' ? 'light' : 'dark';
  showTheme(theme);
  remember('theme', theme);
}

export function toggleContrast(): void {
  root.contrast = root.contrast === 'more' ? 'normal' : 'more';
  remember('contrast', root.contrast);
}
