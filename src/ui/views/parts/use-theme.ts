import { useSyncExternalStore } from 'react';

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme', 'data-contrast'] });
  return () => observer.disconnect();
}

/** For a canvas, which unlike SVG must be drawn again when the colour tokens change. */
export function useTheme(): string | undefined {
  return useSyncExternalStore(
    watchTheme,
    () => `${document.documentElement.dataset.theme} ${document.documentElement.dataset.contrast}`,
    () => undefined,
  );
}
